"""The importer's front door: a file's name and bytes in, a report on each table out."""

import re
from pathlib import Path, PurePath

from msgspec.structs import replace

from ..limits import check_size, read_limited
from ..reading import Table, decode_text, is_table, parse_toml, read_table
from .attacks import attack_table, legend_above
from .criticals import grid_table, list_table
from .foundry import foundry_table
from .grids import Grid, Line, find_grids
from .names import settle_name
from .report import Draft, ImportOptions, TableReport
from .rolls import is_roll
from .sheets import Rows, clean, text_rows
from .workbooks import WORKBOOK_SUFFIXES, is_workbook, workbook_sheets

_DOCUMENTS = frozenset((".md", ".markdown", ".txt"))  # a README among tables is no fault
TABLE_SUFFIXES = WORKBOOK_SUFFIXES | _DOCUMENTS | {".csv", ".tsv", ".tab", ".json", ".toml", ".xls"}

_NO_OPTIONS = ImportOptions()
_FUMBLE_TABLE = re.compile(r"fumble|failure", re.IGNORECASE)
_NO_HEADER = (
    "No header was found. An attack table needs a row of armour types (1 to 20, or No Lt Md Hvy),"
    " and a critical table a row with A B C D E."
)


def import_file(
    filename: str, data: bytes, options: ImportOptions = _NO_OPTIONS
) -> list[TableReport]:
    """A report on each table in a file, or one on why it has none. Touches no file system."""
    draft = _draft(filename, PurePath(filename).stem, options)
    with draft.refusing():
        check_size(data)
        return _read(PurePath(filename).suffix.lower(), data, draft)
    return [draft.report(None)]


def import_path(path: Path, options: ImportOptions = _NO_OPTIONS) -> list[TableReport]:
    """`import_file` for a file on disk."""
    draft = _draft(str(path), path.stem, options)
    with draft.refusing():
        return import_file(str(path), read_limited(path), options)
    return [draft.report(None)]


def _draft(source: str, name: str, options: ImportOptions) -> Draft:
    source, name = (text.encode(errors="replace").decode() for text in (source, name))
    renamed = clean(options.renamed(name).encode(errors="replace").decode())
    return Draft(source, name, renamed, options)


def _read(suffix: str, data: bytes, draft: Draft) -> list[TableReport]:
    if is_workbook(suffix, data):
        return _read_sheets(workbook_sheets(data), draft, optional=False)
    text = decode_text(data)
    if suffix == ".json":
        return [draft.report(foundry_table(text, draft))]
    if suffix == ".toml":
        return [draft.report(_own_table(text, draft))]
    rows = text_rows(text, lambda start: _grids(start, draft.name))
    return _read_sheets({"": rows}, draft, optional=suffix in _DOCUMENTS)


def _own_table(text: str, draft: Draft) -> Table | None:
    if not is_table(document := parse_toml(text)):
        draft.add("note", "It is not a table.")
        return None
    table = read_table(document, draft.name)
    settle_name(table.kind, draft)
    return replace(table, name=draft.name)


def _grids(rows: Rows, name: str) -> list[Grid]:
    return find_grids([r for r in rows if any(r)], any_columns=bool(_FUMBLE_TABLE.search(name)))


def _read_sheets(sheets: dict[str, Rows], file: Draft, *, optional: bool) -> list[TableReport]:
    """A lone table is named after its file; one of several, after its sheet or its title."""
    found = {
        sheet: _grids(rows, f"{file.name} {file.options.renamed(sheet)}")
        for sheet, rows in sheets.items()
        if rows
    }
    if not (count := sum(map(len, found.values()))):
        file.add("note" if optional else "refused", _NO_HEADER)
        return [file.report(None)]
    reports: list[TableReport] = []
    for sheet, grids in found.items():
        source = f"{file.source}, sheet {sheet}" if len(found) > 1 else file.source
        if not grids:
            draft = _draft(source, sheet, file.options)
            draft.add("note", _NO_HEADER)
            reports.append(draft.report(None))
        for grid in grids:
            name = grid.title if len(grids) > 1 else sheet
            draft = _draft(source, name, file.options)
            if count == 1:
                draft.found_as, draft.name = file.found_as, file.name
            reports.append(_read_grid(grid, draft))
    return reports


def _read_grid(grid: Grid, draft: Draft) -> TableReport:
    with draft.refusing():
        settle_name("attack" if grid.header.shape == "attack" else "critical", draft)
        lines = _result_lines(grid, draft)
        match grid.header.shape:
            case "attack":
                table = attack_table(grid.columns, lines, legend_above(grid.above), draft)
            case "critical":
                table = grid_table(grid.columns, lines, draft)
            case "list":
                table = list_table(lines, draft)
        return draft.report(table)
    return draft.report(None)


def _result_lines(grid: Grid, draft: Draft) -> list[Line]:
    """The lines that hold results, without the remarks between and below them."""
    for heading in grid.unread_headings():
        draft.add("note", f'The column "{heading[:40]}" was left out.')
    lines: list[Line] = []
    for line in grid.lines():
        cells = [cell for cell in line.cells.values() if cell]
        if not is_roll(line.label) and _is_remark(line, cells, grid):
            if remark := " ".join((line.label, *cells)).strip():
                draft.add("note", f'The line "{remark[:40]}" was left out.')
            continue
        if line.overflow:
            message = f'It has more cells than the header, such as "{line.overflow[:40]}".'
            draft.add("refused", f"{message} Is a separator or a quote astray?", line.label)
        lines.append(line)
    return lines


def _is_remark(line: Line, cells: list[str], grid: Grid) -> bool:
    if grid.header.shape == "attack":
        return 2 * sum(cell[0].isdecimal() for cell in cells) <= len(cells)
    return not cells or (bool(line.label) and len(cells) < len(grid.columns) // 2)
