"""Reads the labels of rows, and repairs only what has a single reading."""

import re
from collections.abc import Sequence
from typing import TypeVar

from ...events.errors import InputError
from ..phrases import DASHES
from ..spans import Span, coverage_faults, parse_span
from .report import Draft

T = TypeVar("T")

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SIGNS = DASHES | {ord("≤"): "<=", ord("≥"): ">=", ord("'"): ""}
_STRAY_LETTER = re.compile(r"(\d{1,4} ?- ?\d{1,4}) ?[A-Za-z.,;:]")
_OWN_FUMBLE_RANGE = re.compile(r"(?:UM ?)?0?1 ?- ?F", re.IGNORECASE)
_DATES = (
    re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?:[ t]00:00(?::00)?)?"),
    re.compile(r"(?P<month>\d\d?)[/.](?P<day>\d\d?)[/.](?P<year>\d\d(?:\d\d)?)"),
    re.compile(r"(?P<day>\d\d?)[-. ]{1,2}(?P<month>[^\W\d]{3,9})\.?(?:[- ]\d{2,4})?"),
    re.compile(r"(?P<month>[^\W\d]{3,9})[-. ]{1,2}(?P<day>\d\d?)"),
)
_DATE_ADVICE = (
    "A spreadsheet seems to have turned this range into a date."
    " Format the column as text, and type the range again."
)


def is_roll(label: str) -> bool:
    """Whether a cell looks like the label of a row, sound or not."""
    text = label.translate(_SIGNS)
    return bool(
        re.match(r"(?:UM ?)?[<>= ]{0,3}\d+(?! ?[A-Za-z]{3})(?![A-Za-z\d])", text, re.I)
    ) or (bool(_date_readings(text)))


def is_own_fumble_range(label: str) -> bool:
    """`1 - F`: the weapon's fumble range, and misses from there to the next row."""
    return bool(_OWN_FUMBLE_RANGE.fullmatch(label.translate(_SIGNS)))


def read_rolls(rows: Sequence[tuple[str, T]], draft: Draft) -> list[tuple[Span, T]]:
    """Each row's span in place of its label, lowest first. A bad label is a fault in `draft`."""
    read: list[tuple[Span, T]] = []
    dated: list[tuple[str, set[Span], T]] = []
    for label, row in rows:
        text = label.translate(_SIGNS)
        if readings := _date_readings(text):
            dated.append((label, readings, row))
            continue
        with draft.refusing(label[:40] or "with no roll"):
            read.append((_span(text, draft), row))
    lows = {span.low for span, _ in read} | {s.low for _, readings, _ in dated for s in readings}
    for label, readings, row in dated:
        fitting = [span for span in readings if span.high + 1 in lows]
        if len(fitting) == 1:
            draft.add("repaired", f"A spreadsheet made a date of {fitting[0]}.", label)
            read.append((fitting[0], row))
        else:
            draft.add("refused", _DATE_ADVICE, label)
    return sorted(read, key=lambda pair: pair[0])


def settle_bounds(rows: list[tuple[Span, T]], draft: Draft) -> list[tuple[Span, T]]:
    """Give a shared bound to the lower row. Any other overlap or gap is a fault in `draft`."""
    labels_sound = not draft.fault_count  # else a gap is only the row that couldn't be read
    settled: list[tuple[Span, T]] = []
    for span, row in rows:
        lower = settled[-1][0] if settled else None
        if settled and (span, row) == settled[-1]:
            draft.add("repaired", "The row was there twice.", str(span))
        elif lower and span.low == lower.high and (span.high > span.low or span.open):
            draft.add("repaired", f"Row {lower} also has {span.low}, and keeps it.", str(span))
            settled.append(
                (span._replace(low=span.low + 1, high=max(span.high, span.low + 1)), row)
            )
        else:
            settled.append((span, row))
    for fault in coverage_faults((span for span, _ in settled), gaps_allowed=not labels_sound):
        draft.add("refused", fault)
    return settled


def _span(text: str, draft: Draft) -> Span:
    if stray := _STRAY_LETTER.fullmatch(text):
        draft.add("repaired", f"Read as {stray[1]}.", text)
        text = stray[1]
    if re.fullmatch(r"\d{5}(?:\.0)?", text):  # a date's serial number
        raise InputError(_DATE_ADVICE)
    return parse_span(text.removesuffix(".0"))


def _date_readings(text: str) -> set[Span]:
    """The ranges that a spreadsheet could have turned into this date, such as `05-Jan`."""
    found = next(filter(None, (pattern.fullmatch(text.lower()) for pattern in _DATES)), None)
    if not found or not (found["month"].isdecimal() or found["month"][:3] in _MONTHS):
        return set()
    name = found["month"]
    month = int(name) if name.isdecimal() else _MONTHS.index(name[:3]) + 1
    low, high = sorted((month, int(found["day"])))
    readings = {Span(low, high)}
    if low == 1 and (year := found.groupdict().get("year")):  # `6-40` became 1 June 1940
        readings.add(Span(high, int(year) % 100 or 100))
    return {span for span in readings if span.low <= span.high}
