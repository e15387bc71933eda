"""How long one table's reveal, fork or ending keeps the other tables waiting."""

import asyncio
import json
import multiprocessing
from contextlib import contextmanager
from itertools import repeat
from secrets import token_hex
from statistics import median
from time import perf_counter, sleep

import psutil
from websockets.sync.client import connect

from critlog.events.log import Log
from critlog.events.rolls import RollMade
from support.encounters import on_every_clock

from . import growth
from .fights import endless
from .servers import ours, running
from .table import seats_of, sockets_to

ROUNDS = (30, 300)
_TURNS = 5
_BETWEEN_PINGS = 0.002


def measure(folder):
    """By job and for each of ROUNDS: the longest wait in seconds, and the bytes that it added."""
    encounter = endless(on_every_clock()[0])
    results = {}
    for rounds in ROUNDS:
        db = growth.record(folder, growth.Fights(encounter, rounds, 1))
        with Log.read_only(db) as log:
            events = log.events(1)
        rolls = [event.roll for event in events if isinstance(event, RollMade)]
        with running(ours, db) as server:
            server.pipe.send(seats := seats_of(encounter))
            tokens = server.pipe.recv()
            jobs = _jobs(server, [tokens[seat] for seat in seats], rolls, len(events))
            for job, turns in asyncio.run(jobs).items():
                waits, added = zip(*turns, strict=True)
                results.setdefault(job, []).append((median(waits), max(added)))
    return results


async def _jobs(server, tokens, rolls, last):
    turns = {
        "A reveal": [],
        "Opening a fork": [],
        "A reveal after the end, with a ledger": [],
        "The end of a fight, with a roster": [],
    }
    reveals, forks, late_reveals, ends = turns.values()
    async with sockets_to([server.url] * len(tokens)) as sockets:
        await asyncio.gather(*map(_turn_to, sockets, tokens, repeat(1)))
        gm = sockets[0]
        for roll in rolls[:_TURNS]:
            with _watched(server, tokens[0], reveals):
                await _act(sockets, type="reveal", what="roll", roll=roll)
        for turn in range(_TURNS):
            with _watched(server, tokens[0], forks):
                ask = {"type": "ask", "id": f"f{turn}", "topic": "fork"}
                await gm.send(json.dumps(ask | {"arguments": {"fight": 1, "at": last}}))
                await _turn_to(
                    gm, tokens[0], json.loads(await _next(gm, "done"))["result"]["fight"]
                )
        await _turn_to(gm, tokens[0], 1)
        await _act(sockets, type="end_fight")
        ask = {"type": "ask", "id": "enlist", "topic": "change_roster"}
        await gm.send(json.dumps(ask | {"arguments": {"command": {"type": "enlist", "fight": 1}}}))
        await _next(gm, "done")
        for roll in rolls[_TURNS : 2 * _TURNS]:
            with _watched(server, tokens[0], late_reveals):
                await _act(sockets, type="reveal", what="roll", roll=roll)
        for _ in range(_TURNS):
            await _act(sockets, type="undo")
            await _next(gm, "roster_changed")
            with _watched(server, tokens[0], ends):
                await _act(sockets, type="end_fight")
                await _next(gm, "roster_changed")
    return turns


async def _act(sockets, **command):
    """Sends the GM's command, and waits until every seat has its update."""
    await sockets[0].send(json.dumps({"type": "act", "id": token_hex(8), "command": command}))
    await asyncio.gather(*(_next(socket, "update") for socket in sockets))
    await _next(sockets[0], "done")


async def _turn_to(socket, token, fight):
    await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": token, "fight": fight}))
    await _next(socket, "update")


async def _next(socket, type):
    while not (frame := await socket.recv(decode=False)).startswith(
        b'{"type":"%b"' % type.encode()
    ):
        assert not frame.startswith(b'{"type":"refused"'), frame
    return frame


@contextmanager
def _watched(server, token, results):
    """Adds to `results` what another table saw meanwhile, from a process of its own."""
    context = multiprocessing.get_context("spawn")
    pipe, theirs = context.Pipe()
    process = context.Process(target=_ping, args=(server.url, server.pid, token, theirs))
    process.start()
    try:
        pipe.recv()
        yield
        pipe.send("stop")
        results.append(pipe.recv())
    finally:
        process.kill()
        process.join()


def _ping(url, pid, token, pipe):
    """Pings until it is told to stop, and sends back its longest wait and the most memory added."""
    memory = psutil.Process(pid).memory_info
    with connect(url, proxy=None, compression=None) as socket:
        # It has a seat but no fight, so that it is sent nothing but its answers.
        socket.send(json.dumps({"type": "hello", "protocol": 1, "token": token, "fight": 10**6}))
        before = most = memory().rss
        longest = 0
        pipe.send("ready")
        while not pipe.poll():
            start = perf_counter()
            socket.send('{"type": "ask", "id": "ping", "topic": "ping"}')
            while not socket.recv().startswith('{"type":"done"'):
                pass
            longest, most = max(longest, perf_counter() - start), max(most, memory().rss)
            sleep(_BETWEEN_PINGS)
    pipe.send((longest, most - before))
