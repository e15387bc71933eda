"""Folds of the d20 system's own events."""

from msgspec import Struct
from msgspec.structs import replace

from ....events.systems.d20 import ArmourSet, CureRolled, DamageSet, RollCounted, TurnBegun
from ...kernel.combatant import Combatant
from ...kernel.folds.table import Folds
from ...kernel.folds.updates import scene_with, with_note
from ...kernel.state import Scene

folds = Folds()
folds.only_told(RollCounted, CureRolled)


class Turn(Struct, frozen=True, gc=False):
    """A combatant's slot for its latest turn, and the scene's for the latest of anyone's."""

    begun: TurnBegun | None = None
    round: int = 0


def turn_in(holder: Combatant | Scene, round: int) -> TurnBegun | None:
    """The latest turn begun in this round by a combatant, or in a scene by anyone, or None."""
    turn = holder.slot(Turn)
    return turn.begun if turn.round == round else None


@folds.in_scene(TurnBegun)
def turn_begun(scene: Scene, event: TurnBegun, seq: int) -> Scene:
    turn = Turn(event, scene.moment.round)
    combatant = replace(scene.combatants[event.who], declared=None, begun=())
    return scene_with(scene, combatant.with_slot(turn)).with_slot(turn)


@folds.in_scene(DamageSet)
def damage_set(scene: Scene, event: DamageSet, seq: int) -> Scene:
    return with_note(scene, event.task, "damage", event)


@folds.in_scene(ArmourSet)
def armour_set(scene: Scene, event: ArmourSet, seq: int) -> Scene:
    return with_note(scene, event.task, "armour", event)
