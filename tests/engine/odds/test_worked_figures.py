"""Features that move a blow's sum, and totals whose chances can be worked out by hand."""

import pytest

from critlog.engine.commands.matchup import matchup
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.kernel.evolve import evolve
from critlog.engine.kernel.folds.updates import with_combatant
from critlog.events.combat import Boosted
from critlog.events.effects import Effects
from critlog.events.seats import player
from support.clocks import D100_CLOCKS
from support.odds import odds_at
from support.table import PACK, Table, fighter, rigged

BOW = {"attack": [{"weapon": "long bow", "ob": 100}]}
SWORD = {"weapon": "broadsword", "ob": 50, "fumble": 0}  # on a rigged table it hits half the time
POISON = {"level": 1, "effects": {"penalty": -10}, "extreme": {"dies_in": 0}}

# The hero's sheet, the orc's, the rules, the declaration, and the net bonus of an OB of 100.
SUMS = {
    "range": (BOW, {}, {"distance": 120}, {}, 100 - 30),
    "cover in melee": ({}, {"cover": "half hard"}, {}, {}, 100 - 30),
    "cover against a shot": (BOW, {"cover": "half hard"}, {}, {"range": 50}, 100 - 60),
    "a charge": ({}, {}, {}, {"feet": 30}, 100 + 3 - 30),
    "a mount": ({"mount": {"rate": 90}, "skills": {"mounted combat": 60}}, {}, {}, {}, 60),
    "armour": (BOW | {"at": 20, "skills": {"armour": 0}}, {}, {}, {"range": 50}, 60),
}


def duel(hero=None, orc=None, critical=None, **rules):
    pair = fighter("Hero", "party", **hero or {}), fighter("Orc", "orcs", **orc or {})
    return Table(*pair, tables=rigged(critical), **rules)


def boosted(table, who, **boost):
    table.fight = evolve(table.fight, Boosted(who=table[who].id, label="a spell", **boost))
    return table


def chances(total):
    return {each.what: each.chance for each in total.outcomes}


def bonus_shown_and_played(table, **action):
    (odds,) = odds_at(table, "Hero", "Orc", **action).blows
    table.attack("Hero", "Orc", **action).begin()
    return odds.bonus, sum(table.offence.values()) - sum(table.defence.values())


@pytest.mark.parametrize(("hero", "orc", "rules", "action", "net"), SUMS.values(), ids=SUMS)
def test_the_sum_is_that_of_play(hero, orc, rules, action, net):
    assert bonus_shown_and_played(duel(hero, orc, **rules), **action) == (net, net)


@pytest.mark.parametrize(
    ("who", "to", "net"), [("Hero", "ob", 125), ("Orc", "db", 75), ("Orc", "shield", 75)]
)
def test_timed_effects_count(who, to, net):
    assert bonus_shown_and_played(boosted(duel(), who, to=to, value=25)) == (net, net)


def test_exhaustion_counts():
    table = duel({"exhaustion_points": 10}, exhaustion=True)
    table.fight = with_combatant(table.fight, table["Hero"].id, marks={"exhaustion": 6 * 60})
    assert bonus_shown_and_played(table) == (85, 85)


def test_adrenal_strength_doubles_the_hits_of_the_blow_and_its_critical():
    table = duel({"attack": [SWORD]}, critical=Effects(hits=3))
    (odds,) = odds_at(
        boosted(table, "Hero", value=0, traits={"strength": True}), "Hero", "Orc"
    ).blows
    assert (odds.bonus, odds.mean_hits) == (60, pytest.approx(0.6 * 2 * (10 + 3)))


def test_a_deflection_turns_only_the_first_blow():
    table = boosted(duel({"attack": [SWORD | {"times": 2}]}), "Orc", to="deflect", value=30)
    assert odds_at(table, "Hero", "Orc").total.mean_hits == pytest.approx(10 * (0.2 + 0.5))


@pytest.mark.parametrize(
    ("critical", "second"), [(Effects(), 0.5), (Effects(stun=1), 0.7), (Effects(downed=True), 0.8)]
)
def test_a_later_blow_meets_the_foe_as_an_earlier_one_left_it(critical, second):
    table = duel({"attack": [SWORD | {"times": 2}]}, {"hits": 20}, critical)
    total = odds_at(table, "Hero", "Orc").total
    assert (total.hit, total.drop) == pytest.approx((0.75, 0.5 * second))


@pytest.mark.parametrize(
    ("critical", "hits", "parry"),
    [
        (Effects(), 100, 30),
        (Effects(), 30, 40 - 10 + 5),  # all that is left of its OB is a full parry
        (Effects(penalty=-30), 100, 10 + 5),
        (Effects(must_parry=1), 100, 40 + 5),
        (Effects(disarmed=True), 100, 0),
    ],
)
def test_a_later_blow_meets_the_parry_that_an_earlier_one_left(critical, hits, parry):
    table = duel({"attack": [SWORD | {"times": 2}]}, {"ob": 40, "hits": hits}, critical)
    total = odds_at(table.attack("Orc", "Hero", parry=30), "Hero", "Orc").total
    assert total.mean_hits == pytest.approx(10 * (0.2 + 0.8 * 0.2 + 0.2 * (50 - parry) / 100))


