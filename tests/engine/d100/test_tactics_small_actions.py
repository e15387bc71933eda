"""The tactics' adrenal moves, cover, herbs and instant spells, played on each clock."""

import pytest

from critlog.events.combat import AttackBegun, Boosted
from critlog.events.commands import Undo
from critlog.events.seats import player
from support.table import fighter, rigged
from support.tactics import EVERY_CLOCK, Played, dummy

BOWS = [{"weapon": "short bow", "ob": 90}]
HERB = {"name": "Leaf", "doses": 1, "effects": {"heal": "4d10", "stop_bleeding": 5}}
CLEAR = {"name": "Clear", "level": 1, "instant": True, "effects": {"relieve_stun": 3}}


def monk(skill, bonus=110, **sheet):
    return fighter("Monk", "a", skills={skill: bonus}, **sheet)


def moves_made(table):
    return [boost.label for boost in table.all(Boosted) if boost.label.startswith("adrenal")]


@pytest.mark.parametrize("clock", ["phases", "points", "segments"])
def test_adrenal_speed_is_worth_its_price_in_a_melee(clock):
    def blows(bonus):
        cast = monk("adrenal speed", bonus, speed=4), dummy(count=2, db=30)
        table = Played(*cast, clock=clock, tables=rigged()).until_after(4)
        return sum(begun.who == "c1" for begun in table.all(AttackBegun)), moves_made(table)

    (skilled, made), (clumsy, none) = blows(110), blows(10)
    assert skilled > clumsy
    assert (set(made), none) == ({"adrenal speed"}, [])


def test_where_it_would_cost_a_whole_round_no_adrenal_move_is_made_in_a_melee():
    table = Played(monk("adrenal speed"), dummy(count=2), clock="sphere").until_after(3)
    assert "adrenal move" not in table.kinds("Monk")


@EVERY_CLOCK
@pytest.mark.parametrize("skill", ["adrenal speed", "adrenal strength"])
def test_an_adrenal_move_is_prepared_while_the_foe_comes_on(clock, skill):
    table = Played(monk(skill, qu=9), dummy(), clock=clock, distance=100).until_after(2)
    assert (table.kinds("Monk")[0], moves_made(table)[0]) == ("adrenal move", skill)


@EVERY_CLOCK
def test_no_adrenal_move_is_spent_on_a_foe_who_is_rounds_away(clock):
    table = Played(monk("adrenal speed"), dummy(), clock=clock, distance=2000).until_after(1)
    assert set(table.kinds("Monk")) == {"move"}


def test_adrenal_strength_goes_with_a_blow_that_can_spare_the_activity():
    table = Played(monk("adrenal strength", ob=180), dummy(count=2)).until_after(2)
    assert table.kinds("Monk") == ["adrenal move", "attack", "attack"]


def test_an_archer_prepares_a_quick_draw_for_the_foe_who_is_nearly_upon_it():
    def prepares(feet):
        lines = [{"weapon": "long bow", "ob": 100}, {"weapon": "broadsword", "ob": 110}]
        cast = monk("adrenal quickdraw", attack=lines), dummy(db=30)
        table = Played(*cast, tables=rigged(weapon="long bow"), distance=feet + 100).until_after(2)
        return "adrenal move" in table.kinds("Monk")

    assert (prepares(60), prepares(130)) == (True, False)


def test_a_form_opens_with_both_actions_and_sending_them_is_taking_its_defaults():
    def table():
        return Played(monk("adrenal speed", player="Ann"), dummy(count=2))

    (prompt,) = table().view(player("Ann")).prompts.values()
    assert [row.get("kind") for row in prompt.declared] == [None, "adrenal move"]
    sent = table().answer("Monk", *prompt.declared, seat=player("Ann"))["Monk"].orders
    taken = table().answer("Monk", seat=player("Ann"))["Monk"].orders
    assert [(o.action.kind, o.due, o.activity) for o in sent] == [
        (o.action.kind, o.due, o.activity) for o in taken
    ]
    assert [order.activity for order in sent] == [20, 80]


def test_one_row_declares_one_action_and_an_undo_brings_the_suggestion_back():
    table = Played(monk("adrenal speed"), dummy(count=2)).attack("Monk", "Orc 1")
    assert [order.activity for order in table["Monk"].orders] == [100]
    table.do(Undo())
    assert len(table.answer().question("Monk").form().declared) == 2


