"""A Viewer keeps cards and shares views between seats, which must never show."""

import random
from itertools import pairwise

import msgspec
import pytest
from msgspec.structs import replace

from critlog.engine.kernel.evolve import evolve
from critlog.engine.kernel.folds.updates import with_combatant
from critlog.engine.registry import initial_state
from critlog.engine.views.build import Viewer, changeable_for, view_for
from critlog.engine.views.patches import Patcher, merge_patch
from critlog.events import commands as c
from critlog.events.combat import Readied
from critlog.events.fight import Appeared
from critlog.events.seats import GM, SPECTATOR, player
from support.random_fights import SEATS, RandomFight, rule_sets, rules_id
from support.table import PACK, Table, afresh, fighter

every_rule_set = pytest.mark.parametrize("rules", rule_sets(), ids=rules_id)


def assert_as_if_fresh(states, seats, tables):
    viewer = Viewer()
    for fight in states:
        views = viewer.views(fight, seats, tables)
        assert views == {seat: view_for(afresh(fight), seat, tables) for seat in seats}


@every_rule_set
def test_kept_and_shared_views_equal_fresh_ones(rules):
    played = RandomFight(2, rules, rounds=3)
    assert_as_if_fresh((step.fight for step in played.steps), SEATS, played.tables)


@every_rule_set
def test_so_they_do_after_each_event_and_in_any_order(rules):
    states = [initial_state]
    for event in RandomFight(3, rules, rounds=3).events:
        states.append(evolve(states[-1], event))
    del states[0]
    assert_as_if_fresh([*states, *random.Random(0).choices(states, k=40)], SEATS[1:3], None)


@pytest.mark.parametrize(
    "apart", [{"side": "orcs"}, {"secret": True}, {"hidden": True}, {"alias": "Pilgrim"}], ids=str
)
def test_a_player_who_knows_more_shares_no_view(apart):
    table = Table(
        fighter("Knight", "party", player="player 1"),
        fighter("Rogue", "party", player="player 2") | apart,
        fighter("Orc", "orcs"),
    )
    table.attack("Knight", "Orc")
    for seats in (SEATS, SEATS[::-1]):
        assert_as_if_fresh([table.fight], seats, PACK)


def test_a_card_follows_the_weapon_that_it_parries():
    swords = [{"weapon": "broadsword", "ob": 100}, {"weapon": "two-handed sword", "ob": 100}]
    table = Table(
        fighter("Knight", "party", attack=swords[1:]), fighter("Orc", "orcs", attack=swords)
    )
    table.attack("Knight", "Orc", parry=100)
    orc = list(table.fight.scene.combatants)[1]
    drawn = evolve(table.fight, Readied(who=orc, attack="two-handed sword"))
    knights = [next(iter(view_for(each, GM).board.values())) for each in (table.fight, drawn)]
    assert knights[0] != knights[1]
    assert_as_if_fresh([table.fight, drawn], [GM], None)


def test_a_vantage_that_passes_to_another_player_brings_no_plans_along():
    table = Table(
        fighter("Knight", "party", player="player 1"),
        fighter("Rogue", "party", player="player 1", hidden=True),
        fighter("Orc", "orcs"),
    )
    table.attack("Knight", "Orc")
    rogue = list(table.fight.scene.combatants.values())[1]
    sheet = replace(rogue.sheet, player="player 2")
    handed_over = with_combatant(table.fight, rogue.id, sheet=sheet)
    assert_as_if_fresh([table.fight, handed_over], [player("player 2"), player("player 1")], None)


def test_a_card_is_kept_when_another_breaks_cover():
    table = Table(
        fighter("Knight", "party"), fighter("Orc", "orcs"), fighter("Lurker", "orcs", hidden=True)
    )
    table.attack("Knight", "Orc")
    viewer = Viewer()
    knight, _, lurker = viewer.views(table.fight, [GM])[GM].board.values()
    seen = evolve(table.fight, Appeared(who=lurker.id, name="Lurker", side="orcs"))
    after = viewer.views(seen, [GM])[GM].board
    assert after[knight.id] is knight
    assert not after[lurker.id].hidden


def test_an_unchanged_card_is_kept():
    table, viewer = Table(fighter("Knight", "party"), fighter("Orc", "orcs")), Viewer()
    knight, orc = viewer.views(table.fight, [GM])[GM].board.values()
    table.do(c.AdjustHits(who="Orc", change=-5))
    after = list(viewer.views(table.fight, [GM])[GM].board.values())
    assert after[0] is knight
    assert after[1].hits == orc.hits - 5


def test_a_declaration_that_can_be_changed_is_counted_and_given_on_request():
    table = Table(
        fighter("Knight", "party", player="player 1"),
        fighter("Rogue", "party", player="player 2"),
        fighter("Orc", "orcs"),
    )
    table.attack("Knight", "Orc")
    table.attack("Orc", "Knight")
    for seat, count in ((GM, 2), (player("player 1"), 1), (player("player 2"), 0), (SPECTATOR, 0)):
        prompts = changeable_for(table.fight, seat, PACK)
        assert view_for(table.fight, seat, PACK).changeable == len(prompts) == count
        assert any(field.gm_only for p in prompts for field in p.fields) == (seat == GM)


@every_rule_set
def test_a_view_patch_is_the_merge_patch_of_the_documents(rules):
    played, viewer = RandomFight(4, rules, rounds=2), Viewer()
    views = [viewer.views(step.fight, [GM], played.tables)[GM] for step in played.steps]
    for old, new in pairwise(views):
        patch = msgspec.to_builtins(Patcher().patch(old, new))
        assert patch == merge_patch(*msgspec.to_builtins((old, new)))
