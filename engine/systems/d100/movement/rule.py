"""The rule that ties moving to other actions: closing, charging, and leaving a melee."""

from msgspec.structs import replace

from .....events.actions import Action, Order, Value
from .....events.combat import ActionBegun, ActionTaken, DefenceSet, OffenceSet
from .....events.event import Event
from .....events.parts import Part, Parts, nonzero
from ....combat.acting import lose, take
from ....combat.changes import mark
from ....combat.distance import DISTANCE, within_reach
from ....combat.first_aid import FirstAid
from ....combat.further_blows import further_as
from ....combat.targets import confirm_target
from ....kernel.combatant import Combatant
from ....kernel.display import Badge
from ....kernel.forms.fields import Field
from ....kernel.hooks import Harm, Strike, Trait
from ....kernel.outlook import Outlook, Sight
from ....kernel.play import Play
from ....kernel.state import Scene, Task
from ....rules.traits.items import Use, means_of
from ..fighting import fall_back_on, melee_lines
from .charging import bonus_for_charge, couches
from .closing import CLOSED, CLOSING_TOOK, after_closing, feet_to_go
from .leaving import DISENGAGED, PRESS, begin_parting_blow, disengage, from_the_rear_if_parting
from .move import FEET, MOVE, feet_wanted, go, in_stages
from .paces import RUN, STRIDE, pace_field, pace_of
from .staggering import despite_stun
from .tactics import allowing_for_distance

_CHARGED = "charged"  # a mark: the DB that its charge has cost, until its next action
_COUCHED = "couched"
_CHARGE = replace(FEET, label="Charge first, ft", help="+1 OB and -1 DB for each 10 ft at a run.")


class Movement(Trait):
    """It comes after the traits that choose an attack, since the reach depends on the weapon."""

    name = "movement"
    title = "Charging"
    systems = ("d100",)
    keys = (STRIDE,)

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        if not (melee := tuple(line.name for line in melee_lines(outlook.actor))):
            return ()
        pace = pace_field(outlook.actor, "Closes at")
        fields = (pace, PRESS) if DISTANCE.of(outlook.rules) else (_CHARGE, pace, PRESS)
        when: dict[str, tuple[Value, ...]] = {"kind": ("attack",), "attack": melee}
        return tuple(replace(field, when=when, advanced=True) for field in fields)

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        return allowing_for_distance(outlook, action) if DISTANCE.of(outlook.rules) else action

    def amend_actions(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Action, ...]:
        alone = len(actions) == 1 and not actor.begun
        staged = (in_stages(scene, actor, a, alone) if a.kind == MOVE else (a,) for a in actions)
        return tuple(action for stages in staged for action in stages)

    def before_action(self, play: Play, actor: Combatant, order: Order) -> Order | None:
        action = order.action
        if action.kind == "flee":
            return _flee(play, actor, order)
        if action.kind in ("stand", "disengage"):
            return despite_stun(play, actor, order)
        if action.kind == MOVE:
            is_leaving = _leaves_the_spot(play, actor, action)
            return None if is_leaving and begin_parting_blow(play, actor) else order
        if action.kind == "attack":
            order = from_the_rear_if_parting(play, order)
        if DISTANCE.of(play.rules) or action.options.get(FEET.key):
            return _with_reach(play, actor, order)
        return order

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        if order.free:
            return
        action, seen_by = order.action, play.onlookers(actor.id)
        mark(play, actor.id, DISENGAGED, None, seen_by)
        mark(play, actor.id, _CHARGED, _charge_bonus(actor, action) or None, seen_by)
        if action.kind == "disengage":
            disengage(play, actor)
        go(play, actor, action, action.number(CLOSED), action.number(CLOSING_TOOK))

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        if not (isinstance(event, ActionTaken) and isinstance(task.begun, ActionBegun)):
            return ()
        is_short = event.kind == MOVE and task.begun.order.action.kind == "attack"
        return ("too far to strike",) if is_short else ()

    def offence(self, scene: Scene, strike: Strike) -> Parts:
        if strike.attacker is None or CLOSED not in strike.order.action.options:
            return ()
        return nonzero(Part("charge", _charge_bonus(strike.attacker, strike.order.action)))

    def defence(self, scene: Scene, strike: Strike) -> Parts:
        return nonzero(Part("charging", -strike.target.marks.get(_CHARGED, 0)))

    def before_attack(self, play: Play, strike: Strike) -> Strike | None:
        rider = strike.attacker
        if rider is None or not couches(rider, strike.line.name) or further_as(strike):
            return strike
        is_couched = _charge_bonus(rider, strike.order.action)
        return replace(strike, options=strike.options | {_COUCHED: True}) if is_couched else strike

    def amend_harm(self, harm: Harm, offence: OffenceSet, defence: DefenceSet) -> Harm:
        if not (harm.hits and offence.options.get(_COUCHED)):
            return harm
        return replace(harm, hits=2 * harm.hits, notes=(*harm.notes, "hits x2 for the lance"))

    def visible_badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        charged = combatant.marks.get(_CHARGED)
        shown = (
            (charged, Badge("penalty", f"-{charged} DB from charging")),
            (DISENGAGED in combatant.marks, Badge("info", "disengaged")),
        )
        return tuple(badge for applies, badge in shown if applies)


