"""The entry point: a file's name and bytes in, a report on each NPC out."""

from collections.abc import Iterable
from itertools import count
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from ....events.campaign.characters import comparable_name
from ....events.campaign.commands import MOST_CHARACTERS
from ....events.errors import InputError, name_key
from ....events.limits import LONGEST_NAME
from ....events.reading import one_of, quoted
from ....tables.editions import edition_of
from ....tables.importing.headings import header_key
from ....tables.importing.options import SavedChoices, loose_key
from ....tables.importing.report import Column
from ....tables.importing.sheets import clean
from ....tables.library import Library
from ...kernel.hooks import System
from ...registry import RULEBOOK
from ..reading import read_character
from ..replacing import ReplacementPreview, previews
from ..state import Roster
from ..totals import DEFAULT_SYSTEM
from . import meanings as m
from .cells import NpcDraft
from .codes import Codes, check_codes
from .columns import ColumnReader, ListNote
from .listing import HeadedRows
from .report import ListedNpc, NpcList, NpcReport, figures_in_words
from .rows import RowReader
from .sources import find_listings

_SUMS = frozenset({"total", "totals", "sum", "average", "grandtotal", "subtotal"})
_MOST_LINES_QUOTED = 10
_LONGEST_MENDED = 200  # characters of a cell that is offered for mending


class ListOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The GM's answers for one import."""

    system: str | None = None  # if left out, the one that the file's name or header shows
    for_fight: bool = False  # the entries are combatants, and not characters of the roster
    columns: dict[str, str] = {}  # a column's heading: its meaning
    cells: dict[str, str] = {}  # a place such as "Mill ghost: Hits": the text to read there


def read_npcs(
    filename: str,
    data: bytes,
    tables: Library,
    options: ListOptions,
    saved: SavedChoices,
    earlier_names: Iterable[str] = (),
) -> NpcReport:
    """The report on a file. No NPC gets one of `earlier_names`.

    Raises InputError if the file holds no list, or an answer names nothing that critlog knows.
    """
    check_codes(saved.codes, tables)
    notes: list[str] = []
    left_out: list[str] = []
    codes = Codes(saved.codes, tables.of_edition(_system_of(filename, [], options).table_edition))
    listings = find_listings(filename, data, codes, notes, left_out)
    if sum(len(listing.rows) for listing in listings) > MOST_CHARACTERS:
        raise InputError(f"It is over the limit of {MOST_CHARACTERS:,} NPCs.")
    system = _system_of(filename, listings, options)
    reader = _ListReader(system, tables, codes, options, earlier_names, left_out)
    lists = [reader.read(listing, _saved_columns(listing, system, saved)) for listing in listings]
    notes += (f"The line {quoted(line)} was left out." for line in left_out[:_MOST_LINES_QUOTED])
    if (more := len(left_out) - _MOST_LINES_QUOTED) > 0:
        notes.append(f"{more:,} more lines that hold no NPC were left out.")
    return NpcReport(system.name, lists, notes, [*reader.unknown_codes])


def against_roster(
    report: NpcReport, roster: Roster, tables: Library
) -> tuple[NpcReport, list[ReplacementPreview]]:
    """What replacing would do to each NPC that the roster has, and the report once more.

    In that report, one that could not replace its namesake has a fault.
    """
    known, found = roster.by_name(), list[ReplacementPreview]()

    def checked(npc: ListedNpc) -> ListedNpc:
        if npc.entry is None or comparable_name(npc.entry["name"]) not in known:
            return npc
        try:
            found.extend(previews(roster, [npc.entry], tables))
        except InputError as error:
            return ListedNpc(name=npc.name, fault=str(error))
        return replace(npc, on_roster=True)

    lists = [replace(each, npcs=[*map(checked, each.npcs)]) for each in report.lists]
    return replace(report, lists=lists), found


def chosen_columns(report: NpcReport) -> dict[str, dict[str, str]]:
    """The meanings that the GM chose for columns, by header, as `SavedChoices` keeps them."""
    chosen = {
        each.header: {column.heading: column.meaning for column in each.columns if column.chosen}
        for each in report.lists
    }
    return {header: columns for header, columns in chosen.items() if columns}


def _system_of(filename: str, listings: list[HeadedRows], options: ListOptions) -> System:
    """The system that the GM chose, else the one that the file's name or a column shows."""
    systems = RULEBOOK.systems
    if options.system is not None:
        return systems[one_of(options.system, [*systems], "The system")]
    edition = edition_of(PurePath(filename).stem)
    named = (each for each in systems.values() if each.table_edition == edition != "d100")
    return next(filter(None, (*named, *map(_shown_system, listings))), DEFAULT_SYSTEM)


def _shown_system(listing: HeadedRows) -> System | None:
    """The system whose telltale column the list has, or None."""
    meanings = {m.usual_meaning(heading) or "" for heading in listing.header}
    return next((s for s in RULEBOOK.systems.values() if s.list_format.telltale in meanings), None)


def _header_of(listing: HeadedRows) -> str:
    """The key of a header among the saved choices, which a table's header never has."""
    return f"NPCs: {header_key(listing.header)}"


def _saved_columns(listing: HeadedRows, system: System, saved: SavedChoices) -> dict[str, str]:
    """The meanings that are remembered for the list's header, and that this system has."""
    offered = m.offered_meanings(system)
    chosen = saved.headers.get(_header_of(listing), {})
    return {heading: words for heading, words in chosen.items() if name_key(words) in offered}


