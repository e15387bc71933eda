"""Where a critical of Rolemaster Unified lands. The roll says, whatever the table."""

from ..events.effects import BodySide, Location
from .critical import SEVERITY_COLUMNS, CriticalEntry, CriticalTable
from .editions import edition_of
from .spans import Span

# Each location's rolls, mildest first.
BANDS: dict[Location, tuple[Span, ...]] = {
    "head": (Span(1, 1), Span(16, 20), Span(81, 85), Span(100, 100)),
    "chest": (Span(2, 3), Span(21, 25), Span(76, 80), Span(98, 99)),
    "abdomen": (Span(4, 5), Span(26, 35), Span(66, 66), Span(96, 97)),
    "leg": (Span(6, 10), Span(36, 45), Span(67, 75), Span(91, 95)),
    "arm": (Span(11, 15), Span(46, 55), Span(56, 65), Span(86, 90)),
}

_BY_ROLL: dict[int, Location] = {
    roll: location
    for location, bands in BANDS.items()
    for band in bands
    for roll in range(band.low, band.high + 1)
}


def location_of(roll: int) -> Location:
    """The location that a critical's roll strikes. A roll past either end counts as that end."""
    return _BY_ROLL[_clamped(roll)]


def side_of(roll: int) -> BodySide:
    """The side that a critical's roll strikes: odd is left."""
    return "left" if _clamped(roll) % 2 else "right"


def row_location(table: CriticalTable, entry: CriticalEntry) -> Location | None:
    """The one location that an entry's row strikes. None outside RMU's criticals, or if several."""
    if edition_of(table.name) != "rmu" or table.columns != SEVERITY_COLUMNS:
        return None
    struck: set[Location] = {location_of(roll) for roll in range(entry.low, entry.high + 1)}
    return struck.pop() if len(struck) == 1 else None


def _clamped(roll: int) -> int:
    return min(max(roll, 1), 100)
