"""A place in a log that is being redone, with the fight before it and the events from there on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ....engine.kernel.play import Play
from ....engine.registry import initial_state
from ....events.event import Event
from ....events.fight import NotesSet, Padding
from ....events.seats import GM, HOST, TACTICS
from ....tables.library import Library

E = TypeVar("E", bound=Event)
Expected = Iterator[Event]
"""The events that must come next. The cursor moves past each before the next one is asked for."""
GMS_NAMES = (GM.name, HOST.name, TACTICS)
"""Those who may do all that the GM may, as `by` names them."""


class CutShortError(Exception):
    """The log ends amid a command, before it shows what was asked."""


class Cursor:
    def __init__(self, events: Sequence[Event | None], tables: Library) -> None:
        self.fight = initial_state
        self.tables = tables
        self._events = events

    def ahead(self, lines: int | None = None) -> Iterator[Event]:
        """The logged events that count, from the one in hand on, within so many lines."""
        start, end = self.fight.seq, len(self._events)
        places = range(start, end if lines is None else min(start + lines, end))
        return (event for place in places if (event := self._events[place]) and counts(event))

    @property
    def logged(self) -> Event | None:
        """The next logged event that counts, or None at the end of the log."""
        return next(self.ahead(), None)

    def ends_within(self, lines: int) -> bool:
        """Whether fewer lines than these are left, the one in hand included."""
        return self.fight.seq + lines > len(self._events)

    def play(self) -> Play:
        return Play(self.fight, self.tables)

    def events_of(self, act: Callable[[Play], object]) -> list[Event]:
        """The events that count, of those that `act` emits in the fight as it stands."""
        act(play := self.play())
        return [event for event in play.events if counts(event)]


def counts(event: Event) -> bool:
    """Whether an event bears on play. Padding and the GM's notes don't, and may stay sealed."""
    return not isinstance(event, Padding | NotesSet)


def first_of(events: Iterable[Event], kind: type[E]) -> E | None:
    """The first of the events that has this type, or None."""
    return next((event for event in events if isinstance(event, kind)), None)


def as_gm(by: str) -> str:
    """A logged name if it may do what only the GM may, and else the GM's."""
    return by if by in GMS_NAMES else GM.name
