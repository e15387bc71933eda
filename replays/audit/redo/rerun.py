"""With nothing sealed, each command and each step of the engine is redone, and must log the same.

That checks what no sum can: that each modifier, wound and roll follows from the sheets and from
all that went before, on any clock and under any house rule.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

import msgspec
from msgspec.structs import replace

from ....engine import EDITION
from ....engine.combat.next_step import next_step
from ....engine.kernel.evolve import evolve
from ....events.errors import InputError
from ....events.event import GM_ONLY, Event, snake_case
from ....events.fight import (
    Answered,
    FightEnded,
    Forked,
    Padding,
    SheetChanged,
    TablePinned,
)
from ....tables.library import Library
from ...fork import rests_before
from ..findings import Finding, failed, unchecked
from ..reading import LogSoFar, roll_used
from .commands import events_from
from .cursor import Cursor, CutShortError, Expected, counts
from .replies import Replies, is_reply

_EXPLANATIONS = frozenset({"changed_by", "notes", "reason", "unmodified", "unused"})
"""Keys that say why, and that an older edition may lack or word otherwise."""
_LONGEST_SHOWN = 200


class Rerun:
    """Follows a log with the engine. An event fails unless a step or a command gives it."""

    def __init__(self, events: Sequence[Event | None], tables: Library) -> None:
        self._cursor = Cursor(events, tables)
        self._replies = Replies(self._cursor)
        self._expected: Expected = iter(())  # the rest of the step or the command in hand
        self._was_at_rest = True  # before the event in hand, with no step or command under way
        self._astray = False  # within a step that has differed already
        self._stopped = False

    def check(self, reading: LogSoFar, event: Event | None) -> Iterator[Finding]:
        """What is wrong with the next event, if anything. A sealed one must change nothing."""
        if self._stopped:
            return
        cursor, event = self._cursor, event or Padding(audience=GM_ONLY)
        try:
            difference = self._difference(event) if counts(event) else None
        except CutShortError:
            self._stopped = True
            yield unchecked("cut_short", reading.seq, "The log ends amid a command.")
            return
        if (difference or isinstance(event, TablePinned)) and self._lacks_a_table(reading):
            self._stopped, reading.is_redone = True, False
            return
        try:
            self._replies.note(event)
            cursor.fight = evolve(cursor.fight, event)
        except Exception:  # `evolve` trusts its events, so a forged one may break it in any way
            self._stopped = True
            yield failed("rules", reading.seq, _does_not_fit(event))
            return
        if missing := cursor.fight.scene.rules.missing:
            self._stopped, reading.is_redone = True, False
            words = f"Redoing the fight takes the plug-in for {', '.join(missing)}: --plugins DIR."
            yield unchecked("no_plugin", reading.seq, words)
        elif difference:
            self._expected = iter(())
            if not self._astray:
                yield reading.breach("rules", difference, roll_used(event))
        if counts(event):
            self._astray = difference is not None

    def _difference(self, logged: Event) -> str | None:
        """Words for how an event differs from the one that is due, or None if it does not."""
        self._was_at_rest = False
        try:
            expected = next(self._expected, None)
            if expected is None or (isinstance(logged, Forked) and self._may_fork(expected)):
                self._expected = self._begun_by(logged)
                expected = next(self._expected, None)
        except CutShortError:
            raise
        except InputError as error:
            return f"The rules refuse this {_name(logged)}. {error}"
        except Exception:  # a forged event may name what is not there
            return _does_not_fit(logged)
        return None if expected and self._agree(expected, logged) else _in_words(logged, expected)

    def _begun_by(self, logged: Event) -> Expected:
        """The events of the engine's next step, or of the command that an event begins."""
        is_a_choice = logged.caused_by != "engine"
        is_never_a_step = logged.caused_by == "host" or isinstance(logged, Answered)
        step = [] if is_never_a_step else self._next_step(is_a_choice)
        self._was_at_rest = not step
        if not is_a_choice or (step and self._agree(step[0], logged)):
            return iter(step)
        if is_reply(logged):
            return self._replies.events_from(logged)
        return events_from(self._cursor, logged)

    def _next_step(self, may_fail: bool) -> list[Event]:
        try:
            return [*filter(counts, next_step(self._cursor.fight, self._cursor.tables))]
        except Exception:  # amid a command, or for want of a column, the engine can't go on
            if may_fail:
                return []
            raise

    def _may_fork(self, due: Event) -> bool:
        """Whether a fork may cut the step in hand short, before the event that is due."""
        return isinstance(due, FightEnded) or rests_before(self._cursor.fight, due)

    def _lacks_a_table(self, reading: LogSoFar) -> bool:
        """Whether the step in hand pins a table that is not at hand, so that it can't be redone."""
        step = takewhile(lambda event: event.caused_by == "engine", self._cursor.ahead())
        pins = (event for event in step if isinstance(event, TablePinned))
        return not self._was_at_rest and not all(map(reading.pins.find, pins))

    def _agree(self, expected: Event, logged: Event) -> bool:
        if self._cursor.fight.record.edition < EDITION and type(expected) is type(logged):
            keys = _EXPLANATIONS.intersection(logged.__struct_fields__)
            expected = replace(expected, **{key: getattr(logged, key) for key in keys})
            if isinstance(expected, SheetChanged) and isinstance(logged, SheetChanged):
                sheet = replace(expected.sheet, notes=logged.sheet.notes)  # only edition 1 has any
                expected = replace(expected, sheet=sheet)
        return expected == logged


def _does_not_fit(logged: Event) -> str:
    return f"This {_name(logged)} does not fit the fight as it stood."


def _in_words(logged: Event, expected: Event | None) -> str:
    if expected is None:
        return f"Nothing calls for this {_name(logged)}."
    if type(expected) is not type(logged):
        return f"The log has {_name(logged)} where the rules give {_name(expected)}."
    key = next(k for k in logged.__struct_fields__ if getattr(logged, k) != getattr(expected, k))
    return (
        f"This {_name(logged)} has {key} {_shown(getattr(logged, key))},"
        f" but the sheets and the rules give {_shown(getattr(expected, key))}."
    )


def _name(event: Event) -> str:
    return f"`{snake_case(type(event).__name__)}`"


def _shown(value: object) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."
