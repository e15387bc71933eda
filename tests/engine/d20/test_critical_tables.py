"""Which table a critical is rolled on."""

import pytest

from critlog.events.errors import InputError
from support.d20 import hit_by

STRIKES, SWEEPS = "improved unarmed combat (strikes)", "improved unarmed combat (sweeps)"


@pytest.mark.parametrize(
    ("weapon", "table"),
    [("sickle", "slash"), ("shortspear", "puncture"), ("club", "krush"), ("unarmed", "brawling")],
)
def test_it_goes_by_the_damage_type(weapon, table):
    assert hit_by(6, {"weapon": weapon}).critical == f"A {table}"


@pytest.mark.parametrize("table", ["krush", "puncture"])
def test_the_wielder_picks_among_several_types(table):
    assert hit_by(6, {"weapon": "morningstar"}, table=table).critical == f"A {table}"


@pytest.mark.parametrize(("feat", "table"), [(STRIKES, "strikes"), (SWEEPS, "sweeps")])
def test_improved_unarmed_combat_gives_its_style(feat, table):
    assert hit_by(6, {"weapon": "unarmed", "feats": [feat]}).critical == f"A {table}"


def test_a_style_without_its_feat_is_refused():
    with pytest.raises(InputError, match="not among the choices"):
        hit_by(6, {"weapon": "unarmed", "feats": [STRIKES]}, table="sweeps")


def test_non_lethal_damage_uses_the_subdual_table_at_minus_4_with_a_weapon():
    table = hit_by(9, nonlethal=True)

    assert (table.offence["non-lethal"], table.critical) == (-4, "A subdual")
    assert hit_by(6, {"weapon": "unarmed"}, nonlethal=True).critical == "A subdual"
