"""Builds an attack table from rows of cells as people type them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...events.effects import Critical
from ...events.errors import InputError
from ..attack import AttackRow, AttackTable, Splits
from ..cells import FUMBLE, MISS, STANDARD_TYPES, Cell, parse_cell
from ..phrases import DASHES
from ..reading import parse_split
from ..shipped import shipped_table
from ..spans import Span
from .grids import Line
from .names import critical_name
from .report import Draft, Remedy
from .rolls import is_own_fumble_range, read_rolls, settle_bounds
from .sheets import Rows

_TOPS = (150, 175)
_USUAL_WIDTHS = (10, 20)
_STRAY_ENDING = re.compile(r"(\d+[A-J][A-Z])\d+|(\d+[A-J][A-Z]?)[.,;:'`]+")
_SETTING = re.compile(r"own critical|(type|split) ([a-z])")

_Row = tuple[Span, tuple[Cell, ...]]


@dataclass
class Legend:
    """What a file says about its cells, beside the cells themselves."""

    critical: str | None = None
    types: dict[str, str] = field(default_factory=dict[str, str])
    splits: Splits = field(default_factory=Splits)
    unmodified: set[Span] = field(default_factory=set[Span])


def legend_above(rows: Rows) -> Legend:
    """The settings that an export writes above its header. Raises InputError."""
    legend = Legend()
    for key, *values in ([cell for cell in row if cell] for row in rows):
        if not values or not (setting := _SETTING.fullmatch(key.lower())):
            continue
        if setting[1] == "split":
            legend.splits[setting[2].upper()] = parse_split(values)
        elif setting[1] == "type":
            legend.types[setting[2].upper()] = values[0]
        else:
            legend.critical = values[0]
    return legend


def attack_table(
    columns: Sequence[str], lines: list[Line], legend: Legend, draft: Draft
) -> AttackTable | None:
    """The table, or None if `draft` has faults. Raises InputError for a fault in its shape."""
    width = _width(columns, draft)
    lines = [line for line in lines if not is_own_fumble_range(line.label)]
    spans = _mark_unmodified(
        read_rolls([(line.label, line) for line in lines], draft), legend, draft
    )
    by_total = settle_bounds([(s, line.cells) for s, line in spans if not s.unmodified], draft)
    by_die = [(span, line.cells) for span, line in spans if span.unmodified]
    _check_short_rows(lines, width, draft)
    rows = [
        (_closed(span), tuple(_cell(span, at, cells, draft) for at in range(1, width + 1)))
        for span, cells in by_total + by_die
    ]
    legend = _completed(legend, rows, draft)
    if draft.fault_count:
        return None
    rows.sort(reverse=True)
    table = AttackTable(
        draft.name,
        tuple(AttackRow(str(span), tuple(map(str, cells))) for span, cells in rows),
        legend.critical,
        legend.types,
        legend.splits,
    )
    _note_ends(table, draft)
    return table


def _width(columns: Sequence[str], draft: Draft) -> int:
    types = sorted(map(int, columns))
    for at in range(max(types, default=1) + 1):
        if types.count(at) != min(at, 1):
            raise InputError(f"The header has {types.count(at) or 'no'} columns for AT {at}.")
    if len(types) not in _USUAL_WIDTHS:
        draft.add("note", f"It has only AT 1-{len(types)}, and can't be used against any other.")
    return len(types)


def _mark_unmodified(
    rows: list[tuple[Span, Line]], legend: Legend, draft: Draft
) -> list[tuple[Span, Line]]:
    """Rows that the legend lists are read by the die, and so are fumbles that run up from 01."""
    for span in sorted(legend.unmodified - {span for span, _ in rows}):
        draft.add("note", f"The file lists {span} as unmodified, but has no such row.")
    marked: list[tuple[Span, Line]] = []
    fumbles_to = 0
    for span, line in rows:
        fumbles = {cell.upper() for cell in line.cells.values()} == {FUMBLE}
        in_fumble_range = fumbles and span.low <= fumbles_to + 1
        if in_fumble_range:
            fumbles_to = span.high
        if in_fumble_range or span in legend.unmodified:
            span = span._replace(unmodified=True)
        marked.append((span, line))
    return marked


def _check_short_rows(lines: list[Line], width: int, draft: Draft) -> None:
    """A short row ends in misses only if this file leaves its misses empty."""
    marks = {_squeezed(cell) for line in lines for cell in line.cells.values()}
    writes_misses = any(mark and not mark.strip("-0") for mark in marks)
    for line in lines:
        if len(line.cells) == width or not any(line.cells.values()):
            continue
        if writes_misses:
            draft.add("refused", f"It has {len(line.cells)} cells, not {width}.", line.label)
        else:
            draft.add("repaired", "The row ends early, so the rest are misses.", line.label)


def _closed(span: Span) -> Span:
    """`>140` runs to the top of the table."""
    if not span.open:
        return span
    tops = (100,) if span.unmodified else _TOPS
    return span._replace(high=next((t for t in tops if t >= span.low), span.low), open=False)


def _squeezed(text: str) -> str:
    return text.translate(DASHES).replace(" ", "").upper().removeprefix("'").removesuffix(".0")


def _cell(span: Span, at: int, cells: dict[str, str], draft: Draft) -> Cell:
    written = cells.get(str(at), "")
    text = _squeezed(written)
    if stray := _STRAY_ENDING.fullmatch(text):
        text = stray[1] or stray[2]
        draft.add("repaired", f'"{written}" was read as {text}.', str(span), f"AT {at}")
    with draft.refusing(str(span), f"AT {at}"):
        if re.search(r"\d \d", written):
            raise InputError(f'"{written[:40]}" looks like two cells run together.')
        return parse_cell(text if text.strip("-") else MISS)
    return Cell()


def _completed(legend: Legend, rows: list[_Row], draft: Draft) -> Legend:
    """The legend with the GM's answers added. A type that is still unknown is a fault."""
    first_use: dict[str, tuple[str, str]] = {}
    for span, cells in rows:
        for at, cell in enumerate(cells, start=1):
            if cell.severity and (cell.type_letter or cell.severity not in legend.splits):
                first_use.setdefault(cell.type_letter, (str(span), f"AT {at}"))
    answers = {letter.upper(): name for letter, name in draft.options.types.items()}
    types = legend.types | {letter: answers[letter] for letter in first_use if letter in answers}
    for letter in sorted(first_use.keys() - {"", *types, *STANDARD_TYPES}):
        message = f"Files differ on what the type letter {letter} means."
        draft.add("refused", message, *first_use[letter], Remedy("types", letter))
    critical = legend.critical
    if critical is None and "" in first_use:
        critical = draft.options.critical or _shipped_critical(first_use[""], draft)
    return Legend(
        critical and critical_name(critical, draft.options),
        {letter: critical_name(name, draft.options) for letter, name in types.items()},
        {
            severity: tuple(Critical(p.severity, critical_name(p.table, draft.options)) for p in ps)
            for severity, ps in legend.splits.items()
        },
    )


