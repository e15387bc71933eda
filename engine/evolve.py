"""Folds one event into the state. It never rolls, looks up or validates: events carry outcomes."""

from msgspec.structs import replace

from ..events.event import Event
from .folds import bodies, clock, d20, dice, rulings, tasks
from .folds.checkpoints import STEP_OPENERS, checkpoint_before
from .state import Fight, Link

_MODULES = (bodies, clock, d20, dice, rulings, tasks)
FOLDS = {kind: fold for each in _MODULES for kind, fold in each.folds.by_type.items()}
SCENE_FOLDS = {
    kind: fold for each in _MODULES for kind, fold in each.folds.in_scene_by_type.items()
}


def evolve(fight: Fight, event: Event) -> Fight:
    kind, seq, record = type(event), fight.seq + 1, fight.record
    if kind in STEP_OPENERS and (checkpoint := checkpoint_before(fight, event)):
        record = replace(record, checkpoints=Link(checkpoint, record.checkpoints))
    if kind in SCENE_FOLDS:
        return Fight(seq, SCENE_FOLDS[kind](fight.scene, event, seq), record)
    return FOLDS[kind](Fight(seq, fight.scene, record), event)
