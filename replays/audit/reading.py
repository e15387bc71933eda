"""What a fight's lines have shown so far, which every check shares. Sealed events are not in it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from ...engine import EDITION
from ...events.chain import GENESIS
from ...events.decoys import UNSEEN_ROLLS, is_decoy
from ...events.event import Event
from ...events.fight import Appeared, ClockStepped, FightStarted, Forked, Joined, SheetChanged
from ...events.rolls import (
    PhysicalDiceAllowed,
    RollAbandoned,
    RollCalled,
    RollMade,
    RollRequested,
    RollReused,
    SeatConnected,
    WitnessPassed,
)
from ...events.rulings import Undone
from ...events.seats import GM
from ...events.witnessing import Attendance
from ...events.world_dice import DiceAsked, DiceLogOpened, rolls_before
from ..world_dice import DiceLogState
from .calls import CallTrail
from .findings import Finding, failed, noted, unchecked
from .lines import ChainLine
from .pins import Pins

E = TypeVar("E", bound=Event)
E_co = TypeVar("E_co", bound=Event, covariant=True)
CLOCK = 0
"""The task of a roll that the clock asked for, such as initiative."""


class Seen(NamedTuple, Generic[E_co]):
    seq: int
    event: E_co


_Grant = Seen[RollRequested | RollReused]


@dataclass
class Trail:
    """All that the reader has seen of one roll."""

    request: Seen[RollRequested] | None = None
    calls: list[CallTrail] = field(default_factory=list[CallTrail])
    made: Seen[RollMade] | None = None
    grants: list[_Grant] = field(default_factory=list[_Grant])
    uses: list[Seen[Event]] = field(default_factory=list[Seen[Event]])
    given_up: bool = False  # abandoned for good, and not to be called anew

    @property
    def is_decoy(self) -> bool:
        return self.request is not None and is_decoy(self.request.event)

    @property
    def open_call(self) -> CallTrail | None:
        """The call that has been neither made nor abandoned, as far as the reader sees."""
        call = self.calls[-1] if self.calls else None
        return call if call and not call.abandoned and not call.made else None

    @property
    def value(self) -> int | None:
        """The roll's value, or None unless its dice and all its faces are known."""
        if self.request is None or self.made is None:
            return None
        return self.request.event.dice.value(self.made.event.faces)


def roll_used(event: Event) -> int | None:
    """The roll that an outcome rests on. Outcomes are the events with a `roll` and a subject."""
    is_outcome = hasattr(event, "who") and not isinstance(event, RollRequested)
    return getattr(event, "roll", None) if is_outcome else None


def task_of(event: Event) -> int:
    """The id of the task that an event belongs to, or the clock's if it has none."""
    return getattr(event, "task", CLOCK)


