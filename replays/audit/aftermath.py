"""What happened to a roll after it was made: undos, overrides, disputes and rulings."""

from collections.abc import Iterator

from ...events.event import Event
from ...events.rolls import RollRequested, RollReused
from ...events.rulings import (
    Disputed,
    Overridden,
    ReasonGiven,
    RerollOrdered,
    Reworded,
    Ruled,
    Undone,
)
from ..narrator.phrases import quoted, sentences
from .checks.rulings import VERDICTS
from .reading import LogSoFar


def since_then(reading: LogSoFar, roll: int) -> Iterator[str]:
    """A sentence for each later event that bears on a roll, and for the roll that it replaced."""
    trail = reading.rolls[roll]
    if trail.request and (replaced := trail.request.event.reroll_of) is not None:
        yield f"It was rolled in place of #{replaced}, by the GM's order or for other dice."
    for line in reading.lines[trail.made.seq :] if trail.made else ():
        if line.event and (words := _in_words(reading, roll, line.seq, line.event)):
            reason = reading.event(line.seq + 1, ReasonGiven)
            why = f"Reason: {quoted(reason.why)}" if reason else ""
            yield f"Event {line.seq}: {sentences(words, why)}"


def _in_words(reading: LogSoFar, roll: int, seq: int, event: Event) -> str:
    trail = reading.rolls[roll]
    match event:
        case Undone() if any(
            reading.undone_by.get(seen.seq) == seq for seen in (*trail.grants, trail.made) if seen
        ):
            return "The GM undid it"
        case RollReused() if event.roll == roll:
            return "It was used again, with the same dice"
        case RerollOrdered() if roll in event.rolls:
            return "The GM ordered new dice for it"
        case RollRequested() if event.reroll_of == roll:
            return f"Roll #{event.roll} took its place"
        case Overridden() if event.who in _combatants_of_roll(reading, roll):
            return f"An override for {reading.name(event.who)}: {event.what}"
        case Reworded() if any(use.seq == event.critical for use in trail.uses):
            return f"The GM reworded it: {quoted(event.text)}"
        case Disputed() if event.roll == roll:
            return sentences(f"{event.by} disputed it", quoted(event.reason))
        case Ruled() if event.roll == roll:
            return sentences(f"The GM {VERDICTS[event.verdict]}", quoted(event.why))
        case _:
            return ""


def _combatants_of_roll(reading: LogSoFar, roll: int) -> set[str]:
    trail = reading.rolls[roll]
    events = (seen.event for seen in (trail.request, *trail.uses) if seen)
    return {who for e in events for key in ("who", "target") if (who := getattr(e, key, None))}
