"""What only Rolemaster Unified has: its sheet, its commands and its events."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ..actions import Action, Order
from ..command import Override
from ..effects import BodySide, Location, Penalty, Shape
from ..event import Event
from ..limits import SHORT_LIST, Bonus, Count, Label, Name
from ..parts import Parts
from ..sheets import BaseSheet, Level, Shield, Size, Spell

RmuArmourType = Annotated[int, Meta(ge=1, le=10)]
Percent = Annotated[int, Meta(ge=0, le=100)]
MagicRealm = Literal["channeling", "essence", "mentalism"]
Threat = Literal["channeling", "essence", "mentalism", "physical", "fear"]
SpellList = Literal["base", "open", "closed", "other"]
Helmet = Literal["light", "medium", "heavy"]


class ArmourTypes(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The AT of each part of the body. One that is left out is as the torso."""

    torso: RmuArmourType = 1
    head: RmuArmourType | None = None
    arms: RmuArmourType | None = None
    legs: RmuArmourType | None = None


class ResistanceBonuses(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The bonus against each threat, without what level and realm add."""

    channeling: Bonus = 0
    essence: Bonus = 0
    mentalism: Bonus = 0
    physical: Bonus = 0
    fear: Bonus = 0


class RmuSpell(Spell, frozen=True, kw_only=True):
    """A spell, with what its casting roll needs."""

    casting: Bonus = 0  # ranks in its list, and the realm's stat
    list: SpellList = "open"


class RmuSheet(BaseSheet, frozen=True, kw_only=True, tag="rmu"):
    """A combatant of Rolemaster Unified."""

    at: ArmourTypes = ArmourTypes()
    db: Bonus = 0  # everything but the shield, dodge and block
    db_parts: Annotated[Parts, SHORT_LIST] = ()  # what `db` is made of, where that is known
    qu: Bonus = 0  # Quickness bonus
    shield: Shield | None = None
    shield_bonus: Bonus = 0
    ranks: Annotated[dict[Name, Count], SHORT_LIST] = {}  # by skill
    size: Size = "medium"
    stride: Bonus = 0  # feet
    encumbrance: Penalty = 0
    endurance: Bonus = 0  # its race's bonus
    haste: bool = False
    extra_ap: Annotated[int, Meta(ge=0, le=4)] = 0
    flat_footed: bool = False  # being surprised costs it all its AP
    rr: ResistanceBonuses = ResistanceBonuses()
    realm: MagicRealm | None = None
    pp: Count = 0
    armour_weight: Percent = 0  # of its own weight
    metal_weight: Percent = 0  # the part of that which is metal
    helmet: Helmet | None = None
    spells: Annotated[tuple[RmuSpell, ...], SHORT_LIST] = field(default=(), name="spell")


class RollManeuver(Override, frozen=True, kw_only=True):
    """The GM calls for an absolute maneuver, or a percentage one."""

    told_as = "called for a roll"

    who: Name
    skill: Label = ""
    difficulty: Name = "medium"
    percentage: bool = False
    modifier: Bonus = 0
    secret: bool = False


class RollResistance(Override, frozen=True, kw_only=True):
    """The GM calls for a resistance roll."""

    told_as = "called for a roll"

    who: Name
    level: Level
    against: Threat = "physical"
    willing: bool = False
    modifier: Bonus = 0
    secret: bool = False


class RollEndurance(Override, frozen=True, kw_only=True):
    """The GM calls for an endurance roll."""

    told_as = "called for a roll"

    who: Name
    modifier: Bonus = 0


class Relieve(Override, frozen=True, kw_only=True):
    """The GM grants `minutes` of rest from fatigue, frees from all grapples, or repairs gear."""

    told_as = "set the condition"

    who: Name
    minutes: Count = 0
    free: bool = False
    repair: bool = False


class Rescheduled(Event, frozen=True, kw_only=True):
    """A combatant's orders fall on other points, as it has lost or gained some."""

    who: str
    orders: tuple[Order, ...]


class Shaken(Event, frozen=True, kw_only=True):
    """What a blow's stagger and stun come to, at this point of their victim's round."""

    who: str
    lost: tuple[int, ...] = ()  # the tick of each action point that it loses
    late: bool = False  # this round's upkeep removes none of the new stun


class ActionHeld(Event, frozen=True, kw_only=True):
    """An action is paid for, and waits to be released."""

    who: str
    action: Action


class HoldEnded(Event, frozen=True, kw_only=True):
    """A held action is released as `order`, or without one given up."""

    who: str
    order: Order | None = None


class FocusLost(Event, frozen=True, kw_only=True):
    """A stun ends a partial dodge or block, a held action and the preparing of a spell."""

    who: str


class GrappleEnded(Event, frozen=True, kw_only=True):
    """One hold on a combatant ends. Without a `holder`, it is one that no combatant has."""

    who: str
    holder: str | None = None


class GearDamaged(Event, frozen=True, kw_only=True):
    """A weapon, a shield or a piece of armour is at a penalty from now on, or is broken."""

    who: str
    item: str
    penalty: int = 0
    broken: bool = False


class LocationRolled(Event, frozen=True, kw_only=True):
    """An attack's critical roll is made before it, to say whose armour it meets."""

    task: int
    who: str | None
    roll: int
    location: Location
    side: BodySide
    shape: Shape | None = None  # the target's
