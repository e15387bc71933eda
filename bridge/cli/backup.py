"""`critlog backup`."""

import os
import shutil
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from ...events.errors import InputError
from ...events.log import Log
from ...events.storage import beside, explained
from .options import Campaign
from .terminal import say

Target = Annotated[
    Path | None,
    typer.Argument(help="A new file, or a folder. Default: beside DB, named by the time."),
]


def backup(db: Campaign, target: Target = None) -> None:
    """Copy a campaign and its imported tables safely, even while it is being played."""
    target = target or db.parent
    if target.is_dir():
        target /= f"{db.stem}-{datetime.now():%Y%m%d-%H%M%S}{db.suffix}"
    tables, their_copy = beside(db, "tables"), beside(target, "tables")
    if taken := next((path for path in (target, their_copy) if os.path.lexists(path)), None):
        raise InputError(f"{taken} exists already, and a backup never replaces a file.")
    if not target.parent.is_dir():
        raise InputError(f"{target} can't be created: there is no folder {target.parent}.")
    # The copy takes its name only once it is whole and on the disk.
    with Log.read_only(db) as log, explained(target), TemporaryDirectory(dir=target.parent) as tmp:
        draft = Path(tmp, target.name)
        log.copy_to(draft)
        _flush(draft)
        if tables.exists():
            copied = Path(tmp, their_copy.name)
            shutil.copytree(tables, copied, copy_function=_copy_to_disk).rename(their_copy)
        draft.rename(target)
    for made in (target, their_copy):
        if made.exists():
            say(str(made))


def _copy_to_disk(source: str, copy: str) -> None:
    _flush(Path(shutil.copyfile(source, copy)))


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