def _flee(play: Play, runner: Combatant, order: Order) -> Order | None:
    if play.rules.actions["flee"].hindrance(runner, order.action):
        return order
    if begin_parting_blow(play, runner):
        return None
    if runner.posture != "standing":
        return lose(play, runner, "can't flee lying down")
    return despite_stun(play, runner, order)


def _leaves_the_spot(play: Play, actor: Combatant, move: Action) -> bool:
    """Whether a move that can be made takes the actor from the foes around it."""
    if not DISTANCE.of(play.rules) or play.rules.actions[MOVE].hindrance(actor, move):
        return False
    if (target := play.scene.combatants.get(move.target or "")) is None:
        return True
    is_far = not within_reach(play.rules, actor, target)
    return is_far and feet_wanted(play.rules, actor, move, target) != 0


def _with_reach(play: Play, actor: Combatant, order: Order) -> Order | None:
    """The order as the distance to its target leaves it. None if something else is in hand now."""
    action = order.action
    if action.kind not in ("attack", "parry", "cast", FirstAid.name, Use.name):
        return order
    if play.rules.actions[action.kind].hindrance(actor, action) and not order.forced:
        return order
    if action.kind in ("attack", "parry") and not actor.reeling:
        if (target := confirm_target(play, actor, order, fall_back_on(actor))) is None:
            return None
        order = replace(order, action=(action := replace(action, target=target.id)))
    elif (target := play.scene.combatants.get(action.target or "")) is None or target.gone:
        return order
    if action.kind == "parry":
        if actor.stunned or within_reach(play.rules, actor, target):
            return order
        return take(play, actor, order, "stands on guard", hampered=actor.reeling)
    feet = feet_to_go(play.rules, actor, action, target)
    return _from_too_far(play, actor, order, feet) if feet else order


def _from_too_far(play: Play, actor: Combatant, order: Order, feet: int) -> Order | None:
    """What becomes of an order whose target is too far: it closes first, or is lost."""
    if order.action.kind == "cast" and not means_of(actor, order.action):
        return lose(play, actor, "out of range")
    if _leaves_the_spot(play, actor, Action(kind=MOVE)) and begin_parting_blow(play, actor):
        return None
    return after_closing(play, actor, order, feet)


def _charge_bonus(actor: Combatant, action: Action) -> int:
    """What the closing of an attack adds to its OB and takes from DB."""
    if not (feet := action.number(CLOSED)) or pace_of(actor, action).multiple < RUN.multiple:
        return 0
    return bonus_for_charge(feet)
