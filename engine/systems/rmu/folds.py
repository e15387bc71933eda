"""The folds of RMU's own events, and of the common ones that its slots follow."""

from msgspec.structs import replace

from ....events.combat import (
    ActionBegun,
    AttackBegun,
    ConditionChanged,
    CriticalResolved,
    DefenceSet,
    Readied,
    StatusChanged,
    UpkeepDone,
    Wounded,
)
from ....events.condition import DAMAGED
from ....events.effects import Effects
from ....events.systems import rmu as e
from ...kernel.combatant import Combatant
from ...kernel.folds.table import Folds
from ...kernel.folds.updates import scene_with, task_of, with_note
from ...kernel.state import Scene
from .condition import BROKEN, defended_now
from .rounds import Rounds
from .slots import FATIGUE, Grapples, Hands, Held, LostPoints, Shock, StunRounds, Stuns, Turn

folds = Folds()
PREPARE = "prepare"  # the kind of action


@folds.in_scene(Wounded)
def wounded(scene: Scene, event: Wounded, seq: int) -> Scene:
    return scene_with(scene, _hurt(scene.combatants[event.who], event.effects, event.attacker))


@folds.in_scene(CriticalResolved)
def critical_resolved(scene: Scene, event: CriticalResolved, seq: int) -> Scene:
    return scene_with(scene, _hurt(scene.combatants[event.target], event.effects, event.who))


def _hurt(victim: Combatant, effects: Effects, attacker: str | None) -> Combatant:
    """The victim with the stuns, shock and holds of these effects in its RMU slots."""
    if any(stuns := _stuns_of(effects)):
        old = victim.slot(Stuns)
        victim = victim.with_slot(replace(old, rounds=_sum(old.rounds, stuns)))
    if any(stuns) or effects.stagger or effects.breakage is not None:
        victim = victim.with_slot(Shock((*victim.slot(Shock).effects, effects)))
    if effects.grapple:
        holds, holder = victim.slot(Grapples).by_holder, None if attacker == victim.id else attacker
        grip = holds.get(holder, 0) + effects.grapple
        victim = victim.with_slot(Grapples(holds | {holder: grip}))
    if effects.fatigue:
        fatigue = victim.marks.get(FATIGUE, 0) + effects.fatigue
        victim = replace(victim, marks=victim.marks | {FATIGUE: fatigue})
    if effects.disarmed:
        hands = victim.slot(Hands)
        weapon = hands.weapon or replace(victim, wielding=None).in_hand or ""
        victim = victim.with_slot(Hands(dropped=hands.dropped | {weapon}))
    return victim


@folds.in_scene(e.Shaken)
def shaken(scene: Scene, event: e.Shaken, seq: int) -> Scene:
    victim, rounds = scene.combatants[event.who], Rounds.of(scene.rules)
    stuns = victim.slot(Stuns)
    if event.late:
        stuns = replace(stuns, late=_sum(stuns.late, *map(_stuns_of, victim.slot(Shock).effects)))
    lately = (t for t in victim.slot(LostPoints).ticks if rounds.round_of(t) >= scene.moment.round)
    victim = victim.with_slot(Shock()).with_slot(LostPoints((*lately, *event.lost)))
    return scene_with(scene, _with_stuns(victim, stuns))


@folds.in_scene(UpkeepDone)
def upkeep_done(scene: Scene, event: UpkeepDone, seq: int) -> Scene:
    combatant = scene.combatants[event.who]
    if not any((stuns := combatant.slot(Stuns)).rounds):
        return scene
    due = tuple(rounds - late for rounds, late in zip(stuns.rounds, stuns.late, strict=True))
    left = stuns.rounds
    if event.wore_off == "stun":
        left = _sum(_less_worst(due, 1), stuns.late) if any(due) else _less_worst(left, 1)
    return scene_with(scene, _with_stuns(combatant, Stuns(left)))


@folds.in_scene(ConditionChanged)
def condition_changed(scene: Scene, event: ConditionChanged, seq: int) -> Scene:
    """Applies the GM's count of stun: fewer rounds lift the worst, and more are of the mildest."""
    if event.stun is None:
        return scene
    stuns = (combatant := scene.combatants[event.who]).slot(Stuns)
    more = event.stun - sum(stuns.rounds)
    rounds = _sum(stuns.rounds, (0, 0, more)) if more > 0 else _less_worst(stuns.rounds, -more)
    late = tuple(map(min, rounds, stuns.late))
    return scene_with(scene, _with_stuns(combatant, Stuns(rounds, late)))


