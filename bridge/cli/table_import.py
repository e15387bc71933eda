"""`critlog tables import`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace as changed

from ...engine.kernel.words import counted
from ...events.errors import InputError, name_key
from ...tables.checks import checked_reports
from ...tables.importing.files import TABLE_SUFFIXES, import_path, passed_over
from ...tables.importing.meanings import meaning_named
from ...tables.importing.options import ImportOptions, SavedChoices, loose_key
from ...tables.importing.report import Column, Level, TableReport
from ...tables.importing.word_list import WordList
from ...tables.limits import files_under
from .options import AsJson
from .table_destinations import CampaignDestination, FolderDestination, ImportResult
from .terminal import print_json, say

_LEVELS: dict[Level, str] = {
    "refused": "fault",
    "ask_gm": "ask the GM",
    "repaired": "repaired",
    "note": "note",
}


def _repeatable(flag: str, metavar: str, help: str) -> object:
    return typer.Option(flag, metavar=metavar, help=help)


Pairs = list[str] | None
Names = Annotated[Pairs, _repeatable("--name", "OLD=NEW", "Give a table another name.")]
Types = Annotated[Pairs, _repeatable("--type", "LETTER=TABLE", "What a type letter means: H=heat.")]
Criticals = Annotated[
    Pairs,
    _repeatable("--critical", "[NAME=]TABLE", "The type of criticals with no type letter."),
]
Columns = Annotated[Pairs, _repeatable("--column", "HEADING=MEANING", "Say what a column holds.")]
Cells = Annotated[Pairs, _repeatable("--cell", "PLACE=TEXT", "Mend a cell that a fault names.")]
Words = Annotated[Pairs, _repeatable("--word", "WORD=ENGLISH", "Add to your word list: T=hits.")]


def import_tables(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files or folders.")],
    into: Annotated[Path | None, typer.Option(metavar="DIR", help="Your folder of tables.")] = None,
    db: Annotated[
        Path | None, typer.Option("--db", metavar="DB", help="The campaign, in place of a folder.")
    ] = None,
    names: Names = None,
    types: Types = None,
    criticals: Criticals = None,
    columns: Columns = None,
    cells: Cells = None,
    words: Words = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite your tables of the same name.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Import your own tables from CSV, xlsx, ods, Markdown, text or JSON."""
    if into and not db:
        destination = FolderDestination(into)
    elif db and not into:
        destination = CampaignDestination(db)
    else:
        raise InputError("Say where the tables go, with either --into DIR or --db DB.")
    if len(files) == 1:  # with one file, a new name is enough
        names = [name if "=" in name else f"{files[0].stem}={name}" for name in names or ()]
    options = ImportOptions(
        names=option_pairs("--name", names),
        types=option_pairs("--type", types),
        critical=next((one for one in reversed(criticals or ()) if "=" not in one), None),
        criticals=option_pairs("--critical", [one for one in criticals or () if "=" in one]),
        columns={
            key: meaning_named(words) for key, words in option_pairs("--column", columns).items()
        },
        cells=option_pairs("--cell", cells),
    )
    saved = destination.choices
    choices = changed(saved, words=saved.words | option_pairs("--word", words))
    WordList(choices.words)  # a bad list is one error, and not a fault of every file
    reports = [report for file in files for report in _read(file, into, options, choices)]
    _require_used(options, reports)
    results = destination.save(checked_reports(reports, destination.library), choices, replace)
    if as_json:
        print_json({"tables": results})
    else:
        say(*(line for result in results for line in _lines(result)))
    _sum_up(results, f"--tables {into}" if into else None, quietly=as_json)


def option_pairs(option: str, given: list[str] | None) -> dict[str, str]:
    """The keys and values of an option that is given as KEY=VALUE. Raises InputError."""
    is_of_names = option in ("--name", "--type", "--critical")
    pairs: dict[str, str] = {}
    for pair in given or ():
        key, _, value = pair.partition("=") if option == "--cell" else pair.rpartition("=")
        if not all(map(name_key if is_of_names else str.strip, (key, value))):
            raise InputError(f'{option} takes two names with = between them, not "{pair}".')
        pairs[key.strip()] = value.strip()
    return pairs


def require_headings(named: Iterable[str], columns: Iterable[Column], of: str) -> None:
    """Raises InputError for a --column that names none of these columns, of a table or a list."""
    headings = {loose_key(column.heading) for column in columns}
    for heading in named:
        if loose_key(heading) not in headings and not heading.startswith("#"):
            raise InputError(f'--column: no {of} here has a column headed "{heading}".')


def _read(
    file: Path, into: Path | None, options: ImportOptions, choices: SavedChoices
) -> Iterator[TableReport]:
    """The reports on a file, or on all the files in a folder but those that an import wrote."""
    if not file.is_dir():
        yield from import_path(file, options, choices)
        return
    for path in files_under(file):
        suffix = path.suffix.lower()
        if suffix not in TABLE_SUFFIXES:
            yield passed_over(path)
        elif not (into and suffix == ".toml" and path.resolve().is_relative_to(into.resolve())):
            yield from import_path(path, options, choices)


def _require_used(options: ImportOptions, reports: list[TableReport]) -> None:
    """Raises InputError for a mistyped --column or --cell, before anything is saved without it."""
    require_headings(options.columns, (c for each in reports for c in each.columns), "table")
    if any(report.status == "refused" for report in reports):
        return  # reading may have stopped short of the cell
    places = {loose_key(n.remedy.key) for report in reports for n in report.notes if n.remedy}
    for place in options.cells:
        if loose_key(place) not in places:
            raise InputError(f'--cell: no table here has a cell "{place}".')


def _lines(result: ImportResult) -> Iterator[str]:
    if result.path and result.kind:
        what = f'{result.kind} table "{result.name}", {counted(result.rows, "row")}'
        shipped = ", in place of the shipped one" if result.replaces_shipped else ""
        yield f"{result.source}: {what}{shipped} ({result.status}: {result.path})"
    else:
        yield f"{result.source}: {result.status}"
    for level, word in _LEVELS.items():
        for note in (note for note in result.notes if note.level == level):
            yield f"  {word}: {note.placed_message if level == 'repaired' else note}"


def _sum_up(results: list[ImportResult], option: str | None, *, quietly: bool) -> None:
    """Prints how many tables were imported. Raises InputError if any was refused, or none found."""
    saved = sum(result.path is not None for result in results)
    if refused := [result for result in results if result.status == "refused"]:
        fault = next(note for note in refused[0].notes if note.level == "refused")
        raise InputError(f"{saved} imported, {len(refused)} refused. {refused[0].source}: {fault}")
    if not saved:
        raise InputError("No table was found.")
    if not quietly:
        advice = f" To play with yours, add {option}" if option else ""
        say(f"{counted(saved, 'table')} imported.{advice}")
