"""Where an undo can return to: just before each step that a GM would think of as one."""

from ...events.combat import ActionBegun, AttackBegun, CriticalBegun, Declared, UpkeepBegun
from ...events.event import Event
from ...events.fight import Answered, FightEnded
from ...events.rolls import RollRequested, RollReused
from ...events.rulings import Overridden
from ..state import Begun, Checkpoint, Fight, Roll, Scene
from .registry import AFTERMATH, CLOCK_TASK

STEP_OPENERS: frozenset[type[Event]] = frozenset(
    {ActionBegun, Declared, UpkeepBegun, Overridden, FightEnded}
    | {Answered, RollRequested, RollReused}
)


def checkpoint_before(fight: Fight, event: Event) -> Checkpoint | None:
    scene = fight.scene
    interrupts = bool(scene.tasks or scene.open_rolls)
    match event:
        case Overridden(events=events):
            return Checkpoint(fight.seq, scene, fight.seq + 1 + events if interrupts else None)
        case Declared():
            return Checkpoint(fight.seq, scene, fight.seq + 1 if interrupts else None)
        case Answered(task=task) if task != CLOCK_TASK:
            return None
        case FightEnded() if AFTERMATH in scene.clock_notes:  # one step with the answer
            return None
        case ActionBegun(order=order) if order.free:
            return None
        case RollRequested() | RollReused() if not _is_first_roll_of_no_action(scene):
            return None
        case _:
            return Checkpoint(fight.seq, scene)


def _is_first_roll_of_no_action(scene: Scene) -> bool:
    """Initiative, or what the GM ordered: these can be rolled again without the step before."""
    if scene.open_rolls or (scene.tasks and not _ordered_by_gm(scene.tasks[0].begun)):
        return False
    notes = scene.tasks[0].notes if scene.tasks else scene.clock_notes
    return not any(isinstance(note, Roll) for note in notes.values())


def _ordered_by_gm(begun: Begun) -> bool:
    match begun:
        case ActionBegun():
            return begun.order.free
        case AttackBegun():
            return begun.who is None
        case CriticalBegun():
            return begun.attack is None
        case UpkeepBegun():
            return False
