"""`critlog backup`."""

import os
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from ...events.errors import InputError
from ...events.log import Log
from ...events.storage import explained
from .options import Campaign
from .terminal import plain

Target = Annotated[
    Path | None,
    typer.Argument(help="A new file, or a folder. Default: beside DB, named by the time."),
]


def backup(db: Campaign, target: Target = None) -> None:
    """Copy a campaign safely, even while it is being played."""
    target = target or db.parent
    if target.is_dir():
        target /= f"{db.stem}-{datetime.now():%Y%m%d-%H%M%S}{db.suffix}"
    if target.exists():
        raise InputError(f"{target} exists already, and a backup never replaces a file.")
    if not target.parent.is_dir():
        raise InputError(f"{target} can't be created: there is no folder {target.parent}.")
    # The copy takes its name only once it is whole and on the disk.
    with Log.read_only(db) as log, explained(target), TemporaryDirectory(dir=target.parent) as tmp:
        draft = Path(tmp, target.name)
        log.copy_to(draft)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.rename(target)
    print(plain(str(target)))
