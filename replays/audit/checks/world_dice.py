"""In a dice log every roll is asked for in public, and shown in one message at most."""

from collections.abc import Iterator

from ....events.rolls import RollCalled, RollRequested
from ....events.world_dice import DiceAsked, DiceLogOpened, DiceShown, log_of
from ..findings import Finding, failed
from ..reading import LogSoFar
from .registry import Checks

checks = Checks()


@checks.on(DiceLogOpened)
def opened_once(reading: LogSoFar, _: DiceLogOpened) -> Iterator[Finding]:
    """Fails a dice log that begins a second time."""
    if reading.seq > 1:
        yield failed("chain", reading.seq, "The dice log begins a second time.")


@checks.on(DiceAsked)
def asked_in_turn(reading: LogSoFar, asked: DiceAsked) -> Iterator[Finding]:
    """Fails a roll of a Foundry world whose number is not the next one of its log."""
    roll, due = asked.roll, max(reading.dice_log.rolls, default=reading.last_request[1]) + 1
    opened = reading.event(1, DiceLogOpened)
    if roll != due or opened is None or log_of(roll) != opened.log:
        yield failed("roll_use", reading.seq, f"Roll #{roll} is asked for out of turn.", roll)


@checks.on(RollRequested)
def requested_as_asked(reading: LogSoFar, request: RollRequested) -> Iterator[Finding]:
    """Fails a request that does not follow its asking: a host could open the best of several."""
    if reading.event(1, DiceLogOpened):
        asked = reading.event(reading.seq - 1, DiceAsked)
        if asked is None or (asked.roll, asked.user) != (request.roll, request.who):
            words = f"Roll #{request.roll} is not the roll that was just asked for."
            yield failed("roll_use", reading.seq, words, request.roll)


@checks.on(RollCalled)
def called_for_someone(reading: LogSoFar, called: RollCalled) -> Iterator[Finding]:
    """Fails a call in a dice log for a roll that nobody asked for."""
    if reading.event(1, DiceLogOpened) and called.roll not in reading.dice_log.rolls:
        yield failed("missing", reading.seq, f"Nobody asked for roll #{called.roll}.", called.roll)


@checks.on(DiceShown)
def shown_once(reading: LogSoFar, shown: DiceShown) -> Iterator[Finding]:
    """Fails a roll that is shown in two chat messages, or is shown without its dice."""
    number, roll = shown.roll, reading.dice_log.rolls.get(shown.roll)
    if roll is None or not (shown.private or (roll.request and roll.made)):
        words = f"Roll #{number} is shown, but the log lacks its dice or keeps them sealed."
        yield failed("missing", reading.seq, words, number)
    elif roll.shown and roll.shown.message != shown.message:
        yield failed("roll_use", reading.seq, f"Roll #{number} counts in two messages.", number)
