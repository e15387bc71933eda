"""A running count: each action costs points, and takes effect when they have elapsed.

The exact point at which a foe acts would give its initiative away. So everyone sees the count in
segments, the steps within one are the GM's, and whatever a combatant starts because of another's
deed, it starts with the next segment.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil, inf

from msgspec.structs import replace

from .....events.actions import Action, Moment, Order
from .....events.dice import Dice
from .....events.event import EVERYONE
from .....events.fight import Marked
from .....events.parts import Part, Parts, nonzero
from ....combat.acting import begin_action
from ....combat.casting import spell_named
from ....combat.common_actions import IDLE
from ....combat.readiness import mode_of, readying
from ....combat.timing.timekeeping import await_start, roll_initiative, step_to
from ....combat.timing.tracks import Stretch, track_of
from ....kernel.audience import both
from ....kernel.combatant import Combatant
from ....kernel.display import Badge, Marker, Stop
from ....kernel.forms.fields import Field, Option, choice_among
from ....kernel.hooks import Clock, Setting
from ....kernel.lineup import Chosen
from ....kernel.outlook import Outlook, Sight
from ....kernel.play import Play
from ....kernel.ruleset import Ruleset
from ....kernel.selection import Row, Rows, between
from ....kernel.state import Scene
from ....kernel.words import counted
from ..aiming import USEFUL_ACTIVITY
from ..sheets import activity_budget, d100
from ..system import D100_SYSTEM
from .count import (
    DECLARES,
    RECOVERS,
    ROUND,
    SEGMENT,
    at_this_point,
    count_on,
    next_segment,
    time_the_stun,
)

ACTIVITY = Setting("points_activity", "Points for 100% activity", 40, least=1)
CHART = {
    name: Setting(f"points_{name.replace(' ', '_')}", f"Points for {name} (0: by activity)", 0)
    for name in ("melee", "missile", "parry", "draw", "stand", "disengage", "flee", "first aid")
}
SPELLS = tuple(
    Setting(f"points_class_{len(name)}", f"Points for a Class {name} spell", points, least=1)
    for name, points in (("I", 30), ("II", 50), ("III", 70))
)
RECOVERY = Setting("points_recovery", "No magic after an instant spell, + half its level", 10, 1)
MOST_LEAD = Setting("points_most_lead", "Furthest from 0 that anyone first declares", 100)

_MAGIC = "magic"  # a mark: the point at which it comes back
_INITIATIVE = Dice(10, count=5)
_AVERAGE_INITIATIVE = 30


class Points(Clock):
    name = "points"
    title = "Running count"
    summary = "Initiative is rolled once. An action lands when its cost in points has elapsed."
    system = D100_SYSTEM
    ranks_by_initiative = badges_are_local = True
    settings = (ACTIVITY, *CHART.values(), *SPELLS, RECOVERY, MOST_LEAD)
    times_by_activity = True
    hidden_lines = 24
    declares_each_round = prepares_spells = False

    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        is_time = scene.moment.round > 0 and combatant.marks.get(DECLARES) == scene.moment.tick
        return is_time and not combatant.orders

    def may_owe(self, scene: Scene) -> Chosen:
        return at_this_point(scene)

    def may_change(self, scene: Scene, combatant: Combatant) -> bool:
        return combatant.declared == scene.moment

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        pause = Field(key="points", label="For how many points", kind="number", default=SEGMENT)
        item = Field(key="magic_item", label="Uses a magic item", kind="toggle")
        return (
            replace(pause, min=1, max=10 * ROUND, when={"kind": IDLE}),
            replace(item, when={"kind": ("other",)}),
        )

    def situation(self, outlook: Outlook) -> str:
        actor, now = outlook.actor, outlook.scene.moment.tick
        actions = (
            *(Action(kind="attack", attack=line.name) for line in actor.sheet.attacks),
            *(Action(kind="cast", attack=spell.name) for spell in d100(actor).spells),
        )
        costs = ", ".join(f"{a.attack} {cost(outlook.rules, actor, a)}" for a in actions)
        return f"The count is at {now}." + (f" Costs in points: {costs}." if costs else "")

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        actor, now = outlook.actor, outlook.scene.moment.tick
        if self.objection(outlook, (action,)):
            return Action(kind="wait", options={"points": actor.marks[_MAGIC] - now})
        if action.kind == "wait":  # with nothing to do, it is asked once a round
            return replace(action, options={"points": ROUND - now % ROUND})
        return action

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        actor = outlook.actor
        if _magic_is_barred(outlook.scene, actor) and any(_is_magic(actor, a) for a in actions):
            return f"no magic until point {actor.marks[_MAGIC]}, after the instant spell"
        return None

    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        (action,) = actions
        due = _landing(scene, actor, action)
        lands = f"until point {due}" if action.kind in IDLE else f"landing at point {due}"
        action = replace(action, options={k: v for k, v in action.options.items() if k != "points"})
        activity = _activity(scene.rules, actor, action)
        return (Order(action=action, due=due, lands=lands, activity=activity),)

    def cost_to_ready(self, rules: Ruleset, actor: Combatant, attack: str) -> str:
        points = ceil(readying(actor, attack) * ACTIVITY.of(rules) / activity_budget(actor))
        return f"{counted(points, 'point')} to ready" if points else ""

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        spell = spell_named(actor, order.action.attack) if order.action.kind == "cast" else None
        if spell and spell.instant:
            until = play.scene.moment.tick + RECOVERY.of(play.rules) + spell.level // 2
            _emit_mark(play, actor, _MAGIC, until, "no magic until point")

    def advance(self, play: Play) -> None:
        if play.scene.moment.round == 0:
            return _start(play)
        if _roll_for_newcomers(play) or _interrupt(play):
            return None
        return count_on(play, by=_rank)

    def turn_order(self, scene: Scene) -> list[Combatant]:
        return sorted(scene.combatants.values(), key=_rank)

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        if not _magic_is_barred(sight.scene, combatant):
            return ()
        return (Badge("info", f"no magic until {combatant.marks[_MAGIC]}"),)

    def track(self, sight: Sight) -> tuple[Stop, ...]:
        """This round's segments and the next one's, and whatever falls outside them."""
        moment = sight.scene.moment
        first, now = max(0, moment.round - 1) * ROUND, moment.tick if moment.round else -1
        stops = track_of(sight, now, _stretches(first), _coming(sight))
        return stops[1 if first else 0 : None if stops[-1].markers else -1]


def cost(rules: Ruleset, actor: Combatant, action: Action) -> int:
    """The points that an action costs this actor, with haste counted and rounded up."""
    if action.kind in IDLE:
        return action.number("points", SEGMENT)
    if action.kind == "cast" and (spell := spell_named(actor, action.attack)):
        spell_class = D100_SYSTEM.actions["cast"].need(actor, action).rounds
        points = Fraction(0 if spell.instant else SPELLS[spell_class - 1].of(rules))
    else:
        points = _by_the_chart(rules, actor, action)
    return ceil(points * 100 / activity_budget(actor))


def _by_the_chart(rules: Ruleset, actor: Combatant, action: Action) -> Fraction:
    """The points that an action other than a spell costs.

    Drawing and reloading go by activity, and a hurried attack costs its share of a full one.
    """
    rate, activity = Fraction(ACTIVITY.of(rules), 100), _activity(rules, actor, action)
    name, first, full = action.kind, 0, activity
    if action.kind == "attack":
        name = mode_of(actor.weapons[action.attack or ""], action)
        first, full = readying(actor, action.attack), USEFUL_ACTIVITY[name][1]
    listed = CHART[name].of(rules) if name in CHART else 0
    return first * rate + (activity - first) * (Fraction(listed, full) if listed else rate)


def _activity(rules: Ruleset, actor: Combatant, action: Action) -> int:
    return rules.actions[action.kind].need(actor, action).most


def _landing(scene: Scene, actor: Combatant, action: Action) -> int:
    """The point at which an action that is declared now would land."""
    now = scene.moment.tick
    if action.kind in ("wait", "parry") and actor.reeling:
        return next_segment(max(now, actor.marks.get(RECOVERS, now + ROUND)))
    if not actor.orders or actor.declared == scene.moment:
        return now + cost(scene.rules, actor, action)
    under_way = actor.orders[0]
    if (under_way.action.kind, under_way.action.attack) == (action.kind, action.attack):
        return under_way.due
    return next_segment(now) + cost(scene.rules, actor, action)


def _is_magic(actor: Combatant, action: Action) -> bool:
    weapon = actor.weapons.get(action.attack or "")
    is_wand = weapon is not None and weapon.kind in ("bolt", "ball")
    return action.kind == "cast" or is_wand or bool(action.options.get("magic_item"))


def _magic_is_barred(scene: Scene, combatant: Combatant) -> bool:
    return combatant.marks.get(_MAGIC, scene.moment.tick) > scene.moment.tick


def _start(play: Play) -> None:
    starter = play[str(await_start(play, partial(_starter_fields, play.scene))["starter"])]
    if _roll_for_newcomers(play):
        return
    zero, most = _initiative_at_zero(play, starter), MOST_LEAD.of(play.rules)
    for combatant in play.standing:
        point = max(-most, min(zero - (combatant.initiative or 0), most))
        _emit_mark(play, combatant, DECLARES, point, "first declares at point")
    time_the_stun(play)
    # Every fight has this one step below 0, so it tells nobody whether a foe is that quick.
    step_to(play, Moment(1, "before point 0", -most - 1))


def _starter_fields(scene: Scene) -> tuple[Field, ...]:
    options = tuple(Option(c.id, c.sheet.name) for c in scene.combatants.values())
    help_ = "It stands at 0. If its initiative is secret, the first open sheet does instead."
    return (choice_among("starter", "Who starts the fight?", options, help=help_),)


def _initiative_at_zero(play: Play, starter: Combatant) -> int:
    """The initiative that stands at point 0: the starter's, unless that would give it away."""
    audiences = [play.numbers(combatant.id) for combatant in play.standing]
    if all(both(audience, play.numbers(starter.id)) == audience for audience in audiences):
        return starter.initiative or 0
    in_the_open = (c.initiative or 0 for c in play.standing if play.numbers(c.id) is EVERYONE)
    return next(in_the_open, _AVERAGE_INITIATIVE)