class LogSoFar:
    """The lines before the one in hand, indexed for the checks."""

    def __init__(self, pins: Pins) -> None:
        self.pins = pins
        self.lines: list[ChainLine] = []
        self.start: FightStarted | None = None
        self.attendance = Attendance()
        self.dice_log = DiceLogState()  # in a fight it has no rolls
        self.rolls: defaultdict[int, Trail] = defaultdict(Trail)
        self.commitments: dict[str, CallTrail] = {}
        self.physical_allowed: set[str] = set()
        self.sealed = 0
        self.last_sealed = 0
        self.last_request = (0, 0)  # its seq, and its roll
        self.last_step = 0
        self.forked_at = 0
        self.is_redone = False  # whether the engine does each step again beside the checks
        self.undone_by: dict[int, int] = {}
        self._unanswered: dict[int, CallTrail] = {}
        self._standing: list[int] = []
        self._notes: defaultdict[int, list[Seen[Event]]] = defaultdict(list)
        self._grants: defaultdict[tuple[int, str], list[_Grant]] = defaultdict(list)
        self._names: dict[str, str] = {}
        self._sheets_seen: set[str] = set()
        self._players: dict[str, str | None] = {}

    @property
    def seq(self) -> int:
        """The seq of the line that is being read."""
        return len(self.lines) + 1

    @property
    def head(self) -> bytes:
        return self.lines[-1].hash if self.lines else GENESIS

    def event(self, seq: int, kind: type[E]) -> E | None:
        event = self.lines[seq - 1].event if 0 < seq < self.seq else None
        return event if isinstance(event, kind) else None

    def stands(self, seq: int) -> bool:
        return seq not in self.undone_by

    def notes(self, task: int, kind: type[E], at: int | None = None) -> Iterator[Seen[E]]:
        """A task's events of one kind that stand, or that stood at event `at`. Newest first."""
        at = at or self.seq
        for seq, event in reversed(self._notes.get(task, ())):
            if isinstance(event, kind) and seq <= at <= self.undone_by.get(seq, at):
                yield Seen(seq, event)

    def note(self, task: int, kind: type[E], at: int | None = None) -> E | None:
        return next((seen.event for seen in self.notes(task, kind, at)), None)

    def grant(self, roll: int) -> _Grant | None:
        """The request or reuse by which a roll counts now. None once it is undone or given up."""
        trail = self.rolls[roll]
        if not trail.grants or trail.given_up or not self.stands((grant := trail.grants[-1]).seq):
            return None
        first_use = isinstance(grant.event, RollRequested)
        return None if first_use and trail.made and not self.stands(trail.made.seq) else grant

    def grants_for(self, task: int, key: str) -> Iterator[_Grant]:
        """The requests and reuses that stand for a task's roll of this key, newest first."""
        return (
            seen for seen in reversed(self._grants.get((task, key), ())) if self.stands(seen.seq)
        )

    def roll_for(self, task: int, key: str | None = None) -> int | None:
        """The roll that a task was last given."""
        events = (seen.event for seen in self.notes(task, Event))
        grants = (event for event in events if isinstance(event, RollRequested | RollReused))
        return next((grant.roll for grant in grants if key in (None, grant.key)), None)

    def rolls_since(self, seq: int) -> Iterator[int]:
        """The rolls that have come to count since event `seq`, and still do."""
        for later in self._standing[bisect_right(self._standing, seq) :]:
            if isinstance(event := self.lines[later - 1].event, RollMade | RollReused):
                yield event.roll

    def name(self, who: str | None) -> str:
        return self._names.get(who or "", "someone unseen")

    def seat_of(self, who: str | None) -> str:
        return self._players.get(who or "") or GM.name

    def missing(self, since: int, what: str, roll: int | None = None) -> Finding:
        """A finding that something due since event `since` is not seen: it fails unless sealed."""
        if self.last_sealed >= max(since, 1):
            return unchecked("sealed", self.seq, f"Sealed: {what}.", roll)
        return failed("missing", self.seq, f"The log lacks {what}.", roll)

    def breach(self, kind: str, message: str, roll: int | None = None) -> Finding:
        """A finding that today's rules give another outcome. It fails only in today's edition."""
        edition = self.start.edition if self.start else EDITION
        if edition > EDITION:
            return unchecked("newer_rules", self.seq, f"A newer critlog ruled: {message}", roll)
        if 1 <= edition < EDITION:
            return noted("rules_fixed", self.seq, f"By the rules as since fixed: {message}", roll)
        return failed(kind, self.seq, message, roll)

    def add(self, line: ChainLine) -> None:
        seq = self.seq
        self.lines.append(line)
        if (event := line.event) is None:
            self.sealed, self.last_sealed = self.sealed + 1, seq
        else:
            self.attendance.note(event)
            self.dice_log.note(seq, event)
            self.pins.note(event)
            self._note_fight(seq, event)
            self._note_people(event)
            self._note_work(Seen(seq, event))
            self._note_calls(seq, event)
        self._standing.append(seq)

    def _note_fight(self, seq: int, event: Event) -> None:
        match event:
            case FightStarted() if self.start is None:
                self.start = event
            case DiceLogOpened():
                self.last_request = (seq, rolls_before(event.log))
            case ClockStepped():
                self.last_step = seq
            case Forked():
                self.forked_at = seq
            case Undone():
                while self._standing and self._standing[-1] > event.to:
                    self.undone_by[self._standing.pop()] = seq
            case PhysicalDiceAllowed(allowed=True):
                self.physical_allowed.add(event.seat)
            case PhysicalDiceAllowed():
                self.physical_allowed.discard(event.seat)
            case _:
                pass

    def _note_people(self, event: Event) -> None:
        if isinstance(event, Joined | SheetChanged):
            self._sheets_seen.add(event.who)
            self._names[event.who], self._players[event.who] = event.sheet.name, event.sheet.player
        elif isinstance(event, DiceAsked):
            self._names[event.user] = self._players[event.user] = event.seat
        elif isinstance(event, Appeared):
            self._players[event.who] = event.player
            if event.who not in self._sheets_seen:
                self._names[event.who] = event.name

    def _note_work(self, seen: Seen[Event]) -> None:
        seq, event = seen
        if isinstance(event, RollRequested):
            self.rolls[event.roll].request = self.rolls[event.roll].request or Seen(seq, event)
            if event.roll < UNSEEN_ROLLS:
                self.last_request = (seq, event.roll)
        if isinstance(event, RollRequested | RollReused):
            self.rolls[event.roll].grants.append(Seen(seq, event))
            for task in event.tasks:
                self._notes[task].append(seen)
                self._grants[task, event.key].append(Seen(seq, event))
        elif hasattr(event, "task"):
            self._notes[task_of(event)].append(seen)
        if (roll := roll_used(event)) is not None:
            self.rolls[roll].uses.append(seen)

    def _note_calls(self, seq: int, event: Event) -> None:
        match event:
            case RollCalled():
                self._open_call(CallTrail(seq, event.roll, event.commitment, event.witness))
            case WitnessPassed() if call := self._end_call(seq, event.roll):
                self._pass_call(seq, call, event)
            case RollAbandoned():
                self.rolls[event.roll].given_up = event.reason not in ("restart", "fork")
                if call := self._end_call(seq, event.roll):
                    call.abandoned = event
            case RollMade() if event.faces and (trail := self.rolls[event.roll]).made is None:
                if call := self._end_call(seq, event.roll):
                    call.made = event
                trail.made = Seen(seq, event)
            case SeatConnected():
                for call in self._unanswered.values():
                    call.asked_again = call.asked_again or call.witness == event.seat
            case _:
                pass

    def _open_call(self, call: CallTrail) -> None:
        self.rolls[call.roll].calls.append(call)
        self.commitments.setdefault(call.commitment, call)
        self._unanswered[call.roll] = call

    def _end_call(self, seq: int, roll: int) -> CallTrail | None:
        """The roll's open call, whose witness has no more part in it from event `seq` on."""
        self._unanswered.pop(roll, None)
        if call := self.rolls[roll].open_call:
            call.ended_at = call.ended_at or seq
        return call

    def _pass_call(self, seq: int, call: CallTrail, passed: WitnessPassed) -> None:
        silent = [*call.silent, passed.silent]
        if passed.commitment is None:  # an older log, in which the commitment is passed on too
            call.silent, call.witness = silent, passed.witness
        else:
            call.passed = passed
            self._open_call(CallTrail(seq, call.roll, passed.commitment, passed.witness, silent))
