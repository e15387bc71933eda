"""Reads critlog's own TOML files: attack tables, critical tables and the weapon list."""

import logging
import re
import tomllib
from typing import Any, TypeVar

import msgspec
from bs4.dammit import UnicodeDammit
from msgspec import Struct

from ..events.effects import Critical, Effects, Gear
from ..events.errors import InputError, did_you_mean, name_key
from ..events.weapons import Weapon
from .attack import AttackRow, AttackTable
from .critical import VICTIMS, Branch, CriticalEntry, CriticalTable, Outcome
from .curves import Curves, draw_rows
from .edition_rules import critical_edition, new_attack_table
from .editions import edition_name, plain_name
from .limits import LONGEST_NAME, MOST_ROWS
from .places import at_place
from .rmu_curves import RmuCurve, draw_rmu_rows
from .spans import Span, parse_span

Table = AttackTable | CriticalTable
Document = dict[str, Any]
WeaponKeys = dict[str, Document]  # by a weapon's name, the keys that a weapon list gives it
T = TypeVar("T")

# tomllib's time and memory grow with the square of the parts in a dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")
_PASTED = {
    "\u00a0\u202f\u3000": " That is a no-break or wide space. Replace it with an ordinary one.",
    "\u2018\u2019\u201c\u201d\u201e": " That is a curly quote. Replace it with a straight one.",
    "\u2013\u2212": " That is a dash. Write a minus as a hyphen.",
    "`": " Remove the ``` lines, which came from a chat or a web page.",
}
_TABLE_KEYS = frozenset(("grid", "armour", "armor", "curve", "critical", "columns", "row", "rows"))

# The decoder's one warning, of lost characters, can't be true of Latin-1. It gives it for no text.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class _AttackFile(Struct, forbid_unknown_fields=True):
    name: str
    critical: str | None = None
    types: dict[str, str] = {}
    splits: dict[str, list[str]] = {}
    grid: str | None = None
    armour: Curves | None = None
    curve: RmuCurve | None = None


class _CriticalFile(Struct, forbid_unknown_fields=True):
    name: str
    columns: tuple[str, ...]
    row: list[Document]


class _BranchedEntry(Struct, forbid_unknown_fields=True, rename={"worn": "with"}):
    gear: Gear
    worn: Document
    without: Document
    text: str = ""


def decode_text(data: bytes) -> str:
    """A file's text: by its byte order mark, else as UTF-8, else as Windows text."""
    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""


