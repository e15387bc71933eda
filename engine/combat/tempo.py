"""How fast a combatant lives: hasted, at its usual rate, or slowed."""

from ..kernel.combatant import Combatant
from ..kernel.hooks import Key

HASTE = Key("haste", bool, False)  # a sheet's own key, which a timed effect may lend
BORROWED_HASTE, SLOWED = "borrowed haste", "half activity"  # what only timed effects lend
TWICE = "twice"  # the option of an attack that haste repeats
HASTES = frozenset({HASTE.name, BORROWED_HASTE})


def is_hasted(combatant: Combatant) -> bool:
    """Whether its sheet or a timed effect hastes a combatant."""
    return HASTE.of(combatant) or _has_timed_trait(combatant, BORROWED_HASTE)


def tempo(combatant: Combatant) -> int:
    """The percentage of a round's usual activity that a combatant has: 200, 100 or 50."""
    return 200 if is_hasted(combatant) else 50 if _has_timed_trait(combatant, SLOWED) else 100


def _has_timed_trait(combatant: Combatant, trait: str) -> bool:
    return bool(combatant.boosts) and any(trait in boost.traits for boost in combatant.boosts)