class _ListReader:
    """Reads the lists of one file, among which each name is used once."""

    def __init__(
        self,
        system: System,
        tables: Library,
        codes: Codes,
        options: ListOptions,
        earlier_names: Iterable[str],
        left_out: list[str],
    ) -> None:
        self._system, self._tables, self._codes, self._options = system, tables, codes, options
        self._names = set(map(comparable_name, earlier_names))
        self._next_numbers: dict[str, count[int]] = {}
        self._left_out = left_out
        self._mended = {loose_key(place): clean(text) for place, text in options.cells.items()}
        self.unknown_codes: dict[str, None] = {}

    def read(self, listing: HeadedRows, saved_columns: dict[str, str]) -> NpcList:
        """The list's columns and NPCs. Raises InputError for an unknown meaning."""
        header = ColumnReader(listing, self._system, self._codes)
        columns = header.settle(saved_columns | self._options.columns)
        notes, meanings = [*header.notes_on(columns)], [column.meaning for column in columns]
        if missing := [meaning for meaning in (m.NAME, m.HITS) if meaning not in meanings]:
            words = f"No column is known to hold the {' or the '.join(missing)}. Say which does."
            return NpcList(_header_of(listing), columns, [ListNote(words)], [])
        if (shown := _shown_system(listing)) not in (None, self._system) and shown:
            its, own = shown.list_format.title, self._system.list_format.title
            notes.insert(0, ListNote(f"This looks like a {its} list, but is read for {own}."))
        rows = RowReader(
            listing.header, columns, self._system, self._codes, self._options.for_fight
        )
        places = [place for place, meaning in enumerate(meanings) if meaning == m.NAME]
        names = [
            next((row[p] for p in places if p < len(row) and row[p]), "") for row in listing.rows
        ]
        written = set(map(comparable_name, names))
        npcs: list[ListedNpc] = []
        for place, (row, name) in enumerate(zip(listing.rows, names, strict=True)):
            if listing.is_grid and (sum(map(bool, row)) == 1 or name_key(name) in _SUMS):
                self._left_out.append(" ".join(filter(None, row)))
                continue
            npc = NpcDraft(warnings=[*listing.warnings.get(place, ())])
            if len(name) > LONGEST_NAME:
                npc.remarks.append(name)
                npc.warnings.append("Its name is cut short, and is whole in the notes")
                name = name[:LONGEST_NAME].strip()
            label = self._free_name(name or f"Row {place + 1}", written)
            if name and label != name:
                npc.warnings.append(
                    f"The name {quoted(name)} came before, so this one has a number"
                )
            npc.entry["name"] = name and label
            npcs.append(self._read_row(npc, label, row, listing.faults.get(place), columns, rows))
        return NpcList(_header_of(listing), columns, notes, npcs)

    def _free_name(self, name: str, written: set[str]) -> str:
        """The name, or if it came before, the name with a number that no row of the list has."""
        free, numbers = name, self._next_numbers.setdefault(comparable_name(name), count(2))
        while (key := comparable_name(free)) in self._names or (free != name and key in written):
            free = f"{name[: LONGEST_NAME - 5]} {next(numbers)}"
        self._names.add(key)
        return free

    def _read_row(
        self,
        npc: NpcDraft,
        label: str,
        row: list[str],
        fault: str | None,
        columns: list[Column],
        rows: RowReader,
    ) -> ListedNpc:
        """The NPC of a row with the GM's mended cells, or its fault."""
        cells = row + [""] * (len(columns) - len(row))
        mended = {
            place: text
            for place, column in enumerate(columns if self._mended else ())
            if (text := self._mended.get(loose_key(f"{label}: {column.heading}"))) is not None
        }
        for place, text in mended.items():
            cells[place] = text
            if columns[place].meaning == m.NAME and text:
                npc.entry["name"] = self._free_name(text, set())
        offered = {
            column.heading: cell
            for column, cell in zip(columns, cells, strict=False)
            if column.meaning not in (m.NOTES, m.LEFT_OUT) and len(cell) <= _LONGEST_MENDED
        }
        if any(row[len(columns) :]):
            fault = fault or "It has more cells than the header. Is a separator or a quote astray?"
        try:
            if fault and not mended:
                raise InputError(fault)
            listed = self._sound_npc(npc, label, cells, rows)
            return replace(listed, cells=offered) if mended else listed
        except InputError as error:
            return ListedNpc(name=label, fault=str(error), cells=offered)
        finally:
            self.unknown_codes |= dict.fromkeys(npc.unknown_codes)

    def _sound_npc(self, npc: NpcDraft, label: str, cells: list[str], rows: RowReader) -> ListedNpc:
        """The NPC of a row. Raises InputError with the cause that keeps it out."""
        if not npc.entry["name"]:
            raise InputError("It has no name.")
        rows.read(cells, npc)
        entry = {"system": self._system.name} | npc.entry
        as_character = {key: value for key, value in entry.items() if key != "count"}
        try:
            character = read_character(as_character, self._tables, "Its sheet").character
        except InputError as error:
            raise InputError(str(error).replace(f" ({quoted(entry['name'])})", "", 1)) from error
        return ListedNpc(
            name=label,
            entry=npc.entry if self._options.for_fight else entry,
            figures=figures_in_words(character, entry),
            assumed=[*dict.fromkeys(npc.assumed)],
            warnings=[*dict.fromkeys(npc.warnings)],
        )
