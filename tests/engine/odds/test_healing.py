"""The odds of a spell or a herb that heals."""

import pytest

from critlog.engine.kernel.outlook import Sight
from critlog.engine.odds.exchange import exchange, odds_for_prompt
from critlog.events.actions import Action
from critlog.events.seats import GM
from support.clocks import D100_CLOCKS
from support.magic import MagicTable
from support.odds import odds_at

HERB = {"item": [{"name": "Herb", "effects": {"heal": "d10"}}]}


def cast_at(table, target):
    return odds_at(table, "Priest", target, kind="cast", parry=None).total


@pytest.mark.parametrize("clock", D100_CLOCKS)
@pytest.mark.parametrize("patient", ["Knight", "Priest"])
def test_only_the_hits_that_were_lost_are_healed(clock, patient):
    table = MagicTable({"effects": {"heal": "d10"}}, clock=clock).hurt(patient, hits=4)
    action = Action(kind="cast", attack="Spell", target=table[patient].id)
    sight = Sight(table.fight, GM)
    odds = exchange(sight, table.tables, table["Priest"], table[patient], [action])
    total = odds.total
    assert odds.on_self == (patient == "Priest")
    assert (total.mean_healed, total.mean_hits) == (pytest.approx((1 + 2 + 3 + 7 * 4) / 10), 0)


def test_the_chance_of_bringing_a_friend_round():
    table = MagicTable({"effects": {"heal": "2d10"}}).hurt("Knight", hits=115)
    (outcome,) = cast_at(table, "Knight").outcomes
    assert (outcome.what, outcome.chance) == ("back in the fight", pytest.approx(0.15))


def test_a_drain_that_rolls_for_its_healing_still_counts_its_harm():
    total = cast_at(MagicTable({"effects": {"hits": 15, "heal": "d6"}}), "Orc")
    assert (total.mean_hits, total.mean_healed) == (pytest.approx(15), 0)


def test_a_herb_beside_an_attack_leaves_the_odds_of_the_attack():
    table = MagicTable(priest=HERB).hurt("Priest", hits=20)
    herb = {"kind": "use", "target": table["Priest"].id, "phase": "snap"}
    rows = (herb, {"kind": "attack", "target": table["Orc"].id, "activity": 70})
    alone, both = (
        odds_for_prompt(table.fight, table.tables, GM, table.question("Priest").id, some)
        for some in (rows[:1], rows)
    )
    assert alone.total.mean_healed == pytest.approx(5.5)
    assert (both.foe, len(both.blows)) == ("Orc", 1)
