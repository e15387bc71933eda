"""Folds that open a task, add to it and close it."""

from msgspec.structs import replace

from ....events.combat import (
    ActionBegun,
    ActionLost,
    ActionTaken,
    AttackBegun,
    AttackResolved,
    AttackTotalled,
    BoostsDue,
    Checked,
    CheckSet,
    CriticalBegun,
    CriticalResolved,
    DefenceSet,
    OffenceSet,
    RuleApplied,
    ShiftEarned,
    UpkeepBegun,
    UpkeepDone,
)
from ....events.fight import Answered
from ....tables.editions import plain_name
from ..combatant import Combatant
from ..state import Begun, Fight, Link, Scene, Task
from .effects import after_a_round, damaged, with_bonus, with_effects
from .table import Folds
from .updates import Tasks, closed, noted, scene_with, task_of, with_note

folds = Folds()
folds.only_told(AttackTotalled)

# An attack's criticals come before the next attack, and an action's attacks before the next action.
_URGENCY: dict[type[Begun], int] = {
    CriticalBegun: 0,
    AttackBegun: 1,
    ActionBegun: 2,
    UpkeepBegun: 2,
}


def _opened(tasks: Tasks, begun: Begun, seq: int) -> Tasks:
    """The tasks with a new one in its place by urgency, or first if it interrupts."""
    if not tasks or (type(begun) is ActionBegun and begun.interrupts):
        return (Task(seq, begun), *tasks)
    place, urgency = len(tasks), _URGENCY[type(begun)]
    while place and _URGENCY[type(tasks[place - 1].begun)] > urgency:
        place -= 1
    return (*tasks[:place], Task(seq, begun), *tasks[place:])


def _with_tasks_and_combatant(scene: Scene, tasks: Tasks, combatant: Combatant) -> Scene:
    return replace(scene, tasks=tasks, combatants=scene.combatants.replacing(combatant))


@folds.in_scene(ActionBegun)
def action_begun(scene: Scene, event: ActionBegun, seq: int) -> Scene:
    tasks = _opened(scene.tasks, event, seq)
    if event.order.free:
        return replace(scene, tasks=tasks)
    actor = scene.combatants[event.who]
    place = actor.orders.index(event.order)
    orders = actor.orders[:place] + actor.orders[place + 1 :]
    return _with_tasks_and_combatant(
        scene, tasks, replace(actor, orders=orders, begun=(*actor.begun, event.order))
    )


@folds.in_scene(ActionTaken)
def action_taken(scene: Scene, event: ActionTaken, seq: int) -> Scene:
    if event.reopens:
        scene = scene_with(scene, replace(scene.combatants[event.who], holding=True))
    if event.hampered:
        scene = scene_with(scene, replace(scene.combatants[event.who], hampered=True))
    return replace(scene, tasks=closed(scene.tasks, event.task))


@folds.in_scene(ActionLost)
def action_lost(scene: Scene, event: ActionLost, seq: int) -> Scene:
    if event.hampered:
        scene = scene_with(scene, replace(scene.combatants[event.who], hampered=True))
    return replace(scene, tasks=closed(scene.tasks, event.task))


@folds.in_scene(AttackBegun)
def attack_begun(scene: Scene, event: AttackBegun, seq: int) -> Scene:
    attacker = scene.combatants.get(event.who or "")
    fighting = event.target if event.mode == "melee" else None
    if attacker and attacker.fighting != fighting:
        scene = scene_with(scene, replace(attacker, fighting=fighting))
    tasks, target = _opened(scene.tasks, event, seq), scene.combatants[event.target]
    if event.who in (None, target.attacked_by):
        return replace(scene, tasks=tasks)
    return _with_tasks_and_combatant(scene, tasks, replace(target, attacked_by=event.who))


@folds.in_scene(OffenceSet)
def offence_set(scene: Scene, event: OffenceSet, seq: int) -> Scene:
    return replace(scene, tasks=noted(scene.tasks, event.task, "offence", event))


@folds.in_scene(DefenceSet)
def defence_set(scene: Scene, event: DefenceSet, seq: int) -> Scene:
    return replace(scene, tasks=noted(scene.tasks, event.task, "defence", event))


@folds.in_scene(AttackResolved)
def attack_resolved(scene: Scene, event: AttackResolved, seq: int) -> Scene:
    tasks = closed(scene.tasks, event.task)
    if event.hits:
        return _with_tasks_and_combatant(
            scene, tasks, damaged(scene.combatants[event.target], event.hits)
        )
    return replace(scene, tasks=tasks)


@folds.in_scene(CriticalBegun)
def critical_begun(scene: Scene, event: CriticalBegun, seq: int) -> Scene:
    return replace(scene, tasks=_opened(scene.tasks, event, seq))


@folds.in_scene(ShiftEarned)
def shift_earned(scene: Scene, event: ShiftEarned, seq: int) -> Scene:
    return with_note(scene, event.task, "may shift", event)


@folds.of(CriticalResolved)
def critical_resolved(fight: Fight, event: CriticalResolved) -> Fight:
    seq, begun = fight.seq, task_of(fight.scene, event.task).begun
    label = (
        f"{begun.severity} {plain_name(begun.table)}".strip()
        if isinstance(begun, CriticalBegun)
        else ""
    )
    scene = with_effects(fight.scene, seq, event.target, event.effects, label, event.victim_shape)
    scene = with_bonus(scene, seq, event.who, event.effects)
    scene = replace(scene, tasks=closed(scene.tasks, event.task))
    criticals = Link((seq, event), fight.record.criticals)
    return Fight(seq, scene, replace(fight.record, criticals=criticals), fight.sealed)


@folds.in_scene(Answered)
def answered(scene: Scene, event: Answered, seq: int) -> Scene:
    return with_note(scene, event.task, event.key, event)


@folds.in_scene(CheckSet)
def check_set(scene: Scene, event: CheckSet, seq: int) -> Scene:
    return with_note(scene, event.task, f"{event.key} set", event)


@folds.in_scene(Checked)
def checked(scene: Scene, event: Checked, seq: int) -> Scene:
    return with_note(scene, event.task, f"{event.key} checked", event)


@folds.in_scene(UpkeepBegun)
def upkeep_begun(scene: Scene, event: UpkeepBegun, seq: int) -> Scene:
    combatant = replace(scene.combatants[event.who], upkept=scene.moment)
    return _with_tasks_and_combatant(scene, _opened(scene.tasks, event, seq), combatant)


@folds.in_scene(BoostsDue)
def boosts_due(scene: Scene, event: BoostsDue, seq: int) -> Scene:
    return with_note(scene, event.task, "boosts", event)


@folds.in_scene(RuleApplied)
def rule_applied(scene: Scene, event: RuleApplied, seq: int) -> Scene:
    return with_note(scene, event.task, f"{event.rule} applied", event)


@folds.in_scene(UpkeepDone)
def upkeep_done(scene: Scene, event: UpkeepDone, seq: int) -> Scene:
    task = task_of(scene, event.task)
    begun, due = task.begun, task.notes.get("boosts")
    assert isinstance(begun, UpkeepBegun)
    timers = begun.wounds + (due.boosts if isinstance(due, BoostsDue) else ())
    combatant = after_a_round(scene.combatants[event.who], timers, event.wore_off)
    if begun.recovers:
        combatant = replace(combatant, hampered=False, surprised=False)
    return _with_tasks_and_combatant(
        scene, closed(scene.tasks, event.task), damaged(combatant, event.bled)
    )
