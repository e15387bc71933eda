"""The narrator, which hands each event to the function that tells it."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...engine.kernel.audience import sees
from ...engine.kernel.state import Record
from ...events.combat import Declared
from ...events.event import Event
from ...events.fight import FightStarted, Forked
from ...events.rolls import PhysicalDiceAllowed, PhysicalDiceChosen
from ...events.rulings import (
    Disputed,
    NoteAdded,
    NoteRemoved,
    RerollOrdered,
    Revealed,
    Reworded,
    Ruled,
    Undone,
)
from ...events.seats import SPECTATOR
from ..story import Entry
from ..systems import SYSTEMS
from . import actions, attacks, clock, dice, magic, rulings, wounds
from .memory import Memory
from .tellers import Tellers, untold

_COMMON = Tellers(
    *(each.tellers for each in (actions, attacks, clock, dice, magic, rulings, wounds))
)
TELLERS = {name: Tellers(_COMMON, system.tellers) for name, system in SYSTEMS.items()}
UNTOLD = {
    kind
    for tellers in TELLERS.values()
    for kind, handlers in tellers.by_type.items()
    if untold in handlers
}
"""The types of event that no story needs."""
STANDALONE = {Declared}
"""The types of event that get a line, and on which no later line depends."""
_LASTING = (
    Disputed,
    Forked,
    NoteAdded,
    NoteRemoved,
    PhysicalDiceAllowed,
    PhysicalDiceChosen,
    RerollOrdered,
    Revealed,
    Reworded,
    Ruled,
    Undone,
)
"""What no undo takes back."""


class Narrator:
    """A fold over the events that one seat sees. It knows nothing else, so it cannot leak."""

    def __init__(self, record: Record | None = None) -> None:
        """With the fight's newest `record`, what has been revealed is no longer marked secret."""
        self._record = record or Record()
        self._memory = Memory()
        self._tellers = _COMMON

    def tell(self, seq: int, event: Event) -> Entry | None:
        """The line that this event completes, if any. Give events in the order of the log."""
        self._memory.turn_to(seq, public=sees(SPECTATOR, event, seq, self._record))
        if isinstance(event, FightStarted):
            self._tellers = TELLERS.get(event.rules.system, _COMMON)
            if system := SYSTEMS.get(event.rules.system):
                self._memory.wording = system.WORDING
        tellers = self._tellers.by_type.get(type(event))  # a system's comes last, and wins
        entry = tellers[-1](event, self._memory) if tellers else None
        return replace(entry, lasting=True) if entry and isinstance(event, _LASTING) else entry

    def forget_after(self, seq: int) -> None:
        """Drops what it has noted since event `seq`, as an undo to there does."""
        self._memory.rewind(seq)


def narrate(events: Iterable[tuple[int, Event]], record: Record | None = None) -> list[Entry]:
    """The story of numbered events."""
    narrator = Narrator(record)
    return [entry for seq, event in events if (entry := narrator.tell(seq, event))]
