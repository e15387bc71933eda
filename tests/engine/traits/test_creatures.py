"""The unliving, regeneration, immunity, poison, breath, grapples, and legs that don't carry."""

import pytest

from critlog.engine.combat.declaration_form import suggestion
from critlog.engine.kernel.outlook import Outlook
from critlog.events.combat import AttackBegun, AttackResolved, CriticalResolved, StatusChanged
from critlog.events.commands import AdjustHits, DealCritical, DealWound
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from support.odds import odds_at
from support.table import PACK, Table, fighter, rigged

MISS, HIT = 10, 50


def duel(line=None, tables=PACK, **orc):
    hero = fighter("Hero", "party", attack=[{"weapon": "broadsword", "ob": 100} | (line or {})])
    return Table(hero, fighter("Orc", "orcs", **orc), tables=tables)


def hurt(table, who="Orc", **effects):
    table.do(DealWound(who=who, effects=Effects(**effects)))
    return table


def test_the_unliving_take_no_stun_bleeding_fainting_or_death_timer():
    worst = {"hits": 5, "stun": 3, "bleed": 4, "unconscious": True, "dies_in": 2, "penalty": -10}
    orc = hurt(duel(unliving=True), **worst)["Orc"]
    assert (orc.status, orc.stunned, orc.bleeding, orc.dies_in) == ("active", False, 0, None)
    assert (orc.damage, orc.wounds[0].penalty) == (5, -10)


@pytest.mark.parametrize("effects", [{"hits": 100}, {"hits": 500}, {"dies_in": 0}])
def test_the_unliving_are_destroyed_and_never_lie_unconscious(effects):
    (change,) = hurt(duel(unliving=True), **effects).all(StatusChanged)
    assert (change.status, change.cause) == ("dead", "destroyed")


def test_the_odds_know_that_the_unliving_are_not_stunned_and_fall_for_good():
    table = duel(tables=rigged(Effects(stun=2)), unliving=True, hits=10)
    (odds,) = odds_at(table, "Hero", "Orc").blows
    assert (odds.stun, odds.kill_at_once) == (0, pytest.approx(odds.hit))


@pytest.mark.parametrize(
    ("orc", "words"),
    [
        ({}, "A test cut."),
        ({"unliving": True}, "Dust."),
        ({"attack": [{"weapon": "bite", "ob": 9}]}, "A paw."),
    ],
)
def test_an_entry_is_read_in_the_words_that_suit_its_victim(orc, words):
    table = duel(tables=rigged(unliving="Dust.", unarmed="A paw."), **orc)
    assert table.attack("Hero", "Orc").begin().roll(HIT, 50).last(CriticalResolved).text == words


TROLL = {"regenerates": {"hits": 3, "except": ["heat"]}}


def test_regeneration_restores_hits_each_round_and_wakes_the_fallen():
    table = hurt(duel(**TROLL), hits=101)
    assert table["Orc"].status == "unconscious"
    table.idle_round()
    assert (table["Orc"].hits, table["Orc"].status) == (2, "active")


def test_what_fire_took_does_not_come_back():
    table = duel({"extra_critical": {"table": "heat"}}, rigged(cell="4AS"), **TROLL)
    table.attack("Hero", "Orc").begin().roll(HIT, 50, 30)
    burnt = table.last(CriticalResolved).effects.hits
    assert table.idle_round().idle_round().idle_round()["Orc"].damage == burnt > 0


def test_a_fire_bolts_own_hits_do_not_come_back_but_may_be_healed():
    table = duel({"weapon": "fire bolt", "ob": 20}, **TROLL, criticals="super-large")
    burnt = table.attack("Hero", "Orc").begin().roll(HIT).last(AttackResolved).hits
    assert table.idle_round()["Orc"].damage == burnt > 0
    table.do(AdjustHits(who="Orc", change=burnt))
    assert hurt(table, hits=3).idle_round()["Orc"].damage == 0


def test_immunity_to_an_element_takes_its_hits_and_its_criticals():
    table = duel({"weapon": "fire bolt", "ob": 60}, immune=["heat"])
    blow = table.attack("Hero", "Orc").begin().roll(HIT).last(AttackResolved)
    assert (blow.hits, blow.criticals, blow.spoiled) == (0, (), "immune to heat")
    table.do(DealCritical(who="Orc", table="heat", severity="E"))
    assert table.roll(100)["Orc"].status == "active"


VENOM = {"poison": {"level": 1, "effects": {"penalty": -20}, "severe": {"unconscious": True}}}


