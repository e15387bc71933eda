"""What an attack roll comes to. It follows from events alone, so the audit can work it out too."""

from collections.abc import Sequence

from msgspec.structs import replace

from ....events.combat import AttackBegun, DefenceSet, OffenceSet
from ....events.effects import Critical
from ....events.parts import total
from ....tables.attack import AttackResult, AttackTable
from ...combat.severity import as_felt, moved
from ...combat.table_attacks import Amend, blow_from, harm_of, unamended
from ...kernel.hooks import Blow, Harm

RANK_CAPS: dict[int | None, int] = {1: 105, 2: 120, 3: 135, 4: 150}


def judge(
    begun: AttackBegun,
    offence: OffenceSet,
    defence: DefenceSet,
    table: AttackTable,
    faces: Sequence[int],
    amend: Amend = unamended,
) -> Blow:
    """The blow that the table gives. `amend` changes its harm, and names the rules that did."""
    reached = begun.dice.value(faces) + total(offence.parts) - total(defence.parts)
    capped = min(reached, table.top, RANK_CAPS.get(offence.line.rank, table.top))
    cell = table.lookup(capped, defence.at, unmodified=faces[0])
    if cell.fumble or faces[0] <= begun.weapon.fumble:
        return Blow(result="fumble" if begun.who else "miss", total=reached, capped=capped)
    harm, changed_by = amend(harm_of(cell, offence, defence))
    criticals, notes = _criticals(table, cell, harm)
    blow = blow_from(cell, harm, criticals, reached, capped)
    return replace(blow, notes=harm.notes + notes, changed_by=changed_by)


def _criticals(
    table: AttackTable, cell: AttackResult, harm: Harm
) -> tuple[tuple[Critical, ...], tuple[str, ...]]:
    if not (shifted := cell.severity and moved(cell.severity, harm.steps or 0, harm.softened)):
        return (), ()
    severity, modifier = shifted
    earned = [replace(part, modifier=modifier) for part in table.criticals_for(severity, cell)]
    felt = as_felt(earned, harm.felt_as)
    ignores = f"a {harm.felt_as} creature ignores the lesser criticals"
    return felt, (ignores,) if len(felt) < len(earned) else ()
