import pytest

from critlog.events.combat import DefenceSet
from critlog.events.commands import AdjustHits, DealWound, SetCondition
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from support.table import Table, fighter

MISS = 4


def melee(orc_weapon="broadsword", knight_weapon="broadsword", **knight):
    """The orcs act first, and never hit."""
    attack = [{"weapon": orc_weapon, "ob": 0}]
    return Table(
        fighter("Orc", "orcs", attack=attack),
        fighter("Goblin", "orcs", attack=attack),
        fighter("Knight", "party", attack=[{"weapon": knight_weapon, "ob": 100}], **knight),
    )


def shields(table):
    return [
        {part.label: part.value for part in d.parts}.get("shield", 0) for d in table.all(DefenceSet)
    ]


def test_a_parry_holds_before_ones_own_blow_and_only_against_the_foe_attacked():
    table = (
        melee().attack("Knight", "Orc", parry=40).attack("Orc", "Knight").attack("Goblin", "Knight")
    )
    assert table.begin().defence == {"DB": 0, "parry": 40}
    assert table.roll(MISS).defence == {"DB": 0}
    assert table.roll(MISS).offence == {"OB": 100, "parry": -40}


def test_a_parry_does_not_stop_a_missile():
    table = melee("long bow").attack("Knight", "Orc", parry=40).attack("Orc", "Knight")
    assert table.begin().defence == {"DB": 0}


@pytest.mark.parametrize("parry", [-1, 101])
def test_a_parry_is_between_nothing_and_the_ob(parry):
    with pytest.raises(InputError, match="Parry"):
        melee().attack("Knight", "Orc", parry=parry)


@pytest.mark.parametrize("declared", [{"kind": "parry"}, {"kind": "attack", "parry": 100}])
def test_a_full_parry_gains_5_and_still_rolls_at_0(declared):
    table = melee().answer("Knight", target="Orc", **declared).attack("Orc", "Knight")
    assert table.begin().defence == {"DB": 0, "parry": 100, "full parry": 5}
    assert sum(table.roll(MISS).offence.values()) == 0
    assert table.wanted == ["broadsword attack"]


def test_a_wound_after_the_declaration_cuts_the_parry_to_what_is_left():
    table = melee().attack("Knight", "Orc", parry=95).attack("Orc", "Knight")
    table.do(AdjustHits(who="Knight", change=-60))
    assert table.begin().defence["parry"] == 80


@pytest.mark.parametrize(("stun", "parry"), [({"stun": 1}, {"parry": 50}), ({"no_parry": 1}, {})])
def test_stun_leaves_at_most_half_the_ob_to_parry(stun, parry):
    table = melee().attack("Knight", "Orc", parry=80).attack("Orc", "Knight")
    table.do(SetCondition(who="Knight", **stun))
    assert table.begin().defence == {"DB": 0} | parry


@pytest.mark.parametrize(
    ("own", "foes", "parry"),
    [
        ("two-handed sword", "broadsword", 50),
        ("two-handed sword", "two-handed sword", 80),
        ("halberd", "two-handed sword", 50),
        ("halberd", "halberd", 80),
        ("broadsword", "halberd", 80),
    ],
)
def test_long_weapons_parry_shorter_ones_with_half(own, foes, parry):
    table = melee(foes, own).attack("Knight", "Orc", parry=80).attack("Orc", "Knight")
    assert table.begin().defence["parry"] == parry
    assert table.roll(20).offence["parry"] == -parry


def test_a_disarmed_defender_cannot_parry():
    table = melee().attack("Knight", "Orc", parry=40).attack("Orc", "Knight")
    table.do(DealWound(who="Knight", effects=Effects(disarmed=True)))
    assert table.begin().defence == {"DB": 0}


@pytest.mark.parametrize(
    ("shield", "in_melee", "against_missiles"),
    [("target", 20, 10), ("normal", 20, 20), ("full", 25, 25), ("wall", 30, 40)],
)
def test_shields(shield, in_melee, against_missiles):
    assert shields(melee(shield=shield).attack("Orc", "Knight").begin()) == [in_melee]
    assert shields(melee("long bow", shield=shield).attack("Orc", "Knight").begin()) == [
        against_missiles
    ]


def test_a_shield_faces_the_foe_that_one_attacks():
    table = melee(shield="full", shield_bonus=5).attack("Knight", "Goblin")
    table.attack("Orc", "Knight").attack("Goblin", "Knight").begin().roll(MISS)
    assert shields(table) == [0, 30]


def test_otherwise_a_shield_faces_the_first_attacker_of_each_round():
    table = melee(shield="full").attack("Orc", "Knight").attack("Goblin", "Knight")
    table.begin().roll(MISS, MISS).attack("Goblin", "Knight").begin()
    assert shields(table) == [25, 0, 25]


def test_a_shield_is_no_use_from_the_rear_and_stays_free_for_the_next_foe():
    table = melee(shield="full").attack("Orc", "Knight", position="rear").attack("Goblin", "Knight")
    assert shields(table.begin().roll(MISS)) == [0, 25]


def test_nor_against_an_arrow_from_the_rear():
    table = melee("long bow", shield="full").attack("Orc", "Knight", position="rear")
    assert shields(table.begin()) == [0]


def test_no_shield_with_a_two_handed_weapon():
    table = melee(knight_weapon="two-handed sword", shield="full").attack("Orc", "Knight")
    assert shields(table.begin()) == [0]


@pytest.mark.parametrize("harm", [Effects(breaks="shield"), Effects(useless="shield arm")])
def test_no_shield_once_it_or_its_arm_is_broken(harm):
    table = melee(shield="full")
    table.do(DealWound(who="Knight", effects=harm))
    assert shields(table.attack("Orc", "Knight").begin()) == [0]
