"""Speed is haste that is repaid by as many rounds at half activity."""

from itertools import groupby

import pytest

from critlog.engine.combat.tempo import tempo
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.kernel.errors import RuleBroken
from critlog.engine.systems.d100.clocks.points import cost
from critlog.engine.systems.d100.clocks.segments import speed_of
from critlog.events.actions import Action
from critlog.events.commands import Undo
from critlog.events.errors import InputError
from critlog.replays.headless import play
from support import rmu
from support.clocks import D100_CLOCKS
from support.forgery import Export, record
from support.magic import MagicTable
from support.table import PACK, fighter

SPEED = {"effects": {"speed": True, "rounds": 2}}


def tempos(table, rounds, casts_in=()):
    """The Knight's activity in each of the next rounds."""
    seen = []
    for n in range(rounds):
        seen.append(tempo(table["Knight"]))
        table.cast() if n in casts_in else table.idle_round()
    return seen


def slowed(**rules):
    return MagicTable(SPEED, **rules).cast().idle_round().idle_round()


def test_each_round_of_speed_is_repaid_by_one_at_50_percent():
    table = MagicTable(SPEED).cast()
    assert tempos(table, 6) == [200, 200, 50, 50, 100, 100]
    assert "Knight has half activity for 2 rounds (repaying speed)." in table.story
    assert table["Knight"].marks == {}


def test_plain_haste_is_not_repaid():
    table = MagicTable({"effects": {"haste": True, "rounds": 2}}).cast()
    assert tempos(table, 3) == [200, 200, 100]


@pytest.mark.parametrize("again", range(5))
def test_casting_it_again_never_shortens_the_debt(again):
    seen = tempos(MagicTable(SPEED).cast(), 11, casts_in=[again])
    assert seen.count(50) == seen.count(200) > 2


def test_the_slowed_cannot_strike_and_their_default_is_legal():
    table = slowed()
    assert "half its activity" in table.question("Knight").form().detail
    with pytest.raises(RuleBroken, match="60% activity, and 50% is left"):
        table.attack("Knight", "Orc")
    assert table.answer("Knight")["Knight"].orders[0].action.kind == "wait"


def test_the_slowed_move_half_as_far():
    table = slowed(distance=300).answer("Knight", kind="move", way="forward", pace="run").begin()
    assert table["Knight"].advanced == 50


def test_the_slowed_pay_double_in_points_and_have_half_their_segments():
    table = slowed(knight={"speed": 4})
    knight, blow = table["Knight"], Action(kind="attack", attack="broadsword")
    assert cost(MagicTable(clock="points").fight.scene.rules, knight, blow) == 80
    assert speed_of(MagicTable(clock="segments").fight.scene.rules, knight) == 2


def test_an_undo_takes_back_the_start_of_the_repaying():
    table = slowed()
    while tempo(table["Knight"]) == 50:
        table.do(Undo())
    assert tempo(table["Knight"]) == 200


@pytest.mark.parametrize("clock", [*D100_CLOCKS, "rmu"])
def test_it_is_repaid_on_every_clock_and_passes_the_audit(clock, tmp_path):
    make = rmu.fighter if clock == "rmu" else fighter
    draught = {"name": "Draught", "self_only": True} | SPEED
    raw = {
        "rules": {"clock": clock},
        "combatant": [
            make("Knight", "party", ob=0, item=[draught]),
            make("Orc", "orcs", ob=0, db=200, hits=900),
        ],
        "order": [{"who": "Knight", "kind": "use", "attack": "Draught"}],
    }
    steps = []
    play(read_encounter(raw, PACK), PACK, seed=1, rounds=8, commit=steps.append)
    seen = [tempo(step.fight.scene.combatants["c1"]) for step in steps]
    assert [rate for rate, _ in groupby(seen)][-3:] == [200, 50, 100]
    assert Export.of(record(tmp_path / "campaign.db", steps)).report().failed == []


@pytest.mark.parametrize("effects", [{"speed": True}, {"speed": True, "haste": True, "rounds": 1}])
def test_speed_needs_rounds_and_no_haste_beside_it(effects):
    with pytest.raises(InputError, match='"speed" needs "rounds"'):
        MagicTable({"effects": effects})