def test_no_blow_follows_one_that_drops_the_foe():
    total = odds_at(duel({"attack": [SWORD | {"times": 3}]}, {"hits": 10}), "Hero", "Orc").total
    assert (total.drop, total.mean_hits) == pytest.approx((0.875, 8.75))


def test_a_follow_up_adds_its_hits():
    attacks = [SWORD | {"follow_up": "second"}, SWORD | {"name": "second", "ob": 30}]
    total = odds_at(duel({"attack": attacks}), "Hero", "Orc", attack="broadsword").total
    assert chances(total) == pytest.approx({"second follows": 0.5})
    assert total.mean_hits == pytest.approx(10 * (0.5 + 0.5 * 0.3))


def test_attacks_along_with_each_other_add_up():
    attacks = [SWORD | {"along_with": "second"}, SWORD | {"name": "second", "ob": 30}]
    total = odds_at(duel({"attack": attacks}), "Hero", "Orc", attack="broadsword").total
    assert total.mean_hits == pytest.approx(10 * (0.5 + 0.3))


def test_poison_by_grade():
    # Level 1 against level 1 needs 50. Only an open end of 01-05 fails by more than 44: its
    # second die takes it to 0 or more in 15 ways of 10,000, and under -50 in 235.
    total = odds_at(duel({"attack": [SWORD | {"poison": POISON}]}), "Hero", "Orc").total
    given_a_critical = {
        "poison delivered": 1,
        "poison takes hold": 0.49,
        "mild poison": 0.25,
        "moderate poison": 0.19 + 0.0015,
        "severe poison": 0.025,
        "extreme poison": 0.0235,
    }
    assert list(chances(total)) == list(given_a_critical)
    assert chances(total) == pytest.approx({what: c / 2 for what, c in given_a_critical.items()})
    assert total.kill_at_once == pytest.approx(0.0235 / 2)


def test_timed_resistance_counts_against_poison():
    table = boosted(duel({"attack": [SWORD | {"poison": POISON}]}), "Orc", to="rr", value=20)
    total = odds_at(table, "Hero", "Orc").total
    assert chances(total)["poison takes hold"] == pytest.approx(0.29 / 2)


@pytest.mark.parametrize("orc", [{"immune": ["poison"]}, {"unliving": True}])
def test_poison_is_nothing_to_the_immune(orc):
    assert odds_at(duel({"attack": [SWORD | {"poison": POISON}]}, orc), "Hero", "Orc").total is None


def test_breakage():
    # 11, 22, 33 and 44 call for the roll, and a strength of 80 breaks on 01-19.
    total = odds_at(duel(breakage=True), "Hero", "Orc").total
    assert chances(total) == pytest.approx({"broadsword breaks": 0.04 * 0.19})
    assert odds_at(duel(), "Hero", "Orc").total is None


def test_too_many_blows_have_no_total():
    odds = odds_at(duel({"attack": [SWORD | {"times": 7}]}), "Hero", "Orc")
    assert odds.total is None
    assert "There are no odds in all for more than 6 blows." in odds.notes


def test_the_blows_back_have_a_total_that_a_player_sees_only_with_the_sheet():
    def back(secret):
        orc = {"attack": [SWORD | {"poison": POISON}], "secret": secret}
        return odds_at(duel({"player": "Ann"}, orc), "Hero", "Orc", player("Ann"))

    assert back(secret=True) is None
    assert chances(back(secret=False).total_back)["poison delivered"] == pytest.approx(0.5)


def test_a_spell_that_helps_shows_its_casting_roll_but_is_no_blow_back():
    ward = {"name": "Ward", "level": 2, "casting": -5, "instant": True, "effects": {"db": 20}}
    mage = {"pp": 5, "spell": [ward]}
    cast = {"kind": "cast", "attack": "Ward"}
    table = duel(mage, mage).answer("Orc", cast)
    odds = odds_at(table, "Hero", "Orc", **cast)
    assert (chances(odds.total)["spell failure"], odds.total_back) == (pytest.approx(0.5), None)


def test_a_matchup_lets_the_dice_choose_and_the_hasted_strike_twice():
    attacks = [SWORD | {"chance": 60}, SWORD | {"name": "second", "chance": 40}]
    sheets = [fighter("Wolf", "a", attack=attacks), fighter("Elf", "b", haste=True)]
    encounter = read_encounter({"combatant": sheets}, PACK)

    def split(attacker, target, **given):
        return matchup(encounter, PACK, attacker, target, given=given, parry=0).by_parry[0]

    assert chances(split("Wolf", "Elf").total)["second chosen"] == pytest.approx(0.4)
    assert split("Wolf", "Elf", attack="broadsword").total is None
    assert len(split("Elf", "Wolf").blows) == 2


@pytest.mark.parametrize("clock", D100_CLOCKS)
def test_the_total_is_the_same_on_every_clock(clock):
    attacks = [SWORD | {"follow_up": "second"}, SWORD | {"name": "second", "poison": POISON}]
    sheets, tables = [fighter("Hero", "a", attack=attacks), fighter("Orc", "b")], rigged()
    encounter = read_encounter({"rules": {"clock": clock}, "combatant": sheets}, tables)
    found = matchup(encounter, tables, "Hero", "Orc", given={"attack": "broadsword"}, parry=0)
    outcomes = chances(found.by_parry[0].total)
    assert (outcomes["second follows"], outcomes["poison delivered"]) == pytest.approx((0.5, 0.25))
