"""Healing between fights with the characters' own spells and items."""

from collections import Counter

import pytest

from critlog.bridge.recording.roster_repository import RosterRepository
from critlog.engine.campaign.dice import RosterDice
from critlog.engine.campaign.remedies import remedies_of
from critlog.engine.campaign.view.characters import history_line, profile
from critlog.events.campaign.commands import AddCharacters, Rest, Treat, UndoChange, UseRemedy
from critlog.events.commands import DealWound
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from critlog.events.log import Log
from critlog.events.seats import GM
from support.roster import Book, KeptTable
from support.table import PACK, fighter

CLERIC = {
    "name": "Cleric",
    "player": "player 1",
    "level": 5,
    "hits": 50,
    "pp": 5,
    "spell": [
        {"name": "Mend", "level": 2, "effects": {"heal": "2d10"}},
        {"name": "Ward", "level": 1, "effects": {"db": 10}},
    ],
    "item": [{"name": "Leaf", "doses": 2, "effects": {"heal": 5, "mend": "light"}}],
}
KNIGHT = {"name": "Knight", "player": "player 2", "hits": 100}


def wounded(hits):
    book = Book(CLERIC, KNIGHT)
    book.do(Treat(character=book["Knight"].id, hits=-hits))
    return book


def use(book, remedy, dice=(), times=1, on=("Knight",)):
    ids = tuple(book[name].id for name in on)
    command = UseRemedy(healer=book["Cleric"].id, remedy=remedy, characters=ids, times=times)
    return book.do(command, dice=dice)


def test_a_spell_is_cast_until_the_power_points_run_out():
    book = wounded(60)
    events = use(book, "mend", [3, 4, 10, 10], times=9)
    assert (book["Knight"].condition.damage, book["Cleric"].condition.power_used) == (33, 4)
    assert history_line(events[0]) == "Mend x2 (entered 7, 20) from Cleric: 33 hits down"
    with pytest.raises(InputError, match="too few power points"):
        use(book, "Mend")
    book.do(UndoChange())
    assert (book["Knight"].condition.damage, book["Cleric"].condition.power_used) == (60, 0)


def test_no_dose_is_wasted_and_rest_brings_none_back():
    book = wounded(4)
    use(book, "Leaf", times=2)
    with pytest.raises(InputError, match="no good"):
        use(book, "Leaf")
    book.do(Rest(characters=(book["Cleric"].id,), days=9, restock=True))
    assert book["Cleric"].condition.doses_used == {"Leaf": 1}
    book.do(Treat(character=book["Cleric"].id, item="leaf", doses=3))
    assert "Leaf: 4 doses" in [
        b.text for b in profile(book.roster, book["Cleric"].id, GM).card.notes
    ]


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"remedy": "Ward"}, "is not known"),
        ({"remedy": "Mend", "dice": [11, 1]}, "no face of a d10"),
        ({"remedy": "Leaf", "on": ("Knight", "Cleric")}, "1 character at a time"),
    ],
)
def test_a_use_that_makes_no_sense_is_refused(terms, why):
    with pytest.raises(InputError, match=why):
        use(wounded(10), **terms)


def test_the_houses_percentile_rolls_give_each_face_of_a_die_alike():
    dice = RosterDice("house", iter(range(100, 0, -1)))
    assert Counter(dice.roll(6, "") for _ in range(96)) == dict.fromkeys(range(1, 7), 16)


def test_doses_go_from_a_fight_through_the_roster_into_the_next(tmp_path):
    with Log.create_or_open(tmp_path / "campaign.db") as log:
        repository = RosterRepository(log)
        repository.act(AddCharacters(entries=(CLERIC,)), PACK)
        combatants = ({"character": "Cleric"}, fighter("Orc", "orcs"))
        first = KeptTable(repository, *combatants).answer("Cleric", kind="use").begin()
        first.do(DealWound(who="Cleric", effects=Effects(penalty=-10)))
        first.end()
        id = repository.roster.named("Cleric").id
        repository.act(UseRemedy(healer=id, remedy="Leaf", characters=(id,)), PACK)
        cleric = KeptTable(repository, *combatants)["Cleric"]
    assert (cleric.doses_used, cleric.wounds) == ({"Leaf": 2}, ())


def test_a_remedy_that_does_lasting_harm_is_not_offered():
    harms = {"Poppy": {"stun": 3}, "Leech": {"hits": 5}, "Nightshade": {"penalty": -10}}
    items = [{"name": name, "effects": {"heal": 9} | harm} for name, harm in harms.items()]
    book = Book(KNIGHT | {"item": items})
    assert list(remedies_of(book.sheet("Knight"))) == ["Poppy"]
