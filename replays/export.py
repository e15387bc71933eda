"""A fight as JSON Lines, as one seat may know it. The socket sends the same lines."""

from collections.abc import Iterator
from typing import Any

from ..engine.combat.sealed_declarations import released_upto
from ..engine.kernel.audience import sees
from ..events.chain import digest
from ..events.fight import TablePinned
from ..events.log import Log, Stored
from ..events.seats import Seat
from .fold import fold_events

Line = dict[str, Any]


def line_of(stored: Stored, is_seen: bool) -> Line:
    """An event's line of an export: all of it, or only its digest if the reader can't see it."""
    seq, hash = stored.seq, stored.hash.hex()
    if is_seen:
        return {"seq": seq, "hash": hash, "blind": stored.blind.hex(), "body": stored.body.decode()}
    return {"seq": seq, "hash": hash, "digest": digest(stored.blind, stored.body).hex()}


def export_lines(log: Log, fight: int, seat: Seat) -> Iterator[Line]:
    """A line for each event, and after them, for the GM alone, one for each pinned table.

    A table may be a copy of a book's, so others get only the cells and entries that were rolled,
    which the events themselves hold.
    """
    chain = log.read(fight)
    state = fold_events(stored.event for stored in chain)
    for stored in chain[: released_upto(state, seat)]:
        yield line_of(stored, sees(seat, stored.event, stored.seq, state.record))
    if seat.role == "gm":
        pins = (stored.event for stored in chain if isinstance(stored.event, TablePinned))
        for pinned in dict.fromkeys(pin.digest for pin in pins):
            if (content := log.table(pinned)) is not None:
                yield {"table": pinned, "content": content}
