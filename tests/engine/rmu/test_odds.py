"""What the odds assume in RMU."""

import pytest

from critlog.engine.kernel.folds.updates import with_combatant
from support.odds import odds_at
from support.rmu import RmuTable
from support.table import PACK

BOLT = {"name": "Bolt", "level": 1, "casting": -50, "weapon": "shock bolt", "ob": 40}


def test_the_blow_back_meets_the_parry_and_the_blow_pays_for_going_early():
    odds = odds_at(RmuTable(tables=PACK), "Anna", "Orc", parry=20, ap=3)
    assert (odds.blows[0].bonus, odds.blows_back[0].bonus) == (50 - 20 - 25, 50 - 20)


def test_a_bolts_odds_are_those_once_it_is_cast():
    table = RmuTable(anna={"pp": 5, "spell": [BOLT]}, tables=PACK)
    odds = odds_at(table, "Anna", "Orc", kind="cast")
    assert odds.blows[0].bonus == 40
    assert odds.total.hit == pytest.approx(odds.blows[0].hit / 2)


def test_a_flat_footed_foe_strikes_no_blow_back():
    odds = odds_at(RmuTable(orc={"flat_footed": True}, tables=PACK), "Anna", "Orc")
    assert (odds.blows_back, odds.notes[-1]) == ((), "Orc can't strike back in this round.")


def test_blows_at_one_who_must_keep_its_focus_have_a_total():
    claws = {"attack": [{"weapon": "claw", "ob": 90, "times": 2}]}
    table = RmuTable(anna=claws, orc={"pp": 5, "spell": [BOLT]}, tables=PACK)
    table.fight = with_combatant(table.fight, table["Orc"].id, preparing="Bolt", prepared_rounds=1)
    odds = odds_at(table, "Anna", "Orc")
    assert odds.blows[0].stun < odds.total.stun < 1
