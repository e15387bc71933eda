"""From a message to the last of 8 seats, against a server that only commits and broadcasts."""

import asyncio

from critlog.events.log import Log

from .fights import with_players
from .servers import Exchange, bare, ours, running
from .table import round_trip, seated, sockets_to

_PLAYERS = 6  # and the GM and a spectator


def measure(folder, fights):
    """For each message: its type, our seconds, and the bare server's."""
    db = folder / "latency.db"
    with running(ours, db) as our_server, running(bare, folder / "bare.db") as bare_server:
        timings = []
        for _ in range(fights):
            fight, trips = asyncio.run(_play(our_server))
            bare_seconds = asyncio.run(_repeat(bare_server, _exchanges(db, fight, trips)))
            timings += (
                ("witness" if b'"nonces"' in trip.message else "act", trip.seconds, seconds)
                for trip, seconds in zip(trips, bare_seconds, strict=True)
            )
    return timings


async def _play(server):
    async with seated(server, with_players(_PLAYERS)) as table:
        return table.fight, [trip async for trip in table.play()]


def _exchanges(db, fight, trips):
    with Log.read_only(db) as log:
        rows = [(fight, *row) for row in log.read_raw(fight)]
    return [Exchange(t.sender, t.message, rows[t.after : t.seq], t.frames) for t in trips]


async def _repeat(server, exchanges):
    server.pipe.send(exchanges)
    server.pipe.recv()
    taken = []
    async with sockets_to(f"{server.url}{seat}" for seat in range(_PLAYERS + 2)) as sockets:
        for exchange in exchanges:
            seconds, frames = await round_trip(sockets, exchange.sender, exchange.message)
            assert frames == exchange.frames, "the bare server sent other bytes"
            taken.append(seconds)
    return taken
