"""Iterative attacks, each checked again when it comes up."""

import pytest

from critlog.events.combat import ActionLost, AttackBegun, OffenceSet
from critlog.events.commands import EditSheet, SetCondition
from critlog.events.parts import total
from support.d20 import D20Table, knight, orc


def bonuses_used(table):
    """Every attack of the turn misses."""
    while table.wanted:
        table.roll(2)
    return [total(offence.parts) for offence in table.all(OffenceSet)]


@pytest.mark.parametrize(
    ("bab", "bonuses"),
    [(5, [20]), (6, [20, 15]), (11, [20, 15, 10]), (16, [20, 15, 10, 5]), (30, [20, 15, 10, 5])],
)
def test_the_base_attack_gives_further_attacks_at_minus_5_each(bab, bonuses):
    table = D20Table(knight(bab=bab, bonus=20), orc(ac=40))

    assert bonuses_used(table.attack("Knight", "Orc")) == bonuses


def test_a_sheet_may_list_the_bonuses():
    table = D20Table(knight(bonus="+9/+9/+4"), orc(ac=40))

    assert bonuses_used(table.attack("Knight", "Orc")) == [9, 9, 4]


def test_they_follow_a_change_of_the_bonus():
    table = D20Table(knight(bonus="+9/+9/+4"), orc(ac=40))
    (line,) = table.view().board["c1"].sheet["attack"]

    table.do(EditSheet(who="Knight", changes={"attack": [line | {"bonus": 11}]}))

    assert bonuses_used(table.attack("Knight", "Orc")) == [11, 11, 6]


def test_a_creature_uses_all_its_natural_weapons_once():
    attacks = [{"weapon": "claw", "count": 2, "bonus": 9}, {"weapon": "bite", "bonus": 4}]
    table = D20Table(orc(attack=attacks, bab=11), knight(ac=40))

    assert bonuses_used(table.attack("Orc", "Knight", attack="claw")) == [9, 9, 4]


def test_a_move_leaves_one_attack():
    table = D20Table(knight(bab=11), orc(ac=40))

    assert bonuses_used(table.attack("Knight", "Orc", single=True)) == [0]


def test_one_who_is_prone_stands_up_and_makes_one_attack():
    table = D20Table(knight(bab=11), orc(ac=40))
    table.do(SetCondition(who="Knight", posture="prone"))

    assert bonuses_used(table.attack("Knight", "Orc")) == [0]
    assert table["Knight"].posture == "standing"


def test_what_was_declared_holds_for_every_attack():
    table = D20Table(knight(bab=6), orc(ac=40))

    assert bonuses_used(table.attack("Knight", "Orc", flanking=True, defensively=True)) == [-2, -7]


def test_when_the_target_falls_one_question_turns_the_rest_on_another():
    table = D20Table(knight(bab=11), orc(hits=1), orc(name="Chief", ac=40))

    table.attack("Knight", "Orc").roll(10, 8).answer("Knight", target="Chief").roll(2, 2)

    targets = [begun.target for begun in table.all(AttackBegun)]
    assert targets == [table[name].id for name in ("Orc", "Chief", "Chief")]


def test_cancelling_ends_the_whole_attack():
    table = D20Table(knight(bab=11), orc(hits=1), orc(name="Chief"))

    table.attack("Knight", "Orc").roll(10, 8).answer("Knight", target="cancel")

    assert (len(table.all(AttackBegun)), table.up) == (1, "Chief")


@pytest.mark.parametrize(("fumble", "reason"), [(70, "disarmed"), (80, "stunned")])
def test_a_fumble_that_disarms_or_stuns_takes_the_rest(fumble, reason):
    table = D20Table(knight(bab=11), orc())

    table.attack("Knight", "Orc").roll(1, fumble)

    assert [lost.reason for lost in table.all(ActionLost)] == [reason]
    assert (table.up, table["Knight"].stunned) == ("Orc", reason == "stunned")


def test_a_bow_stops_with_the_last_arrow():
    table = D20Table(knight(weapon="longbow", line={"ammo": 2}, bab=11), orc(ac=40))

    assert bonuses_used(table.attack("Knight", "Orc")) == [0, -5]
    assert table.last(ActionLost).reason == "out of ammunition"


def test_a_heavy_crossbow_shoots_every_other_turn():
    table = D20Table(knight(weapon="heavy crossbow", bab=11), orc(ac=40))

    shots = [len(bonuses_used(table.attack("Knight", "Orc"))) for _ in range(3) if _his_turn(table)]

    assert shots == [1, 1, 2]


def _his_turn(table):
    return table.up == "Knight" or table.wait("Orc")


def test_the_gm_can_turn_the_remaining_attacks_but_add_none():
    table = D20Table(knight(bab=11), orc(ac=40), orc(name="Chief", ac=40))
    table.attack("Knight", "Orc")

    table.attack("Knight", "Chief")

    assert bonuses_used(table) == [0, -5, -10]
    assert table.last(AttackBegun).target == table["Chief"].id
