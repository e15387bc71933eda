"""What anyone can see of a combatant's attacks, without knowing its sheet."""

from ..kernel.combatant import Combatant
from .readiness import is_held


def seen_in_hand(combatant: Combatant) -> str | None:
    """The attack whose weapon it holds. A bite or a breath does not show."""
    attack = combatant.undeclared().in_hand
    return attack if is_held(combatant, attack) else None


def weapon_as_seen(combatant: Combatant) -> str:
    """The kind of weapon that it holds. A name such as "poisoned dagger" would tell more."""
    attack = seen_in_hand(combatant)
    return combatant.weapons[attack].name if attack else ""
