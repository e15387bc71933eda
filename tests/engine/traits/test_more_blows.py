"""Two weapons, repeated blows, follow-ups, attacks by chance, and the second attack of haste."""

import pytest

from critlog.events.combat import AttackBegun, Checked, OffenceSet
from critlog.events.commands import AddCombatants, DealWound, EditSheet, Undo
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from critlog.events.parts import total
from support.odds import odds_at
from support.table import Table, fighter, rigged

MISS, HIT = 10, 90
PAIR = [{"weapon": "rapier", "ob": 70, "pair": "Main Gauche"}, {"weapon": "main gauche", "ob": 5}]
CLAWS = [{"weapon": "claw", "ob": 50, "times": 2}]


def duel(attack, orc=None, clock="phases", tables=None, **sheet):
    hero, foe = (
        fighter("Hero", "party", attack=attack, **sheet),
        fighter("Orc", "orcs", **orc or {}),
    )
    return Table(hero, foe, clock=clock, **({"tables": tables} if tables else {}))


def blows(table):
    return [attack.name for attack in table.all(AttackBegun) if attack.who == table["Hero"].id]


def bonuses(table):
    return [total(offence.parts) for offence in table.all(OffenceSet)]


def test_a_pair_rolls_twice_and_parries_once():
    table = duel(PAIR).attack("Hero", "Orc", parry=20, activity=80).attack("Orc", "Hero")
    table.begin().roll(MISS, MISS)
    assert blows(table) == ["rapier", "main gauche"]
    assert (bonuses(table)[:2], table.defence) == ([30, 10], {"DB": 0, "parry": 20})


def test_the_ambidextrous_have_no_off_hand():
    table = duel(PAIR, {"db": 50}, ambidextrous=True).attack("Hero", "Orc").begin().roll(MISS)
    assert bonuses(table) == [70, 70]


def test_a_pair_leaves_no_arm_for_a_shield():
    table = duel(PAIR, shield="full").attack("Hero", "Orc").attack("Orc", "Hero").begin()
    assert "shield" not in table.roll(MISS, MISS).defence


@pytest.mark.parametrize(("position", "second"), [("front", "Imp"), ("flank", "Orc")])
def test_the_off_hand_takes_a_second_foe_unless_one_flanks(position, second):
    foes = (fighter(name, "orcs", db=50) for name in ("Orc", "Imp"))
    table = Table(fighter("Hero", "party", attack=PAIR), *foes)
    table.attack("Hero", "Orc", others=["Imp"]).attack("Imp", "Hero", position=position)
    assert table.begin().roll(MISS).last(AttackBegun).target == table[second].id


def test_the_second_blow_finds_the_foe_as_the_first_left_it():
    tables = rigged(Effects(stun=2), weapon="claw")
    table = duel(CLAWS, tables=tables).attack("Hero", "Orc").begin().roll(HIT, 50)
    assert table.offence == {"OB": 50, "foe stunned": 20}


def test_no_blow_follows_one_that_kills():
    table = duel(CLAWS, tables=rigged(Effects(dies_in=0), weapon="claw"))
    assert blows(table.attack("Hero", "Orc").begin().roll(HIT, 50)) == ["claw"]


@pytest.mark.parametrize(("size", "second"), [("medium", 30), ("large", 0)])
def test_one_parry_meets_every_blow_unless_the_foe_is_large(size, second):
    table = duel(CLAWS, size=size).attack("Hero", "Orc").attack("Orc", "Hero", parry=30).begin()
    assert sum(table.defence.values()) == 30
    assert sum(table.roll(MISS).defence.values()) == second


def test_a_useless_arm_costs_a_claw_its_twin_and_its_skill():
    table = duel(CLAWS)
    table.do(DealWound(who="Hero", effects=Effects(useless="weapon arm")))
    table.attack("Hero", "Orc").begin().roll(MISS)
    assert (blows(table), table.offence) == (["claw"], {"OB": 50, "off hand": -20})


def test_one_undo_takes_back_all_the_blows_of_an_action():
    table = duel(CLAWS, tables=rigged(cell="10", weapon="claw")).attack("Hero", "Orc")
    table.attack("Orc", "Hero").begin().roll(HIT)
    assert table["Orc"].damage == 10
    table.do(Undo())
    assert (table["Orc"].damage, table.fight.scene.tasks) == (0, ())


def test_the_odds_show_each_blow():
    exchange = odds_at(duel(PAIR), "Hero", "Orc")
    assert [(odds.attack, odds.bonus) for odds in exchange.blows] == [
        ("rapier", 70),
        ("main gauche", 50),
    ]


