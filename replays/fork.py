"""A new fight that starts as a copy of another's beginning, to try what else might have been."""

from collections.abc import Generator, Iterator, Sequence
from itertools import chain

from msgspec import Struct

from ..engine.kernel.evolve import evolve
from ..engine.kernel.folds.checkpoints import STEP_OPENERS, checkpoint_before
from ..engine.kernel.state import Fight
from ..engine.registry import initial_state
from ..events.event import Event
from ..events.fight import ClockStepped, FightEnded, Forked
from ..events.log import BATCH, SIMULATED, Log, Stored
from ..events.rolls import RollAbandoned, RollCalled, RollMade, RollRequested, RollReused, SeatLeft
from ..events.rulings import Paused
from ..events.seats import GM, Seat
from .fold import event_number, intact_batches

_AFTER_A_REST = (ClockStepped, RollRequested, RollReused, RollCalled, RollMade)


class Fork(Struct, frozen=True):
    """A fork that is yet to be stored: the original's events up to `origin.at`, then `opening`."""

    origin: Forked
    opening: tuple[Event, ...]


def fork_fight(log: Log, fight: int, at: int | None = None) -> int:
    """Forks a fight and returns the new one's id. Raises InputError, having written nothing."""
    storing = store_fork(log, plan_fork(log, fight, at))
    with log.transaction():
        try:
            while True:
                next(storing)
        except StopIteration as end:
            return end.value


def plan_fork(log: Log, fight: int, at: int | None = None) -> Fork:
    """Plans a copy through event `at` and what follows from it at once, such as a death."""
    at = event_number(log, fight, at)
    # A copy would give a changed past a chain that holds, so the original's is checked.
    events = chain.from_iterable(intact_batches(log, fight))
    state = _next_rest(events, at)
    for _ in events:
        pass
    (last,) = log.read(fight, state.seq - 1, state.seq)
    return Fork(Forked(fight=fight, at=last.seq, hash=last.hash.hex()), tuple(fresh_start(state)))


def store_fork(
    log: Log, fork: Fork, command: tuple[Seat, str] | None = None
) -> Generator[None, None, int]:
    """Stores a fork as `Log.add_fight_in_parts` does. The file already has its pinned tables."""
    original, upto = fork.origin.fight, fork.origin.at

    def parts() -> Iterator[Sequence[Event]]:
        for after in range(0, upto, BATCH):
            yield log.events(original, after, min(after + BATCH, upto))
        yield (fork.origin, *fork.opening)

    # The fork of a simulated run gives away as much as the run does.
    origin = SIMULATED if log.fight(original).origin == SIMULATED else None
    return log.add_fight_in_parts(parts(), origin, command)


def rests_before(state: Fight, event: Event) -> bool:
    """Whether the engine can stop before this event, and go on later."""
    opens_a_step = type(event) in STEP_OPENERS and checkpoint_before(state, event) is not None
    return opens_a_step or isinstance(event, _AFTER_A_REST)


def _next_rest(events: Iterator[Stored], at: int) -> Fight:
    """The first state from event `at` on in which the engine rests, or the last before the end."""
    state = before_the_end = initial_state
    for stored in events:
        event = stored.event
        if stored.seq > at and rests_before(state, event):
            break
        if isinstance(event, FightEnded):
            before_the_end = state
        state = evolve(state, event)
    return before_the_end if state.scene.ended else state


def fresh_start(state: Fight) -> Iterator[Event]:
    """Yields a fork's first events: open calls are dropped, seats leave, and it pauses."""
    for number, roll in state.scene.open_rolls.items():
        if roll.commitment is not None:
            yield RollAbandoned(roll=number, reason="fork")
    for seat in state.record.connected:
        yield SeatLeft(seat=seat)
    if not state.scene.paused:
        yield Paused(by=GM.name)
