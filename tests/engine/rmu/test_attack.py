"""The RMU attack: its sum, its criticals, size, fumbles and breakage."""

import pytest

from critlog.engine.combat.critical_reading import as_read
from critlog.events.combat import (
    AttackResolved,
    AttackTotalled,
    CriticalBegun,
    CriticalResolved,
    DefenceSet,
    OffenceSet,
)
from critlog.events.commands import DealCritical, Hazard, SetCondition, Undo
from critlog.events.effects import CriticalReading, Effects
from critlog.events.parts import total
from critlog.replays.narrator.narrator import narrate
from support.rmu import MISS, RmuTable, fighter, rigged

ARCHER = {"attack": [{"weapon": "short bow", "ob": 50}]}
ARMOURED = {"at": {"head": 10, "torso": 9, "arms": 8, "legs": 6}}


def place(table):
    effects = table.last(CriticalResolved).effects
    return effects.side, effects.location


def test_the_sum_of_an_attack():
    table = RmuTable(anna={"ob": 90}, orc={"db": 30}).strike(88, parry=20, ap=3, position="flank")
    assert table.last(AttackTotalled).total == 118


def test_a_total_beyond_the_table_adds_to_the_critical_roll():
    table = RmuTable(anna={"ob": 100}).strike(87, 77)
    assert (table.last(AttackTotalled).total, table.last(AttackTotalled).capped) == (187, 175)
    assert (table.last(CriticalResolved).row, place(table)) == ("76-80", ("left", "chest"))
    story = " ".join(entry.text for entry in narrate(enumerate(table.events, 1)))
    assert "A slash critical on Orc (left chest): roll #4 77, read as 79 (+2)" in story


@pytest.mark.parametrize(
    ("reading", "rolled", "read"),
    [
        (CriticalReading(bonus=30), 90, 100),
        (CriticalReading(location="head"), 80, 16),
        (CriticalReading(location="head"), 83, 83),
        (CriticalReading(location="arm"), 4, 12),
        (CriticalReading(milder=1), 78, 22),
        (CriticalReading(milder=2), 78, 2),
        (CriticalReading(milder=3), 78, 1),
        (CriticalReading(location="leg", milder=3), 41, 7),
    ],
)
def test_how_a_critical_roll_is_read(reading, rolled, read):
    assert as_read(reading, rolled) == read


def test_an_attack_meets_the_torsos_armour_unless_it_is_called():
    assert RmuTable(orc=ARMOURED).strike().last(DefenceSet).at == 9
    table = RmuTable(anna={"skills": {"called shots": 10}}, orc=ARMOURED).strike(location="leg")
    assert table.last(DefenceSet).at == 6
    assert table.offence == {"OB": 50, "called shot": -25, "called shots": 10}
    assert place(table.roll(90, 100)) == ("right", "leg")


def test_a_location_that_is_rolled_first_is_named_as_the_targets_body_has_it():
    bird = {"attack": [{"weapon": "bite", "ob": 50}], "kinds": ["bird"]}
    table = RmuTable(orc=bird, rmu_location_first=1).strike(47)
    headlines = [entry.headline for entry in narrate(enumerate(table.events, 1))]
    assert "The blow is going for the left wing" in headlines


def test_by_a_setting_the_critical_roll_comes_first_and_picks_the_armour():
    table = RmuTable(orc=ARMOURED | {"shield": "normal"}, rmu_location_first=1).strike()
    assert table.wanted == ["hit location"]
    assert table.roll(47).last(DefenceSet).at == 8
    assert place(table.roll(90)) == ("left", "arm")
    assert table.moment.round == 2


@pytest.mark.parametrize(
    ("declared", "sheet", "added"),
    [
        ({"position": "rear"}, {}, 35),
        ({"position": "rear"}, ARCHER, 0),
        ({"facing": "flank"}, {}, -30),
        ({"facing": "rear"}, {"skills": {"reverse strike": 90}}, 0),
        ({"cover": "half"}, {}, -20),
        ({"cover": "half"}, ARCHER, -40),
        ({"cover": "full", "hard_cover": True}, ARCHER, -200),
        ({"quarters": "tight"}, {"skills": {"restricted quarters": 30}}, -45),
        ({"pace": "run"}, {"skills": {"footwork": 50}}, -25),
        ({"pace": "walk"}, ARCHER | {"skills": {"footwork": 50}}, -25),
        ({"higher_ground": True}, {}, 10),
        ({"in_melee": True}, ARCHER, -20),
        ({}, {"attack": [{"weapon": "two-handed sword", "ob": 50}]}, 10),
        ({}, {"attack": [{"weapon": "dagger", "ob": 50, "off_hand": True}]}, -20),
    ],
)
def test_the_situation(declared, sheet, added):
    assert sum(RmuTable(anna=sheet).strike(**declared).offence.values()) == 50 + added


@pytest.mark.parametrize(("sheet", "prone"), [({}, 30), (ARCHER, -30)])
def test_the_states_of_both_sides_add_up(sheet, prone):
    table = RmuTable(anna=sheet, orc={"surprised": True}).hurt("Orc", stun_25=1, prone=True)
    table.do(SetCondition(who="Anna", posture="prone"))
    parts = {"OB": 50, "prone": -50, "foe stunned": 20, "foe surprised": 25, "foe prone": prone}
    assert table.strike().offence == parts


