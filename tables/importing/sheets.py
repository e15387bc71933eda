"""Turns delimited text and Markdown into rows of clean cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ...events.errors import InputError
from ..limits import LONGEST_CELL, MOST_COLUMNS, MOST_ROWS

Rows = list[list[str]]

DELIMITERS = ",;\t"
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_ESCAPED_FORMULA = re.compile(r"^'(?=[-=+@'])")
_MARKDOWN_MARKS = re.compile(r"\*\*|__|`|\\(?=\W)")


def clean(text: str) -> str:
    """Single spaces, and no invisible characters."""
    return " ".join(_INVISIBLE.sub("", " ".join(text.split())).split())


def within_limits(rows: Iterable[list[str]]) -> Rows:
    """The rows that aren't empty, cleaned. Raises InputError at the first that is over a limit."""
    kept: Rows = []
    for row in rows:
        if not "".join(row).strip():
            continue
        if len(kept) == MOST_ROWS:
            raise InputError(f"The sheet is over the limit of {MOST_ROWS:,} rows.")
        if "".join(row[MOST_COLUMNS:]).strip():
            raise InputError(f"The sheet is over the limit of {MOST_COLUMNS} columns.")
        if max(map(len, row)) > LONGEST_CELL:
            raise InputError(
                f'A cell in the row that starts "{clean(row[0][:20])}" is over the limit of'
                f" {LONGEST_CELL:,} characters. Is a closing quote missing?"
            )
        if any(cells := [clean(cell) for cell in row[:MOST_COLUMNS]]):
            kept.append(cells)
    return kept


def delimited_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Raises InputError."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield [_ESCAPED_FORMULA.sub("", cell) if "'" in cell else cell for cell in row]
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} can't be read: {error}.") from error


def markdown_rows(text: str) -> Iterator[list[str]]:
    """The rows of each table, and each heading as a row of one cell."""
    for line in map(str.strip, text.splitlines()):
        if line.startswith("#"):
            yield [line.strip("# ")]
        elif "|" in line and not _is_rule(line):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            yield [_MARKDOWN_MARKS.sub("", re.sub(r"<br ?/?>", " ", cell)) for cell in cells]


def _is_rule(line: str) -> bool:
    return not line.strip("|:- ")
