"""Files with the shapes and the dirt of real ones, and the right result for each."""

import pytest

from critlog.events.effects import Critical, Effects
from support.tables import SAMPLES, refusal, sample

BLADES = ["blade.csv", "blade-excel.csv", "blade-foundry.json"]


def test_three_shapes_of_one_table_have_the_same_cells():
    clean, excel, foundry = (sample(name).rows for name in BLADES)
    assert clean == excel == foundry


@pytest.mark.parametrize("filename", BLADES)
@pytest.mark.parametrize(
    ("total", "at", "hits", "criticals"),
    [
        (150, 1, 39, [Critical("E", "slash")]),
        (212, 1, 39, [Critical("E", "slash")]),
        (150, 20, 20, [Critical("D", "krush")]),
        (101, 13, 13, [Critical("B", "krush")]),
        (80, 11, 1, []),
        (60, 1, 0, []),
        (-40, 1, 0, []),
    ],
)
def test_blade(filename, total, at, hits, criticals):
    result = sample(filename).lookup(total, at)
    assert (result.hits, list(result.criticals), result.fumble) == (hits, criticals, False)


@pytest.mark.parametrize(
    ("total", "die", "hits", "criticals", "fumble"),
    [
        (100, None, 9, [Critical("B", "heat")], False),
        (70, 100, 33, [Critical("E", "heat"), Critical("A", "impact")], False),
        (120, 50, 21, [Critical("E", "heat"), Critical("A", "impact")], False),
        (120, 2, 0, [], True),
        (2, 40, 0, [], False),
    ],
)
def test_bolt(total, die, hits, criticals, fumble):
    result = sample("bolt-foundry.json").lookup(total, 7, die)
    assert (result.hits, list(result.criticals), result.fumble) == (hits, criticals, fumble)


@pytest.mark.parametrize(
    ("roll", "column", "effects"),
    [
        (50, "A", Effects()),
        (50, "E", Effects(hits=5, stun=2, bleed=1, penalty=-10)),
        (50, "D", Effects(hits=4, must_parry=2, must_parry_penalty=-10)),
        (51, "A", Effects(hits=6, no_parry=1)),
        (51, "C", Effects(hits=7, stun=3, bleed=4)),
        (51, "D", Effects(hits=9, stun=2, no_parry=2, penalty=-30, penalty_rounds=3)),
        (51, "E", Effects(hits=12, bonus=20)),
        (100, "B", Effects(hits=11, dies_in=3)),
        (100, "D", Effects(dies_in=0)),
    ],
)
def test_gash(roll, column, effects):
    entry = sample("gash-symbols.csv").lookup(roll, column)
    assert (entry.effects, entry.ask_gm) == (effects, False)


def test_gash_branches_on_a_helm():
    entry = sample("gash-symbols.csv").lookup(51, "B")
    assert (entry.text, entry.branch.gear) == ("A ringing blow.", "helm")
    assert entry.outcome(worn=True).effects == Effects(hits=2)
    assert entry.outcome(worn=False).effects == Effects(hits=8, stun=2)


@pytest.mark.parametrize("column", "ACE")
def test_gash_never_passes_off_a_grave_entry_as_complete(column):
    assert sample("gash-symbols.csv").lookup(100, column).ask_gm


@pytest.mark.parametrize(
    ("roll", "column", "effects", "ask_gm"),
    [
        (10, "A", Effects(), False),
        (10, "B", Effects(), False),
        (10, "D", Effects(hits=4, must_parry=2), False),
        (10, "E", Effects(hits=6, stun=2, no_parry=1, bleed=3, penalty=-15), False),
        (70, "B", Effects(hits=5, bonus=10), False),
        (70, "C", Effects(penalty=-20, penalty_rounds=3), False),
        (70, "D", Effects(hits=14, dies_in=4), False),
        (70, "E", Effects(), True),
    ],
)
def test_frost(roll, column, effects, ask_gm):
    entry = sample("frost-foundry.json").lookup(roll, column)
    assert (entry.effects, entry.ask_gm) == (effects, ask_gm)


def test_frost_branches_on_leg_armour():
    entry = sample("frost-foundry.json").lookup(70, "A")
    assert entry.branch.gear == "leg greaves"
    assert entry.outcome(worn=True).effects == Effects(hits=3)
    assert entry.outcome(worn=False).effects == Effects(hits=7, stun=1)


def test_a_gap_is_named():
    assert refusal((SAMPLES / "bad-gap.csv").read_bytes()) == "No row covers 101-120."


def test_a_bad_cell_is_named():
    assert refusal((SAMPLES / "bad-cell.csv").read_bytes()).startswith('Row 121-140, AT 5: "1Z?"')
