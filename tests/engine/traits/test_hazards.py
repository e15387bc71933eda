"""A hazard has those keys of an attack that need no owner."""

import pytest

from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.kernel.audience import sees
from critlog.events.combat import ActionBegun, AttackResolved, CheckSet, Wounded
from critlog.events.commands import Hazard, Undo
from critlog.events.errors import InputError
from critlog.events.seats import player
from support import rmu
from support.table import PACK, Table, fighter, rigged

HIT = 60
TRAP = {"name": "Dart", "weapon": "broadsword", "ob": 50}
VENOM = {"level": 7, "effects": {"penalty": -20}, "severe": {"unconscious": True}}


def sprung(keys, clock="phases", **hero):
    sheets = [{"name": "Hero", "hits": 200, "player": "Ann"} | hero, {"name": "Orc", "hits": 9}]
    tables = rmu.RIGGED if clock == "rmu" else rigged()
    raw = {"rules": {"clock": clock, "decoys": 0}, "combatant": sheets, "hazard": [TRAP | keys]}
    table = Table(tables=tables, encounter=read_encounter(raw, tables))
    table.do(Hazard(prepared="Dart", targets=("Hero",)))
    return table.roll(HIT)


@pytest.mark.parametrize("clock", ["phases", "rmu"])
def test_a_poisoned_dart_is_resisted_and_graded(clock):
    table = sprung({"poison": VENOM}, clock).roll(50, 6)
    assert table.last(Wounded).label == "severe poison of the Dart"
    assert table["Hero"].status == "unconscious"
    table.do(Undo())
    assert table["Hero"].status == "active"


def test_a_traps_poison_and_its_level_are_the_gms_secret():
    table = sprung({"poison": VENOM}).roll(50, 90)
    events = (table.last(ActionBegun), table.last(CheckSet))
    assert not any(sees(player("Ann"), e, table.seq_of(e), table.fight.record) for e in events)
    assert table.all(Wounded) == []


def test_the_immune_roll_nothing_against_it():
    assert sprung({"poison": VENOM}, immune=["poison"]).roll(50).wanted == []


@pytest.mark.parametrize(
    ("keys", "clock", "criticals"),
    [
        ({"extra_critical": {"table": "heat"}}, "phases", ["A slash", "A heat"]),
        ({"severity_shift": 2}, "phases", ["C slash"]),
        ({"quality": "holy", "against": ["undead"]}, "phases", ["A slash", "A large"]),
        ({"quality": "slaying", "against": ["undead"]}, "rmu", ["C slash"]),
    ],
)
def test_its_criticals_are_a_special_weapons(keys, clock, criticals):
    blow = sprung(keys, clock, kinds=["undead"]).last(AttackResolved)
    assert [f"{c.severity} {c.table.removesuffix(' (RMU)')}" for c in blow.criticals] == criticals


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"pair": "dagger"}, "not for a hazard"),
        ({"extra_critical": {"table": "heet"}}, "heat"),
        ({"against": ["orc"]}, "holy or slaying"),
        ({"poison": {"level": 3}}, "needs effects"),
        ({"poisn": VENOM}, 'Did you mean "poison"'),
    ],
)
def test_a_slip_shows_before_the_fight(keys, words):
    with pytest.raises(InputError, match=f"Hazard 1.*{words}"):
        read_encounter({"combatant": [fighter("Hero", "party")], "hazard": [TRAP | keys]}, PACK)


def test_the_gms_tool_has_the_fields_of_those_keys():
    tool = Table(fighter("Hero", "party"), fighter("Orc", "orcs")).view().tools["hazard"]
    keys = {field.key for field in tool.fields}
    assert {"attack.poison.severe.stun", "attack.against", "attack.quality"} <= keys
    assert "attack.pair" not in keys
