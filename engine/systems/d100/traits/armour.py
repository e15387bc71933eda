"""What armour costs its wearer: on moving maneuvers, on shots, and of its Quickness DB."""

from msgspec import Struct

from .....events.parts import Part, Parts, nonzero
from .....events.sheets import AttackLine
from ....combat.checks import listed_skill
from ....combat.readiness import has_only_natural_weapons
from ....kernel.combatant import Combatant
from ....kernel.forms.fields import yes_or_no
from ....kernel.hooks import Key, Trait
from ..sheets import d100

ARMOUR_SKILL = "armour"
_FIELD = yes_or_no("natural_armour", "Its armour", "Is its own hide", "Is worn")
NATURAL_ARMOUR = Key[bool | None]("natural_armour", bool, None, (_FIELD,))


class Penalties(Struct, frozen=True):
    """The penalties of one armour type, as positive numbers."""

    least_maneuver: int = 0
    most_maneuver: int = 0
    missile: int = 0
    quickness: int = 0


_BY_TYPE = {
    6: Penalties(0, 20, 5, 0),
    7: Penalties(10, 40, 15, 10),
    8: Penalties(15, 50, 15, 15),
    9: Penalties(5, 50, 0, 0),
    10: Penalties(10, 70, 10, 5),
    11: Penalties(15, 90, 20, 15),
    12: Penalties(15, 110, 30, 15),
    13: Penalties(10, 70, 0, 5),
    14: Penalties(15, 90, 10, 10),
    15: Penalties(25, 120, 20, 20),
    16: Penalties(25, 130, 20, 20),
    17: Penalties(15, 90, 0, 10),
    18: Penalties(20, 110, 10, 20),
    19: Penalties(35, 150, 30, 30),
    20: Penalties(45, 165, 40, 30),
}


def penalties_of(armour_type: int) -> Penalties:
    """The penalties of an armour type when it is worn."""
    return _BY_TYPE.get(armour_type, Penalties())


def maneuver_penalty(combatant: Combatant) -> int:
    """What armour adds to a moving maneuver. A sheet without the skill counts as fully trained."""
    worn, skill = _worn_by(combatant), listed_skill(combatant, ARMOUR_SKILL)
    left = 0 if skill is None else worn.most_maneuver - max(0, skill)
    return -max(worn.least_maneuver, left)


def _worn_by(combatant: Combatant) -> Penalties:
    if (is_hide := NATURAL_ARMOUR.of(combatant)) is None:
        is_hide = has_only_natural_weapons(combatant)
    return Penalties() if is_hide else penalties_of(d100(combatant).at)


class Armour(Trait):
    """A sheet without the armour skill has finished OBs, which allow for its armour already."""

    name = "armour"
    title = "Armour's penalties"
    systems = ("d100",)
    keys = (NATURAL_ARMOUR,)

    def modifiers(self, combatant: Combatant, line: AttackLine | None) -> Parts:
        weapon = combatant.weapons.get(line.name) if line and combatant.sheet.skills else None
        if weapon is None or weapon.kind not in ("missile", "thrown"):
            return ()
        if listed_skill(combatant, ARMOUR_SKILL) is None:
            return ()
        return nonzero(Part("armour", -_worn_by(combatant).missile))
