"""`critlog serve` and `critlog demo`."""

import asyncio
import socket
import ssl
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import structlog
import typer
from platformdirs import user_data_path

from ...engine.commands.decide import decide
from ...engine.registry import initial_state
from ...events.commands import StartFight
from ...events.log import Log
from ...events.seats import HOST
from ...events.storage import explained
from ...tables.editions import Edition
from ...tables.library import Library, load_library
from ..imported_tables import campaign_library
from ..server.campaign import Campaign
from ..server.limits import Limits
from ..server.listening import (
    LOOPBACK,
    WILDCARDS,
    checked_address,
    listen,
    load_certificate,
    network_addresses,
    page_address,
)
from ..server.sockets import LoopScheduler, serving
from .encounters import DEMOS, load_encounter
from .options import TablesDir
from .stopping import StopRequests
from .terminal import one_line, plain, say

DEFAULT_PORT = 8765

Db = Annotated[
    Path | None,
    typer.Argument(help="The campaign file, made if need be. Default: one in your data folder."),
]
EncounterFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Start this fight, or go on with it if it is unfinished."),
]
Host = Annotated[
    str, typer.Option(metavar="H", help="Where to listen. 0.0.0.0 lets other devices join.")
]
Port = Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")]
Cert = Annotated[Path | None, typer.Option(metavar="FILE", help="A PEM certificate, for https.")]
Key = Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's private key.")]
Url = Annotated[
    str | None, typer.Option(help="The page's address for the links, as behind a reverse proxy.")
]
DemoEdition = Annotated[
    Edition, typer.Option("--edition", help="With rmu, a fight of Rolemaster Unified.")
]

# Seconds that a replay or an import, in its thread, can keep a live fight waiting at a time.
_THREAD_TURN = 0.0005


def demo(
    db: Db = None, host: Host = LOOPBACK, port: Port = DEFAULT_PORT, edition: DemoEdition = "d100"
) -> None:
    """Serve the reference fight and print the links. Run it again to go on."""
    serve(db or _in_data_folder("demo.db"), DEMOS[edition], host, port)


def serve(
    db: Db = None,
    encounter: EncounterFile = None,
    host: Host = LOOPBACK,
    port: Port = DEFAULT_PORT,
    tables: TablesDir = None,
    cert: Cert = None,
    key: Key = None,
    url: Url = None,
) -> None:
    """Serve a campaign to the GM, the players and Foundry, and print their links."""
    # All that can be wrong is found before the campaign file is touched.
    library = load_library(tables)
    db = db or _in_data_folder("campaign.db")
    with_imports = campaign_library(db, library)
    start = load_encounter(encounter, with_imports, db).start if encounter else None
    if start:
        decide(initial_state, start, with_imports, HOST)
    tls = load_certificate(cert, key)
    address = checked_address(url) if url else None
    with (
        listen(host, port) as listener,
        closing(StopRequests()) as stop,
        Log.create_or_open(db) as log,
    ):
        address = address or page_address(host, listener.getsockname()[1], tls is not None)
        _log_to_stderr()
        sys.setswitchinterval(_THREAD_TURN)
        # Windows' default loop closes the listening socket if one client resets while it is being
        # accepted (python/cpython#93821). Elsewhere this one is the default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_serve_until(stop, log, library, start, listener, tls, address))


async def _serve_until(
    stop: StopRequests,
    log: Log,
    tables: Library,
    start: StartFight | None,
    listener: socket.socket,
    tls: ssl.SSLContext | None,
    address: str,
) -> None:
    stopped = stop.listen()
    with closing(LoopScheduler()) as scheduler:
        campaign = Campaign(log, tables, scheduler, address, Limits())
        lines = [f"Campaign: {log.path}"]
        if imported := campaign.imported_tables.tables:
            lines.append(f"Imported tables: {len(imported)}, kept in the campaign file")
        if start:
            lines.append(_start_or_resume(campaign, start))
        lines += ["", *_link_lines(campaign), ""]
        lines += _advice_on_reaching(listener.getsockname()[0], address)
        lines.append("Everything is saved as it happens. Ctrl+C stops the server.")
        async with serving(campaign, listener, tls):
            say(*map(one_line, lines))
            await stopped.wait()


def _start_or_resume(campaign: Campaign, start: StartFight) -> str:
    if (fight := campaign.unfinished_fight(start)) is None:
        return f"Fight {campaign.start_fight(start)}: {start.name}"
    return f"Fight {fight}: {start.name}, going on in round {campaign.log.fight(fight).round}"


def _link_lines(campaign: Campaign) -> list[str]:
    links = campaign.seat_links()
    width = max(len(link.seat.name) for link in links)
    return [f"  {link.seat.name:<{width}}  {link.url}" for link in links]


def _advice_on_reaching(bound: str, address: str) -> list[str]:
    if bound == LOOPBACK and LOOPBACK in address:
        return ["These links work on this computer. For other devices, add --host 0.0.0.0."]
    if bound in WILDCARDS and len(addresses := network_addresses()) > 1:
        return [f"If a link fails elsewhere, try it with another of: {', '.join(addresses)}."]
    return []


def _in_data_folder(name: str) -> Path:
    folder = user_data_path("critlog", appauthor=False)
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder / name


def _log_to_stderr() -> None:
    """Sets up the server's log. Tracebacks show no variables, which could hold a token."""
    render = structlog.dev.ConsoleRenderer(
        colors=False, repr_native_str=True, exception_formatter=structlog.dev.plain_traceback
    )
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            lambda logger, method, entry: plain(render(logger, method, entry)),
        ],
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
