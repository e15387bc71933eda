"""The d20 round: initiative is rolled once, and each declares and acts in its own turn."""

from typing import Literal

from ...events.actions import Action, Moment, Order
from ...events.d20 import TurnBegun
from ...events.parts import Part, Parts, nonzero
from ..combatant import Combatant
from ..d20.full_attack import attacks_left
from ..d20.sheets import d20
from ..d20.skills import PLAIN_D20
from ..d20.system import D20_SYSTEM
from ..d20.turns import Delay, is_delaying, latest_turn
from ..outlook import Outlook, Sight
from ..play import Play
from ..seams import Clock
from ..state import Scene
from ..timing.timekeeping import await_start, begin_due_action, roll_initiative, step_to
from ..timing.upkeep import begin_upkeep
from ..view.types import Marker, Stop


class Turns(Clock):
    """A moment is a whole round, since a public step for each turn would count the hidden."""

    name = "d20"
    title = "d20 with criticals (Project Wombat)"
    summary = "d20 characters roll initiative once, act in turn, and deal and take d100 criticals."
    system = D20_SYSTEM
    ranks_by_initiative = True

    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        turn = latest_turn(scene)
        is_up = turn is not None and turn.who == combatant.id and turn.how != "surprised"
        return is_up and combatant.declared is None and combatant.upkept != scene.moment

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
        elif late := [c for c in _present(play.scene) if c.initiative is None]:
            return roll_initiative(play, late, PLAIN_D20, _modifier)
        elif to_come := self._to_come(play.scene):
            return _begin_turn(play, to_come[0])
        return step_to(play, Moment(now.round + 1, "turns", now.round + 1))

    def turn_order(self, scene: Scene) -> list[Combatant]:
        return sorted(scene.combatants.values(), key=_rank)

    def track(self, sight: Sight) -> tuple[Stop, ...]:
        scene, turn = sight.scene, latest_turn(sight.scene)
        to_come = self._to_come(scene)
        coming = {body.id for body in to_come}
        past = [c for c in self.turn_order(scene) if not c.gone and c.id not in coming]
        now = [body for body in past if turn and turn.who == body.id]
        stretches: dict[Literal["past", "now", "future"], list[Combatant]] = {
            "past": [body for body in past if body not in now],
            "now": now,
            "future": to_come,
        }
        return tuple(
            Stop(_count(sight, body), when, (Marker(body.id),))
            for when, bodies in stretches.items()
            for body in bodies
            if sight.knows_of(body)
        )

    def _to_come(self, scene: Scene) -> list[Combatant]:
        order = [body for body in self.turn_order(scene) if not body.gone]
        fresh = [body for body in order if latest_turn(scene, body.id) is None]
        return fresh + [body for body in order if latest_turn(scene, body.id) and is_delaying(body)]


def _go_on_with_the_turn(play: Play) -> bool:
    """Begins the next action of the turn in hand, or the upkeep that ends it."""
    turn, this_round = latest_turn(play.scene), play.scene.moment.round
    if turn is None:
        return False
    body = play[turn.who]
    return begin_due_action(play, [body]) or (
        not is_delaying(body) and begin_upkeep(play, body, lambda dealt: dealt.round < this_round)
    )


def _begin_turn(play: Play, body: Combatant) -> None:
    how = "delayed" if latest_turn(play.scene, body.id) else "as usual"
    how = "down" if not body.standing else "surprised" if body.surprised else how
    play.emit(TurnBegun(who=body.id, how=how, audience=play.onlookers(body.id)))


def _present(scene: Scene) -> list[Combatant]:
    return [body for body in scene.combatants.values() if not body.gone]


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
