"""Grapple, trip, bull rush and overrun."""

import pytest

from support.d20 import D20Table, knight, orc


def contest(kind, *faces, attacker=None, target=None):
    table = D20Table(knight(**attacker or {}), orc(**target or {}))
    return table.answer("Knight", kind=kind, target="Orc").roll(*faces)


@pytest.mark.parametrize(
    ("kind", "name"),
    [("grapple", "grapple"), *((k, "unbalancing") for k in ("trip", "bull rush", "overrun"))],
)
def test_an_a_needs_a_margin_of_10_in_the_opposed_roll(kind, name):
    criticals = [contest(kind, die, 5).critical for die in (14, 15, 16, 17)]

    assert criticals == [None, f"A {name}", f"A {name}", f"B {name}"]


def test_armour_moves_a_contests_critical_too():
    assert contest("trip", 17, 5, target={"armour": "medium"}).critical == "A unbalancing"


def test_a_tie_goes_to_the_defender_and_a_1_is_no_fumble():
    assert contest("trip", 8, 8).blow.result == "miss"
    assert contest("trip", 1, 1, attacker={"strength": 1}).blow.result == "hit"


def test_both_sides_20s_explode():
    assert contest("trip", 20, 9, 20, 4).margin == 5


@pytest.mark.parametrize(
    ("kind", "posture"), [("trip", "prone"), ("overrun", "prone"), ("bull rush", "standing")]
)
def test_winning_deals_no_damage_but_may_knock_down(kind, posture):
    loser = contest(kind, 10, 5)["Orc"]

    assert (loser.posture, loser.damage) == (posture, 0)


def test_a_grapple_hampers_until_the_losers_turn_in_the_next_round():
    table = contest("grapple", 10, 5)

    penalties = []
    for _ in range(3):
        penalties.append(table.attack("Orc", "Knight").offence.get("grappled"))
        table.roll(2).wait("Knight")

    assert penalties == [-4, -4, None]


def test_a_second_grapple_renews_the_first():
    table = contest("grapple", 10, 5).wait("Orc")

    table.answer("Knight", kind="grapple", target="Orc").roll(10, 5)

    assert [boost.value for boost in table["Orc"].boosts] == [-4]


def test_each_side_adds_strength_size_and_feats():
    attacker = {"strength": 3, "bab": 6, "feats": ["improved trip"]}
    target = {"strength": 1, "dexterity": 2, "size": "large", "bab": 2}

    tripped = contest("trip", attacker=attacker, target=target)
    grappled = contest("grapple", attacker=attacker, target=target | {"grapple": 9})

    assert tripped.offence == {"Strength": 3, "Improved Trip": 4}
    assert tripped.defence == {"Dexterity": 2, "size": 4}
    assert (grappled.offence, grappled.defence) == (
        {"base attack": 6, "Strength": 3},
        {"grapple": 9},
    )
