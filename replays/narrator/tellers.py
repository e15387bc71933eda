"""Which function tells which event. Every event type needs `@tells` or `untold`."""

from collections.abc import Callable
from typing import Any, TypeVar

from ...events.event import Event
from ..story import Entry
from .memory import Memory

E = TypeVar("E", bound=Event)
Teller = Callable[[E, Memory], Entry | None]

TELLERS: dict[type[Event], Teller[Any]] = {}
SYSTEM_TELLERS: dict[tuple[str, type[Event]], Teller[Any]] = {}
"""Where a game system tells a common event in its own way."""
UNTOLD: set[type[Event]] = set()


def tells(*event_types: type[E], system: str = "") -> Callable[[Teller[E]], Teller[E]]:
    """Registers a teller. One that returns None only notes the event for a later line."""

    def register(teller: Teller[E]) -> Teller[E]:
        if system:
            SYSTEM_TELLERS.update({(system, kind): teller for kind in event_types})
        else:
            TELLERS.update(dict.fromkeys(event_types, teller))
        return teller

    return register


def untold(*event_types: type[Event]) -> None:
    """Marks events that the story leaves out on purpose."""
    UNTOLD.update(event_types)
    tells(*event_types)(lambda _event, _memory: None)
