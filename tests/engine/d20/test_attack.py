"""The exploding 20, the fumble, and a hit's damage."""

import pytest

from critlog.events.combat import CriticalBegun, CriticalResolved
from critlog.events.commands import Hazard, SetCondition
from support.d20 import HARMLESS, D20Table, knight, orc


@pytest.mark.parametrize(("die", "result"), [(9, "miss"), (10, "hit")])
def test_a_total_that_reaches_the_ac_hits(die, result):
    table = D20Table(knight(bonus=5), orc(ac=15))

    table.attack("Knight", "Orc").roll(die, *[4] * (result == "hit"))

    assert table.blow.result == result


def test_a_natural_20_rolls_again_and_adds_repeatedly():
    table = D20Table(knight(), orc(ac=15))

    table.attack("Knight", "Orc").roll(20, 20, 3).roll(4)

    assert table.margin == 43 - 15


def test_a_natural_20_hits_any_ac_but_earns_no_critical_without_the_margin():
    table = D20Table(knight(), orc(ac=40))

    table.attack("Knight", "Orc").roll(20, 2).roll(4)

    assert (table.blow.result, table.critical) == ("hit", None)


def test_a_natural_1_misses_whatever_the_bonus_and_rolls_d100_on_the_fumble_table():
    table = D20Table(knight(bonus=30), orc())

    table.attack("Knight", "Orc").roll(1).roll(5)

    fumble = table.last(CriticalBegun)
    assert (table.blow.result, table["Orc"].hits) == ("fumble", 50)
    assert (fumble.table, fumble.column, fumble.dice.label) == (
        "melee fumble",
        "one-handed",
        "d100",
    )
    assert table.last(CriticalResolved).target == table["Knight"].id


def test_a_1_after_a_20_is_no_fumble():
    table = D20Table(knight(), orc(ac=20))

    table.attack("Knight", "Orc").roll(20, 1).roll(4)

    assert table.blow.result == "hit"


def test_a_critical_needs_no_confirmation_and_multiplies_nothing():
    table = D20Table(knight(weapon="greataxe", bonus=10), orc(), tables=HARMLESS)

    table.attack("Knight", "Orc").roll(19).roll(6)

    assert table.wanted == ["E slash critical"]
    assert table["Orc"].hits == 50 - (6 + 3)


def test_each_kind_of_damage_die_is_rolled():
    table = D20Table(knight(line={"damage": "1d8 + 2d6 + 1"}), orc())

    table.attack("Knight", "Orc").roll(10).roll(8, 2, 3)

    assert table.blow.hits == 14


def test_a_hit_deals_at_least_1():
    table = D20Table(knight(line={"damage": "1d4-3"}), orc())

    table.attack("Knight", "Orc").roll(10, 1)

    assert table.blow.hits == 1


@pytest.mark.parametrize(("weapon", "opening"), [("longsword", 4), ("longbow", -4)])
def test_a_prone_foe_is_easier_to_strike_and_harder_to_shoot(weapon, opening):
    table = D20Table(knight(weapon=weapon), orc())
    table.do(SetCondition(who="Orc", posture="prone"))

    table.attack("Knight", "Orc")

    assert table.offence["foe prone"] == opening


def test_each_range_increment_after_the_first_costs_2():
    table = D20Table(knight(weapon="longbow"), orc())

    table.attack("Knight", "Orc", range=250)

    assert table.offence["range 250 ft"] == -4


def test_a_flat_footed_ac_counts_until_the_first_turn():
    table = D20Table(knight(), orc(ac=15, flat_footed=12))
    assert table.ac("Orc") == 12

    table.wait("Knight", "Orc")

    assert table.ac("Orc") == 15


def test_a_trap_attacks_like_anyone_but_cannot_fumble():
    table = D20Table(knight(), orc())
    spikes = {"name": "Spikes", "bonus": 10, "damage": "2d6", "type": "piercing"}

    table.do(Hazard(targets=("Knight", "Orc"), attack=spikes))
    table.roll(1)
    assert table.blow.result == "miss"
    table.roll(8).roll(3, 4)

    assert (table.blow.hits, table.critical) == (7, "B puncture")
