"""The casting roll, spell failure and resistance, in d100."""

import pytest

from critlog.engine.combat.next_step import awaited
from critlog.engine.commands.matchup import matchup
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.kernel.errors import RuleBroken
from critlog.engine.systems.d100.casting import casting_outcome, chance_to_cast
from critlog.engine.systems.d100.resistance import chance_to_resist, spell_attack_modifier
from critlog.events.actions import Action
from critlog.events.combat import ActionBegun, ActionTaken, Checked, CheckSet, CriticalBegun
from critlog.events.commands import AdjustSupplies
from critlog.events.errors import InputError
from critlog.events.systems.d100 import CallResistance
from support.clocks import D100_CLOCKS
from support.magic import MagicTable
from support.table import PACK, fighter

WARD = {"casting": 45, "effects": {"db": 10}}
SLEEP = {"resist": "essence", "effects": {"unconscious": True}}
MISS = 6


def terms(table):
    return {part.label: part.value for part in table.last(CheckSet).parts}


def drained(spell=WARD, spent=24, **keys):
    table = MagicTable(spell, **keys)
    table.do(AdjustSupplies(who="Priest", change=-spent))
    return table


def test_casting_is_automatic_with_a_quarter_spent_and_always_without_a_casting_bonus():
    assert drained(spent=10).cast()["Knight"].boosts
    assert drained({"effects": {"db": 10}}, spent=39).cast()["Knight"].boosts


def test_one_level_over_with_60_percent_spent_a_50_casts_at_the_rounds_end():
    table = drained(WARD | {"level": 4}, priest={"level": 3}, orc={"ob": 0}).cast().cast()
    table.attack("Orc", "Knight", phase="deliberate").cast()
    assert terms(table) == {"casting": 45, "overcast": -20, "power spent": -20}
    assert table.roll(50).last(Checked).verdict == "cast at the round's end"
    assert table.defence == {"DB": 0}
    assert (len(table.roll(MISS)["Knight"].boosts), table["Priest"].power_used) == (1, 28)


def test_a_stun_loses_a_late_spell_and_its_power_points():
    table = drained(orc={"ob": 0}).attack("Orc", "Knight").cast().roll(30)
    table.hurt("Priest", stun=1).roll(MISS)
    assert (table["Knight"].boosts, table["Priest"].power_used) == ((), 25)
    assert "Priest loses the unfinished spell." in table.story


def test_a_spell_put_off_to_the_next_round_then_takes_half_of_it_and_no_roll():
    table = drained().cast().roll(10)
    assert (table["Knight"].boosts, table["Priest"].power_used) == ((), 24)
    table.cast()
    assert [b.order.activity for b in table.all(ActionBegun) if b.order.action.attack] == [75, 50]
    assert (len(table["Knight"].boosts), table["Priest"].power_used) == (1, 25)
    assert table["Priest"].preparing is None


@pytest.mark.parametrize(
    ("total", "failure", "bonus"),
    [(-76, 3, 0), (-75, 2, 0), (1, 2, 0), (2, 1, 0), (25, 1, 0), (26, 0, 0), (126, 0, 10)],
)
def test_the_bands_of_the_casting_roll(total, failure, bonus):
    outcome = casting_outcome(50, total)
    assert (outcome.failure, outcome.bonus) == (failure, bonus)


def test_a_spell_failure_worsens_by_a_multiple_of_the_penalties():
    table = drained(WARD | {"casting": 10}).cast().roll(8)
    failure = table.last(CriticalBegun)
    assert (failure.table, failure.column, failure.modifier) == ("spell fumble", "other", 40)
    assert (table["Priest"].power_used, table["Knight"].boosts) == (25, ())


def test_a_66_casts_the_wrong_spell_which_the_gm_rules_on():
    table = drained().cast().roll(66).answer(stun=1)
    assert (table["Knight"].stun, table["Knight"].boosts) == (1, ())
    assert "Priest casts the wrong spell on Knight." in table.story


def test_a_100_helps_the_next_casting_roll_alone():
    table = drained().cast().roll(100, 10).cast()
    assert terms(table)["last casting"] == 30
    assert "last casting" not in terms(table.roll(50).cast())


def test_rushing_costs_25_for_each_round_skipped():
    table = MagicTable(WARD | {"level": 20}).cast(rushed=True)
    assert terms(table) == {"casting": 45, "rushed": -50}
    assert table.roll(70)["Knight"].boosts


@pytest.mark.parametrize(
    ("realm", "sheet", "values", "parts"),
    [
        ("essence", {"at": 10}, {}, {"armour": -20}),
        ("channeling", {"at": 17}, {}, {"armour": -30}),
        ("mentalism", {"at": 20, "gear": ["helm"]}, {}, {"helm": -30}),
        ("essence", {}, {"hands": "one hand", "voice": "silent"}, {"one hand": -10, "silent": -25}),
    ],
)
def test_armour_hands_and_voice_call_for_a_roll(realm, sheet, values, parts):
    table = MagicTable(WARD | {"realm": realm}, priest=sheet).cast(**values)
    assert terms(table) == {"casting": 45} | parts


def test_leather_does_not_hinder_a_caster_who_names_no_realm():
    assert MagicTable(WARD, priest={"at": 10}).cast()["Knight"].boosts


