"""Arguments and options that several commands share, so that they read the same in each."""

from pathlib import Path
from typing import Annotated

import typer

Campaign = Annotated[Path, typer.Argument(metavar="DB", help="The campaign file.")]
FightId = Annotated[
    int | None, typer.Option("--fight", metavar="ID", help="Which fight. Default: the newest.")
]
AsPlayer = Annotated[
    str | None, typer.Option("--as", metavar="PLAYER", help="Only what this player may see.")
]
TablesDir = Annotated[
    Path | None,
    typer.Option("--tables", metavar="DIR", help="Your own tables, laid over the shipped ones."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
