"""`critlog simulate`."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from ...engine.campaign.state import EMPTY
from ...events.errors import InputError
from ...events.log import SIMULATED, Log
from ...replays.campaign.keeper import roster_in
from ...replays.recording import commit_fight
from ...replays.simulation.report import report_of
from ...replays.simulation.study import MOST_RUNS, Study, study_of
from ...replays.simulation.tally import Tally
from ...replays.simulation.workers import MOST_JOBS, Workers, cores
from ...tables.library import Library, load_library
from .encounters import load_encounter
from .figures import pairs_of
from .options import AsJson, TablesDir
from .run import EncounterFile
from .simulation_views import print_report
from .terminal import plain

Runs = Annotated[int, typer.Option(metavar="N", min=1, max=MOST_RUNS, help="How many fights.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=1, max=MOST_JOBS, help="How many processes. Default: one a core."
    ),
]
Compare = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=VALUE", help="Also play with this rule, such as clock=points."),
]
Record = Annotated[
    int | None,
    typer.Option(metavar="RUN", min=1, max=MOST_RUNS, help="Only record this run of the seed."),
]
Db = Annotated[
    Path | None,
    typer.Option("--db", metavar="DB", help="The campaign: its roster, and where to record."),
]


def simulate(
    encounter: EncounterFile,
    runs: Runs = 1000,
    seed: Seed = None,
    compare: Compare = None,
    jobs: Jobs = None,
    record: Record = None,
    db: Db = None,
    tables: TablesDir = None,
    as_json: AsJson = False,
) -> None:
    """Play an encounter many times, and print who wins and who dies."""
    library, changes = load_library(tables), pairs_of(compare or [], "--compare")
    plan = load_encounter(encounter, library, roster_in(db) if db else EMPTY)
    study = study_of(plan, library, seed, changes)
    if plan.orders:
        _mention("The file's orders are left out: the built-in tactics play everyone.")
    if record is not None:
        if db is None or seed is None:
            raise InputError("To record a run, give --record, --db and the simulation's --seed.")
        return _record(study, library, record, db, as_json)
    if seed is None:
        _mention(f"The seed is {study.seed}.")
    report = report_of(study, _play(study, library, runs, jobs or cores()))
    if as_json:
        return print(msgspec.json.format(msgspec.json.encode(report)).decode())
    return print_report(report)


def _play(study: Study, tables: Library, runs: int, jobs: int) -> Tally:
    columns = ("Simulating", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with (
        Workers(study, tables, runs, jobs, polite=False) as workers,
        Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress,
    ):
        bar = progress.add_task("", total=runs)
        while workers.busy:
            workers.collect()
            progress.update(bar, completed=workers.tally.runs)
    return workers.tally


def _record(study: Study, tables: Library, run: int, db: Path, as_json: bool) -> None:
    played = [study.steps_of(version, run, tables) for version in range(len(study.versions))]
    fights: list[int] = []
    with Log.create_or_open(db) as log, log.transaction():
        for steps in played:
            fights.append(commit_fight(log, steps, tables))
            log.set_origin(fights[-1], SIMULATED)
    if as_json:
        return print(msgspec.json.encode({"fights": fights}).decode())
    for fight, steps in zip(fights, played, strict=True):
        print(plain(f"Fight {fight}: {steps[-1].fight.scene.name}"))
    return print(plain(f'Watch it with: critlog replay "{db}" --fight {fights[0]}'))


def _mention(words: str) -> None:
    print(f"critlog: {words}", file=sys.stderr)
