"""With nothing sealed, the engine can do each of its steps again, and must get the same events.

That checks what no sum can: that each modifier, wound and roll follows from the sheets and from
all that went before, on any clock and under any house rule.
"""

from collections import deque
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from ...engine import EDITION
from ...engine.combat.next_step import next_step
from ...engine.combat.wounds import settle
from ...engine.kernel.evolve import evolve
from ...engine.kernel.play import Play
from ...engine.kernel.state import Begun
from ...engine.registry import initial_state
from ...events.combat import CriticalBegun
from ...events.event import GM_ONLY, Event, snake_case
from ...events.fight import (
    Answered,
    ClockStepped,
    Forked,
    Padding,
    SheetChanged,
    TablePinned,
)
from ...events.rolls import RollCalled, RollMade
from ...events.rulings import Overridden, Skipped
from ...tables.library import Library
from .choices import Choice, Choices
from .findings import Finding, failed, unchecked
from .opening import Opening
from .reading import LogSoFar, roll_used

_NEVER_THE_ENGINES = Answered | RollCalled | RollMade  # so no step needs working out for them
_EXPLANATIONS = frozenset({"changed_by", "notes", "reason", "unmodified", "unused"})
"""Keys that say why, and that an older edition may lack or word otherwise."""
_LONGEST_SHOWN = 200


class Rerun:
    """Follows a log with the engine. An event needs a cause, unless its type says otherwise."""

    def __init__(self, tables: Library) -> None:
        self._tables = tables
        self._fight = initial_state
        self._expected: deque[Event] = deque()
        self._overridden_until = 0
        self._opening: Opening | None = Opening()
        self._choices = Choices(tables)
        self._astray = False  # within a step that has differed already
        self._stopped = False

    def check(self, reading: LogSoFar, event: Event | None) -> Iterator[Finding]:
        """What is wrong with the next event, if anything. A sealed one must change nothing."""
        event = event or Padding(audience=GM_ONLY)
        if self._stopped:
            return
        if isinstance(event, TablePinned) and not reading.pins.find(event) and self._may_pin():
            self._stopped, reading.is_redone = True, False
            return
        try:
            difference, before = self._difference(reading.seq, event), self._fight
            self._fight = evolve(before, event)
            self._choices.note(before, event)
            if isinstance(event, Skipped):
                self._expect_after_skipping(before.scene.tasks[0].begun)
        except Exception:  # `evolve` trusts its events, so a forged one may break it in any way
            self._stopped = True
            words = f"This {_name(event)} does not fit the fight as it stood."
            yield failed("rules", reading.seq, words)
            return
        if missing := self._fight.scene.rules.missing:
            self._stopped, reading.is_redone = True, False
            words = f"Redoing the fight takes the plug-in for {', '.join(missing)}: --plugins DIR."
            yield unchecked("no_plugin", reading.seq, words)
        elif difference:
            yield reading.breach("rules", difference, roll_used(event))

    def _difference(self, seq: int, event: Event) -> str | None:
        if isinstance(event, Padding):  # how much is due depends on notes that may be sealed
            return None
        if isinstance(event, Forked):  # it may cut a step short
            self._expected.clear()
            self._opening = None
        owed = self._opening and self._opening.due
        if not (self._expected or owed) and self._is_part_of_an_override(seq, event):
            return None
        amid_step = bool(self._expected)
        if not amid_step:
            if self._opening and (self._fight.seq == 0 or self._opening.takes(event)):
                return None
            step = self._step_beginning_with(event)
            self._expected.extend(each for each in step if not isinstance(each, Padding))
        expected = self._expected.popleft() if self._expected else None
        if expected and self._agree(expected, event):
            self._astray = False
            return None
        self._expected.clear()
        amid_step = amid_step or bool(owed)
        if not amid_step and isinstance(event, Choice):
            expected = self._choices.expected(self._fight, event)
            return None if expected == event else _in_words(event, expected)
        if self._astray or not (amid_step or self._needs_a_cause(event)):
            return None
        self._astray = True
        return _in_words(event, expected)

    def _may_pin(self) -> bool:
        """Whether a table may be called for now. Nothing is redone past one not at hand."""
        if self._expected or self._fight.seq < self._overridden_until:
            return True
        try:
            return bool(next_step(self._fight, self._tables))
        except Exception:  # such as for want of that very table
            return True

    def _is_part_of_an_override(self, seq: int, event: Event) -> bool:
        """Whether an event belongs to the GM's latest override, which dice or time always end."""
        if isinstance(event, Overridden):
            self._overridden_until, self._opening = seq + event.events, None
        elif isinstance(event, ClockStepped) or hasattr(event, "roll"):
            self._overridden_until = 0
        return seq <= self._overridden_until

    def _step_beginning_with(self, event: Event) -> list[Event]:
        """The events that the engine gives next. The opening ends with the first of play."""
        if opening := self._opening:
            who = getattr(event, "who", "")
            if who in self._fight.scene.combatants and (events := self._settled(who)):
                return events
            self._opening = None
            if opening.due:
                return [opening.due]
        try:
            return (
                []
                if isinstance(event, _NEVER_THE_ENGINES)
                else next_step(self._fight, self._tables)
            )
        except Exception:  # amid a command the fight may be in no state to go on from
            return []

    def _expect_after_skipping(self, begun: Begun) -> None:
        self._expected = deque(self._settled(begun.target) if type(begun) is CriticalBegun else ())

    def _settled(self, who: str) -> list[Event]:
        settle(play := Play(self._fight, self._tables), who)
        return play.events

    def _agree(self, expected: Event, logged: Event) -> bool:
        if self._fight.record.edition < EDITION and type(expected) is type(logged):
            keys = _EXPLANATIONS.intersection(logged.__struct_fields__)
            expected = replace(expected, **{key: getattr(logged, key) for key in keys})
        return expected == logged

    def _needs_a_cause(self, event: Event) -> bool:
        if isinstance(event, SheetChanged):  # a reveal repeats a sheet for a wider audience
            combatant = self._fight.scene.combatants[event.who]
            sheet = replace(event.sheet, notes=combatant.sheet.notes)
            return (sheet, event.weapons) != (combatant.sheet, combatant.weapons)
        return event.caused_by in ("engine", "setup")


def _in_words(logged: Event, expected: Event | None) -> str:
    if expected is None:
        return f"Nothing calls for this {_name(logged)}, and it is not marked as an override."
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
