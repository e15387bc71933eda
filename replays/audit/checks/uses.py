"""Each roll counts once, for the task that asked for it. None is dropped, swapped or doubled."""

from collections.abc import Iterator
from itertools import takewhile

from ....events.codec import EVENT_TYPES
from ....events.combat import CriticalBegun
from ....events.decoys import UNSEEN_ROLLS
from ....events.event import Event
from ....events.rolls import RollAbandoned, RollCalled, RollMade, RollRequested, RollReused
from ..findings import Finding, failed
from ..reading import CLOCK, LogSoFar, roll_used, task_of
from .registry import Checks

checks = Checks()
_OUTCOMES = [
    kind
    for kind in EVENT_TYPES
    if {"roll", "who"} <= set(kind.__struct_fields__) and kind is not RollRequested
]


@checks.on(RollRequested)
def numbered_in_turn(reading: LogSoFar, request: RollRequested) -> Iterator[Finding]:
    """Fails a roll whose number is taken, or that skips a number with nothing sealed between."""
    (since, last), roll = reading.last_request, request.roll
    if roll <= last or reading.rolls[roll].request or reading.rolls[roll].calls:
        yield failed("roll_use", reading.seq, f"The number of roll #{roll} is taken.", roll)
    elif last + 1 < roll < UNSEEN_ROLLS and reading.last_sealed <= since:
        yield failed("missing", reading.seq, f"The log lacks roll #{last + 1}.", last + 1)


@checks.on(RollCalled, RollMade, RollAbandoned)
def has_a_purpose(
    reading: LogSoFar, event: RollCalled | RollMade | RollAbandoned
) -> Iterator[Finding]:
    """Reports a roll for which a log with nothing sealed has no request."""
    if reading.rolls[event.roll].request is None and not reading.sealed:
        yield reading.missing(1, f"what roll #{event.roll} is for", event.roll)


@checks.on(RollRequested, RollReused)
def one_roll_for_one_end(reading: LogSoFar, event: RollRequested | RollReused) -> Iterator[Finding]:
    """Fails a roll that is made for a purpose for which another roll still stands."""
    for task in event.tasks:
        # The clock asks for the same thing again after each step, and a step may be sealed.
        since = max(reading.last_step, reading.last_sealed) if task == CLOCK else 0
        for seq, other in takewhile(
            lambda n, s=since: n.seq > s, reading.grants_for(task, event.key)
        ):
            if (grant := reading.grant(other.roll)) and grant.seq == seq:
                words = f"Roll #{event.roll} doubles roll #{other.roll}, which still stands."
                yield failed("roll_use", reading.seq, words, event.roll)
                return


@checks.on(RollReused)
def reused_only_after_an_undo(reading: LogSoFar, reused: RollReused) -> Iterator[Finding]:
    """Fails a roll that is reused though it was not undone, or for another purpose."""
    roll, trail = reused.roll, reading.rolls[reused.roll]
    if trail.made is None:
        yield from _unmade(reading, roll)
    elif reading.grant(roll):
        yield failed("roll_use", reading.seq, f"Roll #{roll} is reused, but was not undone.", roll)
    elif trail.request and trail.request.event.key != reused.key:
        yield failed("roll_use", reading.seq, f"Roll #{roll} is reused for another end.", roll)


@checks.on(*_OUTCOMES)
def used_by_whoever_asked(reading: LogSoFar, outcome: Event) -> Iterator[Finding]:
    """Fails an outcome that uses a roll which was not made for it."""
    if (roll := roll_used(outcome)) is None:
        return
    if reading.rolls[roll].made is None:
        yield from _unmade(reading, roll)
    elif fault := _misuse(reading, roll, outcome):
        yield failed("roll_use", reading.seq, f"Roll #{roll} {fault}.", roll)


def _misuse(reading: LogSoFar, roll: int, outcome: Event) -> str | None:
    """Why this outcome may not use this roll, or None if it may."""
    trail, task = reading.rolls[roll], task_of(outcome)
    if trail.request is None:
        return None
    if trail.request.event.who != getattr(outcome, "who", None):
        return f"was {reading.name(trail.request.event.who)}'s, but counts for another"
    for seq, use in trail.uses:
        if (type(use), task_of(use)) == (type(outcome), task) and reading.stands(seq):
            return f"counts again, after event {seq}"
    if grant := reading.grant(roll):
        begun = reading.event(task, CriticalBegun) if task else None
        asker = begun.attack if begun and begun.early_roll == roll else task
        return None if asker in grant.event.tasks else "was made for something else"
    undone_at = reading.undone_by.get(
        max(trail.grants[-1].seq, trail.made.seq if trail.made else 0)
    )
    reused_unseen = undone_at is not None and reading.last_sealed > undone_at
    return None if reused_unseen else "was undone, yet counts"


def _unmade(reading: LogSoFar, roll: int) -> Iterator[Finding]:
    """Fails an outcome whose dice the log lacks, unless they may be sealed."""
    request = reading.rolls[roll].request
    is_public = request is not None and request.event.audience is None
    since = reading.seq if is_public else request.seq if request else 1
    if (finding := reading.missing(since, f"the dice of roll #{roll}", roll)).outcome == "failed":
        yield finding
