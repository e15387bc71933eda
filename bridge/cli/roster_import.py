"""`critlog roster load`, `import` and `codes`: characters from files, and lists of NPCs."""

from dataclasses import dataclass, field
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer
from msgspec.structs import replace as changed

from ...engine.campaign.decide import decide
from ...engine.campaign.files import characters_in, is_toml
from ...engine.campaign.npc_lists.reading import (
    ListOptions,
    against_roster,
    chosen_columns,
    read_npcs,
)
from ...engine.campaign.npc_lists.report import NpcReport
from ...engine.campaign.reading import Entry
from ...engine.campaign.replacing import previews
from ...engine.campaign.state import Roster
from ...engine.kernel.words import counted
from ...events.campaign.commands import AddCharacters
from ...events.campaign.events import CharacterAdded
from ...events.errors import InputError
from ...events.log import Log
from ...events.seats import GM
from ...tables.importing.options import SavedChoices, loose_key
from ...tables.library import Library
from ...tables.limits import read_limited
from ...tables.npc_codes import shipped_codes
from ...tables.places import at_place
from ..imported_tables import ImportedTables, take_in_folder
from ..recording.roster_repository import RosterRepository, roster_in
from . import roster_views as views
from .encounters import require_campaign, tables_for
from .options import AsJson, Campaign, TablesDir
from .table_import import Cells, Columns, Pairs, option_pairs, require_headings
from .terminal import grid, mention, print_json, print_lines, say

