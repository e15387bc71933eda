"""The d20 round: initiative is rolled once, and each declares and acts in its own turn."""

from bisect import bisect_left
from math import inf

from msgspec.structs import replace

from ...events.actions import Action, Moment, Order
from ...events.d20 import TurnBegun
from ...events.parts import Part, Parts, nonzero
from ..combatant import Combatant
from ..d20.full_attack import attacks_left
from ..d20.sheets import d20
from ..d20.skills import PLAIN_D20
from ..d20.system import D20_SYSTEM
from ..d20.turns import Delay, is_delaying
from ..outlook import Outlook, Sight
from ..play import Play
from ..seams import Clock
from ..selection import Rows, between, contents
from ..state import Scene
from ..timing.timekeeping import await_start, begin_due_action, roll_initiative, step_to
from ..timing.upkeep import begin_upkeep
from ..view.types import Marker, Stop

_DONE, _TO_COME, _DELAYING = range(3)  # the stretches of a round


class Turns(Clock):
    """A moment is a whole round, since a public step for each turn would count the hidden."""

    name = "d20"
    title = "d20 with criticals (Project Wombat)"
    summary = "d20 characters roll initiative once, act in turn, and deal and take d100 criticals."
    system = D20_SYSTEM
    ranks_by_initiative = True

    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        turn = scene.turn
        is_up = turn is not None and turn.who == combatant.id and turn.how != "surprised"
        return is_up and combatant.declared is None and combatant.upkept != scene.moment

    def may_owe(self, scene: Scene) -> list[Combatant]:
        return [scene.combatants[scene.turn.who]] if scene.turn else []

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
        elif body := _next_up(play.scene):
            return _begin_turn(play, body)
        return step_to(play, Moment(now.round + 1, "turns", now.round + 1))

    def turn_order(self, scene: Scene) -> list[Combatant]:
        return sorted(scene.combatants.values(), key=_rank)

    def track(self, sight: Sight) -> tuple[Stop, ...]:
        rows, turn = sight.select(_stop, sight.scene.moment), sight.scene.turn
        past = list(contents(between(rows, _DONE, _TO_COME)))
        body = sight.scene.combatants[turn.who] if turn else None
        if body and _stretch(body, sight.scene.moment) == _DONE and sight.knows_of(body):
            past.append(replace(past.pop(bisect_left(rows, (_DONE, _rank(body)))), when="now"))
        return *past, *contents(between(rows, _TO_COME, inf))


def _stretch(body: Combatant, now: Moment) -> int | None:
    """Where in the round it stands."""
    if body.gone:
        return None
    return _TO_COME if not body.turn_in(now.round) else _DELAYING if is_delaying(body) else _DONE


def _is_in(body: Combatant, stretch: int, now: Moment) -> bool:
    return _stretch(body, now) == stretch


def _next_up(scene: Scene) -> Combatant | None:
    for stretch in (_TO_COME, _DELAYING):
        if waiting := scene.combatants.where(_is_in, stretch, scene.moment, by=_rank, slot=stretch):
            return waiting[0]
    return None


def _stop(sight: Sight, body: Combatant, now: Moment) -> Rows:
    if (stretch := _stretch(body, now)) is None or not sight.knows_of(body):
        return ()
    stop = Stop(_count(sight, body), "past" if stretch == _DONE else "future", (Marker(body.id),))
    return ((stretch, _rank(body), stop),)


def _go_on_with_the_turn(play: Play) -> bool:
    """Begins the next action of the turn in hand, or the upkeep that ends it."""
    if (turn := play.scene.turn) is None:
        return False
    body, this_round = play[turn.who], play.scene.moment.round
    return begin_due_action(play, [body]) or (
        not is_delaying(body) and begin_upkeep(play, body, lambda dealt: dealt.round < this_round)
    )


def _begin_turn(play: Play, body: Combatant) -> None:
    how = "delayed" if body.turn_in(play.scene.moment.round) else "as usual"
    how = "down" if not body.standing else "surprised" if body.surprised else how
    play.emit(TurnBegun(who=body.id, how=how, audience=play.onlookers(body.id)))


def _has_to_roll(body: Combatant) -> bool:
    return body.initiative is None and not body.gone


def _modifier(body: Combatant) -> Parts:
    return nonzero(Part("initiative", d20(body).initiative))


def _rank(body: Combatant) -> tuple[bool, int, int, int]:
    """Before any roll, the order must not give away who is quicker."""
    if body.initiative is None:
        return True, 0, 0, body.place
    return False, -body.initiative, -d20(body).initiative, body.place


def _count(sight: Sight, body: Combatant) -> str:
    known = body.initiative is not None and sight.knows_numbers(body)
    return str(body.initiative) if known else "?"


CLOCK = Turns()