def _shipped_critical(first_use: tuple[str, str], draft: Draft) -> str | None:
    shipped = shipped_table("attack", draft.name)
    if isinstance(shipped, AttackTable):
        message = f"Criticals with no type letter are {shipped.critical}, as in the shipped table."
        draft.add("note", message)
        return shipped.critical
    draft.add("refused", "A critical has no type letter.", *first_use, Remedy("critical"))
    return None


def _note_ends(table: AttackTable, draft: Draft) -> None:
    """Say what stands in for rows, cells and splits that the file may have lost."""
    if table.top not in _TOPS:
        draft.add("note", f"The top row ends at {table.top}. Higher totals use that row.")
    for at in table.armour_types:
        if not table.lookup(table.top, at).hits:
            draft.add("note", "Even the top row deals no hits.", column=f"AT {at}")
    lowest = next(row for row in reversed(table.rows) if not row.roll.startswith("UM"))
    if any(parse_cell(cell).severity for cell in lowest.cells) and lowest.roll[:2] != "01":
        draft.add("note", "This lowest row gives criticals, and all below it miss.", lowest.roll)
    severities = {parse_cell(cell).severity for row in table.rows for cell in row.cells}
    if table.splits and (unmapped := sorted(s for s in severities - {*table.splits} if s > "E")):
        draft.add(
            "note", f"It has no split for {', '.join(unmapped)}, so the standard one is used."
        )
