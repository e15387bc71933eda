"""A critical or a fumble is the one that its attack earned, and its entry the one rolled."""

from collections.abc import Iterator

from ....engine.combat.critical_reading import as_read, column_of
from ....events.combat import AttackResolved, CriticalBegun, CriticalResolved, ShiftEarned
from ....events.effects import CriticalReading
from ....events.errors import name_key
from ....tables.critical import SEVERITY_COLUMNS, CriticalTable
from ....tables.editions import plain_name
from ..findings import Finding, failed
from ..reading import LogSoFar
from .registry import Checks
from .tables import without_table
from .terms import as_aimed, fixed_beforehand, lacking, rolled_with

checks = Checks()


@checks.on(CriticalBegun)
def earned_by_its_attack(reading: LogSoFar, begun: CriticalBegun) -> Iterator[Finding]:
    """Checks that a critical is one that its attack earned, and has not been taken already."""
    seen = next(reading.notes(begun.attack, AttackResolved), None) if begun.attack else None
    if seen is None:
        return
    attack = seen.event
    since = (line.event for line in reading.lines[seen.seq :] if reading.stands(line.seq))
    taken = sum(isinstance(e, CriticalBegun) and _kind(e) == _kind(begun) for e in since)
    earned = [
        (attack.task, c.severity, name_key(plain_name(c.table)), c.reading)
        for c in attack.criticals
    ]
    if taken >= (attack.result == "fumble" if begun.fumble else earned.count(_kind(begun))):
        what = "fumble" if begun.fumble else f"{begun.severity} {begun.table} critical"
        yield failed("outcome", reading.seq, f"Roll #{attack.roll} earned no such {what}.")
    elif (
        begun.severity
        and begun.column in SEVERITY_COLUMNS
        and begun.column != column_of(begun.severity)
    ):
        yield failed("outcome", reading.seq, f"A {begun.severity} is rolled as a {begun.column}.")
    elif begun.modifier not in ([c.modifier for c in attack.criticals] or [0]):
        yield failed("outcome", reading.seq, f"Roll #{attack.roll} earned no such modifier.")


def _kind(begun: CriticalBegun) -> tuple[int, str, str, CriticalReading | None]:
    """What tells one critical of an attack from another."""
    return begun.attack or 0, begun.severity, name_key(plain_name(begun.table)), begun.reading


@checks.on(CriticalResolved)
def entry_is_the_tables(reading: LogSoFar, dealt: CriticalResolved) -> Iterator[Finding]:
    """Checks that a critical's entry is the one that its table gives for its roll."""
    roll, value = dealt.roll, reading.rolls[dealt.roll].value
    begun = reading.event(dealt.task, CriticalBegun)
    if begun is None or value is None:
        yield lacking(reading, dealt.task, "the table and column", roll)
        return
    yield from as_aimed(reading, begun, dealt)
    yield from rolled_with(reading, roll, begun.dice)
    yield from _shift_was_earned(reading, dealt)
    if not isinstance(table := reading.pins.table("critical", begun.table), CriticalTable):
        yield without_table(reading, "critical", begun.table, roll)
        return
    entry = table.lookup(as_read(begun.reading, value + begun.modifier + dealt.shift), begun.column)
    effects, texts = entry.outcome(bool(dealt.worn)).effects, entry.texts(bool(dealt.worn))
    place = f'the "{table.name}" table, column {begun.column}'
    if entry.row != dealt.row:
        words = f"Roll #{roll} finds row {entry.row} of {place}, not row {dealt.row}."
        yield failed("outcome", reading.seq, words, roll)
    elif dealt.text not in texts or effects != (dealt.listed or dealt.effects):
        words = f"The words or effects of roll #{roll} are not those of {place}, row {entry.row}."
        yield failed("outcome", reading.seq, words, roll)


def _shift_was_earned(reading: LogSoFar, dealt: CriticalResolved) -> Iterator[Finding]:
    earned = next(reading.notes(dealt.task, ShiftEarned), None)
    yield from fixed_beforehand(reading, dealt.roll, earned)
    if dealt.shift and earned is None:
        yield reading.missing(dealt.task, f"the right to move roll #{dealt.roll}", dealt.roll)
    elif earned and abs(dealt.shift) > earned.event.most:
        words = f"Roll #{dealt.roll} is moved by {dealt.shift}, of {earned.event.most} earned."
        yield failed("outcome", reading.seq, words, dealt.roll)
