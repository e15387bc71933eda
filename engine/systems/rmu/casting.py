"""The spell casting roll, and the fields that bear on it."""

from msgspec.structs import replace

from ....events.actions import Action
from ....events.effects import CriticalReading
from ....events.parts import Part, Parts, nonzero, total
from ....events.systems.rmu import MagicRealm, RmuSpell
from ...combat.casting import casting_level, failure_of
from ...combat.checks import make_check, open_check, total_of
from ...combat.criticals import begin_critical
from ...combat.gestures import gesture_parts
from ...kernel.combatant import Combatant
from ...kernel.play import Play
from .condition import penalties
from .sheets import rmu
from .situation import pace_parts

CASTING = "casting"
MOST_PREPARATION = 2  # rounds
_LISTS = {"base": 5, "open": 0, "closed": -5, "other": -10}
_A_ROUND_PREPARED, _A_LEVEL_OVER = 10, -20
_HELMETS = {None: 0, "light": -25, "medium": -50, "heavy": -75}


def realm_of(caster: Combatant) -> MagicRealm:
    """The caster's realm, which is Essence if its sheet gives none."""
    return rmu(caster).realm or "essence"


def rounds_prepared(caster: Combatant, spell: RmuSpell) -> int:
    """The rounds of preparation that count for this spell."""
    return min(MOST_PREPARATION, caster.prepared_rounds) if caster.preparing == spell.name else 0


def casting_parts(caster: Combatant, spell: RmuSpell, action: Action, early: Parts) -> Parts:
    """All that is added to a casting roll. The first part is the caster's skill."""
    return (
        Part("casting", spell.casting),
        *nonzero(
            Part(f"{spell.list} list", _LISTS[spell.list]),
            *early,
            Part("prepared", _A_ROUND_PREPARED * rounds_prepared(caster, spell)),
            Part("overcast", _A_LEVEL_OVER * max(0, spell.level - casting_level(caster, spell))),
            *gesture_parts(realm_of(caster), action),
            Part("armour", _armour_penalty(caster)),
            *pace_parts(action),
            *penalties(caster),
        ),
    )


def casting_result(reached: int) -> tuple[bool, str]:
    """Whether a casting roll's total casts the spell, and the verdict."""
    return reached > 0, "cast" if reached > 0 else "it fizzles" if reached == 0 else "spell failure"


def roll_to_cast(play: Play, caster: Combatant, parts: Parts) -> int:
    """Makes the casting roll, and gives its total."""
    check = open_check(play, caster.id, CASTING, "casting roll", parts, (Part("to cast", 1),))
    passed = make_check(play, check, lambda _, reached: casting_result(reached)).passed
    reached = total_of(play, CASTING)
    return int(passed) if reached is None else reached  # the odds take a check as made, unrolled


def begin_spell_failure(play: Play, caster: Combatant, spell: RmuSpell, parts: Parts) -> None:
    """Has a spell failure rolled, which any net penalty of the casting roll makes worse."""
    worse = min(99, -total(parts[1:]))
    reading = CriticalReading(bonus=worse) if worse > 0 else None
    begin_critical(play, replace(failure_of(play, caster, spell), reading=reading))


def _armour_penalty(caster: Combatant) -> int:
    sheet = rmu(caster)
    by_realm = {
        "channeling": -3 * sheet.metal_weight,
        "essence": -4 * max(sheet.armour_weight, sheet.metal_weight),
        "mentalism": _HELMETS[sheet.helmet],
    }
    return by_realm[realm_of(caster)]
