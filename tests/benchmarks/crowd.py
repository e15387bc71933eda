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
_MEAN_THOUGHT = 2  # seconds before each answer at a table, which is far quicker than people play
_SECONDS = 30


def measure(folder):
    """The seconds of each message while all play, and the most bytes that the server held."""
    with running(ours, folder / "crowd.db") as server:
        return asyncio.run(_play_all(server))


async def _play_all(server):
    process, rng = psutil.Process(server.pid), random.Random(0)
    seconds, memory = [], []

    async def think():
        await asyncio.sleep(rng.uniform(0, 2 * _MEAN_THOUGHT))

    async def play_beside_the_others(table, until):
        async for trip in table.play(think):
            seconds.append(trip.seconds)
            memory.append(process.memory_info().rss)
            if monotonic() > until and table.waits:
                return

    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(seated(server, kukiav())) for _ in range(FIGHTS)]
        until = monotonic() + _SECONDS
        await asyncio.gather(*(play_beside_the_others(table, until) for table in tables))
        for table in tables:  # to its end, so that the memory is that of whole fights
            memory += [process.memory_info().rss async for _ in table.play()]
    return seconds, max(memory)
