"""An action that needs reach closes the gap first, or becomes a move if that is too wide."""

from fractions import Fraction

from msgspec.structs import replace

from .....events.actions import Action, Order, Values
from ....combat.acting import lose
from ....combat.distance import DISTANCE, OUT_OF_REACH, feet_between
from ....combat.first_aid import FirstAid
from ....combat.mobility import cannot_move
from ....combat.readiness import readying
from ....combat.spellwork import feet_short
from ....kernel.combatant import Combatant
from ....kernel.play import Play
from ....kernel.ruleset import Ruleset
from ....kernel.state import Scene
from ....rules.traits.items import means_of
from ..aiming import USEFUL_ACTIVITY
from ..defence import is_in_melee
from .move import FEET, MOVE, speed_achieved
from .paces import activity_for, feet_a_round, pace_of

CLOSED, CLOSING_TOOK = "closed", "closing took"  # options: feet, and activity
_LEAST_FOR_A_BLOW, _ = USEFUL_ACTIVITY["melee"]


def feet_to_go(rules: Ruleset, actor: Combatant, action: Action, target: Combatant) -> int:
    """The feet that the actor must cover before it can make this attack or give this help."""
    is_blow = action.kind == "attack" and is_in_melee(actor, action)
    if not DISTANCE.of(rules):
        return action.number(FEET.key) if is_blow else 0
    feet = feet_between(rules, actor, target)
    if is_blow or action.kind == FirstAid.name:
        return feet if feet >= OUT_OF_REACH else 0
    if means := means_of(actor, action):
        return feet_short(rules, actor, means, target)
    weapon = actor.weapons.get(action.attack or "")
    if weapon is None or not weapon.ranges or action.range is not None:
        return 0
    return max(0, feet - weapon.ranges[-1].feet)


def can_strike_now(scene: Scene, actor: Combatant, action: Action) -> bool:
    """Whether an attack that has a whole round's activity gets to its target, as they stand."""
    target = scene.combatants[action.target or actor.id]
    if not (feet := feet_to_go(scene.rules, actor, action, target)):
        return True
    order, speed = Order(action=action, due=0), feet_a_round(actor, pace_of(actor, action))
    return not cannot_move(actor) and _fits(scene, actor, order, feet, speed)


def after_closing(play: Play, actor: Combatant, order: Order, feet: int) -> Order | None:
    """The order less the activity of covering some feet, or else a move toward its target.

    It may wait for a moving maneuver. With None, the action has been closed.
    """
    action = order.action
    if reason := cannot_move(actor):
        return lose(play, actor, f"the target is too far, and {reason}")
    speed = speed_achieved(play, actor, action)
    if not _fits(play.scene, actor, order, feet, speed):
        return _as_move(play.scene, order, feet)
    cost = activity_for(feet, speed)
    from_spare = min(cost, order.spare)
    return replace(
        order,
        action=replace(action, options=action.options | {CLOSED: feet, CLOSING_TOOK: cost}),
        activity=order.activity - cost + from_spare,
        spare=order.spare - from_spare,
    )


def _fits(scene: Scene, actor: Combatant, order: Order, feet: int, speed: Fraction) -> bool:
    """Whether an order has the activity to cover some feet and still strike a blow."""
    action = order.action
    if not (speed and action.kind == "attack" and is_in_melee(actor, action)):
        return False
    left = order.activity + order.spare - readying(actor, action.attack) - _LEAST_FOR_A_BLOW
    return activity_for(feet, speed) <= min(left, _most_movement(scene, action))


def _as_move(scene: Scene, order: Order, feet: int) -> Order:
    """The order turned into a move of some feet toward its target."""
    action = order.action
    options: Values = action.options | {FEET.key: feet}
    activity = min(order.activity + order.spare, _most_movement(scene, action))
    move = Action(kind=MOVE, target=action.target, options=options)
    return replace(order, action=move, activity=activity, spare=0)


def _most_movement(scene: Scene, action: Action) -> int:
    return scene.rules.clock.stages_of_move(scene, action)[0].activity or 100
