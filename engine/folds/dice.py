"""Folds of rolls, from request to faces, and of who is there to witness or enter them."""

from msgspec.structs import replace

from ...events.rolls import (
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
from ..state import Fight, Link, OpenRoll, Roll, Use
from .registry import Folds, toggled, with_note, with_record, with_scene

folds = Folds()


def _with_open_roll(fight: Fight, number: int, **changes: object) -> Fight:
    open_rolls = fight.scene.open_rolls
    return with_scene(
        fight, open_rolls=open_rolls | {number: replace(open_rolls[number], **changes)}
    )


def _without_undone(fight: Fight, number: int) -> Fight:
    return with_record(
        fight,
        spare=tuple(roll for roll in fight.record.spare if roll.number != number),
        discarded=tuple(roll for roll in fight.record.discarded if roll.number != number),
    )


def _put_to_use(fight: Fight, roll: Roll, tasks: tuple[int, ...], key: str) -> Fight:
    for task in tasks:
        fight = with_note(fight, task, key, roll)
    return with_record(fight, uses=Link(Use(fight.seq, roll), fight.record.uses))


@folds.of(RollRequested)
def roll_requested(fight: Fight, event: RollRequested) -> Fight:
    if event.reroll_of is not None:
        fight = _without_undone(fight, event.reroll_of)
    opened = {event.roll: OpenRoll(request=event, seqs=(fight.seq,))}
    fight = with_scene(fight, open_rolls=fight.scene.open_rolls | opened)
    return with_record(fight, rolls_requested=event.roll)


@folds.of(RollReused)
def roll_reused(fight: Fight, event: RollReused) -> Fight:
    roll = next(roll for roll in fight.record.spare if roll.number == event.roll)
    return _put_to_use(_without_undone(fight, event.roll), roll, event.tasks, event.key)


@folds.of(RollCalled)
def roll_called(fight: Fight, event: RollCalled) -> Fight:
    return _with_open_roll(
        fight, event.roll, commitment=event.commitment, witness=event.witness, entered=()
    )


@folds.of(WitnessPassed)
def witness_passed(fight: Fight, event: WitnessPassed) -> Fight:
    silent = (*fight.scene.open_rolls[event.roll].silent, event.silent)
    return _with_open_roll(fight, event.roll, witness=event.witness, silent=silent)


@folds.of(RollAbandoned)
def roll_abandoned(fight: Fight, event: RollAbandoned) -> Fight:
    if event.reason in ("restart", "fork"):
        return _with_open_roll(fight, event.roll, commitment=None, witness=None, silent=())
    others = {n: roll for n, roll in fight.scene.open_rolls.items() if n != event.roll}
    return with_scene(fight, open_rolls=others)


@folds.of(FaceEntered)
def face_entered(fight: Fight, event: FaceEntered) -> Fight:
    roll = fight.scene.open_rolls[event.roll]
    entered, seqs = (*roll.entered, event.face), (*roll.seqs, fight.seq)
    return _with_open_roll(fight, event.roll, entered=entered, seqs=seqs)


@folds.of(RollMade)
def roll_made(fight: Fight, event: RollMade) -> Fight:
    open_rolls = fight.scene.open_rolls.copy()
    called = open_rolls.pop(event.roll)
    request, seqs = called.request, (*called.seqs, fight.seq)
    roll = Roll(request=request, faces=event.faces, moment=fight.scene.moment, seqs=seqs)
    fight = with_record(
        with_scene(fight, open_rolls=open_rolls), rolls=Link(roll, fight.record.rolls)
    )
    return _put_to_use(fight, roll, request.tasks, request.key)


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
