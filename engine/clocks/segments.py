"""A turn of twelve one-second segments, in which each acts as many times as its Speed."""

from math import ceil

from msgspec.structs import replace

from ...events.actions import Action, Moment, Order
from ...events.rules import Rules
from ..combatant import Combatant
from ..d100.sheets import d100
from ..d100.system import D100_SYSTEM
from ..forms.fields import Field
from ..outlook import Outlook, Sight
from ..play import Play
from ..seams import Clock, Setting
from ..state import Scene
from ..timing.activity import allot, overspending
from ..timing.timekeeping import await_start, step_to
from ..timing.turns import give_turn, owes_turn, take_turns, turn_of
from ..timing.upkeep import begin_upkeep
from ..view.types import Badge, Marker, Stop

TURN = 12
BASE_SPEED = Setting("speed_base", "Speed at Quickness +0", 3, least=1, most=TURN)
SPEED_STEP = Setting("speed_step", "Quickness bonus for each further point of Speed", 4, least=1)
_ACTIVITY = 100  # of each action
_CHART = {n: tuple(ceil(TURN * k / n) for k in range(1, n + 1)) for n in range(2, TURN + 1)}


class Segments(Clock):
    name = "segments"
    title = "Twelve seconds"
    summary = "A turn is twelve one-second segments. Each acts in as many of them as its Speed."
    system = D100_SYSTEM
    settings = (BASE_SPEED, SPEED_STEP)
    declares_each_round = False

    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        return owes_turn(scene, combatant)

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        seconds = Field(
            key="seconds",
            label="For how many seconds",
            kind="number",
            default=1,
            min=0,
            max=TURN - 1,
            when={"kind": ("hold",)},
            help="It comes last in that segment, and at the latest just before its own next one.",
        )
        return (seconds,)

    def situation(self, outlook: Outlook) -> str:
        actor = outlook.actor
        tick = _due(outlook.scene, actor)
        following = _segment(_next_own(outlook.rules, actor, tick))
        return f"For segment {_segment(tick)}. Its next is segment {following}."

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        return overspending(outlook.scene, outlook.actor, actions, _ACTIVITY)

    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        (action,), due = actions, _due(scene, actor)
        if action.kind == "hold":
            due = min(due + action.number("seconds"), _next_own(scene.rules, actor, due) - 1)
            action = replace(action, options={})
        (order,) = allot(scene, actor, (action,), [due], _ACTIVITY)
        lands = f"in segment {_segment(due)}" if due > scene.moment.tick else ""
        return (replace(order, lands=lands),)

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
        known = [c for c in _quickest_first(sight.scene) if c.standing and sight.knows_numbers(c)]
        return tuple(
            Stop(
                str(_segment(tick)),
                "past" if tick < now.tick else "now" if tick == now.tick else "future",
                tuple(marker for c in known if (marker := _marker(sight, c, tick))),
            )
            for tick in range(first, first + TURN)
        )


def speed_of(rules: Rules, combatant: Combatant) -> int:
    sheet = d100(combatant)
    speed = max(1, sheet.speed or BASE_SPEED.of(rules) + sheet.qu // SPEED_STEP.of(rules))
    return min(2 * speed if sheet.haste else speed, TURN)


def segments_of(speed: int) -> tuple[int, ...]:
    return _CHART.get(speed, (7,))


def _segment(tick: int) -> int:
    return (tick - 1) % TURN + 1


def _acts_at(rules: Rules, combatant: Combatant, tick: int) -> bool:
    return _segment(tick) in segments_of(speed_of(rules, combatant))


def _next_own(rules: Rules, combatant: Combatant, after: int) -> int:
    return next(t for t in range(after + 1, after + TURN + 1) if _acts_at(rules, combatant, t))


def _due(scene: Scene, actor: Combatant) -> int:
    return max(scene.moment.tick, turn_of(actor))


def _quickest_first(scene: Scene) -> list[Combatant]:
    return sorted(scene.combatants.values(), key=lambda c: (-d100(c).qu, c.place))


def _begin_any_upkeep(play: Play) -> bool:
    now = play.scene.moment
    if now.round == 1 or _segment(now.tick) != 1:
        return False
    for body in play.scene.combatants.values():
        # Else a bonus "next round" that was earned in segment 12 could never be used.
        unused = [b.id for b in body.boosts if body.standing and b.dealt.tick >= turn_of(body)]
        if begin_upkeep(play, body, lambda dealt: dealt.round < now.round, spared=unused):
            return True
    return False


def _take_turns(play: Play) -> bool:
    now, in_order = play.scene.moment.tick, _quickest_first(play.scene)
    up = [c for c in in_order if _acts_at(play.rules, c, now)]
    if up and not _is_open(play, now):
        up = [c for c in up if not (c.begun and c.begun[-1].action.kind == "wait")]
    return take_turns(play, in_order, up)


def _is_open(play: Play, tick: int) -> bool:
    """Whether the clock can stop there without showing that someone hidden is about."""
    seen = [c for c in play.standing if c.id in play.record.shown]
    return not seen or any(_acts_at(play.rules, c, tick) for c in seen)


def _ask_the_hidden_ahead(play: Play) -> bool:
    """They declare before the clock leaves an open segment, and if they wait, until the next."""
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


def _marker(sight: Sight, combatant: Combatant, tick: int) -> Marker | None:
    for order in combatant.orders:
        if order.due == tick and sight.knows_plans(combatant):
            return Marker(combatant.id, order.action.attack or order.action.kind)
    return Marker(combatant.id) if _acts_at(sight.rules, combatant, tick) else None


CLOCK = Segments()
