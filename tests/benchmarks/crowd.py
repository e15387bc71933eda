"""Fifty live fights of six seats on one server: its memory, and its slowest answers."""

import asyncio
import random
from contextlib import AsyncExitStack
from time import monotonic

import psutil

from support.core import kukiav

from .servers import ours, running
from .table import seated

FIGHTS = 50
MEAN_PAUSE = 0.5  # seconds between one table's messages, which is far quicker than people play
_PACED_FOR = 30


def measure(folder):
    """The seconds of each paced message, and the most bytes that the server held."""
    with running(ours, folder / "crowd.db") as server:
        return asyncio.run(_play_all(server))


async def _play_all(server):
    process, rng = psutil.Process(server.pid), random.Random(0)
    seconds, memory = [], []

    def pause():
        return rng.uniform(0, 2 * MEAN_PAUSE) if monotonic() < paced_until else 0

    async def play(table):
        """To its end, so that the memory is that of whole fights."""
        async for trip in table.play(pause):
            memory.append(process.memory_info().rss)
            if monotonic() < paced_until:
                seconds.append(trip.seconds)

    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(seated(server, kukiav())) for _ in range(FIGHTS)]
        paced_until = monotonic() + _PACED_FOR
        await asyncio.gather(*map(play, tables))
    return seconds, max(memory)
