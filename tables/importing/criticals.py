"""Builds a critical table from rows of cells: a grid as in the books, or a list as exported."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from ...events.effects import Gear
from ...events.errors import InputError, name_key
from ..critical import (
    LARGE_COLUMNS,
    LARGE_TABLES,
    NO_EFFECTS,
    SEVERITY_COLUMNS,
    Branch,
    CriticalTable,
    Entry,
    Outcome,
)
from ..shipped import shipped_table
from ..spans import Span
from ..words import parse_effects
from .grids import Line
from .prose import Reading, read_cell, read_condition
from .report import Draft
from .rolls import read_rolls, settle_bounds

T = TypeVar("T")

_NASTY_ROLL = 66
_DEADLY_ROLL = 96
_YES = frozenset(("yes", "y", "true", "x", "1"))
_NO = frozenset(("no", "n", "false", "", "0"))


def critical_table(
    columns: Sequence[str],
    rows: Sequence[tuple[str, Mapping[str, T]]],
    read: Callable[[T, Span], Reading],
    draft: Draft,
) -> CriticalTable | None:
    """The table, or None if `draft` has faults. Raises InputError for a fault in its shape."""
    names = _column_names(columns, draft)
    spans = read_rolls([("00" if label == "0" else label, cells) for label, cells in rows], draft)
    entries: list[tuple[Entry, ...]] = []
    for span, cells in settle_bounds(_carve_unmodified(spans), draft):
        row: list[Entry] = []
        for heading, column in names.items():
            with draft.refusing(str(span), f"column {column}"):
                if heading not in cells:
                    raise InputError("The entry is missing.")
                row.append(_entry(span, column, read(cells[heading], span), draft))
        entries.append(tuple(row))
    if draft.fault_count:
        return None
    return CriticalTable(draft.name, tuple(names.values()), tuple(entries))


def grid_table(columns: Sequence[str], lines: list[Line], draft: Draft) -> CriticalTable | None:
    """A grid of rolls by columns. A line with no roll goes on with the row above it."""
    rows: list[tuple[str, dict[str, str]]] = []
    for line in lines:
        if line.label or not rows:
            rows.append((line.label, dict(line.cells)))
            continue
        label, cells = rows[-1]
        cells |= {key: f"{cells.get(key, '')} {text}".strip() for key, text in line.cells.items()}
        draft.add("repaired", "The line below it has no roll, and was joined to it.", label)
    return critical_table(columns, rows, _read_grid_cell, draft)


def list_table(lines: list[Line], draft: Draft) -> CriticalTable | None:
    """A line for each entry or branch, whose effects are stated apart from its text."""
    rows: dict[str, dict[str, list[dict[str, str]]]] = {}
    columns: dict[str, str] = {}
    for line in lines:
        written = line.cells.get("column", "")
        column = columns.setdefault(name_key(written), written)
        rows.setdefault(line.label, {}).setdefault(column, []).append(line.cells)
    return critical_table(list(columns.values()), list(rows.items()), _read_listed, draft)


def judged_by_roll(reading: Reading, span: Span) -> Reading:
    """Doubt an entry that is too mild for its roll: prose has more ways to kill than any list."""
    if reading.doubt:
        return reading
    branch = reading.branch
    outcomes = (branch.worn, branch.bare) if branch else (reading.outcome,)
    if span.high >= _NASTY_ROLL and all(outcome.effects == NO_EFFECTS for outcome in outcomes):
        return reading._replace(doubt="No effect is coded, on a high roll.")
    deadly = span.low >= _DEADLY_ROLL or span.low == span.high == _NASTY_ROLL
    if deadly and all(outcome.effects.dies_in is None for outcome in outcomes):
        return reading._replace(doubt="No death is coded, on a roll that often kills.")
    return reading


def _read_grid_cell(text: str, span: Span) -> Reading:
    if text.startswith("#") and text.endswith(("?", "!")) and " " not in text:
        raise InputError(f"The spreadsheet took the cell for a formula, and left only {text}")
    if not text:
        return Reading(Outcome(""), doubt="The cell is empty.")
    return judged_by_roll(read_cell(text), span)


def _read_listed(lines: list[dict[str, str]], _span: Span) -> Reading:
    marks = {name_key(line.get("askgm", "")) for line in lines}
    if not marks <= _YES | _NO:
        raise InputError('Under "ask GM", write yes or nothing.')
    doubt = "The file marks it so." if marks & _YES else None
    plain = [_listed_outcome(line) for line in lines if not line.get("gear")]
    if len(plain) == len(lines) == 1:
        return Reading(plain[0], None, doubt)
    sides: dict[tuple[Gear, bool], Outcome] = {
        (side.gear, side.worn): _listed_outcome(line)
        for line in lines
        if (side := read_condition(line.get("gear", "")))
    }
    gears: set[Gear] = {gear for gear, _ in sides}
    if (len(lines), len(plain), len(sides), len(gears)) != (3, 1, 2, 1):
        raise InputError(
            'An entry is one line, or three: its lead-in, then "with helm" and "without helm",'
            " or the same for other gear."
        )
    if plain[0].effects != NO_EFFECTS:
        raise InputError("Put a branched entry's effects on its two branches, not on its lead-in.")
    (gear,) = gears
    return Reading(plain[0], Branch(gear, sides[gear, True], sides[gear, False]), doubt)


def _listed_outcome(line: dict[str, str]) -> Outcome:
    return Outcome(line.get("text", ""), parse_effects(line.get("effects", "")))


def _entry(span: Span, column: str, reading: Reading, draft: Draft) -> Entry:
    if reading.doubt:
        draft.add("ask_gm", reading.doubt, str(span), f"column {column}")
    text, effects = reading.outcome.text, reading.outcome.effects
    return Entry(str(span), span.low, span.high, text, effects, bool(reading.doubt), reading.branch)


def _column_names(headings: Sequence[str], draft: Draft) -> dict[str, str]:
    """The table's name for each heading, in the table's order. Raises InputError."""
    by_key = {name_key(heading): heading for heading in headings}
    if len(by_key) < len(headings) or "" in by_key:
        raise InputError("Two columns have the same heading, or one has none.")
    large = name_key(draft.name) in LARGE_TABLES
    shipped = shipped_table("critical", draft.name)
    if large and by_key.keys() == set(map(name_key, SEVERITY_COLUMNS)):
        return {by_key[key]: name for key, name in zip(sorted(by_key), LARGE_COLUMNS, strict=True)}
    known = (c for c in (SEVERITY_COLUMNS, LARGE_COLUMNS) if by_key.keys() <= {*map(name_key, c)})
    needed = shipped.columns if isinstance(shipped, CriticalTable) else next(known, ())
    if missing := [name for name in needed if name_key(name) not in by_key]:
        raise InputError(f"There is no column {missing[0]}. It needs: {', '.join(needed)}.")
    names = {by_key[name_key(name)]: name for name in needed}
    return names | {heading: heading for heading in headings if heading not in names}


def _carve_unmodified(rows: list[tuple[Span, T]]) -> list[tuple[Span, T]]:
    """A critical is a plain roll, so a row such as `UM 66` is cut out of the rows around it."""
    carved = [(span, row) for span, row in rows if not span.unmodified]
    winners = [(span._replace(unmodified=False), row) for span, row in rows if span.unmodified]
    for winner, _ in winners:
        carved = [(piece, row) for span, row in carved for piece in _outside(span, winner)]
    return sorted(carved + winners, key=lambda pair: pair[0])


def _outside(span: Span, cut: Span) -> list[Span]:
    if span.high < cut.low or span.low > cut.high:
        return [span]
    pieces = (Span(span.low, cut.low - 1), span._replace(low=cut.high + 1))
    return [piece for piece in pieces if piece.low <= piece.high]
