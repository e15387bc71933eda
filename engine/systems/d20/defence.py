"""The target's side of an attack: its AC with its guard, its armour and its damage reduction."""

from typing import get_args

from ....events.actions import Guard, Order
from ....events.parts import Part, Parts, nonzero, total
from ....events.sheets import CriticalClass
from ....events.systems.d20 import ArmourSet, D20Line, D20Size, DamageType
from ...combat.readiness import is_held, unusable
from ...combat.wounds import condition_parts, defence_boosts
from ...kernel.combatant import Combatant
from .notation import reduction_of
from .sheets import d20, line_of

DEFENSIVE_ATTACK, DEFENSIVE_AC = -4, 2
_MOST_EXPERTISE = 5
_OFF_HAND = -4
_ARMOUR_STEPS = {"none": 0, "light": 0, "medium": 1, "heavy": 2}
_REDUCTION_STEPS = 2
_SIZES: tuple[D20Size, ...] = get_args(D20Size)
_PHYSICAL: tuple[DamageType, ...] = ("slashing", "piercing", "bludgeoning")


def bonus_parts(combatant: Combatant, line: D20Line) -> Parts:
    """A combatant's whole bonus with an attack, as wounds now leave it."""
    off_hand = combatant.has_lost("weapon arm") and is_held(combatant, line.name)
    return (
        Part("attack bonus", line.ob),
        *condition_parts(combatant),
        *nonzero(Part("off hand", _OFF_HAND if off_hand else 0)),
    )


def is_melee(line: D20Line) -> bool:
    """Whether an attack is made in melee, and is neither thrown nor shot."""
    return line.use not in ("thrown", "missile")


def parrying_line(combatant: Combatant) -> D20Line | None:
    """The attack that a combatant parries with: the best in its hand or needing none."""
    ready = (
        line
        for line in d20(combatant).attacks
        if is_melee(line)
        and not unusable(combatant, line.name)
        and (line.name == combatant.in_hand or not is_held(combatant, line.name))
    )
    return max(ready, key=lambda line: line.ob, default=None)


def most_expertise(combatant: Combatant, line: D20Line | None) -> int:
    """The most of this attack's bonus that Combat Expertise can move to AC."""
    feats = d20(combatant).feats
    if line is None or not is_melee(line) or "combat expertise" not in feats:
        return 0
    whole = max(0, total(bonus_parts(combatant, line)))
    return whole if "improved combat expertise" in feats else min(whole, _MOST_EXPERTISE)


def guard_for(actor: Combatant, orders: tuple[Order, ...]) -> Guard | None:
    """The guard that a turn's order sets up, by Combat Expertise or by defending, or None."""
    action = orders[0].action
    if action.kind == "defend":
        line = parrying_line(actor)
        return Guard(attack=line and line.name, parry=most_expertise(actor, line), defensive=True)
    if action.kind == "attack":
        line = None if action.options.get("thrown") else line_of(actor, action.attack)
        return Guard(
            against=action.target,
            attack=action.attack,
            parry=0 if actor.pressed else min(action.parry, most_expertise(actor, line)),
            defensive=bool(action.options.get("defensively")),
        )
    return None


def ac_parts(combatant: Combatant) -> Parts:
    """A combatant's AC as parts, with its timed bonuses and its guard."""
    sheet = d20(combatant)
    base = Part("AC", sheet.ac)
    if sheet.flat_footed is not None and (combatant.surprised or not combatant.declared_seq):
        base = Part("flat-footed AC", sheet.flat_footed)
    return (base, *defence_boosts(combatant), *_guard_parts(combatant))


def size_steps(combatant: Combatant) -> int:
    """How many sizes a combatant is above medium."""
    return _SIZES.index(d20(combatant).size) - _SIZES.index("medium")


def critical_class(combatant: Combatant) -> CriticalClass:
    """Whether a combatant's size makes it take normal, large or super-large criticals."""
    steps = size_steps(combatant)
    return "super-large" if steps > 1 else "large" if steps == 1 else "normal"


def armour_against(target: Combatant, line: D20Line | None) -> ArmourSet:
    """What protects a target from an attack. A contest has no `line`, and bypasses nothing."""
    sheet = d20(target)
    reduction = reduction_of(sheet.dr).against(_traits(line))
    if line and not set(_PHYSICAL).intersection(line.types):
        reduction = 0
    worn = Part(f"{sheet.armour} armour", _ARMOUR_STEPS[sheet.armour])
    steps = nonzero(
        Part("an armour spell", 1) if sheet.armour_spell and not worn.value else worn,
        Part("damage reduction", _REDUCTION_STEPS if reduction and sheet.dr_natural else 0),
    )
    return ArmourSet(task=0, steps=steps, reduction=reduction if line else 0)


def _traits(line: D20Line | None) -> set[str]:
    """All that an attack counts as against damage reduction, such as "magic"."""
    if line is None:
        return set()
    by_quality = {"magic": ("magic",), "holy": ("magic", "good"), "slaying": ("magic",)}
    return {*line.types, *line.counts_as, *by_quality.get(line.quality, ())}


def _guard_parts(combatant: Combatant) -> Parts:
    if not combatant.standing or combatant.no_parry:
        return ()
    guard, line = combatant.guard or Guard(), parrying_line(combatant)
    parry = Part("Combat Expertise", guard.parry if line else 0)
    if line and combatant.pressed:
        parry = Part("must parry", max(0, total(bonus_parts(combatant, line))))
    parts = nonzero(parry, Part("fighting defensively", DEFENSIVE_AC if guard.defensive else 0))
    halved = total(parts) // 2 - total(parts)
    return parts + nonzero(Part("stunned", halved)) if combatant.stunned else parts
