"""Reads the JSON tables of the `rmss` system for Foundry VTT."""

from typing import Any

import msgspec
from msgspec import Struct

from ...events.errors import InputError
from ..attack import AttackTable
from ..critical import SEVERITY_COLUMNS, CriticalTable
from ..limits import LONGEST_CELL, MOST_COLUMNS, MOST_ROWS
from ..phrases import DASHES, Value
from ..reading import parse_split
from ..spans import Span, parse_span
from ..words import combine, describe_effects
from .attacks import Legend, attack_table
from .criticals import critical_table, judged_by_roll
from .grids import Line
from .names import settle_name
from .prose import Reading, read_branches, read_cell, read_condition
from .report import Draft
from .sheets import clean

# For each key of an entry's metadata, the field of Effects that each of its parts fills.
_FIELDS = {
    "HP": {"VALUE": "hits"},
    "HPR": {"VALUE": "bleed"},
    "NP": {"ROUNDS": "no_parry"},
    "STUN": {"ROUNDS": "stun"},
    "P": {"ROUNDS": "must_parry", "VALUE": "must_parry_penalty"},
    "PE": {"VALUE": "penalty", "ROUNDS": "penalty_rounds"},
    "BONUS": {"VALUE": "bonus", "ROUNDS": "bonus_rounds"},
}

Scalar = str | int | float | None
Metadata = dict[str, Scalar | dict[str, Scalar]]


class _File(Struct):
    rows: list[dict[str, Any]]
    um: list[str | int] | None = None
    critical_severity: dict[str, str | dict[str, str | None] | None] | None = None


class _Cell(Struct):
    text: str | None = None
    metadata: list[Metadata] | Metadata | None = None


def foundry_table(text: str, draft: Draft) -> AttackTable | CriticalTable | None:
    """The file's table, or None if it holds none or `draft` has faults. Raises InputError."""
    try:
        document = msgspec.json.decode(text)
        if not isinstance(document, dict) or "rows" not in document:
            draft.add("note", 'It has no "rows", so it is not a table.')
            return None
        file = msgspec.convert(document, _File)
    except msgspec.DecodeError as error:
        raise InputError(f"This is not the JSON of an rmss table: {error}.") from error
    except RecursionError as error:
        raise InputError("The file is nested too deeply.") from error
    if len(file.rows) > MOST_ROWS or any(len(row) > MOST_COLUMNS for row in file.rows):
        raise InputError(
            f"The table is over the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS} columns."
        )
    rows = [{clean(key).upper(): value for key, value in row.items()} for row in file.rows]
    if any("RESULT" in row for row in rows):
        return _attack(file, rows, draft)
    if any("LOWER" in row for row in rows):
        return _critical(rows, draft)
    raise InputError('Its rows have neither "Result" (an attack) nor "lower" (a critical).')


def _text(value: object) -> str:
    text = "" if value is None else str(value)
    if len(text) > LONGEST_CELL:
        raise InputError(f"A cell is over the limit of {LONGEST_CELL:,} characters.")
    return clean(text)


def _attack(file: _File, rows: list[dict[str, Any]], draft: Draft) -> AttackTable | None:
    settle_name("attack", draft)
    columns = {key for row in rows for key in row if key.isdecimal() and len(key) <= 2}
    lines = [
        Line(_text(row.get("RESULT")), {key: _text(row[key]) for key in columns & row.keys()})
        for row in rows
    ]
    legend = Legend(unmodified={parse_span(_text(s).translate(DASHES)) for s in file.um or ()})
    for key, value in (file.critical_severity or {}).items():
        if key == "default" and isinstance(value, str):
            legend.critical = _text(value) or None
        elif isinstance(value, dict):
            if parts := [_text(f"{letter} {name}") for name, letter in value.items() if letter]:
                legend.splits[key.upper()] = parse_split(sorted(parts, reverse=True))
        elif value:
            raise InputError(f'"{key[:40]}" in critical_severity must map tables to severities.')
    return attack_table(sorted(columns), lines, legend, draft)


def _critical(rows: list[dict[str, Any]], draft: Draft) -> CriticalTable | None:
    settle_name("critical", draft)
    labelled = [(_label(_text(row.get("LOWER")), _text(row.get("UPPER"))), row) for row in rows]
    return critical_table(SEVERITY_COLUMNS, labelled, _read_entry, draft)


def _label(lower: str, upper: str) -> str:
    if not upper or (upper.isdecimal() and len(upper) > len("9999")):
        return f"{lower}+"
    return lower if lower == upper else f"{lower}-{upper}"


def _read_entry(value: object, span: Span) -> Reading:
    try:
        cell = _Cell(value) if isinstance(value, str) else msgspec.convert(value, _Cell)
    except msgspec.ValidationError as error:
        raise InputError(f"{error}.") from error
    items = cell.metadata if isinstance(cell.metadata, list) else [cell.metadata or {}]
    unread: list[str] = []
    stated = [(_text(item.get("DESC")), _stated(item, unread)) for item in items]
    shared = [values for condition, values in stated if values and not condition]
    options = [(condition, values) for condition, values in stated if condition]
    text = _text(cell.text)
    reading = _alternatives(text, shared, options) if options else read_cell(text, shared)
    if unread:
        return reading._replace(doubt=f"Its metadata has {unread[0]}, which was not read.")
    return judged_by_roll(reading, span)


def _alternatives(
    text: str, shared: list[dict[str, Value]], options: list[tuple[str, dict[str, Value]]]
) -> Reading:
    endings = [
        ending._replace(stated=[values])
        for condition, values in options
        if (ending := read_condition(condition))
    ]
    if len(endings) == len(options) and (branched := read_branches(text, shared, endings)):
        return branched
    listed = (
        f"{condition.rstrip(':.')}: {describe_effects(combine([values])[0]) or 'no effect'}."
        for condition, values in options
    )
    outcome = read_cell(text, shared).outcome
    outcome = msgspec.structs.replace(outcome, text=" ".join((outcome.text, *listed)).strip())
    return Reading(outcome, doubt="It has alternatives that don't turn on one piece of gear.")


def _stated(item: Metadata, unread: list[str]) -> dict[str, Value]:
    """The effects in one item of metadata. What isn't understood is added to `unread`."""
    values: dict[str, Value] = {}
    for key, given in item.items():
        fields = _FIELDS.get(key.upper(), {})
        parts = given if isinstance(given, dict) else {next(iter(fields), ""): given}
        for part, value in parts.items():
            field, number = fields.get(part.upper()), _text(value).translate(DASHES)
            digits = number.removesuffix(".0").lstrip("+" if field == "bonus" else "+-")
            if key == "DESC" or not digits.strip("0"):
                continue
            if field is None or not digits.isdecimal():
                unread.append(clean(f"{key[:20]} = {number[:20]}"))
            else:
                values[field] = -int(digits) if field.endswith("penalty") else int(digits)
    if "must_parry_penalty" in values:
        values.setdefault("must_parry", 1)
    return values
