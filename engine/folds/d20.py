"""Folds of the d20 system's own events."""

from msgspec.structs import replace

from ...events.d20 import ArmourSet, CureRolled, DamageSet, RollCounted, TurnBegun
from ..combatant import Turn
from ..state import Scene
from .registry import Folds, with_body, with_note

folds = Folds()
folds.only_told(RollCounted, CureRolled)


@folds.in_scene(TurnBegun)
def turn_begun(scene: Scene, event: TurnBegun, seq: int) -> Scene:
    turn = Turn(scene.moment.round, event)
    body = replace(scene.combatants[event.who], last_turn=turn, declared=None, begun=())
    return replace(with_body(scene, body), turn=event)


@folds.in_scene(DamageSet)
def damage_set(scene: Scene, event: DamageSet, seq: int) -> Scene:
    return with_note(scene, event.task, "damage", event)


@folds.in_scene(ArmourSet)
def armour_set(scene: Scene, event: ArmourSet, seq: int) -> Scene:
    return with_note(scene, event.task, "armour", event)
