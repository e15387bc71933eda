"""What the narrator has learned from earlier events."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...events.actions import Moment
from ...events.event import Event
from ...events.rolls import RollRequested
from ...events.systems import Sheet
from ..story import Entry, EntryKind, ShownRoll
from .phrases import sentence
from .rewindable import Rewindable

E = TypeVar("E", bound=Event)
UNSEEN = "someone unseen"


class Person(Struct, frozen=True, gc=False):
    """A combatant as one seat knows it. With `counted`, `damage` is all that it has taken."""

    sheet: Sheet | None = None
    masked: bool = False  # the sheet is under a disguise's name
    damage: int = 0
    counted: bool = False
    down: bool = False


class NotedEvent(Struct, frozen=True, gc=False):
    """An event that a later line will need."""

    seq: int
    event: Event
    public: bool


class KnownRoll(Struct, frozen=True, gc=False):
    request: RollRequested
    sealed: tuple[int, ...]
    shown: ShownRoll | None = None


class StoryClock(Struct, frozen=True, gc=False):
    """`headed`: the story already has a heading for this step."""

    moment: Moment = Moment(0, "", 0)
    headed: bool = True


class Wording(Struct, frozen=True):
    """What the common lines need to know of a game system."""

    phases: tuple[str, ...] = ()  # the steps that are headed as a "phase"
    attack_kinds: tuple[str, ...] = ()  # the further kinds of action that read like "attack"
    option_words: dict[str, str] = {}  # by a declaration's key: its words, with {} for the value


class Memory:
    """What the narrator has learned. An undo takes back all of it but names and rolls."""

    def __init__(self) -> None:
        self.seq = 0
        self.public = True
        self.wording = Wording()
        self.appearances: dict[str, tuple[str, str]] = {}  # the name and side that all can see
        self.rolls: dict[int, KnownRoll] = {}
        self.wound_labels: dict[int, str] = {}
        self.last_deed: tuple[int, str] = 0, ""  # the seq and the actor of the latest told action
        self._clock: Rewindable[None, StoryClock] = Rewindable()
        self._people: Rewindable[str, Person] = Rewindable()
        self._tasks: Rewindable[int, tuple[NotedEvent, ...]] = Rewindable()

    def turn_to(self, seq: int, *, public: bool) -> None:
        self.seq, self.public = seq, public

    def rewind(self, to: int) -> None:
        for part in (self._clock, self._people, self._tasks):
            part.rewind(to)

    @property
    def sealed(self) -> tuple[int, ...]:
        """The seq of the event being told, if it is not public."""
        return () if self.public else (self.seq,)

    @property
    def clock(self) -> StoryClock:
        return self._clock.get(None) or StoryClock()

    def set_clock(self, clock: StoryClock) -> None:
        self._clock.put(self.seq, None, clock)

    def person(self, who: str) -> Person:
        return self._people.get(who) or Person()

    def update(self, who: str, **changes: Any) -> None:
        self._people.put(self.seq, who, replace(self.person(who), **changes))

    def name(self, who: str | None) -> str:
        if who is None:
            return UNSEEN
        if sheet := self.person(who).sheet:
            return sheet.name
        return self.appearances[who][0] if who in self.appearances else UNSEEN

    def hurt(self, who: str, hits: int) -> int | None:
        """Counts hits lost, or gained if negative. Gives the hits left, if the seat knows them."""
        if hits:
            self.update(who, damage=self.person(who).damage + hits)
        person = self.person(who)
        return person.sheet.hits - person.damage if person.sheet and person.counted else None

    def note(self, task: int, event: Event) -> None:
        notes = self._tasks.get(task) or ()
        self._tasks.put(self.seq, task, (*notes, NotedEvent(self.seq, event, self.public)))

    def notes(self, task: int, kind: type[E]) -> list[E]:
        return [note.event for note in self._tasks.get(task) or () if isinstance(note.event, kind)]

    def recall(self, task: int, kind: type[E]) -> E | None:
        """The task's newest event of a kind. None if this seat saw none."""
        for note in reversed(self._tasks.get(task) or ()):
            if isinstance(note.event, kind):
                return note.event
        return None

    def shown_roll(self, roll: int) -> ShownRoll | None:
        return known.shown if (known := self.rolls.get(roll)) else None

    def entry(
        self,
        kind: EntryKind,
        headline: str,
        text: str = "",
        *,
        task: int | None = None,
        roll: int | None = None,
        **details: Any,
    ) -> Entry:
        """The line of the event being told. Without `text`, it is the headline as a sentence."""
        notes = self._tasks.get(task) or () if task else ()
        known = self.rolls.get(roll) if roll is not None else None
        sealed = {*self.sealed, *(note.seq for note in notes if not note.public)}
        return Entry(
            seq=self.seq,
            kind=kind,
            round=self.clock.moment.round,
            headline=headline,
            text=text or sentence(headline),
            rolls=(known.shown,) if known and known.shown else (),
            secret=not self.public,
            sealed=tuple(sorted(sealed.union(known.sealed if known else ()))),
            **details,
        )
