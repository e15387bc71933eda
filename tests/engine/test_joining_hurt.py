import pytest

from critlog.events.combat import HitsChanged
from critlog.events.commands import AddCombatants, EditSheet
from critlog.events.errors import InputError
from support.table import Table, fighter


def test_hits_lost_are_damage_and_no_part_of_the_sheet():
    table = Table(fighter("Knight", "party", hits_lost=30), fighter("Orc", "foes"))
    assert (table["Knight"].hits, table["Knight"].sheet.hits) == (70, 100)
    assert table["Knight"].sheet.hits_lost == 0


def test_one_who_has_lost_them_all_joins_unconscious():
    table = Table(fighter("Knight", "party"), fighter("Orc", "foes"))
    table.do(AddCombatants(entry=fighter("Captive", "party", hits_lost=110)))
    assert table["Captive"].status == "unconscious"


def test_the_lost_hits_of_a_hidden_one_are_secret():
    table = Table(fighter("Knight", "party"), fighter("Orc", "foes", hidden=True, hits_lost=5))
    assert [event.audience for event in table.events if isinstance(event, HitsChanged)] == [()]


def test_a_sheet_in_play_refuses_hits_lost():
    table = Table(fighter("Knight", "party"), fighter("Orc", "foes"))
    with pytest.raises(InputError, match="Change its hits"):
        table.do(EditSheet(who="Orc", changes={"hits_lost": 5}))