def test_three_attacks_on_two_foes():
    table = RmuTable(fighter("Troll", "foes"), anna={"skills": {"multiple attacks": 50}})
    table.strike(MISS, MISS, MISS, attacks=3, others=["Troll"])
    assert [total(event.parts) - 50 for event in table.all(OffenceSet)] == [-70] * 3
    names = [table.fight.scene.combatants[b.target].sheet.name for b in table.all(AttackResolved)]
    assert names == ["Orc", "Troll", "Orc"]


def test_a_second_weapon_is_a_second_attack_in_the_off_hand():
    lines = [{"weapon": "broadsword", "ob": 100}, {"weapon": "dagger", "ob": 90}]
    table = RmuTable(anna={"attack": lines}).strike(attack="broadsword", second="dagger")
    assert [total(event.parts) for event in table.all(OffenceSet)] == [25, -5]


@pytest.mark.parametrize(
    ("ranks", "die", "result"),
    [(0, 4, "fumble"), (4, 4, "fumble"), (5, 4, "miss"), (99, 1, "fumble")],
)
def test_ranks_narrow_the_fumble_range(ranks, die, result):
    mace = {"attack": [{"weapon": "mace", "ob": 0, "ranks": ranks}]}
    assert RmuTable(anna=mace).strike(die).blow.result == result


def test_a_big_creature_on_a_medium_foe():
    table = RmuTable(anna={"size": "big"}, tables=rigged(cell="12CS")).strike(90)
    assert table.offence["smaller foe"] == -5
    assert (table.blow.hits, table.blow.criticals[0].severity) == (18, "D")


def test_a_small_attack_makes_an_a_into_a_z():
    table = RmuTable(anna={"size": "small"}, tables=rigged(cell="8AS")).strike(90, 78)
    assert (table.blow.hits, table.blow.criticals[0].severity) == (6, "Z")
    assert (table.last(CriticalBegun).column, table.last(CriticalResolved).row) == ("A", "21-25")


@pytest.mark.parametrize(
    ("size", "columns"), [("big", "EA"), ("gigantic", "ECA"), ("enormous", "ECB")]
)
def test_the_criticals_of_a_severity_over_e_share_one_roll(size, columns):
    table = RmuTable(anna={"size": size}, orc={"hits": 999}, tables=rigged(cell="10ES")).strike(
        90, 50
    )
    assert "".join(begun.column for begun in table.all(CriticalBegun)) == columns
    assert len({dealt.roll for dealt in table.all(CriticalResolved)}) == 1


def test_the_gms_critical_goes_by_size_and_is_read_on_rmus_table():
    table = RmuTable(orc={"size": "big"})
    table.do(DealCritical(who="Orc", table="slash", severity="G"))
    assert [(c.table, c.column) for c in table.all(CriticalBegun)] == [
        ("slash (RMU)", c) for c in "EA"
    ]
    assert place(table.roll(11)) == ("left", "arm")


def test_a_useless_arm_is_the_one_that_was_struck():
    tables = rigged(Effects(useless="weapon arm"))
    assert RmuTable(tables=tables).strike(90, 87)["Orc"].has_lost("shield arm")
    assert RmuTable(tables=tables).strike(90, 88)["Orc"].wielding == ""


def test_nobody_dodges_or_blocks_a_hazard():
    table = RmuTable(orc={"shield": "wall", "db": 5})
    table.do(Hazard(targets=("Orc",), attack={"weapon": "fall", "ob": 30}))
    assert table.defence == {"DB": 5}


@pytest.mark.parametrize(("roll", "penalty"), [(76, None), (75, -10), (51, -10), (50, -20)])
def test_a_33_calls_for_a_breakage_roll(roll, penalty):
    table = RmuTable(anna={"attack": [{"weapon": "broadsword", "ob": 0, "strength": 25}]}).strike(
        33
    )
    assert table.wanted == ["breakage roll for the broadsword"]
    assert table.roll(roll).strike().offence.get("damaged weapon") == penalty


def test_a_weapon_breaks_at_0_and_a_bite_never():
    table = RmuTable(anna={"ob": 0}).strike(77, 1, 95)
    assert (table.verdict, table["Anna"].broken) == ("it breaks", {"broadsword"})
    assert RmuTable(anna={"attack": [{"weapon": "bite", "ob": -50}]}).strike(77).moment.round == 2


def test_an_undone_33_that_is_used_again_calls_for_breakage_again():
    table = RmuTable().strike(33)
    table.do(Undo(seq=table.seq_of(table.blow)))
    assert table.answer().wanted == ["breakage roll for the broadsword"]


@pytest.mark.parametrize(
    ("roll", "item"), [(12, "broadsword"), (11, "shield"), (22, "body armour"), (16, "helm")]
)
def test_a_criticals_breakage_tests_the_gear_where_it_lands(roll, item):
    table = RmuTable(orc=ARMOURED | {"shield": "target"}, tables=rigged(Effects(breakage=-25)))
    assert table.strike(90, roll).wanted == [f"breakage roll for the {item}"]
    assert table.terms["the blow"] == -25


def test_damaged_armour_lowers_db_and_broken_armour_is_none():
    table = RmuTable(orc=ARMOURED).hurt("Orc", location="chest", breakage=-50).roll(20)
    assert table.strike(MISS).defence == {"DB": 0, "damaged armour": -20}
    table.hurt("Orc", location="abdomen", breakage=-200).roll(20).strike()
    assert (table.last(DefenceSet).at, table.defence) == (1, {"DB": 0})
