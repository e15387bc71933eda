"""The words of Rolemaster Unified, and its checks of attacks and of graded rolls."""

from collections.abc import Iterator
from itertools import product

from ...engine.kernel.combatant import Combatant
from ...engine.kernel.play import Play
from ...engine.kernel.words import for_shape, location_in_words
from ...engine.systems.rmu.attack import open_hazard
from ...engine.systems.rmu.breakage import BREAKAGE, breakage_result
from ...engine.systems.rmu.casting import CASTING, casting_result
from ...engine.systems.rmu.condition import fatigue
from ...engine.systems.rmu.endurance import ENDURANCE, Endure, endurance_result
from ...engine.systems.rmu.maneuvers import (
    ABSOLUTE_KEY,
    PERCENTAGE_KEY,
    Maneuver,
    absolute_result,
    percentage_result,
)
from ...engine.systems.rmu.outcome import judge
from ...engine.systems.rmu.resistance import RESISTANCE, Resist, resistance_result
from ...engine.systems.rmu.slots import FATIGUE
from ...events.combat import Checked
from ...events.event import Event
from ...events.fight import Marked
from ...events.systems import rmu as e
from ...tables.locations import location_of, side_of
from ..audit.checks.sums import Grading, grade_follows
from ..audit.checks.table_attacks import table_attack_checks
from ..audit.findings import Finding
from ..audit.reading import LogSoFar
from ..narrator.memory import Memory, Wording
from ..narrator.phrases import rolled
from ..narrator.tellers import Tellers, untold
from ..story import Entry
from .overrides import Changes, as_asked, called_actions, logged_hazard

checks = table_attack_checks(judge, sure_fumble=1)
tellers = Tellers()
tellers.on(e.Rescheduled, e.Shaken, e.ActionHeld)(untold)
WORDING = Wording(
    option_words={
        "ap": "{} AP",
        "defence": "{}",
        "how": "full {}",
        "location": "called at the {}",
        "facing": "to its own {}",
        "cover": "{} cover",
        "quarters": "{} quarters",
        "pace": "at a {}",
        "attacks": "{} attacks",
        "second": "with {} in the off hand",
        "hold": "to be held",
        "abandon": "giving up the unfinished action",
        "way": "{}",
        "hands": "{}",
    }
)
_GRADES: dict[str, Grading] = {
    ABSOLUTE_KEY: lambda die, reached, _: absolute_result(die, reached),
    PERCENTAGE_KEY: lambda die, reached, _: percentage_result(die, reached),
    RESISTANCE: lambda _, reached, needed: resistance_result(needed - reached),
    BREAKAGE: lambda _, reached, __: breakage_result(reached),
    CASTING: lambda _, reached, __: casting_result(reached),
    ENDURANCE: lambda _, reached, __: endurance_result(reached),
}


@tellers.on(e.HoldEnded)
def tell_hold_ended(event: e.HoldEnded, memory: Memory) -> Entry | None:
    line = f"{memory.name(event.who)} gives up the action that it held"
    return None if event.order else memory.entry("action", line, who=event.who)


@tellers.on(e.FocusLost)
def tell_focus_lost(event: e.FocusLost, memory: Memory) -> Entry:
    return memory.entry("status", f"{memory.name(event.who)} loses concentration", target=event.who)


@tellers.on(e.GrappleEnded)
def tell_grapple_ended(event: e.GrappleEnded, memory: Memory) -> Entry:
    holder = memory.name(event.holder) if event.holder else "what held it"
    return memory.entry("status", f"{memory.name(event.who)} is free of {holder}", target=event.who)


@tellers.on(e.GearDamaged)
def tell_gear_damaged(event: e.GearDamaged, memory: Memory) -> Entry:
    state = "breaks" if event.broken else f"is at {event.penalty} from now on"
    return memory.entry(
        "status", f"{memory.name(event.who)}'s {event.item} {state}", target=event.who
    )


@tellers.on(e.LocationRolled)
def tell_location_rolled(event: e.LocationRolled, memory: Memory) -> Entry:
    place = for_shape(location_in_words(event.location, event.side), event.shape)
    headline = f"The blow is going for the {place}"
    text = f"{headline}: {rolled(event.roll, memory.shown_roll(event.roll))}."
    return memory.entry("check", headline, text, roll=event.roll, who=event.who)


@checks.on(e.LocationRolled)
def location_is_the_rolls(reading: LogSoFar, event: e.LocationRolled) -> Iterator[Finding]:
    """Checks that an RMU critical lands where its roll says."""
    value = reading.rolls[event.roll].value
    if value is not None and (event.location, event.side) != (location_of(value), side_of(value)):
        words = f"Roll #{event.roll} does not strike the {event.side} {event.location}."
        yield reading.breach("outcome", words, event.roll)


@checks.on(Checked)
def roll_is_graded(reading: LogSoFar, checked: Checked) -> Iterator[Finding]:
    """Checks that an RMU check has the result that its roll and its parts give."""
    if grade := _GRADES.get(RESISTANCE if checked.key.startswith(RESISTANCE) else checked.key):
        yield from grade_follows(reading, checked, grade)


def changes_behind(subject: Combatant, logged: list[Event]) -> Changes:
    """Each of this system's own changes to a combatant that may have logged these events."""
    callers = {
        Maneuver.name: e.RollManeuver,
        Resist.name: e.RollResistance,
        Endure.name: e.RollEndurance,
    }
    yield from called_actions(subject, logged, callers)
    marks = (event for event in logged[:1] if isinstance(event, Marked) and event.key == FATIGUE)
    minutes = next((max(0, (mark.value or 0) - fatigue(subject)) for mark in marks), 0)
    for free, repair in product((True, False), repeat=2):
        yield as_asked(
            subject, e.Relieve(who=subject.id, minutes=minutes, free=free, repair=repair)
        )


def redo_hazard(play: Play, target: Combatant, logged: list[Event]) -> None:
    """Opens a logged hazard's attack on a target, with its attack and weapon as logged."""
    if strike := logged_hazard(play, target, logged):
        open_hazard(play, strike)
