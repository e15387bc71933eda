"""`critlog tables`: import, list, show, look up, check and export."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...events.errors import InputError, did_you_mean
from ...tables.attack import AttackTable
from ...tables.checks import broken_links
from ...tables.editions import Edition, edition_of
from ...tables.export import Format, export_table
from ...tables.importing.saving import file_stem, write_whole
from ...tables.library import KINDS, Kind, Library, Table
from . import table_import, table_views
from .encounters import require_campaign, tables_for
from .options import AsJson, TablesDir
from .terminal import print_json, say

app = typer.Typer(
    help="Import, browse and export attack and critical tables.", no_args_is_help=True
)
app.command("import")(table_import.import_tables)

TableName = Annotated[str, typer.Argument(metavar="TABLE", help="A table's name.")]
WhichKind = Annotated[
    Literal["attack", "critical"] | None,
    typer.Option("--kind", help="Which table is meant, if both kinds have the name."),
]
WhichEdition = Annotated[
    Edition | None,
    typer.Option(
        "--edition", help='Only this edition\'s tables. With rmu, slash is "slash (RMU)".'
    ),
]

CampaignFile = Annotated[
    Path | None, typer.Option("--db", metavar="DB", help="Include this campaign's imports.")
]

_FORMATS: dict[str, Format] = {".xlsx": "xlsx", ".csv": "csv", ".toml": "toml"}
_ARMOUR_TYPE = re.compile(r"(?:AT ?)?(\d{1,4})", re.IGNORECASE)


@app.command("list")
def list_tables(
    edition: WhichEdition = None,
    tables: TablesDir = None,
    db: CampaignFile = None,
    as_json: AsJson = False,
) -> None:
    """List the tables, and say which are your own."""
    listing = table_views.summaries(_library(tables, db, edition))
    if as_json:
        print_json(listing)
    else:
        table_views.print_listing(listing)


@app.command()
def show(
    name: TableName,
    kind: WhichKind = None,
    edition: WhichEdition = None,
    tables: TablesDir = None,
    db: CampaignFile = None,
    as_json: AsJson = False,
) -> None:
    """Print a whole table."""
    table = _only(_named(_library(tables, db, edition), name, kind))
    if as_json:
        print_json(table)
    else:
        say(*table_views.table_lines(table))


# Unknown options are let through so that a negative total, such as -40, is read as ROLL.
@app.command(context_settings={"ignore_unknown_options": True})
def lookup(
    name: TableName,
    roll: Annotated[str, typer.Argument(metavar="ROLL", help="The modified total. 00 is 100.")],
    column: Annotated[str, typer.Argument(metavar="COLUMN", help="An armour type, or A-E.")],
    unmodified: Annotated[
        bool, typer.Option("--unmodified", help="ROLL is the first die: fumbles and UM rows count.")
    ] = False,
    edition: WhichEdition = None,
    tables: TablesDir = None,
    db: CampaignFile = None,
    as_json: AsJson = False,
) -> None:
    """Look up one result."""
    if not re.fullmatch(r"[-+]?\d{1,9}", roll):
        raise InputError(f'ROLL must be a whole number, not "{roll}".')
    total = 100 if roll == "00" else int(roll)
    library = _library(tables, db, edition)
    found = _named(library, name)
    at = _ARMOUR_TYPE.fullmatch(column)
    table = found[0] if at else found[-1]
    if not isinstance(table, AttackTable):
        entry = table.lookup(total, column)
        document, lines = table_views.entry_document(entry), table_views.entry_lines(entry)
    elif at:
        if unmodified:
            weapon = library.of_edition(edition_of(table.name)).weapon(table.name)
            result = table.first_die(total, int(at[1]), weapon.fumble)
        else:
            result = table.lookup(total, int(at[1]))
        document, lines = result, [table_views.attack_line(result)]
    else:
        raise InputError(
            f'"{table.name}" is an attack table, so COLUMN is an armour type, as in 12.'
        )
    if as_json:
        print_json(document)
    else:
        say(*lines)


@app.command()
def check(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="The same as --tables DIR.")
    ] = None,
    tables: TablesDir = None,
    db: CampaignFile = None,
    as_json: AsJson = False,
) -> None:
    """Check that every table reads, and that every critical and fumble leads to a table."""
    folder = folder or tables
    if folder and not folder.is_dir():
        raise InputError(f"{folder}: There is no such folder of tables.")
    try:
        library = _library(folder, db)
        faults, checked = list(broken_links(library)), table_views.summaries(library)
    except InputError as error:
        faults, checked = [str(error)], []
    if as_json:
        print_json({"ok": not faults, "faults": faults, "tables": checked})
    else:
        say(*faults, *table_views.check_lines(checked, len(faults)))
    if faults:
        raise typer.Exit(1)


@app.command()
def export(
    name: TableName,
    file: Annotated[
        Path | None, typer.Argument(help="An .xlsx, .csv or .toml file. Default: TABLE.xlsx.")
    ] = None,
    kind: WhichKind = None,
    edition: WhichEdition = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    tables: TablesDir = None,
    db: CampaignFile = None,
) -> None:
    """Write a table as a spreadsheet, to edit and import again."""
    table = _only(_named(_library(tables, db, edition), name, kind))
    file = file or Path()
    if file.is_dir():
        file /= f"{file_stem(table.name)}.xlsx"
    if (file_format := _FORMATS.get(file.suffix.lower())) is None:
        raise InputError(f"{file}: The name must end in one of {', '.join(_FORMATS)}.")
    if file.exists() and not replace:
        raise InputError(f"{file} is already there. Add --replace to overwrite it.")
    write_whole(file, export_table(table, file_format))
    say(str(file))


def _library(folder: Path | None, db: Path | None, edition: Edition | None = None) -> Library:
    """The shipped tables, under a folder's, under a campaign's. Raises InputError."""
    require_campaign(db)
    library = tables_for(db, folder)
    return library.of_edition(edition) if edition else library


def _named(library: Library, name: str, kind: Kind | None = None) -> list[Table]:
    """The tables with a name, the attack table first. Raises InputError if there is none."""
    kinds: tuple[Kind, ...] = (kind,) if kind else KINDS
    if found := [library.table(each, name) for each in kinds if library.has(each, name)]:
        return found
    hint = did_you_mean(name, (known for each in kinds for known in library.names(each)))
    noun = f"{kind} table" if kind else "table"
    raise InputError(f'There is no {noun} "{name}".{hint}')


def _only(found: list[Table]) -> Table:
    """The one table that was found. Raises InputError if both kinds have the name."""
    if len(found) > 1:
        raise InputError(
            f'"{found[0].name}" is both an attack table and a critical table.'
            " Add --kind attack or --kind critical."
        )
    return found[0]
