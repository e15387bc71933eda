"""Folds of rolls, from request to faces, and of who is there to witness or enter them."""

from msgspec.structs import replace

from ....events.decoys import UNSEEN_ROLLS
from ....events.rolls import (
    FaceEntered,
    PhysicalDiceAllowed,
    PhysicalDiceChosen,
    RollAbandoned,
    RollCalled,
    RollMade,
    RollRequested,
    RollReused,
    SeatConnected,
    SeatLeft,
    WitnessPassed,
)
from ..state import Fight, Link, OpenRoll, Roll, RollUse, Scene
from .table import Folds
from .updates import CLOCK_TASK, noted, toggled, with_note, with_record

folds = Folds()


def _with_open_roll(scene: Scene, roll: OpenRoll) -> Scene:
    open_rolls = scene.open_rolls.copy()
    open_rolls[roll.request.roll] = roll
    return replace(scene, open_rolls=open_rolls)


def _without_undone(fight: Fight, number: int) -> Fight:
    return with_record(
        fight,
        spare=tuple(roll for roll in fight.record.spare if roll.number != number),
        discarded=tuple(roll for roll in fight.record.discarded if roll.number != number),
    )


def _put_to_use(scene: Scene, roll: Roll, tasks: tuple[int, ...], key: str) -> Scene:
    """The scene with a roll filed under `key` in each of these tasks."""
    for task in tasks:
        scene = with_note(scene, task, key, roll)
    return scene


@folds.of(RollRequested)
def roll_requested(fight: Fight, event: RollRequested) -> Fight:
    if event.reroll_of is not None:
        fight = _without_undone(fight, event.reroll_of)
    seq, scene, record = fight.seq, fight.scene, fight.record
    scene = replace(scene, open_rolls={**scene.open_rolls, event.roll: OpenRoll(event, (seq,))})
    if event.roll > UNSEEN_ROLLS:
        return Fight(seq, scene, replace(record, unseen_rolls_requested=event.roll), fight.sealed)
    return Fight(seq, scene, replace(record, rolls_requested=event.roll), fight.sealed)


@folds.of(RollReused)
def roll_reused(fight: Fight, event: RollReused) -> Fight:
    roll = next(roll for roll in fight.record.spare if roll.number == event.roll)
    record = _without_undone(fight, event.roll).record
    record = replace(record, uses=Link(RollUse(fight.seq, roll), record.uses))
    scene = _put_to_use(fight.scene, roll, event.tasks, event.key)
    return Fight(fight.seq, scene, record, fight.sealed)


@folds.in_scene(RollCalled)
def roll_called(scene: Scene, event: RollCalled, seq: int) -> Scene:
    roll = scene.open_rolls[event.roll]
    roll = OpenRoll(roll.request, roll.seqs, event.commitment, event.witness, roll.silent)
    return replace(scene, open_rolls={**scene.open_rolls, event.roll: roll})


@folds.in_scene(WitnessPassed)
def witness_passed(scene: Scene, event: WitnessPassed, seq: int) -> Scene:
    roll = scene.open_rolls[event.roll]
    roll = replace(roll, witness=event.witness, silent=(*roll.silent, event.silent))
    return _with_open_roll(scene, roll)


@folds.in_scene(RollAbandoned)
def roll_abandoned(scene: Scene, event: RollAbandoned, seq: int) -> Scene:
    if event.reason in ("restart", "fork"):
        return _with_open_roll(
            scene, replace(scene.open_rolls[event.roll], commitment=None, witness=None, silent=())
        )
    others = {n: roll for n, roll in scene.open_rolls.items() if n != event.roll}
    return replace(scene, open_rolls=others)


@folds.in_scene(FaceEntered)
def face_entered(scene: Scene, event: FaceEntered, seq: int) -> Scene:
    roll = scene.open_rolls[event.roll]
    entered, seqs = (*roll.entered, event.face), (*roll.seqs, seq)
    return _with_open_roll(scene, replace(roll, entered=entered, seqs=seqs))


@folds.of(RollMade)
def roll_made(fight: Fight, event: RollMade) -> Fight:
    seq, scene, record = fight.seq, fight.scene, fight.record
    open_rolls = scene.open_rolls.copy()
    called = open_rolls.pop(event.roll)
    request = called.request
    roll = Roll(request, event.faces, scene.moment, (*called.seqs, seq))
    tasks, clock_notes = scene.tasks, scene.clock_notes
    for task in request.tasks:  # as `_put_to_use`, in one copy of the scene
        if task == CLOCK_TASK:
            clock_notes = {**clock_notes, request.key: roll}
        else:
            tasks = noted(tasks, task, request.key, roll)
    scene = replace(scene, open_rolls=open_rolls, tasks=tasks, clock_notes=clock_notes)
    record = replace(
        record, rolls=Link(roll, record.rolls), uses=Link(RollUse(seq, roll), record.uses)
    )
    return Fight(seq, scene, record, fight.sealed)


@folds.of(SeatConnected)
def seat_connected(fight: Fight, event: SeatConnected) -> Fight:
    return with_record(fight, connected=tuple(dict.fromkeys((*fight.record.connected, event.seat))))


@folds.of(SeatLeft)
def seat_left(fight: Fight, event: SeatLeft) -> Fight:
    return with_record(fight, connected=tuple(s for s in fight.record.connected if s != event.seat))


@folds.of(PhysicalDiceAllowed)
def physical_dice_allowed(fight: Fight, event: PhysicalDiceAllowed) -> Fight:
    allowed = toggled(fight.record.physical_allowed, (event.seat,), event.allowed)
    return with_record(fight, physical_allowed=allowed, physical=fight.record.physical & allowed)


@folds.of(PhysicalDiceChosen)
def physical_dice_chosen(fight: Fight, event: PhysicalDiceChosen) -> Fight:
    return with_record(
        fight, physical=toggled(fight.record.physical, (event.seat,), event.physical)
    )
