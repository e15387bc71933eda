"""What an RMU attack roll comes to. It follows from events alone, so the audit can redo it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from ....events.combat import AttackBegun, DefenceSet, OffenceSet
from ....events.effects import Critical, CriticalReading
from ....events.parts import total
from ....tables.attack import AttackTable
from ....tables.cells import BELOW_A, SEVERITIES
from ...combat.sizes import scaled_by_size
from ...combat.table_attacks import Amend, blow_from, harm_of, unamended
from ...kernel.hooks import Blow, Harm
from .situation import called_location

_OVER_THE_TOP_A_POINT = 5  # of the total, for 1 on the critical roll
TELLING_EXCESS = 99 * _OVER_THE_TOP_A_POINT  # more than this over the top changes nothing


def judge(
    begun: AttackBegun,
    offence: OffenceSet,
    defence: DefenceSet,
    table: AttackTable,
    faces: Sequence[int],
    amend: Amend = unamended,
) -> Blow:
    """The blow that the table and the sizes give. `amend` is the say of the rules in play."""
    reached = begun.dice.value(faces) + total(offence.parts) - total(defence.parts)
    capped = min(reached, table.top)
    cell = table.lookup(capped, defence.at)
    if cell.fumble or faces[0] <= (offence.line.fumble or 0):
        return Blow(result="fumble" if begun.who else "miss", total=reached, capped=capped)
    sized = scaled_by_size(harm_of(cell, offence, defence), offence, defence)
    harm, changed_by = amend(sized)
    reading = CriticalReading(
        bonus=min(99, (reached - capped) // _OVER_THE_TOP_A_POINT),
        location=called_location(offence.options),
    )
    split = partial(table.criticals_for, like=cell)
    criticals = criticals_of(cell.severity, harm, reading, split) if cell.severity else ()
    over = (f"critical roll +{reading.bonus}",) if criticals and reading.bonus else ()
    blow = blow_from(cell, harm, criticals, reached, capped)
    return replace(blow, notes=harm.notes + over, changed_by=changed_by)


def criticals_of(
    severity: str,
    harm: Harm,
    reading: CriticalReading,
    split: Callable[[str], tuple[Critical, ...]],
) -> tuple[Critical, ...]:
    """The criticals of a severity, once the harm has moved it. Under A, a step is a band milder."""
    place = SEVERITIES.find(severity) + (harm.steps or 0) - harm.softened  # a Z is found at -1
    moved = SEVERITIES[min(place, len(SEVERITIES) - 1)] if place >= 0 else BELOW_A
    return tuple(
        replace(each, reading=replace(reading, milder=max(0, -place))) for each in split(moved)
    )