@pytest.mark.parametrize(
    ("attack", "words"),
    [
        ([PAIR[0] | {"pair": "man gauche"}, PAIR[1]], "Did you mean"),
        ([PAIR[0] | {"pair": "rapier"}], "another of its attacks"),
        ([PAIR[0] | {"pair": "halberd"}, {"weapon": "halberd", "ob": 5}], "one-handed melee"),
        ([PAIR[0] | {"area": True}, PAIR[1]], "not both"),
        ([CLAWS[0] | {"follow_up": "bite"}], "another of its attacks"),
        ([CLAWS[0] | {"times": 0}], "too low"),
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(attack, words):
    with pytest.raises(InputError, match=words):
        duel(attack)


def beast(**bash):
    attack = [
        {"weapon": "claw", "ob": 50, "chance": 60},
        {"weapon": "ram", "name": "bash", "ob": 50, "chance": 40, "follow_up": "bite"} | bash,
        {"weapon": "bite", "ob": 80, "chance": 0, "follow_up": "bash"},
    ]
    tables = rigged(weapon="ram").with_tables([rigged(weapon="bite").attack("bite")])
    return duel(attack, tables=tables)


@pytest.mark.parametrize(("roll", "chosen"), [(1, "claw"), (60, "claw"), (61, "bash")])
def test_the_dice_choose_the_attack(roll, chosen):
    table = beast().answer("Hero").begin().roll(roll)
    assert (table.last(Checked).verdict, blows(table)) == (chosen, [chosen])


def test_to_name_another_attack_is_to_overrule_the_dice():
    assert beast().attack("Hero", "Orc", attack="bash").begin().wanted == ["bash attack"]


def test_a_critical_brings_the_follow_up_which_does_not_chain_back():
    table = beast().answer("Hero").begin().roll(61, HIT, 50, HIT, 50)
    assert (blows(table), bonuses(table), table.moment.round) == (["bash", "bite"], [50, 80], 2)


def test_a_miss_brings_no_follow_up():
    assert blows(beast().answer("Hero").begin().roll(61, MISS)) == ["bash"]


def test_a_follow_up_may_wait_for_the_next_round_and_is_then_spent():
    table = beast(follow_up_next_round=True).answer("Hero").begin().roll(61, HIT, 50)
    assert "bite" in table.question("Hero").form().detail
    table.answer("Hero").begin().roll(MISS)
    assert blows(table) == ["bash", "bite"]
    assert table.answer("Hero").begin().wanted == ["choice of attack"]


def test_a_follow_up_is_not_offered_against_one_who_has_become_a_friend():
    table = beast(follow_up_next_round=True).answer("Hero").begin().roll(61, HIT, 50)
    table.do(AddCombatants(entry=fighter("Goblin", table["Orc"].sheet.side)))
    table.do(EditSheet(who="Orc", changes={"side": table["Hero"].sheet.side}))
    assert table.answer("Hero")["Hero"].orders[0].action.target == table["Goblin"].id


def test_the_odds_of_a_choice_by_dice_count_each_attack():
    exchange = odds_at(beast(), "Hero", "Orc")
    assert [odds.attack for odds in exchange.blows] == ["claw"]
    chances = {each.what: each.chance for each in exchange.total.outcomes}
    assert (chances["claw chosen"], chances["bash chosen"]) == pytest.approx((0.6, 0.4))


SWORD = [{"weapon": "broadsword", "ob": 50}]


def test_one_row_gives_the_hasted_two_attacks_in_two_phases():
    table = duel(SWORD, haste=True).attack("Hero", "Orc").begin().roll(MISS)
    assert table.offence == {"OB": 50, "deliberate": 10}
    assert blows(table) == ["broadsword"] * 2


def test_each_hasted_attack_has_its_own_parry():
    first = {"kind": "attack", "target": "Orc", "parry": 10, "phase": "snap"}
    table = duel(SWORD, haste=True).answer("Hero", first, first | {"parry": 40, "phase": "normal"})
    assert table.begin().offence["parry"] == -10
    assert table.roll(MISS).offence["parry"] == -40


@pytest.mark.parametrize(("haste", "rows", "words"), [(False, 2, "one attack"), (True, 3, "two")])
def test_no_more_attacks_than_that(haste, rows, words):
    phases = ("snap", "normal", "deliberate")[:rows]
    attacks = [{"kind": "attack", "target": "Orc", "phase": phase} for phase in phases]
    with pytest.raises(InputError, match=words):
        duel(SWORD, haste=haste).answer("Hero", *attacks)


def test_a_thrown_weapon_of_a_pair_flies_alone_at_one_foe():
    pair = [{"weapon": "dagger", "ob": 0, "pair": "rapier"}, {"weapon": "rapier", "ob": 0}]
    table = Table(fighter("Hero", "party", attack=pair), fighter("Orc", "o"), fighter("Imp", "o"))
    table.attack("Hero", "Orc", attack="dagger", thrown=True, others=["Imp"]).begin().roll(MISS)
    assert blows(table) == ["dagger"]


def test_a_bonus_for_the_next_round_is_not_had_by_the_second_claw_of_this_one():
    troll = fighter("Troll", "trolls", attack=[{"weapon": "claw", "ob": 100, "times": 2}])
    tables = rigged(Effects(bonus=10, bonus_rounds=1), weapon="claw")
    table = Table(troll, fighter("Knight", "party"), tables=tables)
    assert table.attack("Troll", "Knight").begin().roll(50, 50).offence == {"OB": 100}
    table.roll(50, 50).attack("Troll", "Knight").begin()
    assert "opening" in table.offence
