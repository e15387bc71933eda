"""In a fight with a distance: an action that needs reach closes in, or else becomes a move."""

from msgspec.structs import replace

from ....events.actions import Action, Order
from ...combat.acting import lose
from ...combat.distance import DISTANCE, feet_between, move_toward, nearest_foe, within_reach
from ...combat.first_aid import FirstAid
from ...combat.mobility import cannot_move
from ...combat.readiness import unusable
from ...combat.spellwork import feet_short
from ...kernel.combatant import Combatant
from ...kernel.hooks import Rule
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from ...rules.traits.items import means_of
from .condition import grappled
from .defence import is_in_melee
from .grappling import Escape
from .moving import FREE_PACE, GAITS, PACES, Move, feet_moved, pace_of
from .rounds import PERCENT_A_POINT

_TIRELESS = ("walk", "jog", "run")


def needs_reach(actor: Combatant, action: Action) -> bool:
    """Whether the action is done at arm's length."""
    return action.kind == FirstAid.name or is_in_melee(actor, action)


def falls_short(rules: Ruleset, actor: Combatant, action: Action, target: Combatant) -> bool:
    """Whether the target is beyond the action, for all that the actor moves during it."""
    feet = feet_between(rules, actor, target)
    if needs_reach(actor, action):
        pace = str(action.options.get("pace", FREE_PACE))
        return not within_reach(rules, actor, target) and (
            _is_stuck(actor) or feet > feet_moved(actor, pace)
        )
    if means := means_of(actor, action):
        return feet_short(rules, actor, means, target) > 0
    weapon = actor.weapons.get(action.attack or "")
    return bool(weapon and weapon.ranges and action.range is None and feet > weapon.ranges[-1].feet)


def move_instead(play: Play, actor: Combatant, order: Order, target: Combatant) -> None:
    """Closes the action in hand by spending its points on getting nearer to its target."""
    if _is_stuck(actor) or not order.points:
        return lose(play, actor, "the target is too far")
    points = order.activity // PERCENT_A_POINT
    pace = next((p for p in reversed(_TIRELESS) if PACES[p][1] <= points), FREE_PACE)
    move = Action(kind=Move.name, target=target.id, options={"pace": pace})
    return Move().perform(play, actor, replace(order, action=move))


def _is_stuck(actor: Combatant) -> bool:
    return bool(cannot_move(actor) or grappled(actor)) or not feet_moved(actor, _TIRELESS[0])


class Closing(Rule):
    """Moves those who strike or give first aid up to their target, and has the tactics close in."""

    name = "closing"
    title = "Closing in"

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        begun = (order.action for order in outlook.actor.begun)
        moves = (action for action in (*begun, *actions) if action.kind == Move.name)
        return "only one creep a round" if sum(pace_of(m) == FREE_PACE for m in moves) > 1 else None

    def before_action(self, play: Play, actor: Combatant, order: Order) -> Order | None:
        """Turns an action into a move if its target is too far.

        An attack does that itself, once its target is settled.
        """
        action = order.action
        target = play[action.target] if action.target and action.kind != "attack" else None
        if target and not target.gone and falls_short(play.rules, actor, action, target):
            return move_instead(play, actor, order, target)
        return order

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        action = order.action
        if order.free or not action.target or not needs_reach(actor, action):
            return
        if not within_reach(play.rules, actor, target := play[action.target]):
            gait = GAITS[str(action.options.get("pace", FREE_PACE))]
            move_toward(play, actor, target, feet_between(play.rules, actor, target), gait)

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        actor, rules = outlook.actor, outlook.rules
        if not DISTANCE.of(rules) or not action.target:
            return action
        target = outlook.scene.combatants[action.target]
        if not falls_short(rules, actor, action, target):
            return action
        if action.kind == "attack":
            target = nearest_foe(outlook) or target
            attacks = _ways_to_attack(actor, replace(action, target=target.id, parry=0))
            if near := next((a for a in attacks if not falls_short(rules, actor, a, target)), None):
                return near
        if grappled(actor):
            return Action(kind=Escape.name)
        if _is_stuck(actor):  # if no foe will come to it, it would otherwise wait for ever
            is_left_alone = _is_stuck(target) or actor.id not in outlook.fight.record.shown
            return Action(kind="surrender" if is_left_alone else "wait")
        feet = feet_between(rules, actor, target)
        pace = next((p for p in _TIRELESS if feet_moved(actor, p) >= feet), _TIRELESS[-1])
        return Action(kind=Move.name, target=target.id, options={"pace": pace})


def _ways_to_attack(actor: Combatant, action: Action) -> list[Action]:
    """The attack as it is, then at a walk, and then with each missile weapon, the best first."""
    lines = sorted(actor.sheet.attacks, key=lambda line: -line.ob)
    usable = (line.name for line in lines if not unusable(actor, line.name))
    shots = (name for name in usable if actor.weapons[name].kind != "melee")
    return [
        action,
        replace(action, options=action.options | {"pace": _TIRELESS[0]}),
        *(Action(kind="attack", attack=name, target=action.target) for name in shots),
    ]
