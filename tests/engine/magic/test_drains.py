"""Spells and items that both harm and help."""

import pytest

from critlog.engine.combat.declaration_form import suggestion
from critlog.engine.kernel.forms.filling import fill
from critlog.engine.kernel.outlook import Outlook
from support.magic import MagicTable
from support.table import PACK

DRAIN = {"hits": 15, "heal": 10}
MIXED = [DRAIN, {"ob": 20, "db": -20, "rounds": 2}, {"heal": 50, "unconscious": True}]


def opens_on(table, kind):
    row = fill(table.question("Priest").form().fields, {"kind": kind}, False)
    aimed_at = (row["target"], *row.get("others", ()))
    return [table.fight.scene.combatants[who].sheet.name for who in aimed_at]


@pytest.mark.parametrize("effects", MIXED)
def test_a_spell_that_also_harms_opens_on_a_foe(effects):
    table = MagicTable({"effects": effects, "targets": 2}).hurt("Knight", hits=60)
    assert opens_on(table, "cast") == ["Orc"]


@pytest.mark.parametrize("effects", MIXED)
def test_an_item_with_side_effects_opens_on_its_owner_alone(effects):
    herb = {"name": "Herb", "effects": effects, "targets": 2}
    table = MagicTable(priest={"item": [herb]}).hurt("Knight", hits=95)
    assert opens_on(table, "use") == ["Priest"]
    assert suggestion(Outlook(table.fight, table["Priest"]), PACK).kind == "attack"


def test_a_drain_harms_the_foe_and_heals_the_caster():
    table = MagicTable({"effects": DRAIN}).hurt("Priest", hits=30).hurt("Orc", hits=20).cast("Orc")
    assert (table["Priest"].damage, table["Orc"].damage) == (20, 35)


@pytest.mark.parametrize(("roll", "damage"), [(90, (30, 0)), (10, (20, 15))])
def test_a_drain_that_is_resisted_gives_nothing(roll, damage):
    table = MagicTable({"effects": DRAIN, "resist": True}, orc={"level": 20})
    table.hurt("Priest", hits=30).cast("Orc").roll(roll)
    assert (table["Priest"].damage, table["Orc"].damage) == damage


@pytest.mark.parametrize(
    ("target", "boosts"),
    [("Orc", {"Priest": [20], "Orc": [-20]}), ("Knight", {"Knight": [-20, 20]})],
)
def test_a_foe_takes_the_curse_alone_and_a_named_friend_takes_both(target, boosts):
    table = MagicTable({"effects": MIXED[1]}).cast(target)
    everyone = table.fight.scene.combatants.values()
    assert {c.sheet.name: [b.value for b in c.boosts] for c in everyone if c.boosts} == boosts


def test_a_spell_for_oneself_gives_its_caster_both():
    table = MagicTable({"effects": DRAIN, "self_only": True}).hurt("Priest", hits=30)
    assert table.answer("Priest", kind="cast").begin()["Priest"].damage == 35
