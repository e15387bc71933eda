"""What an event costs in a fight with ten times the combatants, or ten times the events."""

import tracemalloc
from statistics import median
from typing import NamedTuple

from critlog.engine.encounters import read_encounter
from critlog.events.log import Log
from critlog.events.seats import GM
from critlog.replays.fold import fold
from critlog.replays.headless import play
from critlog.replays.recording import commit_fight
from critlog.replays.reel import build_reel
from support.core import kukiav
from support.table import PACK

from .timing import in_turn

_TURNS = 5


class Recorded(NamedTuple):
    encounter: object
    rounds: int
    db: object
    events: int


def times_the_combatants(folder, times):
    entries = kukiav()["combatant"]
    crowd = [entry | {"count": entry.get("count", 1) * times} for entry in entries]
    return _record(folder / f"crowd-{times}.db", crowd, rounds=3)


def lasting(folder, rounds):
    """Nobody can be hit, so that the last round is as busy as the first."""
    entries = [entry | {"db": 1000, "hits": 100_000} for entry in kukiav()["combatant"]]
    return _record(folder / f"long-{rounds}.db", entries, rounds)


def compare(small, large):
    """For each job, its cost per event in the small fight and in the large one."""
    with Log.read_only(small.db) as small_log, Log.read_only(large.db) as large_log:
        pairs = ((small, small_log), (large, large_log))
        costs = {}
        for name, job in _JOBS.items():
            rivals = {n: lambda job=job, pair=pair: job(*pair) for n, pair in enumerate(pairs)}
            seconds = in_turn(rivals, _TURNS)
            costs[name] = [median(seconds[n]) / pairs[n][0].events * 1e6 for n in rivals]
        costs["memory, bytes"] = [_bytes_held(log) / fight.events for fight, log in pairs]
    return costs


_JOBS = {
    "play, µs": lambda fight, _: play(fight.encounter, PACK, seed=1, rounds=fight.rounds),
    "replay, µs": lambda _, log: fold(log, 1),
    "build the replay page, µs": lambda _, log: build_reel(log, 1, GM),
}


def _record(db, combatants, rounds):
    encounter, steps = read_encounter(kukiav() | {"combatant": combatants}, PACK), []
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
