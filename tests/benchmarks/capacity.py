"""Five hundred live fights of six seats in one process: the memory that it takes."""

import asyncio
import resource
from contextlib import AsyncExitStack

import psutil

from support.core import kukiav

from .servers import ours, running
from .table import seated

FIGHTS = 500
ROUNDS = 1
_OPEN_FILES = 4096  # for 3,000 sockets


def measure(folder, fights=FIGHTS):
    """The most bytes that the server held, once each fight has played ROUNDS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))
    with running(ours, folder / "capacity.db") as server:
        return asyncio.run(_play_all(server, fights))


async def _play_all(server, fights):
    process, most = psutil.Process(server.pid), 0
    async with AsyncExitStack() as stack:
        for number in range(fights):
            table = await stack.enter_async_context(seated(server, _with_own_players(number)))
            async for _ in table.play(rounds=ROUNDS):
                pass
            stack.callback(asyncio.create_task(table.discard_news()).cancel)
            most = max(most, process.memory_info().rss)
    return most


def _with_own_players(table):
    encounter = kukiav()
    for entry in encounter["combatant"]:
        if "player" in entry:
            entry["player"] += f" at table {table}"
    return encounter
