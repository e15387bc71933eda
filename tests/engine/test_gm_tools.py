"""The GM's tools offer what can be done, and do what a GM means by them."""

import pytest

from critlog.engine.combat.casting import power_left
from critlog.engine.kernel.forms.filling import fill
from critlog.events import commands as c
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from support.table import Table, fighter

BOW = [{"weapon": "long bow", "ob": 50, "ammo": 5}]


def ambush():
    return Table(
        fighter("Knight", "heroes", player="player 1", co=50),
        fighter("Archer", "orcs", attack=BOW),
        fighter("Spy", "orcs", hidden=True, alias="Beggar"),
    )


def offered(table, tool, key, who=None):
    fields = table.view().tools[tool].fields
    (field,) = (f for f in fields if f.key == key and (not who or table[who].id in f.when["who"]))
    return [option.label for option in field.options]


def card(table, name):
    return table.view().board[table[name].id]


def test_ammunition_is_offered_for_those_who_have_it_and_stops_at_none():
    table = ambush()
    assert offered(table, "ammunition", "who") == ["Archer"]
    assert offered(table, "ammunition", "attack", "Archer") == ["long bow"]
    for change in (-30, 2):
        table.do(c.AdjustSupplies(who="Archer", attack="long bow", change=change))
    assert {f.label: f.value for f in card(table, "Archer").figures}["Ammo"] == 2
    with pytest.raises(InputError, match="Knight has no weapon with ammunition"):
        table.do(c.AdjustSupplies(who="Knight", attack="long bow", change=1))


def test_power_points_stop_at_none():
    table = Table(fighter("Mage", "heroes", pp=10), fighter("Orc", "orcs"))
    for change in (-30, 2):
        table.do(c.AdjustSupplies(who="Mage", change=change))
    assert power_left(table["Mage"]) == 2
    with pytest.raises(InputError, match="changes nothing"):
        table.do(c.AdjustSupplies(who="Orc", change=-1))


def test_only_what_is_still_secret_is_offered_to_reveal():
    table = ambush()
    assert offered(table, "reveal", "who") == ["Archer", "Spy"]
    assert offered(table, "reveal", "what", "Archer") == ["Its numbers"]
    assert len(offered(table, "reveal", "what", "Spy")) == 3
    table.do(c.Reveal(what="presence", who="Spy"))
    assert offered(table, "reveal", "what", "Spy") == ["Its true name", "Its numbers"]
    for name in ("Spy", "Archer"):
        table.do(c.Reveal(what="numbers", who=name))
    assert offered(table, "reveal", "what", "Spy") == ["Its true name"]
    table.do(c.Reveal(what="name", who="Spy"))
    assert "reveal" not in table.view().tools


def test_surprise_is_set_left_alone_and_ended():
    table = ambush()
    fields = table.view().tools["set_condition"].fields
    for given, after in (
        ({"surprised": True}, True),
        ({"stun": 1}, True),
        ({"surprised": False}, False),
    ):
        table.do(c.SetCondition(**fill(fields, given, as_gm=True)))
        assert table["Knight"].surprised is after


def test_a_wound_needs_an_effect_or_a_name():
    with pytest.raises(InputError, match="an effect, or a name"):
        ambush().do(c.DealWound(who="Knight"))


def test_an_arrival_without_a_side_joins_the_only_one_that_fits():
    table = ambush()
    for entry, side in (
        ({"name": "Wolf"}, "orcs"),
        ({"name": "Squire", "player": "player 2"}, "heroes"),
        ({"name": "Troll", "side": "trolls"}, "trolls"),
        ({"name": "Bear"}, "foes"),
    ):
        table.do(c.AddCombatants(entry={"hits": 10} | entry))
        assert table[entry["name"]].sheet.side == side


def test_the_board_says_when_the_unconscious_will_bleed_to_dying():
    table = Table(
        fighter("Knight", "party", co=50), fighter("Rogue", "party"), fighter("Orc", "orcs")
    )
    table.do(c.DealWound(who="Knight", effects=Effects(hits=table["Knight"].hits + 40, bleed=5)))
    table.idle_round()  # a wound bleeds from the round after it was dealt
    assert "starts dying in 3 rounds" in [badge.text for badge in card(table, "Knight").badges]
    for status in ("unconscious", "unconscious", "dying"):
        table.idle_round()
        assert table["Knight"].status == status


def test_the_board_drops_last_rounds_parry_once_a_declaration_is_owed():
    table = Table(fighter("Knight", "party", db=10), fighter("Orc", "orcs", db=200))

    def db():
        return next(f.value for f in card(table, "Knight").figures if f.label == "DB")

    table.attack("Knight", "Orc", parry=30)
    assert db() == 40
    table.begin()
    table.roll(50)
    assert (table.moment.round, db()) == (2, 10)
