"""Initiative, maneuvers and resistance rolls: a roll plus its parts."""

from collections.abc import Iterator

from ....engine.d100.maneuvers import maneuver_result
from ....events.combat import Checked, CheckSet
from ....events.fight import InitiativeRolled
from ....events.parts import total
from ..findings import Finding, failed
from ..reading import Reading
from .registry import Checks
from .terms import fixed_beforehand, lacking

checks = Checks()
_GRADERS = {("d100", "maneuver"): maneuver_result}  # finer verdicts than passed or failed


@checks.on(InitiativeRolled)
def initiative_adds_up(reading: Reading, event: InitiativeRolled) -> Iterator[Finding]:
    value = reading.rolls[event.roll].value
    if value is not None and (due := value + total(event.parts)) != event.total:
        words = f"Initiative is {event.total}, but roll #{event.roll} and its parts make {due}."
        yield failed("sum", reading.seq, words, event.roll)


@checks.on(Checked)
def verdict_follows(reading: Reading, checked: Checked) -> Iterator[Finding]:
    roll, trail = checked.roll, reading.rolls[checked.roll]
    sets = reading.notes(checked.task, CheckSet)
    seen = next((seen for seen in sets if seen.event.key == checked.key), None)
    if seen is None or trail.made is None or trail.value is None:
        yield lacking(reading, checked.task, "the modifiers", roll)
        return
    yield from fixed_beforehand(reading, roll, seen)
    terms = seen.event
    reached, needed = trail.value + total(terms.parts), total(terms.needs)
    due = (reached <= needed if terms.under else reached >= needed), checked.verdict
    if reading.start and (grade := _GRADERS.get((reading.start.rules.system, checked.key))):
        due = grade(trail.made.event.faces[0], reached)
    if (checked.passed, checked.verdict) != due:
        words = f'Roll #{roll} makes {reached} against {needed}, which is no "{checked.verdict}".'
        yield reading.breach("outcome", words, roll)
