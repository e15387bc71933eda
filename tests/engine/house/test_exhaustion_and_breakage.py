import pytest
from msgspec.structs import replace

from critlog.engine.combat.carrying import carried_out
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.systems.d100.house.exhaustion import SPENT, penalty_of, points_of
from critlog.engine.systems.d100.system import D100_SYSTEM
from critlog.events.campaign.characters import Options
from critlog.events.combat import AttackResolved
from critlog.events.condition import Carried
from support.clocks import until_the_attack
from support.table import PACK, Table, fighter, rigged

MISS = 10
KNIGHT, POST = fighter("Knight", "party", co=85), fighter("Post", "posts", db=200)


def melee(table, rounds):
    for _ in range(rounds):
        table.attack("Knight", "Post").begin().roll(MISS)
    return table


def spent(table):
    return table["Knight"].marks.get(SPENT, 0) / 60


def test_constitution_4_gives_52_points_and_28_rounds_of_melee_minus_5():
    table = melee(Table(KNIGHT, POST, exhaustion=True), 28)
    assert (points_of(table["Knight"]), spent(table)) == (52, 14)
    assert table.offence == {"OB": 100, "exhaustion": -5}


@pytest.mark.parametrize(
    ("points", "penalty"), [(25, 0), (26, -5), (51, -15), (76, -30), (91, -60), (100, -100)]
)
def test_the_penalty_grows_with_the_share_that_is_spent(points, penalty):
    knight = Table(KNIGHT | {"exhaustion_points": 100}, POST, exhaustion=True)["Knight"]
    assert penalty_of(replace(knight, marks={SPENT: 60 * points})) == penalty


@pytest.mark.parametrize(
    ("sheet", "points"),
    [
        ({"hits_lost": 25}, 0.5),
        ({"hits_lost": 26}, 1),
        ({"hits_lost": 51}, 2),
        ({"unliving": True}, 0),
    ],
)
def test_the_hurt_tire_faster_and_the_unliving_not_at_all(sheet, points):
    assert spent(melee(Table(KNIGHT | sheet, POST, exhaustion=True), 1)) == points


def test_a_round_of_sprinting_costs_5_and_half_a_round_half():
    table = Table(KNIGHT, POST, exhaustion=True).answer("Knight", kind="move", pace="sprint")
    assert spent(table.begin().roll(70)) == 2.5
    assert spent(table.roll(70)) == 5


def test_both_rules_are_off_by_default():
    table = Table(KNIGHT, POST).attack("Knight", "Post").begin().roll(11)
    assert (spent(table), table.wanted) == (0, [])


@pytest.mark.parametrize(("die", "is_rolled"), [(44, True), (55, False), (43, False), (11, True)])
def test_a_double_up_to_the_breakage_number_calls_for_a_roll(die, is_rolled):
    table = Table(KNIGHT, POST, breakage=True).attack("Knight", "Post").begin().roll(die)
    assert table.wanted == ["breakage roll for the broadsword"] * is_rolled


@pytest.mark.parametrize(("roll", "broken"), [(19, {"broadsword"}), (20, set())])
def test_strength_80_breaks_on_19_and_holds_on_20_and_the_blow_lands(roll, broken):
    table = Table(KNIGHT, fighter("Post", "posts"), breakage=True, tables=rigged(cell="10"))
    table.attack("Knight", "Post").begin().roll(44, roll)
    assert (table["Knight"].broken, table.last(AttackResolved).hits) == (broken, 10)


@pytest.mark.parametrize(
    ("line", "is_rolled"),
    [
        ({"weapon": "bite"}, False),
        ({"weapon": "broadsword", "quality": "magic"}, False),
        ({"weapon": "broadsword", "quality": "magic", "breakage": 1}, True),
    ],
)
def test_teeth_and_fine_weapons_break_only_if_the_sheet_says_so(line, is_rolled):
    table = Table(KNIGHT | {"attack": [line | {"ob": 50}]}, POST, breakage=True)
    assert bool(table.attack("Knight", "Post").begin().roll(11).wanted) == is_rolled


def test_both_carry_into_the_next_fight_and_rest_restores_exhaustion_alone():
    rules, knight = {"exhaustion": True, "breakage": True}, KNIGHT | {"exhaustion_points": 2}
    table = melee(Table(knight, POST, **rules), 1).attack("Knight", "Post").begin().roll(11, 1)
    condition = carried_out(table.fight.scene, table["Knight"])
    assert D100_SYSTEM.marks_in_words(condition.marks) == ("1 exhaustion point spent",)

    encounter = read_encounter({"rules": rules, "combatant": [knight, POST]}, PACK)
    sheets = replace(encounter.sheets[0], carried=Carried(1, condition)), encounter.sheets[1]
    again = Table(encounter=replace(encounter, sheets=sheets))["Knight"]
    assert (penalty_of(again), again.broken) == (-5, {"broadsword"})

    rested = D100_SYSTEM.rested(condition, again.sheet, 1, Options())
    assert (rested.marks, rested.broken) == ({}, ("broadsword",))


@pytest.mark.parametrize("twice", [False, True])
def test_a_hasted_round_of_melee_costs_double_with_one_blow_or_two(twice):
    table = Table(KNIGHT | {"haste": True}, POST, exhaustion=True)
    table.attack("Knight", "Post", twice=twice).begin().roll(*[MISS] * (1 + twice))
    assert (len(table.all(AttackResolved)), spent(table)) == (1 + twice, 1)


def test_so_does_a_hasted_sprint():
    table = Table(KNIGHT | {"haste": True}, POST, exhaustion=True)
    assert spent(table.answer("Knight", kind="move", pace="sprint").begin().roll(70, 70)) == 10


@pytest.mark.parametrize(("clock", "points"), [("sphere", 1), ("points", 0.5), ("segments", 0.5)])
def test_where_haste_brings_turns_sooner_each_blow_costs_as_usual(clock, points):
    table = Table(KNIGHT | {"haste": True}, POST, exhaustion=True, clock=clock)
    blow = {"kind": "attack", "target": "Post", "parry": 0}
    blow |= {"twice": False} if clock == "sphere" else {}
    until_the_attack(table, Knight=blow)
    if not table.wanted:  # the sphere asks the target how it answers
        table.answer("Post", parry=0)
    assert spent(table.roll(MISS)) == points
