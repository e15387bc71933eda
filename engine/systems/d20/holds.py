"""What winning a contest does to the loser, besides any critical."""

from ....events.combat import Boosted, WoundHealed
from ...combat.changes import change_posture
from ...kernel.combatant import Combatant
from ...kernel.play import Play
from .settings import GRAPPLED

_HELD = "grappled"


def win_contest(play: Play, contest: str, loser: Combatant) -> None:
    """Trips or holds the loser of a contest. There is no map, so a bull rush is only told."""
    if contest in ("trip", "overrun") and loser.posture != "prone":
        change_posture(play, loser.id, "prone")
    if contest == "grapple":
        known_to, penalty = play.numbers(loser.id), GRAPPLED.of(play.rules)
        for earlier in (boost for boost in loser.boosts if boost.label == _HELD):
            play.emit(WoundHealed(who=loser.id, wound=earlier.id, audience=known_to))
        play.emit(Boosted(who=loser.id, label=_HELD, value=penalty, rounds=1, audience=known_to))
