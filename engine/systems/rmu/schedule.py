"""Lays declared actions on a combatant's action points, and lays them anew when those change."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from msgspec.structs import replace

from ....events.actions import Action, Moment, Order, Point
from ...combat.common_actions import IDLE
from ...kernel.combatant import Combatant
from ...kernel.ruleset import Ruleset
from ...kernel.state import Scene
from .folds import PREPARE
from .points import points_to_come
from .rounds import DECLARE, PERCENT_A_POINT, Rounds
from .slots import Held
from .timed import Timed, cost_of

DEFENCE, ABANDON, RELEASED = "defence", "abandon", "released"  # keys of an action's options
PARTIAL_DODGE, PARTIAL_BLOCK = "partial dodge", "partial block"
DECIDE_LATER = Action(kind="hold")
_WORTH_ASKING_AGAIN = 2  # points left over


def plan(scene: Scene, actor: Combatant, actions: tuple[Action, ...]) -> tuple[Order, ...]:
    """The orders of a declaration. If it leaves enough points over, it ends by deciding later."""
    rules, moment, rounds = scene.rules, scene.moment, Rounds.of(scene.rules)
    wanted = _wanted(scene, actor, actions)
    stance = stance_of(actions) if is_choosing_defence(moment) else stance_now(actor)
    halved = bool(stance) or _has_mind_elsewhere(actor, wanted, moment)
    orders = _laid(rules, moment, actor, wanted, halved)
    if actions[-1].kind not in (*IDLE, "flee", "surrender"):
        left = _left_after(actor, orders, moment, rounds)
        if left >= _WORTH_ASKING_AGAIN * (1 + halved):
            return _laid(
                rules, moment, actor, [*wanted, _unscheduled_order(DECIDE_LATER, 0)], halved
            )
    return orders


def laid_anew(actor: Combatant, moment: Moment, rules: Ruleset) -> tuple[Order, ...]:
    """An actor's orders, scheduled again on the action points that it has now."""
    return _laid(rules, moment, actor, actor.orders, is_concentrating(actor, moment))


def unfinished(actor: Combatant, before: int) -> Order | None:
    """The action that an actor has paid some of before a tick, if there is one."""
    started = (o for o in actor.orders if o.points and o.points[0].tick < before)
    return next((order for order in started if order.action.kind not in IDLE), None)


def has_points_to_declare(actor: Combatant, moment: Moment, rules: Ruleset) -> bool:
    """Whether any of this round's points are left after the action that it carries in."""
    rounds, carried = Rounds.of(rules), unfinished(actor, moment.tick)
    halved = is_concentrating(actor, moment)
    orders = _laid(rules, moment, actor, [carried], halved) if carried else ()
    return _left_after(actor, orders, moment, rounds) > 0


def owes_declaration(actor: Combatant, moment: Moment, rules: Ruleset) -> bool:
    """Whether an actor has yet to say what it does with this round's points."""
    is_due = moment.step == DECLARE and actor.declared != moment
    return is_due and has_points_to_declare(actor, moment, rules)


def carried_in(scene: Scene, actor: Combatant) -> Order | None:
    """Last round's unfinished action, if the declaration in hand comes after it."""
    owes = owes_declaration(actor, scene.moment, scene.rules)
    return unfinished(actor, scene.moment.tick) if owes else None


def is_choosing_defence(moment: Moment) -> bool:
    """Whether it is the start of a round, when a partial dodge or block is chosen."""
    return moment.step == DECLARE or moment.round == 0


def stance_of(actions: Iterable[Action]) -> str:
    """The partial dodge or block that these actions are declared with, or ""."""
    stances = (action.options.get(DEFENCE) for action in actions)
    return next((str(each) for each in stances if each in (PARTIAL_DODGE, PARTIAL_BLOCK)), "")


def stance_now(combatant: Combatant) -> str:
    """The partial dodge or block that a combatant keeps up, or ""."""
    return combatant.guard.stance if combatant.guard else ""


def is_concentrating(combatant: Combatant, moment: Moment) -> bool:
    """Whether a combatant concentrates on something, so that its points count half."""
    return bool(stance_now(combatant)) or _has_mind_elsewhere(combatant, combatant.orders, moment)


def instants_used(rules: Ruleset, actor: Combatant, round: int) -> int:
    """How many instantaneous actions an actor has begun in this round."""
    rounds = Rounds.of(rules)
    begun = (order.action for order in actor.begun if rounds.round_of(order.due) == round)
    return sum(_is_instantaneous(rules, actor, action) for action in begun)


def landing(rounds: Rounds, tick: int, seen_from: int) -> str:
    """When a tick is, such as "in phase 1 of round 3", for one who stands at another tick."""
    round = rounds.round_of(tick)
    if rounds.phases == 1:
        return f"in round {round}"
    later = f" of round {round}" if round != rounds.round_of(seen_from) else ""
    return f"in phase {rounds.phase_of(tick)}{later}"


