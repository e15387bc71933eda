"""Appending and replaying, against the `eventsourcing` library."""

import gc
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from math import ceil
from statistics import median

from critlog.engine.kernel.state import newest_first
from critlog.replays.fold import fold_events

from .stores import LibraryRecorder, LibraryStore, OurStore
from .timing import in_turn, rotated, timed

STORES = {"critlog": OurStore, "application": LibraryStore, "recorder": LibraryRecorder}
_FIGHTS_TO_WARM_UP = 5  # a new `-wal` syncs slowly until it has grown to its size
_COMMITS_A_TURN = 20  # few, since the time that a disk takes to sync can treble within a second


def measure(folder, fights, turns):
    """Commands appended and events replayed a second, by store, each at its median."""
    with ExitStack() as stack:
        stores = {
            name: stack.enter_context(closing(store(folder / f"{name}.db")))
            for name, store in STORES.items()
        }
        for commits in fights[:_FIGHTS_TO_WARM_UP]:
            _append_side_by_side(stores, _with_new_ids(commits, "warm-up"))
        appending = replaying = dict.fromkeys(stores, 0)
        for commits in fights:
            appended, replayed = _one_fight(stores, commits, turns)
            appending = {name: appending[name] + median(appended[name]) for name in stores}
            replaying = {name: replaying[name] + median(replayed[name]) for name in stores}
    commands = sum(map(len, fights))
    events = sum(len(commit.events) for commits in fights for commit in commits)
    return (
        {name: commands / seconds for name, seconds in appending.items()},
        {name: events / seconds for name, seconds in replaying.items()},
    )


def _one_fight(stores, commits, turns):
    appended = {name: [] for name in stores}
    for turn in range(turns):
        seconds, ids = _append_side_by_side(stores, _with_new_ids(commits, turn))
        for name in stores:
            appended[name].append(seconds[name])
    replays = {name: partial(store.replay, ids[name]) for name, store in stores.items()}
    expected = fold_events(event for commit in commits for event in commit.events)
    for name, replay in replays.items():
        assert _unlinked(replay()) == _unlinked(expected), f"{name} replays another fight"
    return appended, in_turn(replays, 3 * turns)


def _append_side_by_side(stores, commits):
    """Each store's seconds for one fight, and its id there."""
    appending = {name: store.appending(commits) for name, store in stores.items()}
    seconds, ids = dict.fromkeys(stores, 0), {}
    gc.collect()
    for turn in range(ceil(len(commits) / _COMMITS_A_TURN)):
        for name in rotated(list(stores), turn):
            taken, (*_, ids[name]) = timed(partial(list, islice(appending[name], _COMMITS_A_TURN)))
            seconds[name] += taken
    return seconds, ids


def _with_new_ids(commits, turn):
    """The log ignores a command that it has had before."""
    return [
        commit._replace(command=(commit.command[0], f"{commit.command[1]}{turn}"))
        if commit.command
        else commit
        for commit in commits
    ]


def _unlinked(fight):
    """`==` would recurse through the record's linked lists."""
    values = [getattr(fight.record, name) for name in fight.record.__struct_fields__]
    flat = [list(newest_first(value)) if hasattr(value, "earlier") else value for value in values]
    return fight.seq, fight.scene, flat
