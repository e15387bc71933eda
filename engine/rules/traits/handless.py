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
        if not has_only_natural_weapons(victim):
            return None
        if is_of_kind(victim, "limbless", "snake", "serpent", "worm", "fish", "ooze", "plant"):
            return "limbless"
        if is_of_kind(victim, "winged", "bird", "bat"):
            return "winged"
        return "handless" if _lacks_hands(victim) else None


def _lacks_hands(beast: Combatant) -> bool:
    """Whether a beast lacks hands: by its kinds, or with none if it neither claws nor grapples."""
    if not KINDS.of(beast):
        return not any(uses_an_arm(beast, line.name) for line in beast.sheet.attacks)
    is_beast = is_of_kind(beast, "animal", "dragon", "handless")
    return is_beast and not is_of_kind(beast, "ape")
