"""The running count: what falls due at which point, and stepping there. See clocks/points.py."""

from collections.abc import Callable, Iterable
from functools import partial
from math import inf
from operator import attrgetter

from msgspec.structs import replace

from .....events.actions import Moment
from .....events.event import GM_ONLY
from .....events.fight import ClockStepped, Marked
from ....combat.timing.timekeeping import begin_due_action, step_to
from ....combat.timing.upkeep import begin_upkeep, timers_of
from ....kernel.combatant import Combatant
from ....kernel.hooks import Rule
from ....kernel.lineup import Chosen, Rank
from ....kernel.play import Play
from ....kernel.selection import Row, Rows, between
from ....kernel.state import Scene

ROUND, SEGMENT = 40, 10
DECLARES, RECOVERS = "declares", "recovers"  # marks: its next declaration, and stun wearing off

_AT_ONCE = -inf


def next_segment(point: int) -> int:
    """The first point of the segment after the one that holds `point`, and at least 0."""
    return max(0, point - point % SEGMENT + SEGMENT)


def count_on(play: Play, by: Rank) -> None:
    """Does the next one thing at this point, or else steps. `by` orders actions that tie."""
    if begin_due_action(play, sorted(_reached(play.scene, _lands_at), key=by)):
        return
    if _begin_any_upkeep(play):
        return
    time_the_stun(play)
    if not _time_declarations(play):
        _step(play)


def at_this_point(scene: Scene) -> Chosen:
    """Those who have an action, a mark or a timer here."""
    now = scene.moment.tick
    return Chosen(scene.combatants, between(_agenda(scene), now, now + 1))


def time_the_stun(play: Play) -> None:
    """Sets the point at which each combatant whose stun is to be timed now next recovers."""
    recovers = play.scene.moment.tick + ROUND
    rules = play.rules.using(Rule.needs_upkeep)
    for combatant in _reached(play.scene, partial(_stun_is_timed_at, rules), _stun_is_timed_at):
        _note(play, combatant, RECOVERS, recovers if _has_to_recover(rules, combatant) else None)


def _begin_any_upkeep(play: Play) -> bool:
    now = play.scene.moment.tick

    def is_due(dealt: Moment) -> bool:
        return _next_tick_of(dealt, after=now - 1) == now

    combatants = at_this_point(play.scene)
    return any(begin_upkeep(play, c, is_due, c.marks.get(RECOVERS) == now) for c in combatants)


def _time_declarations(play: Play) -> bool:
    """Gives a point to each who has nothing under way, and says whether there was one."""
    now, idle = play.scene.moment.tick, _reached(play.scene, _idle_from)
    for combatant in idle:
        landed = combatant.begun and combatant.begun[-1].due == now
        _note(play, combatant, DECLARES, now if landed else next_segment(now))
    return bool(idle)


def _step(play: Play) -> None:
    """Goes straight to the next point at which anything falls due, or a segment begins."""
    moment = play.scene.moment
    if coming := between(_agenda(play.scene), moment.tick + 1, inf):
        point = coming[0][0]
        to = replace(moment, tick=point)
        play.emit(ClockStepped(to=to, label=f"point {point}", audience=GM_ONLY))
    else:
        point = next_segment(moment.tick)
        step_to(play, Moment(point // ROUND + 1, f"from point {point}", point))


def _agenda(scene: Scene) -> list[Row]:
    """Each point before the next segment at which someone has an action, a mark or a timer."""
    now = scene.moment.tick
    start, end = now - now % SEGMENT, next_segment(now)

    def rows_of(combatant: Combatant) -> Rows:
        points = {order.due for order in combatant.orders}
        points.update(at for key, at in combatant.marks.items() if key in (DECLARES, RECOVERS))
        for timer in timers_of(combatant):  # it may tick twice in the one long segment before 0
            points.update(range(_next_tick_of(timer.dealt, after=start - 1), end, ROUND))
        return tuple(
            (point, combatant.place, combatant.id) for point in points if start <= point < end
        )

    return scene.combatants.select(_agenda, start, lambda c: () if c.gone else rows_of(c))


def _reached(
    scene: Scene,
    point_of: Callable[[Combatant], float | None],
    kept_as: Callable[..., object] | None = None,
) -> list[Combatant]:
    """Those whose point is this one or an earlier, in the order of joining.

    The lineup keeps its answer under `point_of`, or under `kept_as` if that is made anew each time.
    """

    def rows_of(combatant: Combatant) -> Rows:
        return () if (point := point_of(combatant)) is None else ((point, combatant.id),)

    rows = scene.combatants.select(kept_as or point_of, None, rows_of)
    reached = Chosen(scene.combatants, between(rows, _AT_ONCE, scene.moment.tick + 1))
    return sorted(reached, key=attrgetter("place"))


def _lands_at(combatant: Combatant) -> int | None:
    return combatant.orders[0].due if combatant.orders else None


def _idle_from(combatant: Combatant) -> float | None:
    """The point from which a combatant with no action may declare, or None if it has one."""
    is_idle = combatant.standing and not combatant.orders
    return combatant.marks.get(DECLARES, _AT_ONCE) if is_idle else None


def _stun_is_timed_at(rules: Iterable[Rule], combatant: Combatant) -> float | None:
    if _has_to_recover(rules, combatant):
        return combatant.marks.get(RECOVERS, _AT_ONCE)
    return _AT_ONCE if RECOVERS in combatant.marks else None


def _has_to_recover(rules: Iterable[Rule], combatant: Combatant) -> bool:
    """Whether a combatant has stun to wear off, or a rule such as regeneration has work for it."""
    if combatant.gone:
        return False
    return combatant.reeling or combatant.surprised or any(r.needs_upkeep(combatant) for r in rules)


def _next_tick_of(dealt: Moment, after: int) -> int:
    return dealt.tick + ROUND * (max(0, after - dealt.tick) // ROUND + 1)


def _note(play: Play, combatant: Combatant, key: str, point: int | None) -> None:
    play.emit(Marked(who=combatant.id, key=key, value=point, audience=GM_ONLY))
