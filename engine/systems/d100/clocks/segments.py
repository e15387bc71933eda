"""A turn of twelve one-second segments, in which each acts as many times as its Speed."""

from functools import cache, partial
from math import ceil

from msgspec.structs import replace

from .....events.actions import Action, Moment, Order
from ....combat.tempo import tempo
from ....combat.timing.timekeeping import await_start, due_now, step_to
from ....combat.timing.tracks import track_of
from ....combat.timing.turns import (
    TakenInTurns,
    awaits_turn,
    give_turn,
    take_turns,
    turn_of,
)
from ....combat.timing.upkeep import awaiting_upkeep, begin_upkeep
from ....kernel.combatant import Combatant
from ....kernel.display import Badge, Marker, Stop
from ....kernel.forms.fields import Field, number
from ....kernel.forms.filling import shown_when
from ....kernel.hooks import Setting
from ....kernel.outlook import Outlook, Sight
from ....kernel.play import Play
from ....kernel.ruleset import Ruleset
from ....kernel.selection import Rows
from ....kernel.state import Scene
from ..activity import allot, overspending
from ..sheets import d100
from ..system import D100_SYSTEM

TURN = 12
BASE_SPEED = Setting("speed_base", "Speed at Quickness +0", 3, least=1, most=TURN)
SPEED_STEP = Setting("speed_step", "Quickness bonus for each further point of Speed", 4, least=1)
_ACTIVITY = 100  # of each action
_CHART = {n: tuple(ceil(TURN * k / n) for k in range(1, n + 1)) for n in range(2, TURN + 1)}


class Segments(TakenInTurns):
    name = "segments"
    title = "Twelve seconds"
    summary = "A turn is twelve one-second segments. Each acts in as many of them as its Speed."
    system = D100_SYSTEM
    settings = (BASE_SPEED, SPEED_STEP)
    declares_each_round = False
    ranks_by_initiative = badges_are_local = True

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        help_ = "It comes last in that segment, and at the latest just before its own next one."
        seconds = number("seconds", "For how many seconds", 0, TURN - 1, default=1, help=help_)
        return shown_when([seconds], "kind", "hold")

    def situation(self, outlook: Outlook) -> str:
        actor = outlook.actor
        tick = _due_tick(outlook.scene, actor)
        following = _segment(_next_own(outlook.rules, actor, tick))
        return f"For segment {_segment(tick)}. Its next is segment {following}."

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        return overspending(outlook.scene, outlook.actor, actions, _ACTIVITY)

    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        (action,), due = actions, _due_tick(scene, actor)
        if action.kind == "hold":
            due = min(due + action.number("seconds"), _next_own(scene.rules, actor, due) - 1)
            action = replace(action, options={})
        (order,) = allot(scene, actor, (action,), [due], _ACTIVITY)
        lands = f"in segment {_segment(due)}" if due > scene.moment.tick else ""
        return (replace(order, lands=lands),)

    def actions_in_a_round(self, scene: Scene, actor: Combatant) -> int:
        """Those left in this turn, or after its last one the whole of the next turn's."""
        own, now = segments_of(speed_of(scene.rules, actor)), _segment(_due_tick(scene, actor))
        return sum(segment > now for segment in own) or len(own)

    def advance(self, play: Play) -> None:
        now = play.scene.moment
        if now.round == 0:
            await_start(play)
        elif _begin_any_upkeep(play) or _take_turns(play):
            return
        if not _ask_the_hidden_ahead(play):
            tick = now.tick + 1
            step_to(play, Moment(ceil(tick / TURN), f"segment {_segment(tick)}", tick))

    def turn_order(self, scene: Scene) -> list[Combatant]:
        """The order of joining, since that within a segment would rank secret Quickness."""
        return list(scene.combatants.values())

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        return (Badge("info", f"Speed {speed_of(sight.rules, combatant)}"),)

    def track(self, sight: Sight) -> tuple[Stop, ...]:
        now = sight.scene.moment
        first = max(0, now.round - 1) * TURN + 1
        stretches = ((str(_segment(tick)), tick, tick + 1) for tick in range(first, first + TURN))
        return track_of(sight, now.tick, stretches, sight.select(_markers, first))


