"""What an attack roll comes to. It follows from events alone, so the audit can work it out too."""

from collections.abc import Sequence

from ...events.combat import AttackBegun, DefenceSet, OffenceSet
from ...events.effects import Critical
from ...events.parts import total
from ...events.rules import Rules
from ...tables.attack import AttackResult, AttackTable
from ..registry import house_rules_on
from ..seams import Blow, Harm

SEVERITIES = "ABCDEFGHIJ"
_RANK_CAPS: dict[int | None, int] = {1: 105, 2: 120, 3: 135, 4: 150}
_IGNORED = {"large": "A", "super-large": "ABC"}


def judge(
    rules: Rules,
    begun: AttackBegun,
    offence: OffenceSet,
    defence: DefenceSet,
    table: AttackTable,
    faces: Sequence[int],
) -> Blow:
    reached = begun.dice.value(faces) + total(offence.parts) - total(defence.parts)
    capped = min(reached, table.top, _RANK_CAPS.get(offence.line.rank, table.top))
    cell = table.lookup(capped, defence.at, unmodified=faces[0])
    if cell.fumble or faces[0] <= begun.weapon.fumble:
        return Blow(result="fumble" if begun.who else "miss", total=reached, capped=capped)
    harm = _harm(cell, offence, defence)
    for rule in house_rules_on(rules):
        harm = rule.amend_harm(harm, offence, defence)
    criticals, notes = _criticals(table, cell, harm)
    return Blow(
        result="hit" if harm.hits or criticals else "miss",
        total=reached,
        capped=capped,
        row=cell.row,
        cell=cell.cell,
        notes=harm.notes + notes,
        hits=harm.hits,
        criticals=criticals,
    )


def _harm(cell: AttackResult, offence: OffenceSet, defence: DefenceSet) -> Harm:
    multiplier = offence.line.multiplier
    steps = -defence.critical_reduction if cell.severity else None
    notes: list[str] = []
    if cell.hits and multiplier > 1:
        notes.append(f"hits x{multiplier}")
    if steps:
        notes.append(f"severity {steps:+d} for toughness")
    hits = cell.hits * multiplier
    return Harm(hits=hits, steps=steps, felt_as=defence.criticals, notes=tuple(notes))


def _criticals(
    table: AttackTable, cell: AttackResult, harm: Harm
) -> tuple[tuple[Critical, ...], tuple[str, ...]]:
    if cell.severity is None:
        return (), ()
    place = min(SEVERITIES.index(cell.severity) + (harm.steps or 0), len(SEVERITIES) - 1)
    criticals = table.criticals_for(SEVERITIES[place], cell) if place >= 0 else ()
    if harm.felt_as == "normal":
        return criticals, ()
    felt = [c.severity for c in criticals if c.severity not in _IGNORED[harm.felt_as]]
    ignores = f"a {harm.felt_as} creature ignores the lesser criticals"
    notes = (ignores,) if len(felt) < len(criticals) else ()
    return tuple(Critical(severity, harm.felt_as) for severity in felt), notes
