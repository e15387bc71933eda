"""The state of a fight: immutable, and only ever a fold of its events.

It forms no cycle, so the garbage collector is told to pass it over. `Link` is the exception:
freeing a long one would otherwise overflow the stack.
"""

from collections.abc import Container, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from ...events.actions import Moment
from ...events.combat import ActionBegun, AttackBegun, CriticalBegun, CriticalResolved, UpkeepBegun
from ...events.decoys import UNSEEN_ROLLS
from ...events.dice import Dice
from ...events.event import Audience, Event
from ...events.fight import FightDecided
from ...events.rolls import RollRequested
from ...events.rulings import Disputed
from ...tables.shipped import Kind
from .combatant import Combatant
from .lineup import Lineup
from .selection import Row, Rows
from .slots import HasSlots

if TYPE_CHECKING:  # rules are written against the state that holds them
    from .ruleset import Ruleset

T = TypeVar("T")


class Link(Struct, Generic[T], frozen=True):
    """A list that grows at its head, so that every older state shares its tail."""

    item: T
    earlier: "Link[T] | None"


def newest_first(link: Link[T] | None) -> Iterator[T]:
    """The items of a linked list, from the newest to the oldest."""
    while link is not None:
        yield link.item
        link = link.earlier


class Roll(Struct, frozen=True, gc=False):
    """A roll that has been made."""

    request: RollRequested
    faces: tuple[int, ...]
    moment: Moment
    seqs: tuple[int, ...]  # its request, any entered faces, and last its `roll_made`

    @property
    def number(self) -> int:
        return self.request.roll

    @property
    def dice(self) -> Dice:
        return self.request.dice

    @property
    def value(self) -> int:
        return self.dice.value(self.faces)


class OpenRoll(Struct, frozen=True, gc=False):
    """A roll that the engine waits for."""

    request: RollRequested
    seqs: tuple[int, ...]
    commitment: str | None = None  # set once the host has called it
    witness: str | None = None
    silent: tuple[str, ...] = ()
    entered: tuple[int, ...] = ()


Begun = ActionBegun | AttackBegun | CriticalBegun | UpkeepBegun
Notes = dict[str, Event | Roll]


class Task(Struct, frozen=True, gc=False):
    """Work in progress, with the rolls and answers that it has had so far."""

    id: int
    begun: Begun
    notes: Notes = {}


class Scene(HasSlots, frozen=True, kw_only=True, gc=False):
    """All that an undo takes back."""

    rules: "Ruleset"
    name: str = ""
    moment: Moment = Moment(0, "start", 0)
    moment_seq: int = 0
    round_seq: int = 0  # of the event that began this round
    declarations: int = 0  # how many have been made, with their padding
    combatants: Lineup = Lineup.of(())
    hazards: dict[str, dict[str, Any]] = {}  # prepared, and not yet sprung
    tasks: tuple[Task, ...] = ()  # the first is in hand
    clock_notes: Notes = {}  # the clock's rolls and answers since its last step: only added to
    open_rolls: dict[int, OpenRoll] = {}
    paused: bool = False
    paused_seq: int = 0
    announced: FightDecided | None = None  # how it stands among those in the open
    ended: bool = False

    @property
    def decided(self) -> bool:
        """Whether at most one side stands, counting the hidden too."""
        return self.outcome_among(self.combatants) is not None

    @property
    def winner(self) -> str | None:
        outcome = self.outcome_among(self.combatants)
        return outcome.winner if outcome else None

    def outcome_among(self, ids: Container[str]) -> FightDecided | None:
        """How the fight was decided among these combatants.

        None while two sides of these stand, or while the only side that there is does.
        """
        standing = self.combatants.select(_side_if_standing, None, _side_if_standing)
        winner = _first_side(standing, ids)
        if winner != _first_side(reversed(standing), ids):
            return None
        has_lost = any(c.sheet.side != winner and c.id in ids for c in self.combatants.values())
        return FightDecided(winner=winner) if has_lost else None


def _side_if_standing(combatant: Combatant) -> Rows:
    return ((combatant.sheet.side, combatant.id),) if combatant.standing else ()


def _first_side(rows: Iterable[Row], ids: Container[str]) -> str | None:
    for side, who in rows:
        if who in ids:
            return side
    return None


class Checkpoint(Struct, frozen=True, gc=False):
    """The scene after event `seq`, just before a step that can be undone."""

    seq: int
    scene: Scene
    opener: Event  # the step's first event
    until: int | None = None  # the last event of a step that was slipped into another
    inherits: int = 0  # the scene lacks its first so many clock notes, which earlier ones hold


class RollUse(Struct, frozen=True, gc=False):
    """A roll, and the event at which it last came to count."""

    seq: int
    roll: Roll


SealedLines = tuple[int, Audience, type[Event], str | None, "SealedLines"] | None
"""The seq, audience, type and subject of the latest event that was not public, and those before.

Nearly half of all events add one, and plain tuples take half the time of a `Link` of structs.
"""


def sealed_after(lines: SealedLines, seq: int) -> Iterator[tuple[int, Audience, type[Event], Any]]:
    """The seq, audience, type and subject of each sealed event after `seq`, newest first."""
    while lines is not None and lines[0] > seq:
        yield lines[:4]
        lines = lines[4]


class Record(Struct, frozen=True, kw_only=True, gc=False):
    """All that survives an undo."""

    edition: int = 0
    joined: int = 0
    pins: dict[tuple[Kind, str], str] = {}  # each table's digest, by its kind and name
    pins_seen: frozenset[tuple[str, Audience]] = frozenset()  # each digest, and who has seen it
    shown: dict[str, str] = {}  # the name that everyone knows a combatant by; hidden ones have none
    numbers_known: frozenset[str] = frozenset()
    revealed: frozenset[int] = frozenset()
    all_revealed: bool = False
    connected: tuple[str, ...] = ()
    physical_allowed: frozenset[str] = frozenset()
    physical: frozenset[str] = frozenset()
    autopilot: frozenset[str] = frozenset()
    stepwise: bool = False
    disputes: dict[int, Disputed] = {}
    undos: Link[tuple[int, int]] | None = None  # the seq returned to, and the undo's own
    notes: frozenset[int] = frozenset()  # the seqs of the story's notes that are not removed
    rolls_requested: int = 0
    unseen_rolls_requested: int = UNSEEN_ROLLS
    rolls: Link[Roll] | None = None
    uses: Link[RollUse] | None = None  # those that count now
    spare: tuple[Roll, ...] = ()  # undone, and waiting for their action to be repeated
    discarded: tuple[Roll, ...] = ()  # undone, and to be rolled anew
    criticals: Link[tuple[int, CriticalResolved]] | None = None  # each with its seq
    rewordings: dict[tuple[int, str], str] = {}  # by a critical's roll and its table's words
    checkpoints: Link[Checkpoint] | None = None

    @property
    def knowledge(self) -> object:
        """A value that, with the sheets, settles what each seat knows of each combatant."""
        return self.shown, self.numbers_known, self.all_revealed

    @property
    def last_undo(self) -> int:
        """The seq of the latest undo, or 0 if there has been none."""
        return self.undos.item[1] if self.undos else 0


class Fight(Struct, frozen=True, gc=False):
    seq: int
    scene: Scene
    record: Record
    sealed: SealedLines = None

    @property
    def is_playable(self) -> bool:
        """Whether it has started, has not ended, and has all its plug-ins."""
        return bool(self.seq) and not (self.scene.ended or self.scene.rules.missing)
