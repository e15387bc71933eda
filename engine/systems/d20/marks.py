"""The numbers that the d20 system keeps on a combatant."""

from ....events.event import Audience
from ....events.fight import Marked
from ...kernel.combatant import Combatant
from ...kernel.play import Play

STABLE = "stable"  # the damage at which it stopped dying
NONLETHAL = "non-lethal"  # how much of its damage is
SUBDUED_FROM = "subdued from"  # its damage before the non-lethal blow in hand
REDUCTION_LEFT = "reduction left"  # what the blow in hand has left for its critical's hits
CAST = "cast "  # and a spell's name: how many of those it has cast


def lasting_marks(combatant: Combatant) -> dict[str, int]:
    """Those of a combatant's marks that outlast a fight, such as the spells that it has cast."""
    marks = combatant.marks.items()
    return {k: v for k, v in marks if k in (STABLE, NONLETHAL) or k.startswith(CAST)}


def mark(play: Play, who: str, key: str, value: int | None, seen_by: Audience) -> None:
    """Emits a `Marked` that sets one of a combatant's marks, unless it has that value."""
    if play[who].marks.get(key) != value:
        play.emit(Marked(who=who, key=key, value=value, audience=seen_by))