def _wanted(scene: Scene, actor: Combatant, actions: tuple[Action, ...]) -> list[Order]:
    """An order for each action, with its cost and any points that are already paid."""
    rules, now = scene.rules, Rounds.of(scene.rules).now(scene.moment)
    carried, wanted = carried_in(scene, actor), list[Order]()
    resumed = None if carried else unfinished(actor, now)
    if carried and not any(action.options.get(ABANDON) for action in actions):
        wanted.append(replace(carried, action=_carried_on(scene, carried.action)))
        actor = rules.actions[carried.action.kind].expected_after(actor, carried.action)
    instants = instants_used(rules, actor, Rounds.of(rules).round_of(now))
    for action in actions:
        kind = rules.actions[action.kind]
        cost = cost_of(kind, actor, action)
        if _is_instantaneous(rules, actor, action):
            cost, instants = cost + bool(instants), instants + 1
        wanted.append(_unscheduled_order(action, cost))
        actor = kind.expected_after(actor, action)
    if resumed and _is_the_same_deed(resumed.action, actions[0]):
        wanted[0] = replace(wanted[0], points=resumed.points)
    return wanted


def _unscheduled_order(action: Action, cost: int) -> Order:
    return Order(action=action, due=0, activity=cost * PERCENT_A_POINT)


def _is_the_same_deed(first: Action, second: Action) -> bool:
    return (first.kind, first.attack) == (second.kind, second.attack)


def _carried_on(scene: Scene, action: Action) -> Action:
    """The action without last round's choices for that round, and without a foe who has fallen."""
    options = {key: each for key, each in action.options.items() if key not in (DEFENCE, ABANDON)}
    target = scene.combatants.get(action.target or "")
    has_fallen = target and not target.standing and action.kind == "attack"
    return replace(action, options=options, target=None if has_fallen else action.target)


def _is_instantaneous(rules: Ruleset, actor: Combatant, action: Action) -> bool:
    if action.options.get(RELEASED):
        return True
    if isinstance(kind := rules.actions[action.kind], Timed):
        return kind.is_instantaneous(actor, action)
    return action.kind not in IDLE and not cost_of(kind, actor, action)


def _has_mind_elsewhere(actor: Combatant, orders: Iterable[Order], moment: Moment) -> bool:
    """Whether an actor holds an action, or prepares a spell."""
    just_begun = (order for order in actor.begun if order.due == moment.tick)
    prepares = any(order.action.kind == PREPARE for order in chain(orders, just_begun))
    return prepares or actor.slot(Held).action is not None


def _laid(
    rules: Ruleset, moment: Moment, actor: Combatant, wanted: Iterable[Order], halved: bool
) -> tuple[Order, ...]:
    """The orders, each on the next points that it still needs, in the order of landing."""
    rounds = Rounds.of(rules)
    now, ticks = rounds.now(moment), points_to_come(actor, moment, rounds)
    due, laid = max(now, rounds.tick(rounds.round_of(now), 1)), list[Order]()
    at_the_end = list[Order]()
    for order in wanted:
        if order.action.kind in (PREPARE, "wait"):
            end = max(now, rounds.tick(rounds.round_of(now), rounds.phases))
            at_the_end.append(replace(order, due=end))
            continue
        points = _paid_up(order, now, ticks, halved)
        due = max(due, points[-1].tick) if points else due
        if order.action.kind == DECIDE_LATER.kind:
            due = next(ticks)
        order = replace(order, points=points, due=due)
        laid.append(replace(order, lands=_in_words(rules, rounds, actor, order, now)))
    return tuple(sorted(laid + at_the_end, key=lambda o: (o.action.kind == "wait", o.due)))


def _paid_up(order: Order, now: int, ticks: Iterator[int], halved: bool) -> tuple[Point, ...]:
    """The points that the order has had, and as many of `ticks` as it still needs."""
    paid = [point for point in order.points if point.tick < now]
    halves = 2 * order.activity // PERCENT_A_POINT - sum(1 if p.half else 2 for p in paid)
    needed = max(0, halves if halved else (halves + 1) // 2)
    return (*paid, *(Point(tick, halved) for tick in islice(ticks, needed)))


def _left_after(actor: Combatant, orders: Iterable[Order], moment: Moment, rounds: Rounds) -> int:
    """How many of this round's points the orders leave over. It is negative if they run on."""
    now = rounds.now(moment)
    end = rounds.tick(rounds.round_of(now), rounds.phases)
    points = takewhile(lambda tick: tick <= end, points_to_come(actor, moment, rounds))
    return len(list(points)) - sum(p.tick >= now for order in orders for p in order.points)


def _in_words(rules: Ruleset, rounds: Rounds, actor: Combatant, order: Order, now: int) -> str:
    action, kind = order.action, rules.actions[order.action.kind]
    early = kind.early(actor, action) if isinstance(kind, Timed) else 0
    when = landing(rounds, order.due, order.points[0].tick if order.points else now)
    return f"{when} at {early}" if early else when
