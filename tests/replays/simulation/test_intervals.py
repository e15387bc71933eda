import random

import pytest

from critlog.replays.simulation.intervals import mean, paired_difference, proportion


@pytest.mark.parametrize(
    ("count", "runs", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (20, 20, 0.8389, 1)],
)
def test_wilson_intervals(count, runs, low, high):
    found = proportion(count, runs)
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)


def test_a_paired_interval_holds_the_truth_19_times_in_20():
    rng, held = random.Random(1), 0
    for _ in range(1000):
        changes = rng.choices((1, -1, 0), (0.15, 0.05, 0.8), k=100)
        found = paired_difference(changes.count(1), changes.count(-1), 100)
        held += found.low <= 0.1 <= found.high
    assert 930 <= held <= 975


def test_runs_that_never_differ_still_leave_some_doubt():
    found = paired_difference(0, 0, 100)
    assert found.low < found.value == 0 < found.high


def test_the_mean_of_counted_numbers():
    found = mean({2: 2, 4: 2})
    assert (found.value, found.high - found.value) == pytest.approx(
        (3, 1.96 * (4 / 3 / 4) ** 0.5), 1e-3
    )
