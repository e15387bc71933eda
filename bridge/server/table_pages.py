"""Tables as the page draws them: rows of cells in words, with no rule left for the client."""

from msgspec import Struct

from ...events.effects import Effects
from ...events.reading import whole_number
from ...tables.attack import AttackTable
from ...tables.cells import STANDARD_TYPES, parse_cell
from ...tables.critical import CriticalTable, Entry
from ...tables.library import Kind, Table
from ...tables.words import describe_effects


class Told(Struct, frozen=True, omit_defaults=True):
    """Words and their effects. `gear` and `worn` say which ending of a branch it is."""

    text: str
    effects: str = ""
    gear: str = ""
    worn: bool = False


class CriticalCell(Struct, frozen=True, omit_defaults=True):
    told: tuple[Told, ...]
    ask_gm: bool = False


class Row(Struct, frozen=True):
    roll: str
    cells: tuple[str, ...] | tuple[CriticalCell, ...]


class TablePage(Struct, frozen=True):
    kind: Kind
    name: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    types: dict[str, str] = {}  # the critical table of each type letter in use; "" is no letter


class Found(Struct, frozen=True, omit_defaults=True):
    """`row` is None below an attack table's lowest. The rest is an attack's result."""

    row: int | None
    column: int
    hits: int = 0
    criticals: tuple[tuple[str, str], ...] = ()  # severity and table
    fumble: bool = False


def page_of(table: Table) -> TablePage:
    if isinstance(table, CriticalTable):
        rows = tuple(Row(row[0].row, tuple(map(_cell, row))) for row in table.rows)
        return TablePage(table.kind, table.name, table.columns, rows)
    columns = tuple(map(str, table.armour_types))
    rows = tuple(Row(row.roll, row.cells) for row in table.rows)
    return TablePage(table.kind, table.name, columns, rows, _types(table))


def find(table: Table, roll: int, column: str, fumbles_to: int | None = None) -> Found:
    """With `fumbles_to`, `roll` is an attack's first die. Raises InputError for a wrong column."""
    if isinstance(table, CriticalTable):
        entry = table.lookup(roll, column)
        row = next(place for place, row in enumerate(table.rows) if row[0].row == entry.row)
        return Found(row, next(n for n, cell in enumerate(table.rows[row]) if cell is entry))
    at = whole_number(column, "The armour type")
    result = table.lookup(roll, at) if fumbles_to is None else table.first_die(roll, at, fumbles_to)
    row = next((place for place, row in enumerate(table.rows) if row.roll == result.row), None)
    criticals = tuple((critical.severity, critical.table) for critical in result.criticals)
    return Found(row, at - 1, result.hits, criticals, result.fumble)


def _cell(entry: Entry) -> CriticalCell:
    told = [_told(entry.text, entry.effects)]
    if branch := entry.branch:
        told.append(_told(branch.worn.text, branch.worn.effects, branch.gear, worn=True))
        told.append(_told(branch.bare.text, branch.bare.effects, branch.gear))
    return CriticalCell(tuple(told), entry.ask_gm)


def _told(text: str, effects: Effects, gear: str = "", worn: bool = False) -> Told:
    return Told(text, describe_effects(effects), gear, worn)


def _types(table: AttackTable) -> dict[str, str]:
    cells = map(parse_cell, {cell for row in table.rows for cell in row.cells})
    letters = sorted({cell.type_letter for cell in cells if cell.severity})
    known = STANDARD_TYPES | table.types | {"": table.critical or ""}
    return {letter: known[letter] for letter in letters if known[letter]}
