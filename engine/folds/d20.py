"""Folds of the d20 system's own events."""

from msgspec.structs import replace

from ...events.d20 import ArmourSet, CureRolled, DamageSet, RollCounted, TurnBegun
from ..state import Scene
from .registry import CLOCK_TASK, Folds, with_body, with_note

folds = Folds()
folds.only_told(RollCounted, CureRolled)


@folds.in_scene(TurnBegun)
def turn_begun(scene: Scene, event: TurnBegun, seq: int) -> Scene:
    """The clock's notes last a round: they hold the turn in hand, and each one's latest."""
    for key in ("turn", f"turn {event.who}"):
        scene = with_note(scene, CLOCK_TASK, key, event)
    return with_body(scene, replace(scene.combatants[event.who], declared=None, begun=()))


@folds.in_scene(DamageSet)
def damage_set(scene: Scene, event: DamageSet, seq: int) -> Scene:
    return with_note(scene, event.task, "damage", event)


@folds.in_scene(ArmourSet)
def armour_set(scene: Scene, event: ArmourSet, seq: int) -> Scene:
    return with_note(scene, event.task, "armour", event)
