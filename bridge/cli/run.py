"""`critlog run`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from ...engine.decide import Step
from ...events.errors import InputError
from ...events.log import Log
from ...events.rolls import RollMade
from ...events.seats import GM
from ...replays.campaign.keeper import Keeper, roster_in
from ...replays.headless import play
from ...replays.hindsight import look_back
from ...replays.recording import as_one_step
from ...tables.library import load_library
from .encounters import load_encounter
from .options import AsJson, TablesDir
from .transcript import print_fight

EncounterFile = Annotated[Path, typer.Argument(metavar="ENCOUNTER", help="The encounter file.")]
Db = Annotated[
    Path, typer.Option("--db", metavar="DB", help="The campaign file to add the fight to.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]
Faces = Annotated[
    str | None,
    typer.Option(metavar="5,6,97,41", help="The faces, in the order called. 00 is 100."),
]
Rounds = Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop after this round.")]


def run(
    encounter: EncounterFile,
    db: Db,
    seed: Seed = None,
    dice: Faces = None,
    rounds: Rounds = None,
    tables: TablesDir = None,
    as_json: AsJson = False,
) -> None:
    """Play an encounter with no server, record it, and print the transcript."""
    if seed is not None and dice is not None:
        raise InputError("Give --seed or --dice, not both.")
    faces = None if dice is None else parse_faces(dice)
    library = load_library(tables)
    steps: list[Step] = []
    # Played before the file is opened, so that a fight that fails leaves nothing behind.
    plan = load_encounter(encounter, library, roster_in(db))
    play(plan, library, seed=seed, dice=faces, rounds=rounds, commit=steps.append)
    with Log.create_or_open(db) as log:
        fight = Keeper(log).commit(None, as_one_step(steps), library)[0].fight
        seen = look_back(log, fight, GM)
    print_fight(fight, seen, as_json=as_json)
    if faces:
        _point_out_spare_faces(faces, steps)


def _point_out_spare_faces(faces: list[int], steps: list[Step]) -> None:
    """They often mean that one went to another roll than was meant."""
    used = sum(len(e.faces) for step in steps for e in step.events if isinstance(e, RollMade))
    if spare := len(faces) - used:
        note = f"The last {spare} of the {len(faces)} given dice were not needed."
        print(f"critlog: {note}", file=sys.stderr)


def parse_faces(text: str) -> list[int]:
    """Raises InputError for anything but faces of 1 to 100, between commas or spaces."""
    faces: list[int] = []
    for place, word in enumerate(re.findall(r"[^,;\s]+", text), 1):
        face = 100 if word == "00" else int(word) if re.fullmatch("[0-9]{1,3}", word) else 0
        if not 1 <= face <= 100:
            raise InputError(
                f'--dice: face {place} is "{word}", but a face is 1 to 100, or 00 for 100.'
            )
        faces.append(face)
    return faces
