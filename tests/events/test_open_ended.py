import pytest

from critlog.events.dice import D100, Dice

BOTH_WAYS = Dice(100, open_ended="both")
UPWARD = Dice(100, open_ended="up")


@pytest.mark.parametrize(
    ("faces", "value"),
    [((99, 96, 4), 199), ((97, 3), 100), ((4, 97, 3), -96), ((3, 2), 1), ((95,), 95), ((6,), 6)],
)
def test_an_open_ended_roll_takes_just_these_faces(faces, value):
    assert BOTH_WAYS.take(iter((*faces, 50))) == faces
    assert BOTH_WAYS.value(faces) == value


def test_an_attack_is_open_ended_upward_only():
    assert UPWARD.take(iter((3, 50))) == (3,)
    assert UPWARD.value((98, 2)) == 100


def test_a_plain_d100_never_rolls_on():
    assert D100.take(iter((100, 50))) == (100,)


def test_some_groups_roll_on_from_95():
    dice = Dice(100, open_ended="both", again_from=95)
    assert dice.value(dice.take(iter((95, 10)))) == 105
    assert dice.value(dice.take(iter((6, 10)))) == -4


@pytest.mark.parametrize("faces", [(), (97,), (50, 50), (0,), (101,), (97, 3, 3)])
def test_faces_that_are_no_whole_roll(faces):
    assert not UPWARD.is_whole_roll(faces)
