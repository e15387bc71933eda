"""What an event costs in a fight with ten times the combatants, or ten times the events.

One large fight stands against ten small ones, so that both sides have as much to do and to hold.
A single small fight would fit in the processor's cache, which flatters even the reading of JSON.
"""

import asyncio
import tracemalloc
from contextlib import ExitStack
from functools import partial
from operator import truediv
from statistics import median
from typing import NamedTuple

from critlog.bridge.recording.steps import commit_fight
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.events.log import Log
from critlog.events.seats import GM
from critlog.replays.audit.lines import from_log
from critlog.replays.audit.report import audit
from critlog.replays.fold import fold
from critlog.replays.frames import build_frames
from critlog.replays.headless import play
from support.encounters import crowded
from support.table import PACK

from .fights import endless
from .table import seated
from .timing import in_turn

TIMES = 10
_TURNS = 3


class Fights(NamedTuple):
    """So many of one encounter, each with other dice."""

    encounter: dict
    rounds: int
    count: int


def more_combatants(encounter):
    """The decoys grow too, or the small fights' events would be cheaper for being padding."""
    few = encounter | {"rules": encounter["rules"] | {"decoys": 2}}
    many = encounter | {"rules": encounter["rules"] | {"decoys": 2 * TIMES}}
    return Fights(few, 3, TIMES), Fights(crowded(many, TIMES), 3, 1)


def more_events(encounter):
    return Fights(endless(encounter), 6, TIMES), Fights(endless(encounter), 6 * TIMES, 1)


def compare(folder, server, small, large):
    """For each job, its cost per event in the large fight over that in the small ones."""
    with ExitStack() as stack:
        sides = [
            _Recorded(fights, stack.enter_context(Log.read_only(record(folder, fights))))
            for fights in (small, large)
        ]
        costs = {name: _seconds(job, sides) for name, job in _JOBS.items()}
        costs["Memory"] = [_bytes_held(side) / side.events for side in sides]
    costs["Play live"] = asyncio.run(_seconds_live(server, small, large))
    return {name: in_large / in_small for name, (in_small, in_large) in costs.items()}


def record(folder, fights):
    """A new campaign file with these fights, each with its id for a seed."""
    db = folder / f"recorded-{len(list(folder.glob('recorded-*.db')))}.db"
    encounter = read_encounter(fights.encounter, PACK)
    with Log.create_or_open(db) as log:
        for seed in range(1, fights.count + 1):
            steps = []
            play(encounter, PACK, seed=seed, rounds=fights.rounds, commit=steps.append)
            commit_fight(log, steps, PACK)
    return db


class _Recorded:
    def __init__(self, fights, log):
        self.encounter, self.rounds = read_encounter(fights.encounter, PACK), fights.rounds
        self.log, self.ids = log, range(1, fights.count + 1)
        self.events = sum(log.head(fight)[0] for fight in self.ids)

    def each(self, job):
        return [job(self, fight) for fight in self.ids]


_JOBS = {
    "Play with no server": lambda it, n: play(it.encounter, PACK, seed=n, rounds=it.rounds),
    "Replay": lambda it, n: fold(it.log, n),
    "Build the replay page": lambda it, n: build_frames(it.log, n, GM),
    "Audit": lambda it, n: audit(from_log(it.log, n), PACK),
}


def _seconds(job, sides):
    seconds = in_turn({side: partial(side.each, job) for side in sides}, _TURNS)
    return [median(seconds[side]) / side.events for side in sides]


def _bytes_held(side):
    """By the fights' states, with all that they keep for undo."""
    tracemalloc.start()
    states = side.each(_JOBS["Replay"])
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del states
    return held


async def _seconds_live(server, *sides):
    """Of latency, for each event. The side that is behind goes next, so noise falls on both."""
    seconds, events = [0] * len(sides), [0] * len(sides)
    playing = {side: _trips(server, fights) for side, fights in enumerate(sides)}
    while playing:
        side = min(playing, key=events.__getitem__)
        if trip := await anext(playing[side], None):
            seconds[side] += trip.seconds
            events[side] += trip.seq - trip.after
        else:
            del playing[side]
    return list(map(truediv, seconds, events))


async def _trips(server, fights):
    for _ in range(fights.count):
        async with seated(server, fights.encounter) as table:
            async for trip in table.play(rounds=fights.rounds):
                yield trip
