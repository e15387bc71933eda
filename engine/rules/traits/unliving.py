"""The trait `unliving`: no stun, bleeding, fainting or slow death, and destroyed at 0 hits."""

from msgspec.structs import replace

from ....events.combat import DESTROYED, Status
from ....events.effects import Effects
from ....tables.critical import Victim
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import toggle
from ...kernel.hooks import Injury, Key, Trait
from ...kernel.ruleset import Ruleset
from . import ROLEMASTER

_FIELD = toggle("unliving", "Unliving", "No stun, bleeding or fainting. Destroyed at 0 hits.")
UNLIVING = Key("unliving", bool, False, (_FIELD,))


def without_stun(effects: Effects) -> Effects:
    """The effects, less every kind of stun."""
    return replace(effects, stun=0, no_parry=0, stun_25=0, stun_50=0, stun_75=0)


class Unliving(Trait):
    name = "unliving"
    title = "The unliving"
    systems = ROLEMASTER
    keys = (UNLIVING,)

    def gives_first_aid(self, combatant: Combatant) -> bool:
        return not UNLIVING.of(combatant)

    def described_as(self, victim: Combatant) -> Victim | None:
        return "unliving" if UNLIVING.of(victim) else None

    def amend_effects(self, rules: Ruleset, injury: Injury) -> Effects:
        effects = injury.effects
        if not UNLIVING.of(injury.victim):
            return effects
        at_once = 0 if effects.dies_in == 0 else None
        effects = without_stun(effects)
        return replace(effects, bleed=0, fatigue=0, unconscious=False, dies_in=at_once)

    def amend_status(self, combatant: Combatant, status: Status, cause: str) -> tuple[Status, str]:
        is_ended = status == "dead" or combatant.hits <= 0
        return ("dead", DESTROYED) if is_ended and UNLIVING.of(combatant) else (status, cause)
