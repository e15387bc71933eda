"""The d20 round: initiative is rolled once, and each declares and acts in its own turn."""

from bisect import bisect_left
from math import inf

from msgspec.structs import replace

from ....events.actions import Action, Moment, Order
from ....events.parts import Part, Parts, nonzero
from ....events.systems.d20 import TurnBegun
from ...combat.timing.timekeeping import await_start, begin_due_action, roll_initiative, step_to
from ...combat.timing.upkeep import begin_upkeep
from ...kernel.combatant import Combatant
from ...kernel.display import Marker, Stop
from ...kernel.hooks import Clock
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.selection import Rows, between, contents
from ...kernel.state import Scene
from .folds import turn_in
from .full_attack import attacks_left
from .sheets import d20
from .skills import PLAIN_D20
from .system import D20_SYSTEM
from .turns import Delay, is_delaying

_DONE, _TO_COME, _DELAYING = range(3)  # the stretches of a round


class Turns(Clock):
    """The d20 clock.

    A moment is a whole round, since a step for each turn would count the hidden.
    """

    name = "d20"
    title = "d20 with criticals (Project Wombat)"
    summary = "d20 characters roll initiative once, act in turn, and deal and take d100 criticals."
    system = D20_SYSTEM
    ranks_by_initiative = True
    hidden_lines = 6

    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        turn = _in_hand(scene)
        is_up = turn is not None and turn.who == combatant.id and turn.how != "surprised"
        return is_up and combatant.declared is None and combatant.upkept != scene.moment

    def may_owe(self, scene: Scene) -> list[Combatant]:
        return [scene.combatants[turn.who]] if (turn := _in_hand(scene)) else []

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        actor, action = outlook.actor, actions[0]
        if action.kind == Delay.name and not Delay().offered(outlook):
            return "only one delay a round"
        if not actor.begun or action.kind == "wait":
            return None
        goes_on = action.kind == actor.begun[0].action.kind == "attack"
        return None if goes_on and attacks_left(actor, action) else "the turn's action is spent"

    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        if actions[0].kind == "attack":
            actions = attacks_left(actor, actions[0]) or actions
        return tuple(Order(action=action, due=scene.moment.tick) for action in actions)

    def advance(self, play: Play) -> None:
        now = play.scene.moment
        if now.round == 0:
            await_start(play)
        elif _go_on_with_the_turn(play):
            return None
        elif late := play.scene.combatants.where(_has_to_roll):
            return roll_initiative(play, list(late), PLAIN_D20, _modifier)
        elif combatant := _next_up(play.scene):
            return _begin_turn(play, combatant)
        return step_to(play, Moment(now.round + 1, "turns", now.round + 1))

    def turn_order(self, scene: Scene) -> list[Combatant]:
        return sorted(scene.combatants.values(), key=_rank)

    def track(self, sight: Sight) -> tuple[Stop, ...]:
        rows, turn = sight.select(_stop, sight.scene.moment), _in_hand(sight.scene)
        past = list(contents(between(rows, _DONE, _TO_COME)))
        up = sight.scene.combatants[turn.who] if turn else None
        if up and _stretch(up, sight.scene.moment) == _DONE and sight.knows_of(up):
            past.append(replace(past.pop(bisect_left(rows, (_DONE, _rank(up)))), when="now"))
        return *past, *contents(between(rows, _TO_COME, inf))


def _in_hand(scene: Scene) -> TurnBegun | None:
    return turn_in(scene, scene.moment.round)


def _stretch(combatant: Combatant, now: Moment) -> int | None:
    """Whether a combatant's turn is done, to come or delayed, or None if it is gone."""
    if combatant.gone:
        return None
    if not turn_in(combatant, now.round):
        return _TO_COME
    return _DELAYING if is_delaying(combatant) else _DONE


def _is_in(combatant: Combatant, stretch: int, now: Moment) -> bool:
    return _stretch(combatant, now) == stretch


def _next_up(scene: Scene) -> Combatant | None:
    for stretch in (_TO_COME, _DELAYING):
        if waiting := scene.combatants.where(_is_in, stretch, scene.moment, by=_rank, slot=stretch):
            return waiting[0]
    return None


def _stop(sight: Sight, combatant: Combatant, now: Moment) -> Rows:
    if (stretch := _stretch(combatant, now)) is None or not sight.knows_of(combatant):
        return ()
    when = "past" if stretch == _DONE else "future"
    stop = Stop(_initiative_label(sight, combatant), when, (Marker(combatant.id),))
    return ((stretch, _rank(combatant), stop),)


def _go_on_with_the_turn(play: Play) -> bool:
    """Begins the next action of the turn in hand, or the upkeep that ends it."""
    if (turn := _in_hand(play.scene)) is None:
        return False
    combatant, this_round = play[turn.who], play.scene.moment.round
    return begin_due_action(play, [combatant]) or (
        not is_delaying(combatant)
        and begin_upkeep(play, combatant, lambda dealt: dealt.round < this_round)
    )


def _begin_turn(play: Play, combatant: Combatant) -> None:
    how = "delayed" if turn_in(combatant, play.scene.moment.round) else "as usual"
    how = "down" if not combatant.standing else "surprised" if combatant.surprised else how
    play.emit(TurnBegun(who=combatant.id, how=how, audience=play.onlookers(combatant.id)))


def _has_to_roll(combatant: Combatant) -> bool:
    return combatant.initiative is None and not combatant.gone


def _modifier(combatant: Combatant) -> Parts:
    return nonzero(Part("initiative", d20(combatant).initiative))


def _rank(combatant: Combatant) -> tuple[bool, int, int, int]:
    """A combatant's place in the order. Before any roll, it must not give away who is quicker."""
    if combatant.initiative is None:
        return True, 0, 0, combatant.place
    return False, -combatant.initiative, -d20(combatant).initiative, combatant.place


def _initiative_label(sight: Sight, combatant: Combatant) -> str:
    known = combatant.initiative is not None and sight.knows_numbers(combatant)
    return str(combatant.initiative) if known else "?"
