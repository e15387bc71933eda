"""A bite that carries a disease, and a hold whose holder moves off or is left out of the odds."""

import pytest

from critlog.engine.combat.remedies import wounds_cured
from critlog.engine.odds.exchange import odds_for_prompt
from critlog.events.effects import Effects
from critlog.events.seats import GM
from critlog.events.spell_effects import SpellEffects
from support import rmu
from support.table import Table, fighter, rigged

HIT = 50
ROT = {"level": 1, "effects": {"penalty": -20}, "disease": True}


def bitten(**orc):
    ghoul = fighter("Ghoul", "dead", attack=[{"weapon": "broadsword", "ob": 100, "poison": ROT}])
    table = Table(ghoul, fighter("Orc", "orcs", **orc), tables=rigged(cell="1AS"))
    return table.attack("Ghoul", "Orc").begin().roll(HIT, 50)


def test_a_disease_is_resisted_as_one_and_no_antidote_ends_it():
    table = bitten(immune=["poison"], rr={"poison": 90, "disease": -30})
    assert table.wanted == ["resistance to disease"]
    orc = table.roll(50)["Orc"]
    assert [wound.label for wound in orc.wounds] == ["moderate disease of the broadsword"]
    assert wounds_cured(orc.wounds, SpellEffects(antidote=True)) == []
    assert "diseased" in [badge.text for badge in table.view().board[orc.id].badges]


def test_the_immune_roll_nothing_against_a_disease():
    assert bitten(immune=["disease"]).moment.round == 2


@pytest.mark.parametrize(
    ("move", "holds"), [({"way": "back"}, 0), ({"way": "toward", "target": "Orc"}, 1)]
)
def test_a_holder_who_moves_off_lets_go(move, holds):
    pair = fighter("Hero", "party", ahead=50), fighter("Orc", "orcs")
    table = Table(*pair, tables=rigged(Effects(grapple=25)), distance=50)
    table.attack("Hero", "Orc").begin().roll(HIT, 50).answer("Hero", kind="move", **move).begin()
    assert len(table["Orc"].boosts) == holds


def test_rmu_gives_odds_to_one_who_breaks_free_of_a_third_and_then_strikes():
    table = rmu.RmuTable(rmu.fighter("Bea", "party"), tables=rmu.rigged(Effects(grapple=25)))
    prompt = table.strike(90, 50).question("Orc", "declare").id
    rows = ({"kind": "escape", "ap": 2}, {"kind": "attack", "target": table["Bea"].id, "ap": 2})
    assert len(odds_for_prompt(table.fight, table.tables, GM, prompt, rows).blows) == 1
