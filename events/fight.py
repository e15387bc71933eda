"""Events of the fight as a whole: who is in it, and the clock."""

from typing import Any, Literal

from .actions import Moment, Values
from .event import Event
from .parts import Parts
from .rules import Rules
from .systems import Sheet
from .weapons import Weapon


class FightStarted(Event, frozen=True, kw_only=True):
    caused_by = "host"

    name: str
    rules: Rules
    edition: int  # rises whenever a fix to the engine changes an outcome


class Forked(Event, frozen=True, kw_only=True):
    """The events before this one are copies of another fight's, whose hash at `at` is `hash`."""

    caused_by = "host"

    fight: int
    at: int
    hash: str


class TablePinned(Event, frozen=True, kw_only=True):
    """Comes before the first use of a table that its audience sees.

    The campaign file keeps the content under its digest.
    """

    kind: Literal["attack", "critical"]
    name: str
    digest: str


class Joined(Event, frozen=True, kw_only=True):
    """A combatant's sheet, for those who may know its numbers. `weapons` is by attack name."""

    who: str
    sheet: Sheet
    weapons: dict[str, Weapon]
    before: str | None = None  # the hidden are logged last, but keep their place in the order

    @property
    def holds_notes(self) -> bool:
        return bool(self.sheet.notes)  # only in edition 1


class SheetChanged(Event, frozen=True, kw_only=True):
    who: str
    sheet: Sheet
    weapons: dict[str, Weapon]
    changed: tuple[str, ...]  # the keys that differ

    @property
    def holds_notes(self) -> bool:
        return bool(self.sheet.notes)  # only in edition 1


class NotesSet(Event, frozen=True, kw_only=True):
    """The GM's notes on a combatant. They stand apart from its sheet, which players may see."""

    caused_by = "seat"

    who: str
    notes: str

    @property
    def holds_notes(self) -> bool:
        return True


class NumbersShown(Event, frozen=True, kw_only=True):
    """The sheet of a disguised combatant, without what would unmask it. It changes nothing."""

    who: str
    sheet: Sheet
    changed: tuple[str, ...] = ()


class Padding(Event, frozen=True, kw_only=True):
    """A sealed line that means nothing, so that counting lines finds no hidden combatant."""

    caused_by = "host"


class DeclarationPadding(Padding, frozen=True, kw_only=True):
    """Padding among the GM's declarations, which does not count toward that of the round."""


class Appeared(Event, frozen=True, kw_only=True):
    """What anyone can see of a combatant: on arrival, out of hiding, unmasked or turned."""

    caused_by = "seat"

    who: str
    name: str
    side: str
    player: str | None = None


class HazardPrepared(Event, frozen=True, kw_only=True):
    """A trap that the GM can spring once. `attack` is as the `hazard` command takes it."""

    name: str
    attack: dict[str, Any]


class HazardSprung(Event, frozen=True, kw_only=True):
    name: str


class ClockStepped(Event, frozen=True, kw_only=True):
    """A phase, a segment or a turn begins.

    Everyone sees `to.round` and `to.step`. A finer step, for a narrower audience, repeats them.
    """

    to: Moment
    label: str = ""  # what the story calls a finer step


class InitiativeRolled(Event, frozen=True, kw_only=True):
    who: str
    roll: int
    parts: Parts
    total: int


class InitiativeSet(Event, frozen=True, kw_only=True):
    """By the GM's word, in place of the roll."""

    who: str
    total: int


class Marked(Event, frozen=True, kw_only=True):
    """A number that a clock or a house rule keeps on a combatant. None clears it."""

    who: str
    key: str
    value: int | None
    label: str = ""  # what the story calls it; without one it goes untold


class Answered(Event, frozen=True, kw_only=True):
    """The answer to a prompt that a task, or the clock (task 0), had opened."""

    caused_by = "seat"

    task: int
    key: str
    values: Values
    by: str
    who: str | None = None
    label: str = ""


class FightDecided(Event, frozen=True, kw_only=True):
    """Of those in the open, at most one side stands. The clock may run on for the aftermath."""

    winner: str | None


class FightRekindled(Event, frozen=True, kw_only=True):
    """Two sides stand again after the fight was decided."""


class FightEnded(Event, frozen=True, kw_only=True):
    caused_by = "seat"

    by: str
