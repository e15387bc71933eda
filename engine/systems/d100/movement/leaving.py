"""The price of leaving a melee, and disengaging so as not to pay it."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from .....events.actions import Action, Order
from .....events.combat import ActionBegun, RuleApplied
from .....events.event import GM_ONLY
from .....events.fight import Marked
from ....combat.acting import begin_action
from ....combat.declaration_form import action_from
from ....combat.distance import DISTANCE, OUT_OF_REACH, move_along, move_toward, within_reach
from ....combat.further_blows import FurtherBlow
from ....combat.mobility import cannot_move
from ....combat.timing.turns import TURN, awaits_turn
from ....kernel.combatant import Combatant
from ....kernel.forms.fields import toggle
from ....kernel.play import Play
from ....kernel.selection import Rows
from ..defence import is_in_melee
from ..traits.cover import leave_the_spot

PRESS = toggle("press", "Press", "Follow the foe if it disengages.", advanced=True)
DISENGAGED = "disengaged"  # a mark, which lasts until its next action


def begin_parting_blow(play: Play, runner: Combatant) -> bool:
    """Puts one foe's blow before the action in hand, and says whether there was one to come."""
    if DISENGAGED in runner.marks:
        return False
    for foe in _in_melee_with(play, runner):
        if order := next((o for o in foe.orders if _is_blow_at(runner, foe, o.action)), None):
            begin_action(play, foe, order, interrupts=True)
            return True
        noted = f"parting blow of {foe.id}"
        if f"{noted} applied" not in play.notes and (order := _blow_out_of_turn(play, foe, runner)):
            play.emit(RuleApplied(task=play.task, rule=noted, audience=GM_ONLY))
            begin_action(play, foe, order, interrupts=True)
            return True
    return False


def from_the_rear_if_parting(play: Play, order: Order) -> Order:
    """The order in hand, made from the rear if it has been put before a runner's action."""
    begun = play.scene.tasks[0].begun
    is_parting = isinstance(begun, ActionBegun) and begun.interrupts
    return replace(order, action=replace(order.action, position="rear")) if is_parting else order


def disengage(play: Play, actor: Combatant) -> None:
    """Steps the actor out of reach. Foes who press follow, and then it is still in the melee."""
    pressing = [foe for foe in _in_melee_with(play, actor) if _presses(foe, actor)]
    if DISTANCE.of(play.rules):
        move_along(play, actor, -OUT_OF_REACH, "steps")
    leave_the_spot(play, play[actor.id])
    for foe in pressing:
        move_toward(play, foe, play[actor.id], OUT_OF_REACH, "presses")
        leave_the_spot(play, play[foe.id])
    if not pressing:
        play.emit(Marked(who=actor.id, key=DISENGAGED, value=1, audience=play.onlookers(actor.id)))


def _in_melee_with(play: Play, runner: Combatant) -> Iterator[Combatant]:
    """Those within reach whose latest declaration has a blow at the runner, and who can strike."""
    rows = play.scene.combatants.select(_melee_target_rows, None, _melee_target_rows)
    after = (rows[n] for n in range(bisect_left(rows, (runner.id,)), len(rows)))
    foes = (play[row[-1]] for row in takewhile(lambda row: row[0] == runner.id, after))
    return (foe for foe in foes if within_reach(play.rules, foe, runner))


def _melee_target_rows(combatant: Combatant) -> Rows:
    if not combatant.standing or combatant.reeling:
        return ()
    blows = (a for a in _declared(combatant) if a.kind == "attack" and is_in_melee(combatant, a))
    targets = {action.target for action in blows if action.target}
    return tuple((target, combatant.place, combatant.id) for target in sorted(targets))


def _declared(combatant: Combatant) -> list[Action]:
    """The actions of a combatant's latest declaration, done or not."""
    orders = (*combatant.begun, *combatant.orders)
    return [order.action for order in orders] or list(map(action_from, combatant.last_rows))


def _is_blow_at(runner: Combatant, foe: Combatant, action: Action) -> bool:
    return action.kind == "attack" and action.target == runner.id and is_in_melee(foe, action)


def _presses(foe: Combatant, runner: Combatant) -> bool:
    """Whether a foe has declared that it presses after this runner, and can."""
    blows = (action for action in _declared(foe) if _is_blow_at(runner, foe, action))
    can_follow = foe.posture == "standing" and not cannot_move(foe)
    return can_follow and any(action.options.get(PRESS.key) for action in blows)


def _blow_out_of_turn(play: Play, foe: Combatant, runner: Combatant) -> Order | None:
    """The free blow at a runner by a foe whose turn is still to come, on a clock of turns."""
    now = play.scene.moment.tick
    if foe.orders or TURN not in foe.marks or not awaits_turn(foe, now):
        return None
    attack = next(action.attack for action in _declared(foe) if _is_blow_at(runner, foe, action))
    action = Action(kind=FurtherBlow.name, attack=attack, target=runner.id, position="rear")
    return Order(action=action, due=now, free=True)