def test_overcasting_needs_a_casting_bonus():
    with pytest.raises(RuleBroken, match="above the caster"):
        MagicTable({"level": 21}).cast()


@pytest.mark.parametrize("clock", D100_CLOCKS)
@pytest.mark.parametrize("face", [10, 30, 50])
def test_a_slow_spell_goes_off_once_on_every_clock(clock, face):
    table = drained(WARD | {"effects": {"heal_each_round": 1, "rounds": 2}}, clock=clock)
    table.hurt("Knight", hits=5)
    while table.moment.round < 6:
        if table.wanted:
            dice = next(iter(table.fight.scene.open_rolls.values())).request.dice
            table.roll(*[face if dice.sides == 100 else 5] * dice.count)
            continue
        question = awaited(table.fight, table.tables)[0]
        name = table.fight.scene.combatants[question.who].sheet.name if question.who else None
        if question.kind != "declare":
            table.answer(name, **({"initiative": 0} if name else {}))
        elif name == "Priest" and table[name].power_used == 24:
            table.answer(name, kind="cast", target="Knight")
        else:
            table.answer(name, kind="wait")
    assert (table["Knight"].hits, table["Priest"].power_used) == (97, 25)
    assert sum(checked.key == "casting" for checked in table.all(Checked)) == 1


@pytest.mark.parametrize(("face", "status"), [(76, "unconscious"), (77, "active")])
def test_a_basic_total_of_74_makes_a_target_with_9_that_needs_56_resist_on_77(face, status):
    orc = {"level": 5, "rr": {"essence": 9, "channeling": 50}}
    table = MagicTable(SLEEP | {"caster_level": 7}, orc=orc).cast("Orc").roll(67)
    assert terms(table) == {"against essence": 9, "the spell's attack": -30}
    assert table.roll(face)["Orc"].status == status


@pytest.mark.parametrize(
    ("die", "added", "modifier"),
    [(3, 0, 55), (53, 0, 0), (95, 30, -55), (96, 0, -75), (100, 9, -125)],
)
def test_a_better_spell_attack_is_never_easier_to_resist(die, added, modifier):
    assert spell_attack_modifier(die, added) == modifier


@pytest.mark.parametrize(("at", "face", "fails"), [(1, 2, True), (1, 3, False), (13, 4, True)])
def test_an_attack_spell_fails_more_often_against_metal(at, face, fails):
    table = MagicTable(SLEEP, orc={"at": at}).cast("Orc").roll(face)
    assert table.wanted == ["fumble" if fails else "resistance"]


def test_each_of_a_group_resists_for_itself():
    table = MagicTable(SLEEP | {"targets": 2, "ranks": 0, "caster_level": 7})
    table.cast("Orc", others=["Knight"]).roll(50, 10, 90)
    assert (table["Orc"].status, table["Knight"].status) == ("unconscious", "active")


def test_the_immune_need_no_roll():
    table = MagicTable({"resist": "fear", "effects": {"stun": 2}}, orc={"immune": ["fear"]})
    assert (table.cast("Orc").wanted, table["Orc"].stun) == ([], 0)
    table.do(CallResistance(who="Orc", level=3, against="fear"))
    assert table.last(ActionTaken).told == "is immune to fear"


@pytest.mark.parametrize(
    ("threat", "bonus"), [("fear", 12), ("channeling", 6), ("poison", 15), ("disease", -5)]
)
def test_a_threat_without_a_figure_takes_three_times_its_stat(threat, bonus):
    table = MagicTable(orc={"sd": 4, "intuition": 2, "co": 90, "rr": {"disease": -5}})
    table.do(CallResistance(who="Orc", level=3, against=threat, willing=True))
    assert terms(table) == {f"against {threat}": bonus, "willing": -50}


def test_a_timed_bonus_adds_to_the_general_one():
    table = MagicTable({"effects": {"rr": 20, "rounds": 3}}, knight={"rr": 10}).cast()
    table.do(CallResistance(who="Knight", level=3))
    assert terms(table) == {"resistance bonus": 10, "Spell": 20}


def test_a_mistyped_threat_is_refused():
    with pytest.raises(InputError, match='Did you mean "essence"'):
        MagicTable({"resist": "esence"})
    with pytest.raises(InputError, match='Did you mean "poison"'):
        MagicTable(orc={"rr": {"poisn": 5}})


def test_the_tactics_can_ask_for_both_chances():
    table = drained(WARD | {"casting": -5})
    priest, rules = table["Priest"], table.fight.scene.rules
    assert chance_to_cast(
        rules, priest, priest.sheet.spells[0], Action(kind="cast")
    ) == pytest.approx(0.5)
    assert chance_to_resist(rules, table["Orc"], 1, "essence") == pytest.approx(0.51)


def test_the_odds_of_a_bolt_say_how_likely_it_is_to_be_cast():
    bolt = {"name": "Bolt", "level": 2, "casting": -5, "weapon": "fire bolt", "ob": 60}
    sheets = [fighter("Mage", "a", pp=5, attack=[], spell=[bolt]), fighter("Orc", "b")]
    found = matchup(read_encounter({"combatant": sheets}, PACK), PACK, "Mage", "Orc", given={})
    outcomes = {each.what: each.chance for each in found.by_parry[0].total.outcomes}
    assert outcomes["spell failure"] == pytest.approx(0.5)
