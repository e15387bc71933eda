"""Turns the rows under a header into results by column, each row with one label for its rolls."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ...events.errors import InputError, name_key
from . import meanings as m
from .grids import Grid
from .report import Reporter
from .rolls import is_roll, label_between, labels_from_bounds

_NOT_MARKED = frozenset(("", "no", "n", "false", "0"))
_MOST_QUOTED = 3


class GridRow(NamedTuple):
    """A row's rolls and its results. `cells` lacks the columns that a short row doesn't reach."""

    label: str
    cells: dict[str, str]


def column_names(grid: Grid) -> dict[int, str]:
    """The key in `GridRow.cells` of each column of results. Raises InputError if two share one."""
    by_heading = (m.OWN_HEADING, m.UNKNOWN_EFFECT)
    names = {
        place: grid.header[place] or f"#{place + 1}" if meaning in by_heading else meaning
        for place, meaning in grid.meanings.items()
        if m.shape_of(meaning) and meaning != m.PAIRED_CRITICAL
    }
    rolls = (meaning for meaning in grid.meanings.values() if meaning in m.ROLLS)
    for name, count in Counter((*names.values(), *rolls)).items():
        if count > 1:
            raise InputError(f"The header has {count} columns for {name}.")
    return names


def result_rows(grid: Grid, reporter: Reporter) -> list[GridRow]:
    """The rows that hold results. What is left out is noted. Raises InputError."""
    names = column_names(grid)
    used = (p for p, meaning in grid.meanings.items() if grid.header[p] or meaning != m.LEFT_OUT)
    width = max(used) + 1
    rows: list[GridRow] = []
    remarks: list[str] = []
    for label, cells in zip(_labels(grid, reporter), grid.below, strict=True):
        row = GridRow(label, _results(cells, names, grid))
        if not is_roll(label) and _is_remark(row, grid, len(names)):
            remarks.append(" ".join(filter(None, cells)))
            continue
        if extra := next((cell for cell in cells[width:] if cell not in ("", *cells[:width])), ""):
            message = f'It has more cells than the header, such as "{extra[:40]}".'
            reporter.add("refused", f"{message} Is a separator or a quote astray?", label)
        rows.append(row)
    unread = [c for c in reporter.columns if c.meaning == m.LEFT_OUT and not c.chosen]
    _note_left_out("column", [c.heading for c in unread if c.heading in grid.header], reporter)
    _note_left_out("line", remarks, reporter)
    return rows


def _results(cells: list[str], names: dict[int, str], grid: Grid) -> dict[str, str]:
    results = {name: cells[place] for place, name in names.items() if place < len(cells)}
    for place, meaning in grid.meanings.items():
        if meaning != m.PAIRED_CRITICAL:
            continue
        if place - 1 not in names:
            raise InputError(f"Column #{place + 1} holds criticals, but follows no armour type.")
        if place < len(cells) and name_key(cells[place]).strip("0"):
            results[names[place - 1]] = f"{cells[place - 1]} {cells[place]}".strip()
    return results


def _labels(grid: Grid, reporter: Reporter) -> list[str]:
    """A label for each row, from whichever columns give its rolls. Raises InputError."""
    roll, lower, upper = map(grid.place_of, m.ROLLS)
    if roll is not None:
        labels = grid.cells_at(roll)
    elif lower is not None and upper is not None:
        lows = grid.cells_at(lower)
        top = max((int(low) for low in lows if low.isdecimal() and len(low) < 5), default=0)
        bounds = zip(lows, grid.cells_at(upper), strict=True)
        labels = [label_between(low, high, is_top=low == str(top)) for low, high in bounds]
    elif (bound := upper if lower is None else lower) is not None:
        labels = _labels_by_one_bound(grid, bound)
        reporter.add("note", f"Each row's number was read as its {grid.meanings[bound]}.")
    else:
        raise InputError("No column holds the rolls.")
    return [
        f"UM {label}" if marked and is_roll(label) and "UM" not in label.upper() else label
        for label, marked in zip(labels, _unmodified_marks(grid), strict=True)
    ]


def _labels_by_one_bound(grid: Grid, place: int) -> list[str]:
    """Each row's label, ending where its neighbour, or the next of its severity, begins."""
    labels, severity = grid.cells_at(place), grid.place_of(m.SEVERITY)
    severities = [""] * len(labels) if severity is None else grid.cells_at(severity)
    runs: defaultdict[str, list[int]] = defaultdict(list)
    for number, marked in enumerate(_unmodified_marks(grid)):
        if not marked:
            runs[name_key(severities[number])].append(number)
    is_upper = grid.meanings[place] == m.UPPER_BOUND
    for numbers in runs.values():
        bounds = [labels[number] for number in numbers]
        spans = labels_from_bounds(bounds, upper=is_upper, is_attack="attack" in grid.shapes)
        for number, label in zip(numbers, spans, strict=True):
            labels[number] = label
    return labels


def _unmodified_marks(grid: Grid) -> list[bool]:
    place = grid.place_of(m.UNMODIFIED)
    marks = [""] * len(grid.below) if place is None else grid.cells_at(place)
    return [mark.casefold().strip("-\u2013\u2014") not in _NOT_MARKED for mark in marks]


def _is_remark(row: GridRow, grid: Grid, width: int) -> bool:
    """Whether a row with no roll is a heading or a footnote, rather than faulty results."""
    filled = [cell for cell in row.cells.values() if cell]
    if "attack" in grid.shapes:
        return 2 * sum(cell[0].isdecimal() for cell in filled) <= len(filled)
    if "list" in grid.shapes:
        return len(filled) < 2
    return not filled or (bool(row.label) and len(filled) < width // 2)


def _note_left_out(noun: str, texts: list[str], reporter: Reporter) -> None:
    quoted = ", ".join(f'"{text[:40]}"' for text in texts[:_MOST_QUOTED])
    if len(texts) == 1:
        reporter.add("note", f"The {noun} {quoted} was left out.")
    elif texts:
        more = f" and {len(texts) - _MOST_QUOTED} more" if len(texts) > _MOST_QUOTED else ""
        reporter.add("note", f"The {noun}s {quoted}{more} were left out.")
