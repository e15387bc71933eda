"""Turns events into words, for the terminal, the page, chat cards and the audit."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...engine.audience import sees
from ...engine.state import Record
from ...events.event import Event
from ...events.fight import FightStarted, Forked
from ...events.rolls import PhysicalDiceAllowed, PhysicalDiceChosen
from ...events.rulings import Disputed, NoteAdded, RerollOrdered, Revealed, Reworded, Ruled, Undone
from ...events.seats import SPECTATOR
from ..story import Entry
from . import actions, attacks, clock, d20, dice, rulings, wounds
from .memory import Memory
from .tellers import SYSTEM_TELLERS, TELLERS

__all__ = ["Narrator", "actions", "attacks", "clock", "d20", "dice", "narrate", "rulings", "wounds"]

_LASTING = (
    Disputed,
    Forked,
    NoteAdded,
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
        self._system = ""

    def tell(self, seq: int, event: Event) -> Entry | None:
        """The line that this event completes, if any. Give events in the order of the log."""
        self._memory.turn_to(seq, public=sees(SPECTATOR, event, seq, self._record))
        if isinstance(event, FightStarted):
            self._system = event.rules.system
        teller = SYSTEM_TELLERS.get((self._system, type(event))) or TELLERS[type(event)]
        entry = teller(event, self._memory)
        return replace(entry, lasting=True) if entry and isinstance(event, _LASTING) else entry


def narrate(events: Iterable[tuple[int, Event]], record: Record | None = None) -> list[Entry]:
    """The story of numbered events."""
    narrator = Narrator(record)
    return [entry for seq, event in events if (entry := narrator.tell(seq, event))]
