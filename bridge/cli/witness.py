"""`critlog witness`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from ...replays.audit.findings import Finding
from ...tables.library import load_library
from ..witness.client import WitnessClient
from ..witness.connection import read_link, stay_connected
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
        stay_connected(address, client, say, until_ended=until_ended)
    for watch in client.watches.values():
        receipt = watch.receipt
        say(
            f"Fight {receipt.fight}: {len(watch.lines)} events checked,"
            f" {len(receipt.nonces)} calls answered, {watch.interruptions} interruptions,"
            f" {len(receipt.raised)} warnings."
        )
    if client.warned:
        raise typer.Exit(1)


def _warn(finding: Finding) -> None:
    """Prints a finding: as a warning if it shows the log to be false, and else as a notice."""
    level = "WARNING" if finding.outcome == "failed" else "Notice"
    say(one_line(f"{level}, event {finding.seq}: {finding.message}"))