def parse_toml(text: str) -> Document:
    """The keys of a TOML file. Raises InputError, with advice on pasted characters."""
    if _DEEP_KEY.search(text):
        raise InputError("The file is nested too deeply.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"This is not valid TOML: {error}.{_pasted(text, error)}") from error
    except RecursionError as error:
        raise InputError("The file is nested too deeply.") from error


def _pasted(text: str, error: ValueError) -> str:
    """A sentence on what a web page or word processor left at the fault, or "" if nothing."""
    if not (place := re.search(r"at line (\d+), column (\d+)", str(error))):
        return ""
    letter = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
    return next((advice for letters, advice in _PASTED.items() if letter and letter in letters), "")


def is_table(document: Document) -> bool:
    """Whether a parsed file is meant as a table, sound or not, rather than as something else."""
    return not _TABLE_KEYS.isdisjoint(document)


def read_table(document: Document, default_name: str) -> Table:
    """The table in a parsed file, of whichever kind. Raises InputError."""
    document = {"name": default_name} | document
    if not name_key(name := plain_name(convert(document["name"], str))) or len(name) > LONGEST_NAME:
        raise InputError(f"A table's name needs 1-{LONGEST_NAME} characters, not all punctuation.")
    if "row" in document or "columns" in document:
        return _critical_table(convert(document, _CriticalFile))
    return _attack_table(convert(document, _AttackFile))


def read_weapons(document: Document) -> WeaponKeys:
    """The keys that a weapon list gives for each weapon, by its name."""
    return convert(document, dict[str, Document])


def read_weapon(name: str, keys: Document) -> Weapon:
    """A weapon, whose table has its name unless the keys say otherwise. Raises InputError."""
    with at_place(f'Weapon "{name}"'):
        return convert({"name": name, "table": name} | keys, Weapon)


def parse_split(parts: list[str]) -> tuple[Critical, ...]:
    """Criticals from words such as `["E heat", "A impact"]`. Raises InputError."""
    words = [part.split(maxsplit=1) for part in parts]
    if not words or any(len(pair) != 2 for pair in words):
        raise InputError('A split lists severities with their tables, such as "E heat".')
    return tuple(Critical(severity.upper(), table.strip()) for severity, table in words)


def convert(value: object, shape: type[T]) -> T:
    """Parsed TOML as a typed value. Raises InputError, with a hint for a mistyped key."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        unknown = re.fullmatch(r"Object contains unknown field `(.*)`", str(error))
        hint = did_you_mean(unknown[1], getattr(shape, "__struct_fields__", ())) if unknown else ""
        raise InputError(f"{str(error).replace('`$.', '`')}.{hint}") from error


def _attack_table(file: _AttackFile) -> AttackTable:
    match file.grid, file.armour, file.curve:
        case str(grid), None, None:
            rows = _grid_rows(grid)
        case None, Curves() as curves, None:
            rows = draw_rows(curves)
        case None, None, RmuCurve() as curve:
            rows = draw_rmu_rows(curve)
        case _:
            raise InputError(
                "A table needs exactly one of: grid, [armour], [curve], or [[row]] entries."
            )
    splits = {severity.upper(): parse_split(parts) for severity, parts in file.splits.items()}
    types = {letter.upper(): table for letter, table in file.types.items()}
    return new_attack_table(file.name, rows, file.critical, types, splits)


def _grid_rows(grid: str) -> tuple[AttackRow, ...]:
    lines = [line.partition("|") for line in grid.upper().splitlines() if line.strip()]
    _check_row_count(len(lines))
    heading = lines[0][2].split() if lines else []
    if not heading or heading != [str(at) for at in range(1, len(heading) + 1)]:
        raise InputError('The grid must start with its armour types in order: "roll | 1 2 3 ...".')
    rows = [(parse_span(roll), tuple(cells.split())) for roll, _, cells in lines[1:]]
    for span, cells in rows:
        if len(cells) != len(heading):
            raise InputError(f"Row {span} has {len(cells)} cells, not {len(heading)}.")
    return tuple(AttackRow(str(span), cells) for span, cells in sorted(rows, reverse=True))


def _critical_table(file: _CriticalFile) -> CriticalTable:
    _check_row_count(len(file.row))
    rows = [(parse_span(str(row.get("roll", ""))), row) for row in file.row]
    rows.sort(key=lambda pair: pair[0])
    entries = tuple(_entries(span, row, file.columns) for span, row in rows)
    name = edition_name(file.name, critical_edition(file.name, entries))
    return CriticalTable(name, file.columns, entries)


def _check_row_count(count: int) -> None:
    if count > MOST_ROWS:
        raise InputError(f"The table is over the limit of {MOST_ROWS:,} rows.")


def _entries(span: Span, row: Document, columns: tuple[str, ...]) -> tuple[CriticalEntry, ...]:
    if strays := sorted(row.keys() - {"roll", *columns}):
        hint = did_you_mean(strays[0], columns)
        raise InputError(f'Row {span}: "{strays[0]}" is not one of the columns.{hint}')
    entries: list[CriticalEntry] = []
    for column in columns:
        with at_place(f"Row {span}, column {column}"):
            if column not in row:
                raise InputError("The entry is missing.")
            entries.append(_entry(span, convert(row[column], Document)))
    return tuple(entries)


def _entry(span: Span, keys: Document) -> CriticalEntry:
    keys = dict(keys)
    ask_gm = convert(keys.pop("ask_gm", False), bool)
    words = _other_words(keys)
    keys = {key: value for key, value in keys.items() if key not in words}
    if "gear" not in keys:
        told = _outcome(keys)
        return CriticalEntry(
            str(span), span.low, span.high, told.text, told.effects, ask_gm, None, **words
        )
    fork = convert(keys, _BranchedEntry)
    branch = Branch(fork.gear, _outcome(fork.worn), _outcome(fork.without))
    text = _one_line(fork.text)
    return CriticalEntry(str(span), span.low, span.high, text, Effects(), ask_gm, branch, **words)


def _outcome(keys: Document) -> Outcome:
    effects = {key: value for key, value in keys.items() if key not in ("text", *VICTIMS)}
    text = _one_line(convert(keys.get("text", ""), str))
    return Outcome(text, convert(effects, Effects), **_other_words(keys))


def _other_words(keys: Document) -> dict[str, str]:
    return {victim: _one_line(convert(keys[victim], str)) for victim in VICTIMS if victim in keys}


def _one_line(text: str) -> str:
    return " ".join(text.split())
