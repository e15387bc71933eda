"""The margin over AC picks a column, and armour and size move it."""

import pytest

from critlog.events.combat import CriticalBegun
from support.d20 import hit_by


@pytest.mark.parametrize(
    ("margin", "armour", "critical"),
    [
        (9, "none", "C slash"),
        (9, "light", "C slash"),
        (9, "medium", "B slash"),
        (9, "heavy", "A slash"),
        (17, "heavy", "E slash"),
        (5, "medium", None),
    ],
)
def test_a_longsword_against_armour(margin, armour, critical):
    assert hit_by(margin, target={"armour": armour}).critical == critical


@pytest.mark.parametrize(
    ("threat", "first"),
    [("20/x2", 6), ("19-20", 5), ("20/x3", 5), ("x4", 5), ("18-20", 4), ("17-20", 4), ("15-20", 3)],
)
def test_the_weapon_says_where_the_columns_start(threat, first):
    attacker = {"line": {"critical": threat}}

    columns = [hit_by(first + more, attacker).critical for more in range(-1, 16)]

    assert columns == [None, *(f"{severity} slash" for severity in "AABBCCDDEEEEEEEE")]


def test_no_margin_goes_past_the_third_e():
    assert hit_by(60, target={"armour": "heavy", "dr": "1/-"}).critical == "C slash"


@pytest.mark.parametrize(
    ("target", "critical"),
    [
        ({"armour_spell": True}, "B slash"),
        ({"armour_spell": True, "armour": "medium"}, "B slash"),
        ({"armour_spell": True, "armour": "heavy"}, "A slash"),
        ({"shield": True}, "C slash"),
    ],
)
def test_an_armour_spell_counts_as_medium_armour_and_a_shield_as_nothing(target, critical):
    assert hit_by(9, target=target).critical == critical


@pytest.mark.parametrize(
    ("size", "margin", "critical"),
    [
        ("large", 6, None),
        ("large", 7, "B large"),
        ("huge", 10, None),
        ("huge", 11, "D super-large"),
        ("colossal", 13, "E super-large"),
        ("small", 5, "A slash"),
    ],
)
def test_large_creatures_need_a_b_and_huge_ones_a_d(size, margin, critical):
    assert hit_by(margin, target={"size": size}).critical == critical


def test_size_is_judged_after_armour():
    assert hit_by(7, target={"size": "large", "armour": "medium"}).critical is None


@pytest.mark.parametrize("size", ["large", "huge"])
def test_their_tables_are_open_ended_upward_and_go_by_the_weapons_kind(size):
    table = hit_by(13, {"line": {"quality": "holy"}}, {"size": size})

    begun = table.last(CriticalBegun)

    assert (begun.column, begun.dice.open_ended) == ("holy", "up")
