"""Timing rivals fairly on a machine that has other things to do."""

import gc
from time import perf_counter


def timed(work):
    """The seconds that `work` takes, and its result."""
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def in_turn(rivals, turns):
    """Each rival's seconds in each turn. They take turns in going first, too."""
    seconds = {name: [] for name in rivals}
    for turn in range(turns):
        for name in rotated(list(rivals), turn):
            gc.collect()  # or the second pays for a collection that the first made due
            seconds[name].append(timed(rivals[name])[0])
    return seconds


def rotated(items, by):
    by %= len(items)
    return items[by:] + items[:by]
