"""What an event costs in a fight with ten times the combatants, or ten times the events."""

import asyncio
import tracemalloc
from statistics import median
from typing import NamedTuple

from critlog.engine.setup.encounters import read_encounter
from critlog.events.log import Log
from critlog.events.seats import GM
from critlog.replays.fold import fold
from critlog.replays.headless import play
from critlog.replays.recording import commit_fight
from critlog.replays.reel import build_reel
from support.table import PACK

from .fights import crowded, endless
from .servers import ours, running
from .table import seated
from .timing import in_turn

_TURNS = 5
_CROWDS_ROUNDS = 3


class Recorded(NamedTuple):
    encounter: object
    rounds: int
    db: object
    events: int


def times_the_combatants(folder, times):
    return _record(folder / f"crowd-{times}.db", crowded(times), _CROWDS_ROUNDS)


def lasting(folder, rounds):
    return _record(folder / f"long-{rounds}.db", endless(), rounds)


def live(folder, sizes):
    """Microseconds of latency for each event, with each number of times the combatants."""

    async def per_event(server, times):
        seconds = events = 0
        async with seated(server, crowded(times)) as table:
            async for trip in table.play(rounds=_CROWDS_ROUNDS):
                seconds, events = seconds + trip.seconds, events + trip.seq - trip.after
        return seconds / events * 1e6

    with running(ours, folder / "growth.db") as server:
        turns = [[asyncio.run(per_event(server, times)) for times in sizes] for _ in range(3)]
    return [median(each) for each in zip(*turns, strict=True)]


def compare(small, large):
    """For each job, its cost per event in the small fight and in the large one."""
    with Log.read_only(small.db) as small_log, Log.read_only(large.db) as large_log:
        pairs = ((small, small_log), (large, large_log))
        costs = {}
        for name, job in _JOBS.items():
            rivals = {n: lambda job=job, pair=pair: job(*pair) for n, pair in enumerate(pairs)}
            seconds = in_turn(rivals, _TURNS)
            costs[name] = [median(seconds[n]) / pairs[n][0].events * 1e6 for n in rivals]
        costs["Memory, bytes"] = [_bytes_held(log) / fight.events for fight, log in pairs]
    return costs


_JOBS = {
    "Play with no server, µs": lambda fight, _: play(
        fight.encounter, PACK, seed=1, rounds=fight.rounds
    ),
    "Replay, µs": lambda _, log: fold(log, 1),
    "Build the replay page, µs": lambda _, log: build_reel(log, 1, GM),
}


def _record(db, raw, rounds):
    encounter, steps = read_encounter(raw, PACK), []
    fight = play(encounter, PACK, seed=1, rounds=rounds, commit=steps.append)
    assert not fight.scene.ended
    with Log.create_or_open(db) as log:
        commit_fight(log, steps, PACK)
    return Recorded(encounter, rounds, db, fight.seq)


def _bytes_held(log):
    """By a fight's state, with all that it keeps for undo."""
    tracemalloc.start()
    state = fold(log, 1)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del state
    return held