Files = Annotated[list[Path], typer.Argument(metavar="FILE...")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace characters of the same name.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what would come in.")]
SystemName = Annotated[
    str | None, typer.Option("--system", metavar="NAME", help="Read lists for d100, rmu or d20.")
]
OwnCodes = Annotated[
    Pairs, typer.Option("--code", metavar="CODE=MEANING", help="Add to your codes: kr=dagger.")
]


@dataclass
class _FoundInFiles:
    """What the files of one import hold."""

    entries: list[Entry] = field(default_factory=list[Entry])
    reports: dict[Path, NpcReport] = field(default_factory=dict[Path, NpcReport])
    names: list[str] = field(default_factory=list[str])
    kept: list[str] = field(default_factory=list[str])  # on the roster with another sheet
    unchanged: int = 0


def load(
    db: Campaign,
    files: Files,
    replace: Replace = False,
    dry_run: DryRun = False,
    system: SystemName = None,
    columns: Columns = None,
    cells: Cells = None,
    codes: OwnCodes = None,
    tables: TablesDir = None,
    as_json: AsJson = False,
) -> None:
    """Add characters from TOML files. All of them are added, or none."""
    library, before, saved = tables_for(db, tables), roster_in(db), _choices_in(db)
    saved = changed(saved, codes=saved.codes | option_pairs("--code", codes))
    options = ListOptions(
        system=system,
        columns=option_pairs("--column", columns),
        cells=option_pairs("--cell", cells),
    )
    found = _FoundInFiles()
    for path in files:
        _read(path, found, library, before, options, saved, replace)
    _require_used(options, [*found.reports.values()])
    if as_json:
        print_json({str(path): report for path, report in found.reports.items()})
    else:
        for path, report in found.reports.items():
            _print_report(path, report, with_rows=dry_run)
    _require_any(found)
    command = AddCharacters(entries=tuple(found.entries), replace=replace)
    events = decide(before, command, library, GM)  # so that a refusal creates no file
    if not dry_run:
        headers = {h: c for r in found.reports.values() for h, c in chosen_columns(r).items()}
        with Log.create_or_open(db) as log:
            take_in_folder(log)
            events = RosterRepository(log).act(command, library)
            ImportedTables(log, library).remember(changed(saved, headers=saved.headers | headers))
    if not as_json:
        views.print_replacements(previews(before, found.entries, library) if replace else ())
        _sum_up(found, sum(isinstance(e, CharacterAdded) for e in events), len(events), dry_run)


def codes(
    db: Annotated[Path | None, typer.Argument(help="A campaign, for its own codes too.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the codes that a list of NPCs may use."""
    require_campaign(db)
    lists = {"yours": _choices_in(db).codes if db else {}} | shipped_codes()
    rows = (
        (name.replace("_", " "), *pair) for name, each in lists.items() for pair in each.items()
    )
    print_json(lists) if as_json else print_lines(*grid(("List", "Code", "Meaning"), rows))


def _choices_in(db: Path) -> SavedChoices:
    """The choices that a campaign remembers, which need not exist yet."""
    if not db.is_file() or not db.stat().st_size:
        return SavedChoices()
    with Log.read_only(db) as log:
        return ImportedTables(log, Library()).choices


def _read(
    path: Path,
    found: _FoundInFiles,
    library: Library,
    roster: Roster,
    options: ListOptions,
    saved: SavedChoices,
    replace: bool,
) -> None:
    """Adds a file's characters to `found`. Raises InputError, naming the file."""
    with at_place(path):
        data = read_limited(path)
    if is_toml(path.name):
        found.entries += characters_in(str(path), data, library).entries
        return
    with at_place(path):
        report = read_npcs(path.name, data, library, options, saved, found.names)
    report, replacing = against_roster(report, roster, library)
    found.reports[path] = report
    found.names += (npc.name for npc in report.npcs)
    found.entries += (n.entry for n in report.npcs if n.entry and (replace or not n.on_roster))
    if not replace:
        found.kept += (each.name for each in replacing if each.changes)
        found.unchanged += sum(not each.changes for each in replacing)


def _require_used(options: ListOptions, reports: list[NpcReport]) -> None:
    """Raises InputError for a mistyped --column or --cell, before anything is saved without it."""
    lists = [each for report in reports for each in report.lists]
    require_headings(options.columns, (c for each in lists for c in each.columns), "list")
    npcs = (npc for each in lists for npc in each.npcs)
    places = {loose_key(f"{npc.name}: {heading}") for npc in npcs for heading in npc.cells}
    for place in options.cells:
        if loose_key(place) not in places:
            raise InputError(f'--cell: no list here has a cell "{place}". Write NAME: HEADING.')


def _require_any(found: _FoundInFiles) -> None:
    """Names those that the roster has with another sheet. Raises InputError if that is all."""
    if found.kept:
        names = ", ".join(found.kept)
        mention(
            f"On the roster already, with another sheet: {names}. Add --replace to change them."
        )
    if not found.entries and (found.kept or not found.unchanged):
        raise InputError("Nobody was added.")


def _print_report(path: Path, report: NpcReport, *, with_rows: bool) -> None:
    for each in report.lists:
        if with_rows or not each.npcs:
            columns = ((c.heading, c.sample, c.meaning) for c in each.columns)
            print_lines(*grid(("Column", "First cell", "Holds"), columns))
        for note in each.notes:
            other = quote(f"{note.heading}={note.other_meaning}")
            advice = f" If not, add --column {other}" if note.other_meaning else ""
            advice = advice if each.npcs else " Add --column HEADING=MEANING"
            mention(f"{path}: {note.message}{advice}")
    for npc in report.npcs if with_rows else ():
        if figures := npc.figures:
            basics = f"level {figures.level}, {figures.hits} hits, {figures.defence}"
            say(f"{npc.name}: {'; '.join((basics, *figures.attacks, *figures.others))}")
    for line in (*report.notes, *report.remarks(), *report.faults()):
        mention(f"{path}: {line}")
    if unknown := ", ".join(report.unknown_codes):
        mention(f"{path}: Say what these stand for with --code CODE=MEANING: {unknown}")


def _sum_up(found: _FoundInFiles, added: int, events: int, dry_run: bool) -> None:
    same = len(found.entries) - events + found.unchanged + len(found.kept)
    faulty = sum(len(report.faults()) for report in found.reports.values())
    left_out = f" Left out {counted(faulty, 'row')}." if faulty else ""
    replaced = events - added
    done = f"Added {counted(added, 'character')}, replaced {replaced}, left {same} unchanged."
    say(done + left_out)
    if dry_run:
        say("That was a dry run: the roster is as it was.")
