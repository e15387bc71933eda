"""The odds of one attack whose terms are fixed and whose dice are still to come."""

from collections import defaultdict

from msgspec import Struct

from ...events.parts import total
from ..combat.attacks import terms_of
from ..kernel.play import Play
from ..kernel.state import Task
from .tolls import Tolls


class Odds(Struct, frozen=True, kw_only=True):
    """The odds of one blow. Each chance is of the whole blow, from 0 to 1."""

    attack: str
    bonus: int  # all that is added to the roll, less the target's defence
    hit: float = 0
    critical: float = 0
    stun: float = 0  # it deals a round of stun or more, whatever else it does
    drop: float = 0  # it puts the target out of the fight at once
    kill: float = 0  # it leaves the target dead or dying
    kill_at_once: float = 0
    fumble: float = 0
    mean_hits: float = 0


def odds_of_blow(play: Play, task: Task, tolls: Tolls) -> tuple[Odds, set[str]]:
    """The odds of the attack of `task`, and the titles of the rules that they leave out."""
    begun, offence, defence = terms_of(task)
    odds: defaultdict[str, float] = defaultdict(float)
    left_out: set[str] = set()
    for blow, harms in tolls.of_attack(play, task).items():
        left_out.update(blow.left_out_by)
        if blow.result != "miss":
            odds[blow.result] += sum(harms.values())
        for toll, chance in harms.items() if blow.result == "hit" else ():
            odds["critical"] += chance * bool(blow.criticals)
            odds["stun"] += chance * bool(toll.hurt.stun)
            odds["mean_hits"] += chance * toll.hits
            for fate in tolls.fates(toll.hits, toll.hurt):
                odds[fate] += chance
    bonus = total(offence.parts) - total(defence.parts)
    return Odds(attack=begun.name, bonus=bonus, **odds), left_out
