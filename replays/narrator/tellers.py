"""The functions that tell events. Each type of event needs one, if only `untold`."""

from collections.abc import Callable
from typing import Any

from ...events.event import Event
from ..handlers import Handlers
from ..story import Entry
from .memory import Memory

Tellers = Handlers[Callable[[Any, Memory], Entry | None]]
"""A teller that returns None only notes its event for a later line."""


def untold(_event: Event, _memory: Memory) -> None:
    """The teller of events that the story leaves out on purpose."""


def noted(event: Any, memory: Memory) -> None:
    """The teller of a task's events that are told later, in the line that closes the task."""
    memory.note(event.task, event)
