"""Folds that open a task, add to it and close it."""

from msgspec.structs import replace

from ...events.combat import (
    ActionBegun,
    ActionLost,
    ActionTaken,
    AttackBegun,
    AttackResolved,
    AttackTotalled,
    Checked,
    CheckSet,
    CriticalBegun,
    CriticalResolved,
    DefenceSet,
    OffenceSet,
    ShiftEarned,
    UpkeepBegun,
    UpkeepDone,
)
from ...events.fight import Answered
from ..state import Begun, Fight, Link, Task
from .effects import after_a_round, with_bonus, with_damage, with_effects
from .registry import Folds, with_combatant, with_note, with_record, with_scene, without_task

folds = Folds()
folds.only_told(AttackTotalled)

# An attack's criticals come before the next attack, and an action's attacks before the next action.
_URGENCY: dict[type[Begun], int] = {
    CriticalBegun: 0,
    AttackBegun: 1,
    ActionBegun: 2,
    UpkeepBegun: 2,
}


def _opened(fight: Fight, begun: Begun) -> Fight:
    tasks = (*fight.scene.tasks, Task(fight.seq, begun))
    return with_scene(fight, tasks=tuple(sorted(tasks, key=lambda t: _URGENCY[type(t.begun)])))


def _begun(fight: Fight, task_id: int) -> Begun:
    return next(task.begun for task in fight.scene.tasks if task.id == task_id)


@folds.of(ActionBegun)
def action_begun(fight: Fight, event: ActionBegun) -> Fight:
    if not event.order.free:
        actor = fight.scene.combatants[event.who]
        orders = list(actor.orders)
        orders.remove(event.order)
        begun = (*actor.begun, event.order)
        fight = with_combatant(fight, event.who, orders=tuple(orders), begun=begun)
    return _opened(fight, event)


@folds.of(ActionTaken)
def action_taken(fight: Fight, event: ActionTaken) -> Fight:
    if event.reopens:
        fight = with_combatant(fight, event.who, holding=True)
    if event.hampered:
        fight = with_combatant(fight, event.who, hampered=True)
    return without_task(fight, event.task)


@folds.of(ActionLost)
def action_lost(fight: Fight, event: ActionLost) -> Fight:
    if event.hampered:
        fight = with_combatant(fight, event.who, hampered=True)
    return without_task(fight, event.task)


@folds.of(AttackBegun)
def attack_begun(fight: Fight, event: AttackBegun) -> Fight:
    if event.who is not None:
        fight = with_combatant(fight, event.target, attacked_by=event.who)
    return _opened(fight, event)


@folds.of(OffenceSet)
def offence_set(fight: Fight, event: OffenceSet) -> Fight:
    return with_note(fight, event.task, "offence", event)


@folds.of(DefenceSet)
def defence_set(fight: Fight, event: DefenceSet) -> Fight:
    attack = _begun(fight, event.task)
    if event.shielded and isinstance(attack, AttackBegun):
        fight = with_combatant(fight, attack.target, shield_against=attack.who)
    return with_note(fight, event.task, "defence", event)


@folds.of(AttackResolved)
def attack_resolved(fight: Fight, event: AttackResolved) -> Fight:
    if event.hits:
        fight = with_damage(fight, event.target, event.hits)
    return without_task(fight, event.task)


@folds.of(CriticalBegun)
def critical_begun(fight: Fight, event: CriticalBegun) -> Fight:
    return _opened(fight, event)


@folds.of(ShiftEarned)
def shift_earned(fight: Fight, event: ShiftEarned) -> Fight:
    return with_note(fight, event.task, "may shift", event)


@folds.of(CriticalResolved)
def critical_resolved(fight: Fight, event: CriticalResolved) -> Fight:
    begun = _begun(fight, event.task)
    label = f"{begun.severity} {begun.table}".strip() if isinstance(begun, CriticalBegun) else ""
    fight = with_effects(fight, event.target, event.effects, label)
    fight = with_record(fight, criticals=Link((fight.seq, event.audience), fight.record.criticals))
    return without_task(with_bonus(fight, event.who, event.effects), event.task)


@folds.of(Answered)
def answered(fight: Fight, event: Answered) -> Fight:
    return with_note(fight, event.task, event.key, event)


@folds.of(CheckSet)
def check_set(fight: Fight, event: CheckSet) -> Fight:
    return with_note(fight, event.task, f"{event.key} set", event)


@folds.of(Checked)
def checked(fight: Fight, event: Checked) -> Fight:
    return with_note(fight, event.task, f"{event.key} checked", event)


@folds.of(UpkeepBegun)
def upkeep_begun(fight: Fight, event: UpkeepBegun) -> Fight:
    return _opened(with_combatant(fight, event.who, upkept=fight.scene.moment), event)


@folds.of(UpkeepDone)
def upkeep_done(fight: Fight, event: UpkeepDone) -> Fight:
    begun = _begun(fight, event.task)
    assert isinstance(begun, UpkeepBegun)
    body = after_a_round(fight.scene.combatants[event.who], begun.timers, event.wore_off)
    if begun.recovers:
        body = replace(body, hampered=False, surprised=False)
    fight = with_scene(fight, combatants=fight.scene.combatants | {event.who: body})
    return without_task(with_damage(fight, event.who, event.bled), event.task)
