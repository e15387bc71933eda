"""Where `critlog tables import` saves: a folder of tables, or a campaign file."""

from pathlib import Path

from msgspec import Struct

from ...events.errors import InputError, name_key
from ...events.log import Log
from ...tables.importing.options import SavedChoices
from ...tables.importing.report import Column, ImportNote, TableReport, with_choices_of
from ...tables.importing.saving import TableFolder
from ...tables.library import Library, Table
from ...tables.overlay import read_weapon_list
from ...tables.shipped import WEAPON_LIST
from ..imported_tables import ImportedTables, take_in_folder


class ImportResult(Struct):
    """What became of a table: written, replaced, unchanged, refused or skipped."""

    source: str
    name: str
    status: str
    notes: list[ImportNote]
    columns: tuple[Column, ...] = ()
    kind: str | None = None
    rows: int = 0
    replaces_shipped: bool = False
    path: str | None = None

    @classmethod
    def of(cls, report: TableReport) -> "ImportResult":
        """The result of a report whose table has not been saved yet."""
        result = cls(report.source, report.name, report.status, [*report.notes], report.columns)
        if table := report.table:
            result.kind, result.rows = table.kind, len(table.rows)
            result.replaces_shipped = Library().has(table.kind, table.name)
        return result

    def refuse(self, error: InputError) -> None:
        """Marks the table as one that could not be saved, and says why."""
        self.status, self.path = "refused", None
        self.notes.append(ImportNote("refused", str(error)))


class FolderDestination:
    """The folder of `--into`, with its tables and saved choices."""

    def __init__(self, folder: Path) -> None:
        """Raises InputError if the folder or its saved choices can't be read."""
        self._folder = TableFolder(folder)
        self.library = Library(self._folder.tables)
        self.choices = self._folder.choices

    def save(
        self, reports: list[TableReport], choices: SavedChoices, replace: bool
    ) -> list[ImportResult]:
        """Writes each table that it can, and returns what became of each report."""
        results = list(map(ImportResult.of, reports))
        for report, result in zip(reports, results, strict=True):
            try:
                if report.table:
                    saved = self._folder.save(report.table, replace=replace)
                    result.status, result.path = saved.action, str(saved.path)
            except InputError as error:
                result.refuse(error)
        if taken := [r for r, result in zip(reports, results, strict=True) if result.path]:
            self._folder.save_choices(with_choices_of(taken, choices))
        return results


class CampaignDestination:
    """The campaign of `--db`, with its tables and saved choices."""

    def __init__(self, db: Path) -> None:
        """Raises InputError if there is no such campaign."""
        self._db = db
        with Log.read_only(db) as log:
            imported = ImportedTables(log, Library())
            self.library, self.choices = imported.library, imported.choices

    def save(
        self, reports: list[TableReport], choices: SavedChoices, replace: bool
    ) -> list[ImportResult]:
        """Saves each table that it can, and any weapon list. Returns what became of each report."""
        results = list(map(ImportResult.of, reports))
        added: set[tuple[str, str]] = set()
        # Criticals come first and the weapon list last, since each leads to those before it.
        order = sorted(zip(reports, results, strict=True), key=lambda pair: _saving_order(pair[0]))
        with Log.create_or_open(self._db) as log:
            take_in_folder(log)
            imported = ImportedTables(log, Library())
            for report, result in order:
                try:
                    if table := report.table:
                        action, overwrite = _action(table, imported.held(table), added, replace)
                        choices = with_choices_of([report], choices)
                        imported.add([table], overwrite, choices)
                        added.add((table.kind, name_key(table.name)))
                        result.status, result.path = action, str(self._db)
                    elif Path(report.source).name == WEAPON_LIST and report.status == "skipped":
                        imported.add([], weapons=read_weapon_list(Path(report.source)))
                        result.status, result.path = "written", str(self._db)
                        result.notes = [ImportNote("note", "It is now the campaign's weapon list.")]
                except InputError as error:
                    result.refuse(error)
        return results


def _saving_order(report: TableReport) -> int:
    return ("critical", "attack", None).index(report.table and report.table.kind)


def _action(
    table: Table, held: Table | None, added: set[tuple[str, str]], replace: bool
) -> tuple[str, list[str]]:
    """What saving a table would do, and the digests that it would overwrite. Raises InputError."""
    if held is None or held == table:
        return "unchanged" if held else "written", []
    if (table.kind, name_key(table.name)) in added:
        raise InputError(f'Another table in this import is also named "{table.name}".')
    if not replace:
        raise InputError(f'The campaign has another "{held.name}". Add --replace to overwrite it.')
    return "replaced", [held.digest]
