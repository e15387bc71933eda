"""What a combatant takes from one fight into the next."""

from msgspec import Struct

from .effects import Amount, BodySide, Grade, Limb, Location, Rounds, Shape
from .limits import Bonus, Seq, Text

DAY = 24  # hours
DAMAGED = "damaged "  # how the key of a mark begins that restocking clears


class LastingWound(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: Seq  # the event that dealt it, or carried it in, in its last fight
    label: Text
    grade: Grade
    bleed: Amount = 0
    penalty: Bonus = 0
    useless: Limb | None = None
    unconscious: bool = False
    dies_in: Rounds | None = None
    rested: Seq = 0  # hours
    location: Location | None = None
    side: BodySide | None = None
    shape: Shape | None = None  # of the body, if the wound names a limb


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All of it is counted from the sheet's full figures, so it outlasts a change of the sheet."""

    damage: Seq = 0
    wounds: tuple[LastingWound, ...] = ()
    power_used: int = 0
    ammo_used: dict[str, int] = {}  # by attack name
    doses_used: dict[str, int] = {}  # by item name
    broken: tuple[str, ...] = ()  # attack names
    marks: dict[str, int] = {}  # what its system keeps, such as non-lethal damage
    dead: bool = False


class Carried(Struct, frozen=True):
    """Which of the roster's characters a sheet is, and how it stands."""

    character: Seq
    condition: Condition = Condition()
