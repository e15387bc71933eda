"""The RMU round: declare, roll initiative, spend action points phase by phase, then upkeep."""

from msgspec.structs import replace

from ....events.actions import Action, Guard, Moment, Order
from ....events.dice import Dice
from ....events.parts import Part, Parts, nonzero
from ....events.systems.rmu import Rescheduled
from ...combat.acting import begin_action
from ...combat.common_actions import IDLE
from ...combat.decoys import pad
from ...combat.timing.timekeeping import DeclaredRounds, roll_initiative, step_on
from ...combat.timing.upkeep import begin_upkeep_of_round
from ...kernel import audience
from ...kernel.combatant import Combatant
from ...kernel.display import Badge, Stop
from ...kernel.forms.fields import Field
from ...kernel.lineup import Chosen
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from ...kernel.state import Scene
from . import schedule
from .condition import penalties
from .folds import PREPARE
from .grappling import loosen_holds
from .holding import HOLD, offer_release
from .point_fields import point_fields, round_fields
from .points import points_kept, rank
from .rounds import INITIATIVE, POINTS_A_ROUND, UPKEEP, Rounds
from .settings import PHASES
from .sheets import rmu
from .slots import Held
from .system import RMU_SYSTEM
from .track import track

_INITIATIVE = Dice(10, count=2)


class ActionPoints(DeclaredRounds):
    """Each declares for the round, and an action lands in the phase of its last point."""

    name = "rmu"
    title = "Rolemaster Unified"
    summary = "Each spends four action points over the round's phases, in order of initiative."
    system = RMU_SYSTEM
    settings = (PHASES,)
    most_actions = POINTS_A_ROUND + 1
    declares_each_round = False
    badges_are_local = True

    def may_owe(self, scene: Scene) -> Chosen:
        return scene.combatants.where(schedule.owes_declaration, scene.moment, scene.rules)

    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        return schedule.owes_declaration(combatant, scene.moment, scene.rules)

    def amend_fields(self, outlook: Outlook, fields: tuple[Field, ...]) -> tuple[Field, ...]:
        kind, *rest = fields
        kinds = [outlook.rules.actions[str(option.value)] for option in kind.options]
        return (kind, *round_fields(outlook), *rest, *point_fields(outlook, kinds))

    def situation(self, outlook: Outlook) -> str:
        actor, rules, said = outlook.actor, outlook.rules, list[str]()
        if carried := schedule.carried_in(outlook.scene, actor):
            what = rules.actions[carried.action.kind].describe(outlook, carried.action)
            said.append(f"Unfinished: {what}, {carried.lands}. What you declare comes after it.")
        if actor.slot(Held).action:
            said.append("While it holds an action, its AP count half.")
        return " ".join(said)

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        scene, actor, rounds = outlook.scene, outlook.actor, Rounds.of(outlook.rules)
        if any(action.kind == schedule.DECIDE_LATER.kind for action in actions[:-1]):
            return "nothing can follow deciding later"
        if _concentrations(scene, actor, actions) > 1:
            return "only one thing at a time can have its concentration"
        round = rounds.round_of(rounds.now(scene.moment))
        for order in schedule.plan(scene, actor, actions):
            begins = order.points[0].tick if order.points else order.due
            if order.action.kind not in IDLE and rounds.round_of(begins) > round:
                what = outlook.rules.actions[order.action.kind].label.lower()
                return f'no action point is left in this round for "{what}"'
        return None

    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        return schedule.plan(scene, actor, actions)

    def guard(self, scene: Scene, actor: Combatant, declared: Guard | None) -> Guard | None:
        """The declared guard, with the partial dodge or block that holds for the round."""
        if schedule.is_choosing_defence(scene.moment):
            return declared or Guard()
        return replace(declared or actor.guard or Guard(), stance=schedule.stance_now(actor))

    def advance(self, play: Play) -> None:
        now, rounds = play.scene.moment, Rounds.of(play.rules)
        if loosen_holds(play) or _reschedule(play):
            return None
        if now.step == INITIATIVE and (late := [c for c in play.standing if c.rolled != now]):
            roll_initiative(play, late, _INITIATIVE, initiative_parts)
            return pad(play, self.hidden_lines)
        if 1 <= rounds.phase_of(now.tick) <= rounds.phases and _play_phase(play, rounds):
            return None
        if now.step == UPKEEP and begin_upkeep_of_round(play):
            return None
        return step_on(play, rounds.steps)

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        rounds = Rounds.of(sight.rules)
        now = rounds.now(sight.scene.moment)
        points = len(points_kept(combatant, rounds.round_of(now), now, rounds))
        if points == POINTS_A_ROUND:
            return ()
        return (Badge("bonus" if points > POINTS_A_ROUND else "penalty", f"{points} AP"),)

    def turn_order(self, scene: Scene) -> list[Combatant]:
        return sorted(scene.combatants.values(), key=rank)

    def track(self, sight: Sight) -> tuple[Stop, ...]:
        return track(sight)


def initiative_parts(combatant: Combatant) -> Parts:
    """Quickness, and a tenth of the combatant's penalties."""
    lost = -sum(min(0, part.value) for part in penalties(combatant))
    return nonzero(Part("Quickness", rmu(combatant).qu), Part("penalties", -(lost // 10)))


def _play_phase(play: Play, rounds: Rounds) -> bool:
    """Begins the phase's next action, unless a held one comes first. Says if there was either."""
    actor = next(iter(play.scene.combatants.where(_is_due, play.scene.moment.tick, by=rank)), None)
    is_last = rounds.phase_of(play.scene.moment.tick) == rounds.phases
    if (actor or is_last) and offer_release(play, before=actor):
        return True
    if actor:
        begin_action(play, actor, actor.orders[0])
    return actor is not None


def _is_due(actor: Combatant, tick: int) -> bool:
    """Whether the actor's next action is due. Waiting never is, so the hidden leave no trace."""
    return _is_busy(actor) and actor.orders[0].due <= tick


def _is_busy(actor: Combatant) -> bool:
    return bool(actor.orders) and actor.orders[0].action.kind != "wait"


def _reschedule(play: Play) -> bool:
    """Moves the orders of all whose points have changed, and says whether there were any."""
    now, rules = play.scene.moment, play.rules
    moved = list(play.scene.combatants.where(_is_out_of_step, now, rules))
    for actor in moved:
        orders, seen_by = schedule.laid_anew(actor, now, rules), audience.plans(play.fight, actor)
        play.emit(Rescheduled(who=actor.id, orders=orders, audience=seen_by))
    return bool(moved)


def _is_out_of_step(actor: Combatant, now: Moment, rules: Ruleset) -> bool:
    """Whether the actor's orders no longer fit the action points that it has."""
    return _is_busy(actor) and schedule.laid_anew(actor, now, rules) != actor.orders


def _concentrations(scene: Scene, actor: Combatant, actions: tuple[Action, ...]) -> int:
    """How many things an actor would concentrate on at once."""
    at_the_start = schedule.is_choosing_defence(scene.moment)
    stance = schedule.stance_of(actions) if at_the_start else schedule.stance_now(actor)
    declared = sum(action.kind == PREPARE or bool(action.options.get(HOLD)) for action in actions)
    return bool(stance) + bool(actor.slot(Held).action) + declared
