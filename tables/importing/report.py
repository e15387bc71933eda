"""What the importer was asked to do, and what it has to say about each table."""

from collections.abc import Generator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from ...events.errors import InputError, name_key
from ..reading import Table

Level = Literal["refused", "ask_gm", "repaired", "note"]
Status = Literal["read", "refused", "skipped"]

_MOST_FAULTS = 100


class ImportOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The GM's answers to what a file leaves open."""

    names: dict[str, str] = {}  # a file's, sheet's or critical's name: the name to use instead
    types: dict[str, str] = {}  # a cell's type letter: its critical table
    critical: str | None = None  # the critical table of cells with no type letter

    def renamed(self, name: str) -> str:
        return {name_key(old): new for old, new in self.names.items()}.get(name_key(name), name)


class Remedy(Struct, frozen=True, omit_defaults=True):
    """The option that settles a note. The command line names it, and the page has a control."""

    option: Literal["names", "types", "critical"]
    key: str = ""
    value: str = ""  # a suggestion

    def __str__(self) -> str:
        if self.option == "critical":
            return "Give the weapon's own type, as in --critical slash."
        if self.option == "types":
            return f"Add --type {self.key}=TABLE."
        return f'Add --name "{self.key}={self.value or "TABLE"}".'


class Note(Struct, frozen=True, omit_defaults=True):
    """One remark, with its row and column where it has them."""

    level: Level
    message: str
    row: str = ""
    column: str = ""
    remedy: Remedy | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.row and f"Row {self.row}", self.column)))
        words = f"{self.message} {self.remedy}" if self.remedy else self.message
        return f"{place}: {words}" if place else words


class TableReport(Struct, frozen=True):
    """One table, or one file or sheet that gave none. `table` is None unless it was read."""

    source: str
    found_as: str  # the name of its file, sheet or title, which `ImportOptions.names` can change
    name: str
    status: Status
    notes: tuple[Note, ...]
    table: Table | None = None

    @property
    def faults(self) -> list[Note]:
        return [note for note in self.notes if note.level == "refused"]


class Draft:
    """The notes on a table while it is being read."""

    def __init__(self, source: str, found_as: str, name: str, options: ImportOptions) -> None:
        self.source = source
        self.found_as = found_as
        self.name = name
        self.options = options
        self.notes: list[Note] = []
        self.fault_count = 0

    def add(
        self,
        level: Level,
        message: str,
        row: str = "",
        column: str = "",
        remedy: Remedy | None = None,
    ) -> None:
        """Raises InputError once there are too many faults to be worth listing."""
        self.notes.append(Note(level, message, row, column, remedy))
        self.fault_count += level == "refused"
        if self.fault_count == _MOST_FAULTS and level == "refused":
            raise InputError(f"Reading stopped after {_MOST_FAULTS} faults.")

    @contextmanager
    def refusing(self, row: str = "", column: str = "") -> Generator[None]:
        """Note an InputError as a fault and carry on, so that one run finds them all."""
        try:
            yield
        except InputError as error:
            if row and self.fault_count >= _MOST_FAULTS:
                raise
            self.add("refused", str(error), row, column)

    def report(self, table: Table | None) -> TableReport:
        table = None if self.fault_count else table
        status = "refused" if self.fault_count else "read" if table else "skipped"
        return TableReport(self.source, self.found_as, self.name, status, tuple(self.notes), table)
