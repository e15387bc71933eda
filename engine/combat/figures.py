"""The figures that cards and the roster show alike in several systems."""

from collections.abc import Iterator

from ...events.parts import Parts, total
from ...events.sheets import AttackLine
from ...events.systems import TableSheet
from ..kernel.combatant import Combatant
from ..kernel.display import Figure
from .readiness import ammo_left, is_melee

HITS, POWER_POINTS = "Hits", "Power points"


def sum_of(label: str, parts: Parts) -> Figure:
    """The figure that these parts add up to."""
    return Figure(label, total(parts), parts)


def supplies(combatant: Combatant, line: AttackLine | None) -> Iterator[Figure]:
    """What is left of a combatant's power points, and of the ammunition of an attack at range."""
    if isinstance(sheet := combatant.sheet, TableSheet) and sheet.pp:
        yield Figure("PP", sheet.pp - combatant.power_used, signed=False)
    shot = None if line is None or is_melee(combatant, line.name) else line
    if shot and (ammo := ammo_left(combatant, shot)) is not None:
        yield Figure("Ammo", ammo, signed=False)


def figures_on(sheet: TableSheet, *armour: Figure) -> tuple[Figure, ...]:
    """Hits, armour and DB, the OB of each attack and bolt, and any power points."""
    return (
        Figure(HITS, sheet.hits, signed=False),
        *armour,
        Figure("DB", sheet.db, sheet.db_parts),
        *(Figure(line.name, line.ob, line.ob_parts) for line in sheet.attacks),
        *(Figure(spell.name, spell.ob) for spell in sheet.spells if spell.weapon),
        *([Figure(POWER_POINTS, sheet.pp, signed=False)] if sheet.pp else []),
    )
