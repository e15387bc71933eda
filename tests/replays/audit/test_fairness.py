import random

import pytest

from critlog.replays.audit.fairness import FEWEST_DICE, Die, chi_square_tail, luck_of


def dice(faces, seat="player 1", sides=100, physical=False):
    return [Die(seat, sides, physical, face) for face in faces]


def fair(rng, count, sides=100):
    return rng.choices(range(1, sides + 1), k=count)


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (16.919, 9, 0.05), (27.877, 9, 0.001), (4.351, 5, 0.5)],
)
def test_the_chi_square_tail_is_the_textbooks(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_too_few_dice_get_no_verdict_however_bad():
    (luck,) = luck_of(dice([1] * (FEWEST_DICE - 1)))
    assert (luck.verdict, luck.mean_chance) == ("too few", None)
    assert luck.words == "Too few dice to tell: the test needs 50, and has 49."


def test_fair_dice_are_seldom_called_unusual_at_a_whole_table():
    rng = random.Random(1)
    tables = ([d for seat in "ABCDE" for d in dice(fair(rng, 60), seat)] for _ in range(1000))
    alarms = sum(any(luck.verdict != "ordinary" for luck in luck_of(table)) for table in tables)
    assert 1 <= alarms <= 20  # ten are expected


def test_the_worse_of_two_dice_is_found_out():
    rng = random.Random(2)
    (luck,) = luck_of(dice(map(min, fair(rng, 100), fair(rng, 100))))
    assert luck.verdict == "low"


def test_dice_with_a_fair_average_can_still_be_uneven():
    (luck,) = luck_of(dice([45, 56] * 40))
    assert (luck.mean, luck.verdict) == (50.5, "uneven")


def test_an_ordinary_verdict_says_what_could_still_go_unseen():
    (luck,) = luck_of(dice(range(1, 101)))
    assert [band.count for band in luck.bands] == [10] * 10
    assert "a bias of under 10.5 points a die" in luck.words  # 28.87 / 10 x (2.807 + 0.842)


def test_seats_sizes_and_physical_dice_are_kept_apart():
    mixed = [*dice([5], sides=6), *dice([7], physical=True), *dice([9]), *dice([1], seat="GM")]
    assert [(k.seat, k.sides, k.physical, k.mean, len(k.bands)) for k in luck_of(mixed)] == [
        ("GM", 100, False, 1, 10),
        ("player 1", 100, False, 9, 10),
        ("player 1", 100, True, 7, 10),
        ("player 1", 6, False, 5, 6),
    ]
