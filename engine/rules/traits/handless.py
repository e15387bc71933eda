"""A creature without hands has other words in the criticals that it suffers."""

from ....tables.critical import Victim
from ...combat.readiness import has_only_natural_weapons, uses_an_arm
from ...kernel.combatant import Combatant
from ...kernel.hooks import Trait
from . import ROLEMASTER
from .kinds import KINDS, is_of_kind


class Handless(Trait):
    name = "handless"
    title = "Creatures without hands"
    systems = ROLEMASTER

    def described_as(self, victim: Combatant) -> Victim | None:
        return "handless" if has_only_natural_weapons(victim) and _lacks_hands(victim) else None


def _lacks_hands(beast: Combatant) -> bool:
    """Its kinds say so. Without any, it is one that neither claws nor grapples."""
    if not KINDS.of(beast):
        return not any(uses_an_arm(beast, line.name) for line in beast.sheet.attacks)
    is_beast = is_of_kind(beast, "animal", "dragon", "plant", "handless")
    return is_beast and not is_of_kind(beast, "ape")
