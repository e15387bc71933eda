"""Builds a critical table from rows of entries, such as those of a grid as in the books."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from ...events.errors import InputError, name_key
from ..critical import (
    LARGE_COLUMNS,
    LARGE_TABLES,
    NO_EFFECTS,
    SEVERITY_COLUMNS,
    CriticalEntry,
    CriticalTable,
    Outcome,
    other_words,
)
from ..edition_rules import critical_edition
from ..editions import edition_of
from ..shipped import shipped_table
from ..spans import Span
from .doubts import unknown_words
from .grid_rows import GridRow
from .names import settle_name
from .prose import ParsedCell, read_cell
from .report import Remedy, Reporter
from .rolls import read_rolls, settle_bounds
from .typed_notation import note_mixed_locations

T = TypeVar("T")

_NASTY_ROLL = 66
_DEADLY_ROLL = 96
_MOST_WORDS_ASKED = 8
_FEWEST_USES_OF_A_WORD = 3


def critical_spans(rows: Sequence[tuple[str, T]], reporter: Reporter) -> list[tuple[Span, T]]:
    """Each row's span in place of its label, lowest first. A gap or overlap is a fault."""
    spans = read_rolls([("00" if label == "0" else label, row) for label, row in rows], reporter)
    return settle_bounds(_carve_unmodified(spans), reporter)


def critical_table(
    columns: Sequence[str],
    rows: Sequence[tuple[Span, Mapping[str, T]]],
    read: Callable[[T, Span], ParsedCell],
    reporter: Reporter,
) -> CriticalTable | None:
    """The table, or None if `reporter` has faults. Raises InputError for a fault in its shape."""
    names = _column_names(columns, reporter)
    entries: list[tuple[CriticalEntry, ...]] = []
    unknown: Counter[str] = Counter()
    for span, cells in rows:
        row: list[CriticalEntry] = []
        for heading, column in names.items():
            place = str(span), f"column {column}"
            cell, remedy = cells.get(heading), None
            if isinstance(cell, str):
                cell, remedy = cast(T, reporter.mended(*place, cell)), reporter.mend(*place, cell)
            with reporter.refusing(*place, remedy):
                if cell is None:
                    raise InputError("The entry is missing.")
                parsed = read(cell, span)
                unknown.update(unknown_words(parsed.unread))
                row.append(_entry(span, column, parsed, reporter))
        entries.append(tuple(row))
    if reporter.fault_count:
        return None
    for word, count in unknown.most_common(_MOST_WORDS_ASKED):
        if count >= _FEWEST_USES_OF_A_WORD:
            message = f'"{word}" is in {count} entries, and critlog does not know it.'
            reporter.add("note", message, remedy=Remedy("words", word))
    if critical_edition(reporter.name, entries) != edition_of(reporter.name):
        settle_name("critical", reporter, "rmu")
    if edition_of(reporter.name) == "rmu" and tuple(names.values()) == SEVERITY_COLUMNS:
        note_mixed_locations([span for span, _ in rows], reporter)
    return CriticalTable(reporter.name, tuple(names.values()), tuple(entries))


def grid_table(
    columns: Sequence[str], grid_rows: list[GridRow], reporter: Reporter
) -> CriticalTable | None:
    """The critical table that a grid gives, or None. A line with no roll joins the row above."""
    rows: list[tuple[str, dict[str, str]]] = []
    for row in grid_rows:
        if row.label or not rows:
            rows.append((row.label, dict(row.cells)))
            continue
        label, cells = rows[-1]
        cells |= {key: f"{cells.get(key, '')} {text}".strip() for key, text in row.cells.items()}
        reporter.add("repaired", "The line below it has no roll, and was joined to it.", label)

    def read(text: str, span: Span) -> ParsedCell:
        if text.startswith("#") and text.endswith(("?", "!")) and " " not in text:
            raise InputError(f"The spreadsheet took the cell for a formula, and left only {text}")
        if not text:
            return ParsedCell(Outcome(""), doubt="The cell is empty.")
        return judged_by_roll(read_cell(text, (), reporter.words, edition_of(reporter.name)), span)

    return critical_table(columns, critical_spans(rows, reporter), read, reporter)


def judged_by_roll(parsed: ParsedCell, span: Span) -> ParsedCell:
    """The entry, doubted if it is too mild for its roll: prose has many ways to kill."""
    if parsed.doubt:
        return parsed
    branch = parsed.branch
    outcomes = (branch.worn, branch.bare) if branch else (parsed.outcome,)
    if span.high >= _NASTY_ROLL and all(outcome.effects == NO_EFFECTS for outcome in outcomes):
        return parsed._replace(doubt="No effect is coded, on a high roll.")
    deadly = span.low >= _DEADLY_ROLL or span == Span(_NASTY_ROLL, _NASTY_ROLL)
    if deadly and all(outcome.effects.dies_in is None for outcome in outcomes):
        return parsed._replace(doubt="No death is coded, on a roll that often kills.")
    return parsed


def _entry(span: Span, column: str, parsed: ParsedCell, reporter: Reporter) -> CriticalEntry:
    if parsed.doubt:
        reporter.add("ask_gm", parsed.doubt, str(span), f"column {column}")
    told = parsed.outcome
    entry = CriticalEntry(
        str(span), span.low, span.high, told.text, told.effects, bool(parsed.doubt)
    )
    return replace(entry, branch=parsed.branch, **other_words(told))


def _column_names(headings: Sequence[str], reporter: Reporter) -> dict[str, str]:
    """The table's name for each heading, in the table's order. Raises InputError."""
    by_key = {name_key(heading): heading for heading in headings}
    if len(by_key) < len(headings) or "" in by_key:
        raise InputError("Two columns have the same heading, or one has none.")
    large = name_key(reporter.name) in LARGE_TABLES
    shipped = shipped_table("critical", reporter.name)
    if large and by_key.keys() == set(map(name_key, SEVERITY_COLUMNS)):
        return {by_key[key]: name for key, name in zip(sorted(by_key), LARGE_COLUMNS, strict=True)}
    known = (c for c in (SEVERITY_COLUMNS, LARGE_COLUMNS) if by_key.keys() <= {*map(name_key, c)})
    needed = shipped.columns if isinstance(shipped, CriticalTable) else next(known, ())
    if missing := [name for name in needed if name_key(name) not in by_key]:
        raise InputError(f"There is no column {missing[0]}. It needs: {', '.join(needed)}.")
    names = {by_key[name_key(name)]: name for name in needed}
    return names | {heading: heading for heading in headings if heading not in names}


def _carve_unmodified(rows: list[tuple[Span, T]]) -> list[tuple[Span, T]]:
    """The rows, with one such as `UM 66` cut out of those around it: a critical is a plain roll."""
    carved = [(span, row) for span, row in rows if not span.unmodified]
    winners = [(span._replace(unmodified=False), row) for span, row in rows if span.unmodified]
    for winner, _ in winners:
        carved = [(piece, row) for span, row in carved for piece in _outside(span, winner)]
    return sorted(carved + winners, key=lambda pair: pair[0])


def _outside(span: Span, cut: Span) -> list[Span]:
    """The pieces of a span that lie outside `cut`."""
    if span.high < cut.low or span.low > cut.high:
        return [span]
    pieces = (Span(span.low, cut.low - 1), span._replace(low=cut.high + 1))
    return [piece for piece in pieces if piece.low <= piece.high]
