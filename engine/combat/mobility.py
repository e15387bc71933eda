"""Whether a combatant can get up and away."""

from ..kernel.combatant import Combatant
from ..kernel.forms.fields import toggle
from ..kernel.hooks import Key

IMMOBILE = Key("immobile", bool, False, (toggle("immobile", "Can't move from its place"),))


def cannot_move(combatant: Combatant) -> str | None:
    """Why a combatant can't stand up, flee or move about, or None if it can."""
    if combatant.has_lost("leg"):
        return "a leg is useless"
    return "held fast" if IMMOBILE.of(combatant) else None
