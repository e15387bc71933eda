"""Where an undo can return to: just before each step that a GM would think of as one."""

from itertools import islice

from msgspec.structs import replace

from ...events.combat import ActionBegun, AttackBegun, CriticalBegun, Declared, UpkeepBegun
from ...events.event import Event
from ...events.fight import Answered, FightEnded
from ...events.rolls import RollRequested, RollReused
from ...events.rulings import Overridden
from ..state import Begun, Checkpoint, Fight, Link, Roll, Scene, replaced
from .registry import AFTERMATH, CLOCK_TASK

STEP_OPENERS: frozenset[type[Event]] = frozenset(
    {ActionBegun, Declared, UpkeepBegun, Overridden, FightEnded}
    | {Answered, RollRequested, RollReused}
)
_CROWD = 32  # below this, a whole index of the combatants costs less than finding what changed


def checkpoint_before(fight: Fight, event: Event) -> Checkpoint | None:
    """For an event of STEP_OPENERS."""
    scene = fight.scene
    if type(event) is Declared or type(event) is Overridden:
        last = fight.seq + 1 + (event.events if type(event) is Overridden else 0)
        return Checkpoint(fight.seq, scene, last if scene.tasks or scene.open_rolls else None)
    if type(event) is RollRequested or type(event) is RollReused:
        opens = _is_first_roll_of_no_action(scene)
    elif type(event) is ActionBegun:
        opens = not event.order.free
    elif type(event) is Answered:
        opens = event.task == CLOCK_TASK
    else:  # the end of a fight is one step with the answer that led to it
        opens = type(event) is not FightEnded or AFTERMATH not in scene.clock_notes
    return Checkpoint(fight.seq, scene) if opens else None


def with_checkpoint(kept: Link[Checkpoint] | None, newest: Checkpoint) -> Link[Checkpoint]:
    """Only the newest is whole in a crowd, or memory would grow with the square of its size."""
    now = newest.scene.combatants
    if kept is None or len(now) < _CROWD:
        return Link(newest, kept)
    scene = kept.item.scene
    unlike = {who: scene.combatants[who] for who in replaced(scene.combatants, now)}
    thin = replace(
        kept.item, scene=replace(scene, combatants=unlike), headcount=len(scene.combatants)
    )
    return Link(newest, Link(thin, kept.earlier))


def without_newest(kept: Link[Checkpoint]) -> Link[Checkpoint] | None:
    """Makes the one before it whole again."""
    earlier = kept.earlier
    if earlier is None or earlier.item.headcount is None:
        return earlier
    scene, later = earlier.item.scene, kept.item.scene.combatants
    combatants = dict(islice(later.items(), earlier.item.headcount)) | scene.combatants
    whole = replace(earlier.item, scene=replace(scene, combatants=combatants), headcount=None)
    return Link(whole, earlier.earlier)


def _is_first_roll_of_no_action(scene: Scene) -> bool:
    """Initiative, or what the GM ordered: these can be rolled again without the step before."""
    if scene.open_rolls or (scene.tasks and not _ordered_by_gm(scene.tasks[0].begun)):
        return False
    notes = scene.tasks[0].notes if scene.tasks else scene.clock_notes
    return not any(isinstance(note, Roll) for note in notes.values())


def _ordered_by_gm(begun: Begun) -> bool:
    if type(begun) is AttackBegun:
        return begun.who is None
    if type(begun) is CriticalBegun:
        return begun.attack is None
    return type(begun) is ActionBegun and begun.order.free
