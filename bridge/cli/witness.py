"""`critlog witness`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from ...replays.audit.findings import Finding
from ...tables.library import load_library
from ..witness.client import WitnessClient
from ..witness.connection import attend, read_link
from .options import FightId, TablesDir
from .terminal import one_line, say

SeatLink = Annotated[str, typer.Argument(metavar="LINK", help="Your link, as the GM gave it.")]
Receipts = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where to keep receipts. Default: your data folder."),
]
UntilEnded = Annotated[bool, typer.Option("--until-ended", help="Stop when the fight ends.")]


def witness(
    link: SeatLink,
    fight: FightId = None,
    receipts: Receipts = None,
    tables: TablesDir = None,
    until_ended: UntilEnded = False,
) -> None:
    """Witness and check a live fight from your own install, and keep receipts."""
    address, token = read_link(link)
    folder = receipts or user_data_path("critlog", appauthor=False) / "receipts"
    client = WitnessClient(token, fight, folder, load_library(tables), say, _warn)
    with suppress(KeyboardInterrupt):
        attend(address, client, say, until_ended=until_ended)
    for watch, _ in client.watched.values():
        receipt = watch.receipt
        say(
            f"Fight {receipt.fight}: {len(watch.lines)} events checked,"
            f" {len(receipt.nonces)} calls answered, {len(receipt.warnings)} warnings."
        )
    if any(watch.receipt.warnings for watch, _ in client.watched.values()):
        raise typer.Exit(1)


def _warn(finding: Finding) -> None:
    say(one_line(f"WARNING, event {finding.seq}: {finding.message}"))
