"""The state of a recorded fight at any point. No table is needed: events carry their outcomes."""

from collections.abc import Iterable
from functools import reduce

from ..engine.evolve import evolve
from ..engine.state import Fight, initial_state
from ..events.chain import GENESIS, digest, link
from ..events.errors import InputError
from ..events.event import Event
from ..events.log import Log, Stored
from ..events.storage import StorageError
from ..tables.library import Library, Table, table_from_content


def fold_events(events: Iterable[Event], start: Fight = initial_state) -> Fight:
    return reduce(evolve, events, start)


def fold(log: Log, fight: int, at: int | None = None) -> Fight:
    """How the fight stood after event `at`, or stands now. Raises InputError past its end."""
    return fold_events(log.events(fight, upto=event_number(log, fight, at)))


def event_number(log: Log, fight: int, at: int | None) -> int:
    """`at`, or the fight's last event. Raises InputError if the fight has no such event."""
    last, _ = log.head(fight)
    if at is not None and not 1 <= at <= last:
        raise InputError(f"Fight {fight} has no event {at}. Its events are 1 to {last}.")
    return last if at is None else at


def intact_chain(log: Log, fight: int) -> list[Stored]:
    """Raises StorageError at a break: new events must never vouch for a past that was changed."""
    chain, previous = log.read(fight), GENESIS
    for seq, stored in enumerate(chain, 1):
        previous = link(previous, digest(stored.blind, stored.body))
        if (stored.seq, stored.hash) != (seq, previous):
            raise StorageError(
                f"{log.path} is damaged: fight {fight} breaks at event {seq}. "
                "`critlog audit` says more. Go on from a backup."
            )
    return chain


def pinned_library(log: Log, fight: Fight, base: Library) -> Library:
    """`base`, with each table that the fight has used as it was when first used."""
    pins = fight.record.pins.items()
    return base.with_tables(_pinned_table(log, name, digest) for (_, name), digest in pins)


def _pinned_table(log: Log, name: str, digest: str) -> Table:
    if (content := log.table(digest)) is None:
        raise StorageError(f'{log.path} is damaged: its copy of the table "{name}" is missing.')
    return table_from_content(content)
