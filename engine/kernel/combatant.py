"""One combatant as the fight has left it: a part of the state, and as immutable."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...events.actions import Guard, Moment, Order, Values
from ...events.combat import BoostKind, Status
from ...events.effects import BodySide, Gear, Grade, Limb, Location, Shape
from ...events.sheets import AttackLine, Traits
from ...events.systems import Sheet
from ...events.weapons import Weapon
from .slots import HasSlots


class Wound(Struct, frozen=True, kw_only=True, gc=False):
    """What lasts of one critical. Its id is the seq of the event that dealt it."""

    id: int
    label: str
    dealt: Moment
    grade: Grade
    bleed: int = 0
    penalty: int = 0
    penalty_rounds: int | None = None
    dies_in: int | None = None
    useless: Limb | None = None
    unconscious: bool = False
    from_hits: bool = False
    rested: int = 0  # hours, between earlier fights
    location: Location | None = None
    side: BodySide | None = None
    shape: Shape | None = None  # of the body, if the wound names a limb


class Boost(Struct, frozen=True, kw_only=True, gc=False):
    id: int
    label: str
    dealt: Moment
    value: int
    to: BoostKind = "rolls"
    rounds: int | None = None
    traits: Traits = {}


class Combatant(HasSlots, frozen=True, kw_only=True, gc=False):
    id: str
    place: int  # in the order of joining, which settles ties
    sheet: Sheet
    weapons: dict[str, Weapon]

    damage: int = 0
    status: Status = "active"
    status_held: bool = False
    status_seq: int = 0
    wounds: tuple[Wound, ...] = ()
    boosts: tuple[Boost, ...] = ()
    no_parry: int = 0  # rounds stunned without parry
    stun: int = 0  # further rounds stunned
    must_parry: int = 0
    must_parry_penalty: int = 0
    hampered: bool = False  # stun has cost it an action since its last upkeep
    posture: Literal["standing", "downed", "prone"] = "standing"
    surprised: bool = False
    advanced: int = 0  # feet, toward its foes' start

    wielding: str | None = None  # None: whatever it uses first; "": nothing
    disarmed_seq: int = 0
    unloaded: dict[str, int] = {}
    ammo_used: dict[str, int] = {}
    doses_used: dict[str, int] = {}
    broken: frozenset[str] = frozenset()  # attack names
    gear_noted: dict[Gear, bool] = {}
    power_used: int = 0
    preparing: str | None = None
    prepared_rounds: int = 0

    initiative: int | None = None
    rolled: Moment | None = None  # when it rolled that
    declared: Moment | None = None
    declared_seq: int = 0
    holding: bool = False
    last_rows: tuple[Values, ...] = ()
    orders: tuple[Order, ...] = ()  # still to come
    begun: tuple[Order, ...] = ()  # of the same declaration
    guard: Guard | None = None
    attacked_by: str | None = None
    fighting: str | None = None  # whom it last attacked, if that was hand to hand
    upkept: Moment | None = None
    marks: dict[str, int] = {}

    @property
    def hits(self) -> int:
        return self.sheet.hits - self.damage

    @property
    def standing(self) -> bool:
        """Whether the combatant is still in the fight."""
        return self.status in ("active", "disabled")

    @property
    def gone(self) -> bool:
        """Whether the combatant is dead or has fled, so that nothing more can befall it."""
        return self.status in ("dead", "fled")

    @property
    def stunned(self) -> bool:
        return self.no_parry + self.stun > 0

    @property
    def pressed(self) -> bool:
        """Whether the combatant must parry now. A stun is served first."""
        return self.must_parry > 0 and not self.stunned

    @property
    def reeling(self) -> bool:
        """Whether it is stunned or must parry."""
        return self.stunned or self.must_parry > 0

    @property
    def badly_hurt(self) -> bool:
        return self.hits * 2 < self.sheet.hits

    @property
    def bleeding(self) -> int:
        return sum(wound.bleed for wound in self.wounds)

    @property
    def dies_in(self) -> int | None:
        return min((w.dies_in for w in self.wounds if w.dies_in is not None), default=None)

    @property
    def in_hand(self) -> str | None:
        """The attack that the combatant holds.

        Before its first blow, this gives its declaration away.
        """
        if self.wielding is not None:
            return self.wielding or None
        if self.guard and self.guard.attack:
            return self.guard.attack
        return self.sheet.attacks[0].name if self.sheet.attacks else None

    def undeclared(self) -> "Combatant":
        """The combatant as those see it who do not know its declaration."""
        return replace(self, guard=None, orders=()) if self.guard or self.orders else self

    def line(self, attack: str | None) -> AttackLine | None:
        for line in self.sheet.attacks:
            if line.name == attack:
                return line
        return None

    def has_lost(self, limb: Limb) -> bool:
        return bool(self.wounds) and any(wound.useless == limb for wound in self.wounds)
