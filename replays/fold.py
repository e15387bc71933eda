"""The state of a recorded fight at any point. No table is needed: events carry their outcomes."""

from collections.abc import Iterable, Iterator

from ..engine.kernel.evolve import evolve
from ..engine.kernel.state import Fight
from ..engine.registry import initial_state
from ..events.chain import GENESIS, digest, link
from ..events.errors import InputError
from ..events.event import Event
from ..events.log import BATCH, Log, Stored, chain_name
from ..events.storage import DamagedChainError


def fold_events(events: Iterable[Event], start: Fight = initial_state) -> Fight:
    """The state after these events."""
    fight = start
    for event in events:
        fight = evolve(fight, event)
    return fight


def fold(log: Log, fight: int, at: int | None = None) -> Fight:
    """How the fight stood after event `at`, or stands now. Raises InputError past its end."""
    events = log.stream(fight, upto=event_number(log, fight, at))
    try:
        return fold_events(events)
    except Exception:  # `evolve` trusts its events, so a damaged file may break it in any way
        intact_chain(log, fight)
        raise


def event_number(log: Log, fight: int, at: int | None) -> int:
    """`at`, or the fight's last event. Raises InputError if the fight has no such event."""
    last, _ = log.head(fight)
    if at is not None and not 1 <= at <= last:
        raise InputError(f"Fight {fight} has no event {at}. Its events are 1 to {last}.")
    return last if at is None else at


def intact_chain(log: Log, chain: int, after: int = 0, head: bytes = GENESIS) -> list[Stored]:
    """The events that follow event `after`, whose hash is `head`. Raises as `intact_batches`."""
    return [stored for batch in intact_batches(log, chain, after, head) for stored in batch]


def intact_batches(
    log: Log, chain: int, after: int = 0, head: bytes = GENESIS
) -> Iterator[list[Stored]]:
    """Yields a chain's events after event `after`, a batch at a time, having checked their hashes.

    Raises DamagedChainError at a break: new events must never vouch for a past that was changed.
    """
    while batch := log.read(chain, after, most=BATCH):
        for seq, stored in enumerate(batch, after + 1):
            head = link(head, digest(stored.blind, stored.body))
            if (stored.seq, stored.hash) != (seq, head):
                raise DamagedChainError(
                    f"{log.path} is damaged: {chain_name(chain)} breaks at event {seq}. "
                    "`critlog audit` says more. Go on from a backup."
                )
        after += len(batch)
        yield batch