def _roll_for_newcomers(play: Play) -> bool:
    if newcomers := play.scene.combatants.where(_is_new):
        roll_initiative(play, list(newcomers), _INITIATIVE, _initiative_parts)
    return bool(newcomers)


def _is_new(combatant: Combatant) -> bool:
    return combatant.initiative is None and combatant.standing


def _rank(combatant: Combatant) -> int:
    return -(combatant.initiative or 0)


def _initiative_parts(combatant: Combatant) -> Parts:
    sheet = d100(combatant)
    average = Part("Intuition and Quickness", (sheet.intuition + sheet.qu) // 2)
    return nonzero(average, Part("level", sheet.level))


def _interrupt(play: Play) -> bool:
    """Begins an action that stun has ruled out, to be lost at once. Says whether there was one."""
    if victims := play.scene.combatants.where(_orders_lost_to_stun, play.rules):
        begin_action(play, victims[0], _orders_lost_to_stun(victims[0], play.rules)[0])
    return bool(victims)


def _orders_lost_to_stun(victim: Combatant, rules: Ruleset) -> list[Order]:
    orders = victim.orders if victim.stunned and victim.standing else ()
    kinds = rules.actions
    return [o for o in orders if not o.forced and kinds[o.action.kind].stun_hindrance(victim)]


def _stretches(first: int) -> Iterator[Stretch]:
    yield "Before 0", -inf, first
    for start in range(first, first + 2 * ROUND, SEGMENT):
        yield f"{start}-{start + SEGMENT - 1}", start, start + SEGMENT
    yield "Later", first + 2 * ROUND, inf


def _coming(sight: Sight) -> list[Row]:
    """Where each action lands, and where each who has none under way has yet to declare."""
    rows, now, combatants = sight.select(_marker), sight.scene.moment.tick, sight.scene.combatants
    overdue = (row for row in between(rows, -inf, now) if combatants[row[-1].who].orders)
    return [*overdue, *between(rows, now, inf)]


def _marker(sight: Sight, c: Combatant) -> Rows:
    if not (c.standing and sight.knows_numbers(c)):
        return ()
    if c.orders and sight.knows_plans(c):
        action, point = c.orders[0].action, c.orders[0].due
        return ((point, c.place, Marker(c.id, f"{action.attack or action.kind} at {point}")),)
    if not c.orders and (point := c.marks.get(DECLARES)) is not None:
        return ((point, c.place, Marker(c.id, f"declares at {point}")),)
    return ()


def _emit_mark(play: Play, combatant: Combatant, key: str, point: int, label: str) -> None:
    seen_by = play.numbers(combatant.id)
    play.emit(Marked(who=combatant.id, key=key, value=point, label=label, audience=seen_by))
