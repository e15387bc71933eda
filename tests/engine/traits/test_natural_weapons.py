"""Creatures that fight with teeth and claws: two attacks at once, breath, and first aid."""

import pytest

from critlog.engine.combat.first_aid import gives_first_aid
from critlog.events.combat import AttackBegun, CriticalBegun, OffenceSet
from critlog.events.errors import InputError
from support import rmu
from support.clocks import D100_CLOCKS, until_the_attack
from support.odds import odds_at
from support.table import Table, fighter

MISS = 10
CLAW, SWORD = {"weapon": "claw", "ob": 30}, {"weapon": "broadsword", "ob": 30}
BOTH = [CLAW | {"times": 2, "along_with": "bite"}, {"weapon": "bite", "ob": 20}]
BREATH = {"weapon": "cold ball", "name": "breath", "ob": 0, "area": True}


def beast(attack, clock="phases", **sheet):
    foe = fighter("Orc", "orcs", db=60, attack=[])
    return Table(fighter("Beast", "beasts", attack=attack, **sheet), foe, clock=clock)


@pytest.mark.parametrize("clock", D100_CLOCKS)
def test_both_makes_each_attack_at_its_own_ob_with_no_critical(clock):
    claws = {"kind": "attack", "attack": "claw", "target": "Orc", "parry": 0}
    table = until_the_attack(beast(BOTH, clock), Beast=claws).roll(MISS, MISS, MISS)
    assert [attack.name for attack in table.all(AttackBegun)] == ["claw", "claw", "bite"]
    assert [offence.parts[0].value for offence in table.all(OffenceSet)] == [30, 30, 20]


def test_rmu_makes_both_attacks_too():
    table = rmu.RmuTable(anna={"attack": BOTH})
    foe = next(c.id for c in table.fight.scene.combatants.values() if c.sheet.name != "Anna")
    table.answer("Anna", kind="attack", attack="claw", target=foe).begin().roll(MISS, MISS, MISS)
    assert [attack.name for attack in table.all(AttackBegun)] == ["claw", "claw", "bite"]


def test_the_odds_show_the_blows_of_both():
    assert len(odds_at(beast(BOTH), "Beast", "Orc").blows) == 3


def test_the_other_attack_must_be_on_the_sheet():
    with pytest.raises(InputError, match="must be another of its attacks"):
        beast([CLAW | {"along_with": "bite"}])


@pytest.mark.parametrize(
    ("other", "fumbles_on"),
    [(CLAW, ("melee fumble", "natural")), (SWORD, ("spell fumble", "ball"))],
)
def test_a_breath_fumbles_as_a_bite_and_a_wand_as_a_spell(other, fumbles_on):
    table = beast([BREATH, other]).answer("Beast", kind="attack", attack="breath").begin().roll(1)
    fumble = table.last(CriticalBegun)
    assert (fumble.table, fumble.column) == fumbles_on


@pytest.mark.parametrize(("attack", "gives"), [([CLAW], False), ([CLAW, SWORD], True), ([], True)])
def test_one_with_only_claws_gives_no_first_aid(attack, gives):
    table = beast(attack)
    assert gives_first_aid(table.fight.scene.rules, table["Beast"]) == gives


def test_the_off_hand_strikes_the_first_foe_if_the_second_is_out_of_reach():
    pair = [SWORD | {"pair": "dagger"}, {"weapon": "dagger", "ob": 5}]
    foes = fighter("Near", "orcs", ahead=100), fighter("Far", "orcs")
    table = Table(fighter("Hero", "party", attack=pair), *foes, distance=100)
    table.attack("Hero", "Near", others=["Far"]).begin().roll(MISS, MISS)
    assert [attack.target for attack in table.all(AttackBegun)] == [table["Near"].id] * 2


@pytest.mark.parametrize(
    ("attack", "detail"),
    [
        (BOTH, "OB +30, 2 blows, with the bite"),
        ([SWORD | {"pair": "dagger"}, {"weapon": "dagger", "ob": 5}], "OB +30, with the dagger"),
    ],
)
def test_the_form_says_which_blows_an_attack_brings(attack, detail):
    fields = beast(attack).question("Beast").form().fields
    assert next(field for field in fields if field.key == "attack").options[0].detail == detail