def _with_stuns(combatant: Combatant, stuns: Stuns) -> Combatant:
    """The combatant with these stuns, and `hampered` if the next upkeep may wear one off."""
    return replace(combatant.with_slot(stuns), hampered=stuns.rounds != stuns.late)


def _stuns_of(effects: Effects) -> StunRounds:
    return effects.stun_75, effects.stun_50, effects.stun_25


def _sum(*each: StunRounds) -> StunRounds:
    return tuple(map(sum, zip(*each, strict=True)))


def _less_worst(stuns: StunRounds, lifted: int) -> StunRounds:
    return tuple(
        min(rounds, max(0, sum(stuns[: place + 1]) - lifted)) for place, rounds in enumerate(stuns)
    )


@folds.in_scene(e.Rescheduled)
def rescheduled(scene: Scene, event: e.Rescheduled, seq: int) -> Scene:
    return scene_with(scene, replace(scene.combatants[event.who], orders=event.orders))


@folds.in_scene(ActionBegun)
def action_begun(scene: Scene, event: ActionBegun, seq: int) -> Scene:
    return scene.with_slot(Turn(scene.moment.tick, event.who)) if event.order.points else scene


@folds.in_scene(e.ActionHeld)
def action_held(scene: Scene, event: e.ActionHeld, seq: int) -> Scene:
    return scene_with(scene, scene.combatants[event.who].with_slot(Held(event.action)))


@folds.in_scene(e.HoldEnded)
def hold_ended(scene: Scene, event: e.HoldEnded, seq: int) -> Scene:
    holder = scene.combatants[event.who].with_slot(Held())
    released = (event.order,) if event.order else ()
    return scene_with(scene, replace(holder, orders=(*released, *holder.orders)))


@folds.in_scene(e.FocusLost)
def focus_lost(scene: Scene, event: e.FocusLost, seq: int) -> Scene:
    combatant = scene.combatants[event.who]
    combatant = replace(
        combatant.with_slot(Held()),
        guard=combatant.guard and replace(combatant.guard, stance=""),
        orders=tuple(order for order in combatant.orders if order.action.kind != PREPARE),
        preparing=None,
        prepared_rounds=0,
    )
    return scene_with(scene, combatant)


@folds.in_scene(StatusChanged)
def status_changed(scene: Scene, event: StatusChanged, seq: int) -> Scene:
    combatant = scene.combatants[event.who]
    return scene if combatant.standing else scene_with(scene, combatant.with_slot(Held()))


@folds.in_scene(e.GrappleEnded)
def grapple_ended(scene: Scene, event: e.GrappleEnded, seq: int) -> Scene:
    holds = (combatant := scene.combatants[event.who]).slot(Grapples).by_holder
    left = {holder: percent for holder, percent in holds.items() if holder != event.holder}
    return scene_with(scene, combatant.with_slot(Grapples(left)))


@folds.in_scene(e.GearDamaged)
def gear_damaged(scene: Scene, event: e.GearDamaged, seq: int) -> Scene:
    owner = scene.combatants[event.who]
    if event.broken and event.item in owner.weapons:
        wielding = "" if owner.in_hand == event.item else owner.wielding
        owner = replace(owner, broken=owner.broken | {event.item}, wielding=wielding)
    else:
        penalty = BROKEN if event.broken else event.penalty
        owner = replace(owner, marks=owner.marks | {DAMAGED + event.item: penalty})
    return scene_with(scene, owner)


@folds.in_scene(Readied)
def readied(scene: Scene, event: Readied, seq: int) -> Scene:
    dropped = (combatant := scene.combatants[event.who]).slot(Hands).dropped
    return scene_with(scene, combatant.with_slot(Hands(event.attack, dropped - {event.attack})))


@folds.in_scene(DefenceSet)
def defence_set(scene: Scene, event: DefenceSet, seq: int) -> Scene:
    """Counts a shield or a parry as used, once, though a rolled location sets the defence again."""
    task, parried = task_of(scene, event.task), any(p.label == "parry" for p in event.parts)
    if not (event.shielded or parried) or "located" in task.notes:
        return scene
    attack = task.begun
    assert isinstance(attack, AttackBegun)
    met = defended_now(target := scene.combatants[attack.target], scene.moment.round)
    if parried and attack.who and attack.who not in met.parried:
        met = replace(met, parried=(*met.parried, attack.who))
    return scene_with(scene, target.with_slot(replace(met, blocked=met.blocked + event.shielded)))


@folds.in_scene(e.LocationRolled)
def location_rolled(scene: Scene, event: e.LocationRolled, seq: int) -> Scene:
    return with_note(scene, event.task, "located", event)