@EVERY_CLOCK
@pytest.mark.parametrize(
    ("sheet", "foe", "taken"),
    [
        ({}, BOWS, ["half soft"]),
        ({"cover_at_hand": "full hard"}, BOWS, ["half hard"]),
        ({"cover_at_hand": "none"}, BOWS, []),
        ({"cover": "half hard"}, BOWS, []),
        ({}, [{"weapon": "mace", "ob": 90}], []),
    ],
)
def test_an_archer_under_fire_takes_the_cover_at_hand(clock, sheet, foe, taken):
    archer = fighter("Archer", "a", attack=BOWS, qu=9, immune=["stun"], **sheet)
    foes = fighter("Orc", "b", attack=foe, immobile=True, cover_at_hand="none", count=2)
    table = Played(archer, foes, clock=clock, distance=60).until_after(1)
    assert [a.options["cover"] for a in table.actions("Archer") if a.kind == "take cover"] == taken


def test_a_player_takes_cover_from_a_stranger_only_once_it_has_shot():
    archer = fighter("Archer", "a", player="Ann", attack=BOWS, hits=200, immune=["stun"])
    table = Played(archer, dummy(attack=[{"weapon": "short bow", "ob": 40}]), distance=100)
    assert table.until_after(2).kinds("Archer") == ["attack", "take cover", "attack"]


@EVERY_CLOCK
def test_a_shot_goes_to_the_foe_who_has_no_cover(clock):
    foes = dummy("Lurker", cover="half hard", immobile=True), dummy(immobile=True)
    table = Played(fighter("Archer", "a", attack=BOWS), *foes, clock=clock, distance=60)
    assert table.until_after(2).first_blow("Archer")[0].target == table["Orc"].id


@EVERY_CLOCK
def test_a_herb_is_taken_for_a_bad_wound_and_not_for_a_scratch(clock):
    def used(**wound):
        table = Played(fighter("Knight", "a", item=[HERB]), dummy(), clock=clock)
        return "Leaf" in table.hurt("Knight", **wound).until_after(1).used("Knight")

    assert (used(hits=2), used(hits=25), used(hits=50, bleed=5)) == (False, False, True)


def test_in_the_standard_round_a_herb_costs_no_attack_even_under_haste():
    table = Played(fighter("Knight", "a", item=[HERB], haste=True), dummy())
    assert table.hurt("Knight", hits=50).until_after(1).used("Knight") == [
        "Leaf",
        "broadsword",
        "broadsword",
    ]


@EVERY_CLOCK
@pytest.mark.parametrize("stunned", ["Priest", "Knight"])
def test_an_instant_spell_lifts_a_friends_stun_or_its_casters_own(clock, stunned):
    priest = fighter("Priest", "a", level=5, pp=5, ob=40, spell=[CLEAR])
    table = Played(priest, fighter("Knight", "a"), dummy(), clock=clock).hurt(stunned, stun=3)
    first = table.until_after(1).actions("Priest")[0]
    assert (first.attack, first.target) == ("Clear", table[stunned].id)


@EVERY_CLOCK
def test_a_long_stun_is_shaken_off(clock):
    table = Played(monk("stunned maneuvering", 90), dummy(), clock=clock).hurt("Monk", stun=4)
    assert "shake off stun" in table.until_after(1).kinds("Monk")


@pytest.mark.parametrize(
    "secret",
    [{"attack": BOWS}, {"stride": 200}, {"immobile": True}, {"regenerates": {"hits": 20}}],
    ids=lambda secret: next(iter(secret)),
)
@pytest.mark.parametrize("feet", [100, 150, 400])
def test_the_defaults_at_a_distance_tell_nothing_of_a_secret_sheet(secret, feet):
    party = (
        monk("adrenal speed", player="Ann", qu=10),
        fighter("Archer", "a", player="Ann", attack=BOWS),
        fighter(
            "Rider", "a", player="Ann", mount={"rate": 80}, attack=[{"weapon": "lance", "ob": 90}]
        ),
    )

    def forms(**sheet):
        table = Played(*party, fighter("Orc", "b", **sheet), distance=feet)
        return [table.question(one["name"]).form() for one in party]

    assert forms(**secret) == forms()
