"""An attack on an attack table: its total adds up, and its cell and result are the table's."""

from collections.abc import Iterator
from functools import partial

from ....engine.combat.table_attacks import Judge, unamended
from ....engine.kernel.hooks import Blow
from ....events.combat import AttackBegun, AttackResolved, AttackTotalled, DefenceSet, OffenceSet
from ....events.parts import total
from ....tables.attack import AttackTable
from ..findings import Finding, failed
from ..reading import LogSoFar
from .registry import Checks
from .tables import without_table
from .terms import as_aimed, changed_by_rules, fixed_beforehand, lacking, rolled_with


def table_attack_checks(judge: Judge, sure_fumble: int = 100) -> Checks:
    """The checks of a system whose attacks `judge` works out.

    Where secret skill can narrow a weapon's fumble range, no die over `sure_fumble` must fumble.
    """
    checks = Checks()
    checks.on(AttackTotalled)(_total_adds_up)
    checks.on(AttackTotalled)(partial(_cell_is_the_tables, judge))
    checks.on(AttackResolved)(partial(_result_follows, judge))
    checks.on(AttackResolved)(partial(_fumble_stands, sure_fumble))
    return checks


def _total_adds_up(reading: LogSoFar, totalled: AttackTotalled) -> Iterator[Finding]:
    offence = reading.note(totalled.task, OffenceSet)
    defence = reading.note(totalled.task, DefenceSet)
    roll = reading.roll_for(totalled.task, "attack")
    if offence and defence and roll is not None:
        value = reading.rolls[roll].value
        due = None if value is None else value + total(offence.parts) - total(defence.parts)
        if due not in (None, totalled.total):
            words = f"The total is {totalled.total}, but roll #{roll} and its parts make {due}."
            yield failed("sum", reading.seq, words, roll)


def _cell_is_the_tables(
    judge: Judge, reading: LogSoFar, logged: AttackTotalled
) -> Iterator[Finding]:
    roll = reading.roll_for(logged.task, "attack")
    blow = None if roll is None else _blow(judge, reading, logged.task, roll)
    if blow and (logged.capped, logged.row, logged.cell) != (blow.capped, blow.row, blow.cell):
        words = (
            f"Roll #{roll} counts as {blow.capped} and finds {_cell(blow)},"
            f" not {logged.capped} and {_cell(logged)}."
        )
        yield reading.breach("outcome", words, roll)


def _result_follows(judge: Judge, reading: LogSoFar, attack: AttackResolved) -> Iterator[Finding]:
    roll, made = attack.roll, reading.rolls[attack.roll].made
    begun = reading.event(attack.task, AttackBegun)
    offence = next(reading.notes(attack.task, OffenceSet), None)
    defence = next(reading.notes(attack.task, DefenceSet), None)
    yield from fixed_beforehand(reading, roll, offence, defence)
    if begun and made:
        yield from rolled_with(reading, roll, begun.dice)
        yield from as_aimed(reading, begun, attack)
    if not (begun and made and offence and defence):
        yield lacking(reading, attack.task, "the modifiers", roll)
    elif blow := _blow(judge, reading, attack.task, roll):
        yield from _same_result(reading, attack, blow)
    else:
        yield without_table(reading, "attack", begun.table, roll)


def _blow(judge: Judge, reading: LogSoFar, task: int, roll: int) -> Blow | None:
    """What the table gives before any rule changes it, if the reader has all that it takes."""
    begun = reading.event(task, AttackBegun)
    offence, defence = reading.note(task, OffenceSet), reading.note(task, DefenceSet)
    table = begun and reading.pins.table("attack", begun.table)
    made = reading.rolls[roll].made
    if begun and offence and defence and made and isinstance(table, AttackTable):
        return judge(begun, offence, defence, table, made.event.faces, unamended)
    return None


def _fumble_stands(
    sure_fumble: int, reading: LogSoFar, attack: AttackResolved
) -> Iterator[Finding]:
    """Fails a hit whose die is in the fumble range, which needs neither side's numbers."""
    begun, made = reading.event(attack.task, AttackBegun), reading.rolls[attack.roll].made
    fumbles = begun and made and made.event.faces[0] <= min(sure_fumble, begun.weapon.fumble)
    if fumbles and attack.result == "hit" and not attack.spoiled:
        yield reading.breach("outcome", f"Roll #{attack.roll} is a fumble, yet hits.", attack.roll)


def _same_result(reading: LogSoFar, attack: AttackResolved, blow: Blow) -> Iterator[Finding]:
    if (totalled := reading.note(attack.task, AttackTotalled)) and totalled.changed_by:
        yield from changed_by_rules(reading, totalled, attack.roll)
    elif (attack.result, attack.hits, attack.criticals) == (blow.result, blow.hits, blow.criticals):
        return
    elif totalled is None and reading.last_sealed >= attack.task:  # it may name a rule
        yield lacking(reading, attack.task, "the total", attack.roll)
    else:
        words = f"Roll #{attack.roll} gives {_result(blow)}, not {_result(attack)}."
        yield reading.breach("outcome", words, attack.roll)


def _cell(found: Blow | AttackTotalled) -> str:
    return f"cell {found.cell} in row {found.row}" if found.row else "no cell"


def _result(outcome: Blow | AttackResolved) -> str:
    if outcome.result != "hit" and not outcome.hits and not outcome.criticals:
        return f"a {outcome.result}"
    criticals = (f" and {each.severity} {each.table}" for each in outcome.criticals)
    return f"{outcome.hits} hits{''.join(criticals)}"
