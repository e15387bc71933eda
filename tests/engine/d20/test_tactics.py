"""The built-in tactics, which also give each declaration its defaults."""

from critlog.events.combat import Declared
from support.d20 import D20Table, knight, orc

SPELLS = ["cure light wounds", "cure serious wounds"]


def suggested(table, who):
    return table.answer(who).last(Declared).orders[0].action


def test_it_picks_the_weapon_that_deals_most():
    attacks = [{"weapon": "dagger", "bonus": 6}, {"weapon": "greatsword", "bonus": 5}]

    assert suggested(D20Table(knight(attack=attacks), orc()), "Knight").attack == "greatsword"


def test_one_who_is_badly_hurt_uses_combat_expertise():
    table = D20Table(knight(bonus=8, feats=["combat expertise"]), orc()).wound("Knight", hits=30)

    assert suggested(table, "Knight").parry == 4


def test_the_stunned_defend():
    assert suggested(D20Table(knight(), orc()).wound("Knight", stun=1), "Knight").kind == "defend"


def test_a_healer_cures_a_dying_friend():
    table = D20Table(knight(name="Cleric", spell=SPELLS), knight(), orc()).wound("Knight", hits=52)

    action = suggested(table, "Cleric")

    assert (action.attack, action.target, action.options) == (SPELLS[1], table["Knight"].id, {})


def test_a_healer_mends_a_fatal_wound_first():
    table = D20Table(knight(name="Cleric", spell=SPELLS), knight(), orc())
    table.wound("Knight", hits=52, dies_in=2, grade="serious")

    table.answer("Cleric")

    assert table["Knight"].dies_in is None


def test_after_the_last_foe_friends_stop_the_bleeding():
    table = D20Table(knight(), orc()).wound("Knight", bleed=2).wound("Orc", dies_in=0)

    assert suggested(table, "Knight").kind == "first aid"
