"""What closing at speed gives an attack."""

from ....kernel.combatant import Combatant
from ..traits.mount import steed_under

_FEET_A_POINT, _MOST = 10, 30


def bonus_for_charge(feet: int) -> int:
    """What a charge of some feet adds to OB, and takes from DB."""
    return min(feet // _FEET_A_POINT, _MOST)


def couches(rider: Combatant, attack: str | None) -> bool:
    """Whether a charge with this attack doubles its hits, as a rider's lance does."""
    weapon = rider.weapons.get(attack or "")
    return weapon is not None and weapon.name == "lance" and steed_under(rider) is not None
