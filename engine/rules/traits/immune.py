"""The trait `immune`: effects, elements and threats that never harm a combatant."""

from typing import get_args

from msgspec.structs import replace

from ....events.effects import Effects
from ....events.sheets import Immunity
from ...combat.attacks import terms_of
from ...combat.severity import element_of, element_of_hits
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import any_of
from ...kernel.hooks import Blow, Injury, Key, Trait
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from ...kernel.state import Task
from .unliving import UNLIVING, without_stun

_FIELD = any_of("immune", "Immune to", get_args(Immunity))
IMMUNE = Key[tuple[Immunity, ...]]("immune", tuple[Immunity, ...], (), (_FIELD,))
_OF_THE_LIVING = ("stun", "bleeding", "poison", "disease")


def is_immune(combatant: Combatant, threat: str) -> bool:
    """Whether its sheet, a timed effect or being unliving keeps a combatant from this threat."""
    return threat in IMMUNE.of(combatant) or (threat in _OF_THE_LIVING and UNLIVING.of(combatant))


class Immune(Trait):
    name = "immune"
    title = "Immunity"
    keys = (IMMUNE,)

    def after_roll(self, play: Play, task: Task, blow: Blow) -> Blow:
        """Takes away the hits and criticals of the elements that the target is immune to."""
        begun, _, _ = terms_of(task)
        if blow.result != "hit" or not (immunities := IMMUNE.of(play[begun.target])):
            return blow
        felt = tuple(c for c in blow.criticals if element_of(c) not in immunities)
        table = play.tables.attack(begun.table) if play.tables.has("attack", begun.table) else None
        if table is None or (element := element_of_hits(table, blow.criticals)) not in immunities:
            return replace(blow, criticals=felt)
        if felt:
            return replace(blow, hits=0, criticals=felt)
        return replace(blow, result="miss", hits=0, criticals=(), spoiled=f"immune to {element}")

    def amend_effects(self, rules: Ruleset, injury: Injury) -> Effects:
        effects, immunities = injury.effects, IMMUNE.of(injury.victim)
        if immunities and injury.critical and element_of(injury.critical) in immunities:
            return Effects()
        if "stun" in immunities:
            effects = without_stun(effects)
        return replace(effects, bleed=0) if "bleeding" in immunities else effects
