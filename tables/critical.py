"""Critical and fumble tables: a roll and a column give words to read aloud, and their effects."""

from bisect import bisect_right
from collections.abc import Container, Iterator
from functools import cached_property
from typing import ClassVar, Literal, get_args

from msgspec import UNSET, Struct, UnsetType

from ..events.effects import Effects, Gear
from ..events.errors import InputError, did_you_mean, name_key
from .content import Pinnable
from .limits import LONGEST_CELL
from .spans import Span, coverage_faults

SEVERITY_COLUMNS = ("A", "B", "C", "D", "E")
LARGE_COLUMNS = ("normal", "magic", "mithril", "holy", "slaying")
LARGE_TABLES = frozenset(map(name_key, ("large", "super-large")))
NO_EFFECTS = Effects()

Victim = Literal[
    "limbless", "unliving_winged", "unliving_handless", "unliving", "winged", "handless", "unarmed"
]
VICTIMS: tuple[Victim, ...] = get_args(Victim)
"""Those for whom an entry may have other words. If two apply, the earlier is read."""


class Outcome(Struct, frozen=True, forbid_unknown_fields=True):
    """The words to read aloud, and their coded effects."""

    text: str
    effects: Effects = NO_EFFECTS
    unliving: str | UnsetType = UNSET  # unset keys leave the digests of older tables alone
    unarmed: str | UnsetType = UNSET
    handless: str | UnsetType = UNSET
    unliving_handless: str | UnsetType = UNSET
    winged: str | UnsetType = UNSET
    unliving_winged: str | UnsetType = UNSET
    limbless: str | UnsetType = UNSET


class Branch(Struct, frozen=True, forbid_unknown_fields=True):
    """Two endings of one entry: with a piece of gear, and without it."""

    gear: Gear
    worn: Outcome
    bare: Outcome


class CriticalEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """One cell of a table. `ask_gm` marks words that may say more than the effects do."""

    row: str
    low: int
    high: int  # in an open top row such as `251+`, the same as `low`
    text: str
    effects: Effects = NO_EFFECTS
    ask_gm: bool = False
    branch: Branch | None = None
    unliving: str | UnsetType = UNSET
    unarmed: str | UnsetType = UNSET
    handless: str | UnsetType = UNSET
    unliving_handless: str | UnsetType = UNSET
    winged: str | UnsetType = UNSET
    unliving_winged: str | UnsetType = UNSET
    limbless: str | UnsetType = UNSET

    def outcome(self, worn: bool, victim: Container[Victim] = ()) -> Outcome:
        """The whole text and effects, for a victim with or without the branch's gear."""
        if self.branch is None:
            return Outcome(_words_for(victim, self), self.effects)
        ending = self.branch.worn if worn else self.branch.bare
        text = f"{_words_for(victim, self)} {_words_for(victim, ending)}"
        return Outcome(text.strip(), ending.effects)

    def texts(self, worn: bool) -> set[str]:
        """Every wording that some victim with or without the branch's gear may get."""
        openings = {self.text, *other_words(self).values()}
        if self.branch is None:
            return openings
        ending = self.branch.worn if worn else self.branch.bare
        endings = {ending.text, *other_words(ending).values()}
        return {f"{opening} {end}".strip() for opening in openings for end in endings}


def other_words(told: CriticalEntry | Outcome) -> dict[Victim, str]:
    """The words that replace the text of an entry or an ending, by whom they are for."""
    return {victim: words for victim in VICTIMS if (words := getattr(told, victim)) is not UNSET}


def _words_for(victim: Container[Victim], told: CriticalEntry | Outcome) -> str:
    return next((words for whom, words in other_words(told).items() if whom in victim), told.text)


class CriticalTable(Pinnable, frozen=True, tag="critical"):
    """A critical or fumble table. Building one raises InputError unless each roll has one row."""

    kind: ClassVar[Literal["critical"]] = "critical"

    name: str
    columns: tuple[str, ...]
    rows: tuple[tuple[CriticalEntry, ...], ...]  # lowest roll first; an entry for each column

    def __post_init__(self) -> None:
        if fault := next(self._faults(), None):
            raise InputError(fault)

    def lookup(self, roll: int, column: str) -> CriticalEntry:
        """The entry for a roll. A roll past either end finds the row at that end."""
        return self.rows[self._row_index(roll)][self._column_index(column)]

    def between(self, low: int, high: int, column: str) -> list[CriticalEntry]:
        """Each entry that a roll from `low` to `high` can find, lowest first."""
        place = self._column_index(column)
        return [row[place] for row in self.rows[self._row_index(low) : self._row_index(high) + 1]]

    def entries(self) -> Iterator[tuple[str, CriticalEntry]]:
        """Every entry with its column, row by row."""
        for row in self.rows:
            yield from zip(self.columns, row, strict=True)

    @cached_property
    def _lows(self) -> list[int]:
        return [row[0].low for row in self.rows]

    @cached_property
    def _column_places(self) -> dict[str, int]:
        namings = [self.columns]
        large = self.columns == LARGE_COLUMNS or name_key(self.name) in LARGE_TABLES
        if large and len(self.columns) == len(LARGE_COLUMNS):
            namings = [SEVERITY_COLUMNS, LARGE_COLUMNS, self.columns]
        return {name_key(name): place for names in namings for place, name in enumerate(names)}

    def _row_index(self, roll: int) -> int:
        return max(bisect_right(self._lows, roll) - 1, 0)

    def _column_index(self, column: str) -> int:
        if (place := self._column_places.get(name_key(column))) is None:
            hint = did_you_mean(column, self.columns)
            raise InputError(f'The table "{self.name}" has no column "{column}".{hint}')
        return place

    def _faults(self) -> Iterator[str]:
        """A sentence for each gap, overlap or missing entry."""
        if not self.rows or not self.columns:
            yield "The table has no entries."
        if len(set(map(name_key, self.columns))) < len(self.columns):
            yield "Two columns have the same name."
        if any(len(row) != len(self.columns) for row in self.rows):
            yield "A row lacks an entry for one of the columns."
        for column, entry in self.entries():
            if max(map(len, entry.texts(worn=True) | entry.texts(worn=False))) > LONGEST_CELL:
                limit = f"the limit of {LONGEST_CELL:,} characters"
                yield f"Row {entry.row}, column {column}: The text is over {limit}."
        if self._lows != sorted(self._lows):
            yield "The rows must run from the lowest roll to the highest."
        if self._lows[0] > 1:
            yield f"No row covers {Span(1, self._lows[0] - 1)}."
        yield from coverage_faults(Span(row[0].low, row[0].high) for row in self.rows)
        if (highest := self.rows[-1][0]).high < 100 and not highest.row.endswith("+"):
            yield f"No row covers {Span(highest.high + 1, 100)}."