def bitten(cell="1AS", **orc):
    return duel(VENOM, rigged(cell=cell), **orc).attack("Hero", "Orc").begin().roll(HIT)


@pytest.mark.parametrize(
    ("roll", "modifier", "wounds", "status"),
    [
        (50, 0, [], "active"),
        (49, 0, [("mild", -20)], "active"),
        (24, 0, [("moderate", -20)], "active"),
        (9, -10, [("severe", 0)], "unconscious"),
    ],
)
def test_a_poison_is_resisted_after_the_critical_and_failure_is_graded(
    roll, modifier, wounds, status
):
    orc = bitten(rr=modifier).roll(50, roll)["Orc"]
    assert [(wound.label.split()[0], wound.penalty) for wound in orc.wounds] == wounds
    assert orc.status == status


def test_a_poisons_degree_is_not_contradicted_by_the_grade_of_its_wound():
    table = bitten().roll(50, 20)
    (ailment,) = table.view().board[table["Orc"].id].ailments
    assert ailment.label.startswith("moderate poison")
    assert ailment.detail == "-20 to actions, heals as a light wound"


@pytest.mark.parametrize("orc", [{"immune": ["poison"]}, {"unliving": True}])
def test_the_immune_roll_nothing_against_poison(orc):
    assert bitten(**orc).roll(50).moment.round == 2


def test_poison_needs_a_critical_and_one_dose_is_all():
    assert bitten(cell="5").moment.round == 2
    table = bitten().roll(50, 20).attack("Hero", "Orc").begin().roll(HIT, 50)
    assert (table.moment.round, len(table["Orc"].wounds)) == (3, 1)


def crowd(line):
    return Table(fighter("Hero", "party", attack=[line]), fighter("Orc", "o"), fighter("Imp", "o"))


def test_a_breath_catches_several_with_one_roll_until_it_is_spent():
    table = crowd({"weapon": "cold ball", "name": "breath", "ob": -90, "area": True, "uses": 2})
    for _ in range(2):
        table.attack("Hero", "Orc", others=["Imp"]).begin().roll(HIT)
    first, second, *_ = table.all(AttackResolved)
    assert (first.roll, second.target) == (second.roll, table["Imp"].id)
    with pytest.raises(InputError, match="the breath is spent"):
        table.attack("Hero", "Orc")


def test_a_sweep_in_melee_rolls_against_each():
    table = crowd({"weapon": "ram", "name": "tail", "ob": 0, "area": True})
    table.attack("Hero", "Orc", others=["Imp"]).begin().roll(MISS, MISS)
    assert [a.target for a in table.all(AttackBegun)] == [table["Orc"].id, table["Imp"].id]


def held(percent=25):
    table = duel(tables=rigged(Effects(grapple=percent)), ob=50)
    return table.attack("Hero", "Orc").begin().roll(HIT, 50)


def test_the_held_fight_at_a_penalty_and_cannot_leave():
    table = held()
    with pytest.raises(InputError, match="held fast"):
        table.answer("Orc", kind="flee")
    assert table.attack("Orc", "Hero").begin().offence["held"] == -25


def test_a_second_grip_tightens_the_first():
    table = held().attack("Hero", "Orc").begin().roll(HIT, 50)
    assert [boost.value for boost in table["Orc"].boosts] == [-50]


@pytest.mark.parametrize(("roll", "holds"), [(80, 1), (85, 0)])
def test_breaking_free_is_a_struggle_against_the_hold(roll, holds):
    table = hurt(held(), penalty=-10).answer("Orc", kind="break free").begin().roll(roll)
    assert len(table["Orc"].boosts) == holds


@pytest.mark.parametrize("effects", [{"stun": 1}, {"hits": 100}])
def test_a_holder_who_is_stunned_or_felled_lets_go(effects):
    assert hurt(held(), "Hero", **effects)["Orc"].boosts == ()


def test_the_shipped_grapple_table_holds():
    table = duel()
    table.do(DealCritical(who="Orc", table="grapple", severity="A"))
    assert [
        boost.label for boost in table.roll(PACK.critical("grapple").rows[3][0].low)["Orc"].boosts
    ] == ["held"]


@pytest.mark.parametrize("kind", ["stand", "flee", "disengage"])
def test_an_orc_with_no_foot_stays_where_it_fell(kind):
    table = hurt(duel(), useless="leg", prone=True)
    with pytest.raises(InputError, match="a leg is useless"):
        table.answer("Orc", kind=kind)
    assert suggestion(Outlook(table.fight, table["Orc"]), PACK).kind != "stand"
