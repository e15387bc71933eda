"""A combatant's action points: the ticks that they fall on, and which of them are spent."""

from collections.abc import Iterable, Iterator
from itertools import count
from math import ceil

from ....events.actions import Moment
from ...combat.tempo import tempo
from ...kernel.combatant import Combatant
from ...kernel.state import Scene
from .condition import is_flat_footed
from .rounds import POINTS_A_ROUND, Rounds
from .sheets import rmu
from .slots import LostPoints, Turn

_TAKEN_BY_SURPRISE = 2


def points_of_round(combatant: Combatant, round: int, rounds: Rounds) -> list[int]:
    """The tick of each point that a combatant has in a round, if it loses none."""
    sheet, quarters = rmu(combatant), list(range(1, POINTS_A_ROUND + 1))
    rate = tempo(combatant)
    extra = POINTS_A_ROUND if rate > 100 else sheet.extra_ap
    quarters = sorted(quarters + quarters[POINTS_A_ROUND - extra :])
    quarters = quarters[1::2] if rate < 100 else quarters
    return [rounds.tick(round, ceil(q * rounds.phases / POINTS_A_ROUND)) for q in quarters]


def points_kept(combatant: Combatant, round: int, now: int, rounds: Rounds) -> list[int]:
    """The ticks of a combatant's points in a round, less those that surprise and staggers take."""
    ticks = points_of_round(combatant, round, rounds)
    if combatant.surprised and round == rounds.round_of(now):
        ticks = [] if is_flat_footed(combatant) else ticks[_TAKEN_BY_SURPRISE:]
    return _without(ticks, combatant.slot(LostPoints).ticks)


def points_to_come(combatant: Combatant, moment: Moment, rounds: Rounds) -> Iterator[int]:
    """The ticks of a combatant's points from now on, without end, less those of begun actions."""
    now = rounds.now(moment)
    spent = [point.tick for order in combatant.begun for point in order.points]
    for round in count(rounds.round_of(now)):
        ticks = _without(points_kept(combatant, round, now, rounds), spent)
        yield from (tick for tick in ticks if tick >= now)


def turn_has_passed(scene: Scene, combatant: Combatant) -> bool:
    """Whether this phase has gone on to those who act after the combatant."""
    turn = scene.slot(Turn)
    latest = scene.combatants.get(turn.who) or combatant  # the odds leave all but two out
    return turn.tick == scene.moment.tick and rank(combatant) < rank(latest)


def points_behind(scene: Scene, combatant: Combatant) -> int:
    """How many of this round's points have gone by for a combatant, whatever became of them."""
    now = scene.moment.tick
    ticks = points_of_round(combatant, scene.moment.round, Rounds.of(scene.rules))
    if turn_has_passed(scene, combatant):
        return sum(tick <= now for tick in ticks)
    spent_now = sum(point.tick == now for order in combatant.begun for point in order.points)
    return sum(tick < now for tick in ticks) + spent_now


def rank(combatant: Combatant) -> tuple[int, ...]:
    """A combatant's sort key within a phase. Before any roll it must not tell who is quicker."""
    if combatant.initiative is None:
        return 1, combatant.place
    return 0, -combatant.initiative, -rmu(combatant).qu, combatant.place


def _without(ticks: list[int], taken: Iterable[int]) -> list[int]:
    for tick in taken:
        if tick in ticks:
            ticks.remove(tick)
    return ticks
