"""Finds the tables in a sheet by their headers, and works out the kind of each."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...events.errors import name_key
from ..critical import LARGE_COLUMNS, SEVERITY_COLUMNS
from .rolls import is_roll
from .sheets import Rows

Shape = Literal["attack", "critical", "list"]

_ARMOUR_TYPE = re.compile(r"(?:(AT|TA|ARMOU?R(?: TYPE)?)[-_. ]{0,3})?0?(\d{1,2})(?:\.0)?", re.I)
_SEVERITY = re.compile(r"(?:severity|critical|crit)?([a-e])(?:severity|critical|crit)?")
_ARMOUR_GROUPS = {
    **dict.fromkeys(("no", "none"), range(1, 5)),
    **dict.fromkeys(("lt", "light"), range(5, 13)),
    **dict.fromkeys(("md", "med", "medium"), range(13, 17)),
    **dict.fromkeys(("hvy", "hv", "heavy"), range(17, 21)),
}
_LIST_COLUMNS = ("column", "gear", "text", "effects", "askgm")
_ROLL_HEADINGS = frozenset(("roll", "rolls", "result", "total", "range", "d100", "1d100", "dice"))
_FEWEST_BARE_NUMBERS = 4
_FEWEST_WITHOUT_CORNER = 10


class Header(NamedTuple):
    """Which cells of a row hold results, and the column or armour types that each stands for."""

    shape: Shape
    cells: list[str]
    columns: dict[int, tuple[str, ...]]


class Line(NamedTuple):
    """A row below a header. `cells` lacks the columns that a short row doesn't reach."""

    label: str
    cells: dict[str, str]
    overflow: str = ""  # the first filled cell under no heading


@dataclass
class Grid:
    """A header, with the rows above and below it."""

    header: Header
    above: Rows
    below: Rows = field(default_factory=Rows)

    @property
    def title(self) -> str:
        """The nearest title above the header, else the header's corner."""
        titles = [next(filter(None, row)) for row in self.above if _is_title(row)]
        corner = self.header.cells[self._roll_place()]
        return titles[-1] if titles else "" if name_key(corner) in _ROLL_HEADINGS else corner

    @property
    def columns(self) -> list[str]:
        return [name for names in self.header.columns.values() for name in names]

    def unread_headings(self) -> list[str]:
        used = {*self.header.columns, self._roll_place()}
        return [cell for place, cell in enumerate(self.header.cells) if cell and place not in used]

    def lines(self) -> list[Line]:
        roll_place = self._roll_place()
        headed = max(roll_place, *(p for p, cell in enumerate(self.header.cells) if cell)) + 1
        return [
            Line(
                label="".join(row[roll_place : roll_place + 1]),
                cells={
                    name: row[place]
                    for place, names in self.header.columns.items()
                    for name in names
                    if place < len(row)
                },
                overflow=next((c for c in row[headed:] if c and c != row[roll_place]), ""),
            )
            for row in self.below
        ]

    def _roll_place(self) -> int:
        """The column headed as the roll, else the one with the most rolls, nearest the results."""
        cells, columns = self.header.cells, self.header.columns

        def fitness(place: int) -> tuple[bool, int, int]:
            rolls = sum(is_roll(row[place]) for row in self.below if place < len(row))
            return name_key(cells[place]) in _ROLL_HEADINGS, rolls, -abs(min(columns) - place)

        return max((place for place in range(len(cells)) if place not in columns), key=fitness)


def find_grids(rows: Rows, *, any_columns: bool = False) -> list[Grid]:
    """Each table in a sheet. With `any_columns`, as for fumbles, columns may have any names."""
    grids: list[Grid] = []
    above: Rows = []
    for row in rows:
        header = _header(row, any_columns)
        if header is None:
            (grids[-1].below if grids else above).append(row)
            continue
        if grids:
            above = _take_titles(grids[-1].below)
        if grids and header == grids[-1].header and not above:
            continue  # repeated at the top of a page, or at the foot of the table
        grids.append(Grid(header, above))
    return [grid for grid in grids if grid.below] or grids[:1]


