"""Events of the GM's word. Nothing is edited: each of these is added, with who and why."""

from typing import Literal

from .event import Event

Verdict = Literal["uphold", "correct", "reroll"]
AGAINST_THE_RULES = "allowed a declaration against the rules"  # how such a heading begins


class Overridden(Event, frozen=True, kw_only=True):
    """Heads one change by the GM, which is this event and the `events` that follow it."""

    caused_by = "seat"

    what: str
    by: str
    events: int = 0
    who: str | None = None


class ReasonGiven(Event, frozen=True, kw_only=True):
    """Why the event before it was ordered. It stands apart since it may name a secret."""

    why: str


class Undone(Event, frozen=True, kw_only=True):
    """The fight returns to how it stood after event `to`, and pauses there."""

    caused_by = "seat"

    to: int
    by: str
    rolls: tuple[int, ...] = ()  # made since then


class RerollOrdered(Event, frozen=True, kw_only=True):
    """These undone rolls are not to be reused."""

    caused_by = "seat"

    rolls: tuple[int, ...]
    by: str


class Skipped(Event, frozen=True, kw_only=True):
    """Closes a task without carrying it out."""

    caused_by = "seat"

    task: int
    by: str


class Paused(Event, frozen=True, kw_only=True):
    caused_by = "seat"

    by: str


class Resumed(Event, frozen=True, kw_only=True):
    caused_by = "seat"

    by: str


class PaceSet(Event, frozen=True, kw_only=True):
    """With `stepwise`, the fight pauses after each action."""

    caused_by = "seat"

    stepwise: bool


class AutopilotSet(Event, frozen=True, kw_only=True):
    caused_by = "seat"

    who: tuple[str, ...]
    on: bool


class Reworded(Event, frozen=True, kw_only=True):
    """New words for the critical that event `critical` resolved. Its effects stand."""

    caused_by = "seat"

    critical: int
    text: str


class NoteAdded(Event, frozen=True, kw_only=True):
    caused_by = "seat"

    text: str
    by: str


class NoteRemoved(Event, frozen=True, kw_only=True):
    """Strikes the note that event `note` added."""

    caused_by = "seat"

    note: int


class Revealed(Event, frozen=True, kw_only=True):
    """Opens earlier events to everyone, or a combatant's numbers from now on, or everything."""

    caused_by = "seat"

    events: tuple[int, ...] = ()
    numbers_of: str | None = None
    everything: bool = False


class Disputed(Event, frozen=True, kw_only=True):
    """Its seq is the dispute's id."""

    caused_by = "seat"

    roll: int
    by: str
    reason: str


class Ruled(Event, frozen=True, kw_only=True):
    caused_by = "seat"

    dispute: int
    roll: int
    verdict: Verdict | Literal["moot"]  # moot: the roll was taken back, and counts no more
    why: str = ""