def speed_of(rules: Ruleset, combatant: Combatant) -> int:
    """How many times a combatant acts in a turn, from 1 to 12, with haste counted."""
    sheet = d100(combatant)
    speed = max(1, sheet.speed or BASE_SPEED.of(rules) + sheet.qu // SPEED_STEP.of(rules))
    return min(ceil(speed * tempo(combatant) / 100), TURN)


def segments_of(speed: int) -> tuple[int, ...]:
    """The segments of a turn in which a combatant of this Speed acts."""
    return _CHART.get(speed, (7,))


def _segment(tick: int) -> int:
    return (tick - 1) % TURN + 1


def _acts_at(rules: Ruleset, combatant: Combatant, tick: int) -> bool:
    return _segment(tick) in segments_of(speed_of(rules, combatant))


def _next_own(rules: Ruleset, combatant: Combatant, after: int) -> int:
    return next(t for t in range(after + 1, after + TURN + 1) if _acts_at(rules, combatant, t))


def _due_tick(scene: Scene, actor: Combatant) -> int:
    return max(scene.moment.tick, turn_of(actor))


def _slowness(combatant: Combatant) -> int:
    return -d100(combatant).qu


def _begin_any_upkeep(play: Play) -> bool:
    now = play.scene.moment
    if now.round == 1 or _segment(now.tick) != 1:
        return False
    for combatant in awaiting_upkeep(play):
        # Else a bonus "next round" that was earned in segment 12 could never be used.
        since = turn_of(combatant)
        unused = [b.id for b in combatant.boosts if combatant.standing and b.dealt.tick >= since]
        if begin_upkeep(play, combatant, lambda dealt: dealt.round < now.round, spared=unused):
            return True
    return False


def _take_turns(play: Play) -> bool:
    scene, now = play.scene, play.scene.moment.tick
    is_open = cache(partial(_is_open, play, now))
    up = scene.combatants.where(_is_up, scene.rules, now, by=_slowness)
    willing = (c for c in up if not (c.begun and c.begun[-1].action.kind == "wait") or is_open())
    return take_turns(play, due_now(scene, by=_slowness), willing)


def _is_up(combatant: Combatant, rules: Ruleset, tick: int) -> bool:
    return awaits_turn(combatant, tick) and _acts_at(rules, combatant, tick)


def _is_open(play: Play, tick: int) -> bool:
    """Whether the clock can stop there without showing that someone hidden is about."""
    seen = [c for c in play.standing if c.id in play.record.shown]
    return not seen or any(_acts_at(play.rules, c, tick) for c in seen)


def _ask_the_hidden_ahead(play: Play) -> bool:
    """Gives the hidden their turns early, and says whether there was one to give.

    They declare before the clock leaves an open segment, and if they wait, until the next.
    """
    now = play.scene.moment.tick
    hidden = [c for c in play.standing if c.id not in play.record.shown]
    if not hidden or (now and not _is_open(play, now)):
        return False
    next_open = next(t for t in range(now + 1, now + TURN + 1) if _is_open(play, t))
    idle = (c for c in hidden if not c.orders and turn_of(c) <= now)
    early = [(c, own) for c in idle if (own := _next_own(play.rules, c, now)) < next_open]
    for combatant, tick in early:
        give_turn(play, combatant, tick)
    return bool(early)


def _markers(sight: Sight, combatant: Combatant, first: int) -> Rows:
    """A combatant's markers: its segments in the turn from tick `first`, and its actions."""
    if not (combatant.standing and sight.knows_numbers(combatant)):
        return ()
    labels = {first - 1 + segment: "" for segment in segments_of(speed_of(sight.rules, combatant))}
    known = combatant.orders if combatant.orders and sight.knows_plans(combatant) else ()
    for order in reversed(known):
        labels[order.due] = order.action.attack or order.action.kind
    rank = _slowness(combatant), combatant.place
    return tuple((tick, rank, Marker(combatant.id, label)) for tick, label in labels.items())