def _take_titles(rows: Rows) -> Rows:
    """Remove the titles at the end of one table's rows: they belong to the next table."""
    titles: Rows = []
    while rows and _is_title(rows[-1]):
        titles.append(rows.pop())
    return titles[::-1]


def _is_title(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and not is_roll(filled[0])


def _header(row: list[str], any_columns: bool) -> Header | None:
    readers: list[tuple[Shape, Callable[[list[str]], dict[int, tuple[str, ...]]]]] = [
        ("list", _list_columns),
        ("attack", _armour_types),
        ("attack", _armour_groups),
        ("critical", _severities),
    ]
    if any_columns:
        readers.append(("critical", _named_columns))
    for shape, read in readers:
        if columns := read(row):
            if 0 in columns and not any(c for p, c in enumerate(row) if p not in columns):
                # A typed header may leave out its empty corner.
                return Header(shape, ["", *row], {p + 1: names for p, names in columns.items()})
            return Header(shape, row, columns)
    return None


def _armour_types(row: list[str]) -> dict[int, tuple[str, ...]]:
    found = {p: match for p, cell in enumerate(row) if (match := _ARMOUR_TYPE.fullmatch(cell))}
    numbers = [int(match[2]) for match in found.values()]
    filled = [cell for cell in row if cell]
    if len(found) < 2 or 2 * len(found) < len(filled):
        return {}
    if not all(match[1] for match in found.values()):
        # Bare numbers could also be a row of hits.
        counts_up = min(numbers) <= 2 and len(set(numbers)) >= max(
            max(numbers) - 2, _FEWEST_BARE_NUMBERS
        )
        all_in_order = sorted(numbers) == list(range(1, len(filled) + 1))
        cornerless = all_in_order and len(filled) >= _FEWEST_WITHOUT_CORNER
        if not counts_up or (any(map(is_roll, _corners(row, found))) and not cornerless):
            return {}
    return {place: (str(number),) for place, number in zip(found, numbers, strict=True)}


def _corners(row: list[str], found: dict[int, re.Match[str]]) -> list[str]:
    """The cells that would hold the roll, were this a row of results."""
    return [row[0], *(cell for place, cell in enumerate(row) if place not in found)]


def _armour_groups(row: list[str]) -> dict[int, tuple[str, ...]]:
    keys = (name_key(cell).removesuffix("armour").removesuffix("armor") for cell in row)
    found = {place: _ARMOUR_GROUPS[key] for place, key in enumerate(keys) if key in _ARMOUR_GROUPS}
    if len(set(found.values())) < len(set(_ARMOUR_GROUPS.values())):
        return {}
    return {place: tuple(map(str, types)) for place, types in found.items()}


def _severities(row: list[str]) -> dict[int, tuple[str, ...]]:
    found: dict[int, tuple[str, ...]] = {}
    for place, key in enumerate(map(name_key, row)):
        if letter := _SEVERITY.fullmatch(key):
            found[place] = (letter[1].upper(),)
        elif (kind := key.removesuffix("arms").removesuffix("weapon")) in LARGE_COLUMNS:
            found[place] = (kind,)
    enough = len(set(found.values())) > len(SEVERITY_COLUMNS) // 2
    return found if enough and not is_roll(row[0]) else {}


def _named_columns(row: list[str]) -> dict[int, tuple[str, ...]]:
    filled = [(place, cell) for place, cell in enumerate(row) if cell]
    if name_key(filled[0][1]) not in _ROLL_HEADINGS:
        return {}
    return {place: (cell,) for place, cell in filled[1:]}


def _list_columns(row: list[str]) -> dict[int, tuple[str, ...]]:
    keys = [name_key(cell) for cell in row]
    if not {"roll", "column", "text", "effects"} <= set(keys):
        return {}
    return {place: (key,) for place, key in enumerate(keys) if key in _LIST_COLUMNS}
