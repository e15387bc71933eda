"""Damage reduction takes from the damage, and if natural moves the critical."""

import pytest

from critlog.events.effects import Effects
from support.d20 import hit_by
from support.table import rigged


@pytest.mark.parametrize(
    ("dr", "line", "bypassed"),
    [
        ("3/magic", {}, False),
        ("3/magic", {"quality": "magic"}, True),
        ("3/silver", {"counts_as": "silver"}, True),
        ("3/slashing", {}, True),
        ("3/bludgeoning", {}, False),
        ("3/silver or good", {"quality": "holy"}, True),
        ("3/magic and silver", {"counts_as": "silver"}, False),
        ("3/magic and cold iron", {"counts_as": ["magic", "cold iron"]}, True),
        ("3/-", {"quality": "holy"}, False),
    ],
)
def test_it_costs_damage_and_two_columns_unless_bypassed(dr, line, bypassed):
    table = hit_by(9, {"line": line}, {"dr": dr})

    assert (table.blow.hits, table.critical) == ((4, "C slash") if bypassed else (1, "A slash"))


def test_it_adds_to_armour():
    assert hit_by(13, target={"dr": 2, "armour": "medium"}).critical == "B slash"


def test_one_that_is_not_natural_moves_no_column():
    table = hit_by(9, target={"dr": "3/adamantine", "dr_natural": False})

    assert (table.blow.hits, table.critical) == (1, "C slash")


def test_fire_ignores_it():
    table = hit_by(9, {"line": {"type": "fire"}}, {"dr": "3/-"})

    assert (table.blow.hits, table.critical) == (4, "C heat")


@pytest.mark.parametrize(("dr", "lost"), [(3, 7), (7, 3), (15, 0)])
def test_a_criticals_hits_join_the_blow_and_meet_the_same_reduction(dr, lost):
    table = hit_by(9, target={"dr": dr}, tables=rigged(Effects(hits=6)))

    table.roll(50)

    assert table["Orc"].damage == lost
    assert table["Orc"].marks == {}
