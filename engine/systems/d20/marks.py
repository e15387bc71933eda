"""The numbers that the d20 system keeps on a combatant."""

from ...kernel.combatant import Combatant

STABLE = "stable"  # the damage at which it stopped dying
NONLETHAL = "non-lethal"  # how much of its damage is
SUBDUED_FROM = "subdued from"  # its damage before the non-lethal blow in hand
REDUCTION_LEFT = "reduction left"  # what the blow in hand has left for its critical's hits
CAST = "cast "  # and a spell's name: how many of those it has cast


def lasting_marks(combatant: Combatant) -> dict[str, int]:
    """Those of a combatant's marks that outlast a fight, such as the spells that it has cast."""
    marks = combatant.marks.items()
    return {k: v for k, v in marks if k in (STABLE, NONLETHAL) or k.startswith(CAST)}
