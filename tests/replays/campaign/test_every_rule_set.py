"""The ledger and the carrying of a condition, on every clock and under every house rule."""

import pytest
from msgspec.structs import replace

from critlog.engine.combat.carrying import carried_out
from critlog.engine.combat.joining import start
from critlog.engine.commands.gm.undoing import is_undone
from critlog.engine.kernel.play import Play
from critlog.engine.registry import initial_state
from critlog.events.combat import HitsChanged
from critlog.events.commands import StartFight
from critlog.events.condition import Carried
from critlog.replays.campaign.tally import ExperienceTally
from support.random_fights import RandomFight, rule_sets, rules_id


@pytest.fixture(scope="module", params=rule_sets(), ids=rules_id)
def played(request):
    return RandomFight(1, request.param, meddle=True)


def test_the_hits_taken_in_the_ledger_are_the_damage(played):
    end, bodies = played.fight, list(played.fight.scene.combatants.values())
    lines = (
        ExperienceTally(end, {body.id: n for n, body in enumerate(bodies)})
        .read(played.events)
        .lines
    )
    assert len({line.id for line in lines}) == len(lines) > 0
    assert not any(is_undone(end.record, line.seq) for line in lines)
    standing = [e for seq, e in enumerate(played.events, 1) if not is_undone(end.record, seq)]
    for n, body in enumerate(bodies):
        own = (line for line in lines if line.character == n)
        taken = sum(line.points for line in own if line.id.split("-", 1)[1] in ("taken", "bled"))
        adjusted = sum(e.change for e in standing if type(e) is HitsChanged and e.who == body.id)
        assert taken - adjusted == body.damage


def test_a_condition_comes_out_of_the_next_fight_as_it_went_in(played):
    scene = played.fight.scene
    living = [body for body in scene.combatants.values() if body.status != "dead"]
    conditions = [carried_out(scene, body) for body in living]
    sheets = (
        replace(b.sheet, carried=Carried(1, c)) for b, c in zip(living, conditions, strict=True)
    )
    play = Play(initial_state, played.tables)
    start(play, StartFight(name="Next", rules=scene.rules.pinned, sheets=tuple(sheets)))
    again = [carried_out(play.scene, body) for body in play.scene.combatants.values()]
    assert [*map(without_ids, again)] == [*map(without_ids, conditions)]


def without_ids(condition):
    return replace(condition, wounds=tuple(replace(wound, id=0) for wound in condition.wounds))
