"""What an attack roll comes to. It follows from events alone, so the audit can work it out too."""

from collections.abc import Sequence
from fractions import Fraction
from typing import get_args

from ...events.combat import AttackBegun, DefenceSet, OffenceSet
from ...events.effects import Critical
from ...events.parts import total
from ...events.rules import Rules
from ...events.sheets import Size
from ...tables.attack import AttackResult, AttackTable
from ..seams import Blow

SIZE_SCALING = "size_scaling"
SEVERITIES = "ABCDEFGHIJ"
_RANK_CAPS = {1: 105, 2: 120, 3: 135, 4: 150}
_IGNORED = {"normal": "", "large": "A", "super-large": "ABC"}
_SIZES: tuple[Size, ...] = get_args(Size)
_SIZE_FACTORS = dict(
    zip(_SIZES, ("0.25", "0.5", "0.67", "0.75", "1", "1.5", "2", "3", "4", "5"), strict=True)
)


def judge(
    rules: Rules,
    begun: AttackBegun,
    offence: OffenceSet,
    defence: DefenceSet,
    table: AttackTable,
    faces: Sequence[int],
) -> Blow:
    reached = begun.dice.value(faces) + total(offence.parts) - total(defence.parts)
    capped = min(
        reached, _RANK_CAPS[offence.line.rank] if offence.line.rank else table.top, table.top
    )
    cell = table.lookup(capped, defence.at, unmodified=faces[0])
    if cell.fumble or faces[0] <= begun.weapon.fumble:
        return Blow(result="fumble" if begun.who else "miss", total=reached, capped=capped)
    scaled = SIZE_SCALING in rules.house
    hits, hit_notes = _hits(cell, offence, scaled)
    criticals, critical_notes = _criticals(table, cell, offence, defence, scaled)
    return Blow(
        result="hit" if hits or criticals else "miss",
        total=reached,
        capped=capped,
        row=cell.row,
        cell=cell.cell,
        notes=(*hit_notes, *critical_notes),
        hits=hits,
        criticals=criticals,
    )


def _hits(cell: AttackResult, offence: OffenceSet, scaled: bool) -> tuple[int, list[str]]:
    line, hits, notes = offence.line, cell.hits, list[str]()
    if hits and line.multiplier > 1:
        hits *= line.multiplier
        notes.append(f"hits x{line.multiplier}")
    if hits and scaled and line.size and (factor := _SIZE_FACTORS[line.size]) != "1":
        hits = max(1, int(hits * Fraction(factor) + Fraction(1, 2)))
        notes.append(f"hits x{factor} for a {line.size} attack")
    return hits, notes


def _criticals(
    table: AttackTable, cell: AttackResult, offence: OffenceSet, defence: DefenceSet, scaled: bool
) -> tuple[tuple[Critical, ...], list[str]]:
    if cell.severity is None:
        return (), []
    notes: list[str] = []
    steps = -defence.critical_reduction
    if steps:
        notes.append(f"severity {steps:+d} for toughness")
    if scaled and (
        larger := _SIZES.index(offence.line.size or "medium") - _SIZES.index(defence.size)
    ):
        steps += larger
        notes.append(f"severity {larger:+d} for size")
    place = min(SEVERITIES.index(cell.severity) + steps, len(SEVERITIES) - 1)
    criticals = table.criticals_for(SEVERITIES[place], cell) if place >= 0 else ()
    if scaled or defence.criticals == "normal":
        return criticals, notes
    felt = [c for c in criticals if c.severity not in _IGNORED[defence.criticals]]
    if len(felt) < len(criticals):
        notes.append(f"a {defence.criticals} creature ignores the lesser criticals")
    return tuple(Critical(c.severity, defence.criticals) for c in felt), notes
