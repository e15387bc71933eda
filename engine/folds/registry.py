"""Collects a module's folds by event type, and holds the small updates that they share."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from ...events.event import Event
from ..combatant import Combatant
from ..state import Fight, Roll, Scene, Task

E = TypeVar("E", bound=Event)
Fold = Callable[[Fight, Any], Fight]
SceneFold = Callable[[Scene, Any, int], Scene]
Tasks = tuple[Task, ...]
CLOCK_TASK = 0
AFTERMATH = "aftermath"  # the key of the clock's question whether to end the fight


class Folds:
    def __init__(self) -> None:
        self.by_type: dict[type[Event], Fold] = {}
        self.in_scene_by_type: dict[type[Event], SceneFold] = {}

    def of(
        self, kind: type[E]
    ) -> Callable[[Callable[[Fight, E], Fight]], Callable[[Fight, E], Fight]]:
        def register(fold: Callable[[Fight, E], Fight]) -> Callable[[Fight, E], Fight]:
            self.by_type[kind] = fold
            return fold

        return register

    def in_scene(
        self, kind: type[E]
    ) -> Callable[[Callable[[Scene, E, int], Scene]], Callable[[Scene, E, int], Scene]]:
        """For an event that leaves the record alone, as most do. The fold also gets its seq."""

        def register(fold: Callable[[Scene, E, int], Scene]) -> Callable[[Scene, E, int], Scene]:
            self.in_scene_by_type[kind] = fold
            return fold

        return register

    def only_told(self, *kinds: type[Event]) -> None:
        """Events that are for the story and the audit, and change nothing."""
        for kind in kinds:
            self.in_scene_by_type[kind] = lambda scene, _, __: scene


def with_scene(fight: Fight, **changes: object) -> Fight:
    return Fight(fight.seq, replace(fight.scene, **changes), fight.record)


def with_record(fight: Fight, **changes: object) -> Fight:
    return Fight(fight.seq, fight.scene, replace(fight.record, **changes))


def with_combatant(fight: Fight, who: str, **changes: object) -> Fight:
    body = replace(fight.scene.combatants[who], **changes)
    return Fight(fight.seq, with_body(fight.scene, body), fight.record)


def with_body(scene: Scene, body: Combatant) -> Scene:
    return replace(scene, combatants=scene.combatants.replacing(body))


def with_note(scene: Scene, task_id: int, key: str, note: Event | Roll) -> Scene:
    """Files a roll or an answer with the task that asked for it."""
    if task_id == CLOCK_TASK:
        return replace(scene, clock_notes=scene.clock_notes | {key: note})
    return replace(scene, tasks=noted(scene.tasks, task_id, key, note))


def noted(tasks: Tasks, task_id: int, key: str, note: Event | Roll) -> Tasks:
    if len(tasks) == 1 and (task := tasks[0]).id == task_id:
        return (Task(task_id, task.begun, task.notes | {key: note}),)
    return tuple(
        [Task(t.id, t.begun, t.notes | {key: note}) if t.id == task_id else t for t in tasks]
    )


def closed(tasks: Tasks, task_id: int) -> Tasks:
    if tasks and tasks[0].id == task_id:
        return tasks[1:]
    return tuple(task for task in tasks if task.id != task_id)


def toggled(members: frozenset[str], names: tuple[str, ...], on: bool) -> frozenset[str]:
    return members.union(names) if on else members.difference(names)
