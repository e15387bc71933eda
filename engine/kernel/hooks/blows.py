"""An attack at each of its stages, as rules and systems pass it along."""

from typing import Literal

from msgspec import Struct

from ....events.actions import Order, Values
from ....events.combat import CriticalBegun, Mode
from ....events.effects import Critical, Effects
from ....events.event import EVERYONE, Audience
from ....events.parts import Parts
from ....events.sheets import AttackLine, CriticalClass
from ....events.weapons import Weapon
from ..combatant import Combatant


class Strike(Struct, frozen=True, kw_only=True):
    """An attack about to be made. A hazard has no attacker."""

    attacker: Combatant | None
    target: Combatant
    line: AttackLine
    weapon: Weapon
    mode: Mode
    order: Order
    offence: Parts = ()
    defence: Parts = ()
    defence_known_to: Audience = EVERYONE  # narrower if it holds the attacker's numbers too
    shielded: bool = False
    options: Values = {}  # kept in the event, for rules that act after the roll

    @property
    def who(self) -> str | None:
        return self.attacker.id if self.attacker else None


class Harm(Struct, frozen=True, kw_only=True):
    """What a cell of an attack table gives, before its severity is turned into criticals."""

    hits: int
    steps: int | None  # that the severity moves up; None if the cell has no critical
    softened: int = 0  # further steps down, which lower the roll of an A but never erase it
    felt_as: CriticalClass
    notes: tuple[str, ...] = ()  # how it came to differ from the cell
    target: Combatant | None = None  # a rule always gets it


class Blow(Struct, frozen=True, kw_only=True):
    """What an attack roll comes to."""

    result: Literal["miss", "hit", "fumble"]
    total: int
    capped: int
    face: int = 0  # the first die on an attack table, if it is among a rule's `faces`
    row: str = ""
    cell: str = ""
    notes: tuple[str, ...] = ()
    hits: int = 0
    criticals: tuple[Critical, ...] = ()
    shift: Parts = ()  # how far the attacker may move a critical's roll, and why
    shift_ceiling: int | None = None
    spoiled: str = ""  # why the result is not the table's, in words that everyone sees
    changed_by: tuple[str, ...] = ()  # the titles of the rules that changed it; the engine's
    left_out_by: tuple[str, ...] = ()  # in the odds: the rules that could not be foreseen


class Injury(Struct, frozen=True, kw_only=True):
    """Effects on their way to a victim."""

    victim: Combatant
    effects: Effects
    attacker: Combatant | None = None  # a fumble has none
    critical: CriticalBegun | None = None  # None if they come from a spell or the GM
    roll: int | None = None  # the critical's, as it was read


class Prospect(Struct, frozen=True):
    """One way that an attack may go, up to the rolls of its criticals."""

    chance: float
    blow: Blow
    victim: Combatant  # with any marks that the blow leaves, but not yet its hits
    criticals: tuple[CriticalBegun, ...]
    critical_roll: int | None = None  # if that is rolled before the attack
