"""Folds one event into the state. It never rolls, looks up or validates: events carry outcomes."""

from msgspec.structs import replace

from ..events.event import Event
from .folds import bodies, clock, d20, dice, rulings, tasks
from .folds.checkpoints import STEP_OPENERS, checkpoint_before
from .folds.registry import Fold
from .state import Fight, Link

FOLDS: dict[type[Event], Fold] = {
    kind: fold
    for module in (bodies, clock, d20, dice, rulings, tasks)
    for kind, fold in module.folds.by_type.items()
}


def evolve(fight: Fight, event: Event) -> Fight:
    record = fight.record
    if type(event) in STEP_OPENERS and (checkpoint := checkpoint_before(fight, event)):
        record = replace(record, checkpoints=Link(checkpoint, record.checkpoints))
    return FOLDS[type(event)](Fight(fight.seq + 1, fight.scene, record), event)
