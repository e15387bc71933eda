"""A d100 critical's effects in d20 terms, and the gear that an entry may ask about."""

from math import ceil

from msgspec.structs import replace

from ....events.effects import Effects, Gear
from ...kernel.combatant import Combatant
from ...kernel.hooks import Injury, Rule
from ...kernel.ruleset import Ruleset
from .marks import REDUCTION_LEFT
from .settings import CRITICAL_BLEEDING, CRITICAL_HITS
from .sheets import d20

_D100_POINTS = 5  # to one of a d20


class Conversion(Rule):
    name = "conversion"
    title = "Criticals in d20 terms"

    def amend_effects(self, rules: Ruleset, injury: Injury) -> Effects:
        victim, effects, attacker = injury.victim, injury.effects, injury.attacker
        if injury.critical is None:
            return effects
        hits = _scaled(effects.hits, CRITICAL_HITS.of(rules))
        effects = replace(
            effects,
            hits=max(0, hits - victim.marks.get(REDUCTION_LEFT, 0)),
            bleed=_scaled(effects.bleed, CRITICAL_BLEEDING.of(rules)),
            penalty=_as_d20_modifier(effects.penalty),
            must_parry_penalty=_as_d20_modifier(effects.must_parry_penalty),
            bonus=_as_d20_modifier(effects.bonus),
        )
        if attacker and "overcome critical immunity" in d20(attacker).feats:
            return effects
        sheet = d20(victim)
        effects = replace(effects, stun=0, no_parry=0) if sheet.crit_immune else effects
        return replace(effects, bleed=0) if sheet.bloodless else effects


def comes_with_armour(combatant: Combatant, gear: Gear) -> tuple[bool, bool]:
    """Whether a sheet suggests that its owner has this gear, and whether that is certain."""
    sheet = d20(combatant)
    match gear:
        case "shield":
            return sheet.shield, True
        case "body armour":
            return sheet.armour != "none", True
        case "helm":
            return sheet.armour in ("medium", "heavy"), False
        case "arm greaves" | "leg greaves":
            return sheet.armour == "heavy", False


def _as_d20_modifier(modifier: int) -> int:
    return int(modifier / _D100_POINTS)


def _scaled(amount: int, percent: int) -> int:
    """A percentage of an amount, rounded up so that a wound that bleeds still does."""
    return ceil(amount * percent / 100)
