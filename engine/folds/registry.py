"""Collects a module's folds by event type, and holds the small updates that they share."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from ...events.event import Event
from ..state import Fight, Notes, Roll

E = TypeVar("E", bound=Event)
Fold = Callable[[Fight, Any], Fight]
CLOCK_TASK = 0
AFTERMATH = "aftermath"  # the key of the clock's question whether to end the fight


class Folds:
    def __init__(self) -> None:
        self.by_type: dict[type[Event], Fold] = {}

    def of(
        self, kind: type[E]
    ) -> Callable[[Callable[[Fight, E], Fight]], Callable[[Fight, E], Fight]]:
        def register(fold: Callable[[Fight, E], Fight]) -> Callable[[Fight, E], Fight]:
            self.by_type[kind] = fold
            return fold

        return register

    def only_told(self, *kinds: type[Event]) -> None:
        """Events that are for the story and the audit, and change nothing."""
        for kind in kinds:
            self.by_type[kind] = lambda fight, _: fight


def with_scene(fight: Fight, **changes: object) -> Fight:
    return Fight(fight.seq, replace(fight.scene, **changes), fight.record)


def with_record(fight: Fight, **changes: object) -> Fight:
    return Fight(fight.seq, fight.scene, replace(fight.record, **changes))


def with_combatant(fight: Fight, who: str, **changes: object) -> Fight:
    combatants = fight.scene.combatants.copy()
    combatants[who] = replace(combatants[who], **changes)
    return with_scene(fight, combatants=combatants)


def with_note(fight: Fight, task_id: int, key: str, note: Event | Roll) -> Fight:
    """Files a roll or an answer with the task that asked for it."""
    scene = fight.scene
    noted: Notes = {key: note}
    if task_id == CLOCK_TASK:
        return with_scene(fight, clock_notes=scene.clock_notes | noted)
    tasks = (replace(t, notes=t.notes | noted) if t.id == task_id else t for t in scene.tasks)
    return with_scene(fight, tasks=tuple(tasks))


def without_task(fight: Fight, task_id: int) -> Fight:
    return with_scene(fight, tasks=tuple(t for t in fight.scene.tasks if t.id != task_id))


def toggled(members: frozenset[str], names: tuple[str, ...], on: bool) -> frozenset[str]:
    return members.union(names) if on else members.difference(names)
