"""`critlog tables import`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from msgspec import Struct

from ...engine.words import counted
from ...events.errors import InputError, name_key
from ...tables.checks import missing_criticals
from ...tables.importing.files import TABLE_SUFFIXES, import_path
from ...tables.importing.report import ImportOptions, Level, Note, TableReport
from ...tables.importing.saving import TableFolder
from ...tables.library import Library
from ...tables.limits import files_under
from .options import AsJson
from .terminal import print_json, say

_LEVELS: dict[Level, str] = {
    "refused": "fault",
    "ask_gm": "ask the GM",
    "repaired": "repaired",
    "note": "note",
}


class _Outcome(Struct):
    """What became of a table: written, replaced, unchanged, refused or skipped."""

    source: str
    name: str
    status: str
    notes: list[Note]
    kind: str | None = None
    rows: int = 0
    replaces_shipped: bool = False
    path: str | None = None


def import_tables(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files or folders.")],
    into: Annotated[Path, typer.Option(metavar="DIR", help="Your folder of tables.")],
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="OLD=NEW", help="Give a table another name."),
    ] = None,
    types: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="LETTER=TABLE", help="What a type letter means: H=heat."),
    ] = None,
    critical: Annotated[
        str | None, typer.Option(metavar="TABLE", help="The type of criticals with no type letter.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite tables of the same name in DIR.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Import your own tables from CSV, xlsx, ods, Markdown or Foundry's rmss JSON."""
    if len(files) == 1:  # with one file, a new name is enough
        names = [name if "=" in name else f"{files[0].stem}={name}" for name in names or ()]
    options = ImportOptions(
        names=_pairs("--name", names), types=_pairs("--type", types), critical=critical
    )
    folder = TableFolder(into)
    reports = [report for path in _paths(files, into) for report in import_path(path, options)]
    library = Library([*folder.tables, *(report.table for report in reports if report.table)])
    outcomes = [_save(report, folder, library, replace) for report in reports]
    if as_json:
        print_json({"tables": outcomes})
    else:
        say(*(line for outcome in outcomes for line in _lines(outcome)))
    saved = sum(outcome.path is not None for outcome in outcomes)
    if refused := [outcome for outcome in outcomes if outcome.status == "refused"]:
        fault = next(note for note in refused[0].notes if note.level == "refused")
        raise InputError(f"{saved} imported, {len(refused)} refused. {refused[0].source}: {fault}")
    if not saved:
        raise InputError("No table was found.")
    if not as_json:
        say(f"{counted(saved, 'table')} imported. To play with yours, add --tables {into}")


def _pairs(option: str, given: list[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in given or ():
        key, _, value = pair.rpartition("=")
        if not name_key(key) or not name_key(value):
            raise InputError(f'{option} takes two names with = between them, not "{pair}".')
        pairs[key.strip()] = value.strip()
    return pairs


def _paths(files: list[Path], into: Path) -> list[Path]:
    paths: list[Path] = []
    for file in files:
        if not file.is_dir():
            paths.append(file)
            continue
        found = (path for path in files_under(file) if path.suffix.lower() in TABLE_SUFFIXES)
        paths += [path for path in found if not _is_output(path, into)]
    return list(dict.fromkeys(paths))


def _is_output(path: Path, into: Path) -> bool:
    return path.suffix.lower() == ".toml" and path.resolve().is_relative_to(into.resolve())


def _save(report: TableReport, folder: TableFolder, library: Library, replace: bool) -> _Outcome:
    outcome = _Outcome(report.source, report.name, report.status, list(report.notes))
    if (table := report.table) is None:
        return outcome
    outcome.kind, outcome.rows = table.kind, len(table.rows)
    outcome.replaces_shipped = Library().has(table.kind, table.name)
    outcome.notes += missing_criticals(table, library)
    try:
        saved = folder.save(table, replace=replace)
        outcome.status, outcome.path = saved.action, str(saved.path)
    except InputError as error:
        outcome.status = "refused"
        outcome.notes.append(Note("refused", str(error)))
    return outcome


def _lines(outcome: _Outcome) -> Iterator[str]:
    if outcome.path:
        what = f'{outcome.kind} table "{outcome.name}", {counted(outcome.rows, "row")}'
        shipped = ", in place of the shipped one" if outcome.replaces_shipped else ""
        yield f"{outcome.source}: {what}{shipped} ({outcome.status}: {outcome.path})"
    else:
        yield f"{outcome.source}: {outcome.status}"
    for level, word in _LEVELS.items():
        yield from (f"  {word}: {note}" for note in outcome.notes if note.level == level)
