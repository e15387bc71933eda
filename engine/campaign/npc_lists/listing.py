"""A list in the one form that all its sources are put into: rows of text under a header."""

import re
from dataclasses import dataclass, field

from ....events.errors import name_key
from ....tables.importing.sheets import Rows
from . import meanings as m
from .cells import is_nothing, number_in

LONGEST_CELL = 100_000  # a long description is cut, and does not stop a list
LONGEST_FIGURES = 500  # characters of a cell that is more than text


@dataclass
class HeadedRows:
    """One header, with a row for each NPC."""

    header: list[str]
    rows: Rows = field(default_factory=Rows)
    faults: dict[int, str] = field(default_factory=dict[int, str])  # by a row's place
    warnings: dict[int, list[str]] = field(default_factory=dict[int, list[str]])
    is_grid: bool = True  # it may have headings and sums between its rows

    def filled_cells(self, place: int) -> list[str]:
        """The cells of a column that give anything, each cut to a length that is read."""
        cells = (row[place][:LONGEST_FIGURES] for row in self.rows if place < len(row))
        return [cell for cell in cells if not is_nothing(cell)]


def listing_of(records: list[dict[str, str]]) -> HeadedRows:
    """The listing with a column for each key of any record."""
    header = [*dict.fromkeys(key for record in records for key in record)]
    rows = [[record.get(key, "") for key in header] for record in records]
    return HeadedRows(header, rows, is_grid=False)


def is_header(row: list[str]) -> bool:
    """Whether a row has headings for hits and for a name, or for most of a sheet."""
    known = {m.usual_meaning(cell) for cell in row} - {None}
    has_figures = any(number_in(cell) is not None for cell in row)
    if m.NAME in known and m.HITS in known:
        return True
    of_a_sheet = known & {m.NAME, m.LEVEL, m.HITS, m.AT, m.DB, m.OB, m.WEAPON}
    return len(of_a_sheet) > 2 and not has_figures


def is_on_its_side(rows: Rows) -> bool:
    """Whether the headings run down the first column, with an NPC in each of the others."""
    first = [row[0] for row in rows if len(row) > 1]
    return not any(map(is_header, rows)) and is_header(first)


def listings_in(rows: Rows, left_out: list[str]) -> list[HeadedRows]:
    """The listing under each known header. `left_out` gains rows of figures above the first."""
    if is_on_its_side(rows):
        rows = [row for row in rows if len(row) > 1]
        width = max(map(len, rows))
        rows = [[row[n] if n < len(row) else "" for row in rows] for n in range(width)]
    found: dict[tuple[str, ...], HeadedRows] = {}
    listing, above = None, list[str]()
    for row in filter(any, rows):
        if is_header(row):
            listing = found.setdefault(tuple(map(name_key, row)), HeadedRows(row))
        elif listing:
            listing.rows.append(row)
        elif sum(number_in(cell) is not None for cell in row) > 1:
            above.append(" ".join(filter(None, row)))
    left_out += above if found else []
    return [*found.values()]


def unknown_listing(rows: Rows) -> HeadedRows | None:
    """The listing under the first row that looks like a header in any language, or None."""
    for place, row in enumerate(rows[:-1]):
        filled, below = [*filter(None, row)], rows[place + 1]
        is_words = all(re.match(r"[^\W\d].{0,30}$", cell) for cell in filled)
        if len(filled) > 1 and is_words and any(cell[:1].isdigit() for cell in below):
            return HeadedRows(row, [each for each in rows[place + 1 :] if each != row])
    return None
