"""A player's odds are made only of what that player knows."""

import random

import pytest
from msgspec.structs import replace

from critlog.engine.combat.next_step import open_questions
from critlog.engine.kernel.folds.updates import with_combatant, with_record
from critlog.engine.kernel.outlook import Outlook, Sight
from critlog.engine.odds.exchange import odds_for_prompt
from critlog.events.actions import Guard
from critlog.events.errors import InputError
from critlog.events.seats import GM, player
from support.odds import odds_at
from support.random_fights import RandomFight, random_row, rule_sets, rules_id
from support.table import Table, fighter

ONE, TWO = player("player 1"), player("player 2")
ARMS = [{"weapon": "broadsword", "ob": 90, "ranks": 4}, {"weapon": "mace", "ob": 50, "ranks": 9}]


def table_with(*others, **orc):
    sword = [{"weapon": "broadsword", "ob": 100, "ranks": 15}]
    knight = fighter("Knight", "party", player=ONE.name, attack=sword)
    rogue = fighter("Rogue", "party", player=TWO.name)
    foe = fighter("Orc", "orcs", attack=ARMS, shield="full", **orc)
    return Table(knight, rogue, foe, *others, called_shots=True)


def seen(table, seat=ONE):
    return odds_at(table, "Knight", "Orc", seat, parry=20, called_shot=True)


@pytest.mark.parametrize("orc", [{}, {"secret": False, "alias": "Stranger"}])
def test_there_are_none_against_a_secret_sheet(orc):
    assert seen(table_with(**orc)) is None
    assert seen(table_with(**orc), GM).blows


def test_there_are_none_for_another_players_prompt():
    assert seen(table_with(secret=False), TWO) is None


def test_they_do_not_change_with_the_foes_declaration():
    declarations = [
        {"kind": "attack", "target": "Knight", "parry": 0},
        {"kind": "attack", "target": "Knight", "parry": 80, "phase": "snap"},
        {"kind": "attack", "target": "Rogue", "attack": "mace", "parry": 10},
        {"kind": "parry", "target": "Knight"},
        {"kind": "flee"},
    ]
    tables = [table_with(secret=False).answer("Orc", row) for row in declarations]
    undeclared = seen(table_with(secret=False))
    assert len(undeclared.blows) == len(undeclared.blows_back) == 1
    assert {seen(table) for table in tables} == {undeclared}
    assert len({seen(table, GM) for table in tables}) == len(tables)


def test_they_do_not_change_with_someone_hidden():
    table = table_with(fighter("Lurker", "party", hidden=True), secret=False)
    table.attack("Orc", "Lurker", parry=50)
    assert seen(table) == seen(table_with(secret=False))


def test_a_hidden_target_is_refused_like_one_that_is_not_there():
    table = table_with(fighter("Lurker", "orcs", hidden=True, secret=False))
    with pytest.raises(InputError, match="not among the choices"):
        odds_at(table, "Knight", "Lurker", ONE)


def with_other_secrets(fight, seat):
    """Every sheet and every declaration that the seat does not know is changed."""
    sight = Sight(fight, seat)
    for body in fight.scene.combatants.values():
        if not sight.knows_numbers(body):
            fight = with_combatant(fight, body.id, sheet=replace(body.sheet, hits=1, attacks=()))
        elif not sight.knows_plans(body) and body.orders:
            guard = Guard(against="c1", attack=body.in_hand, parry=7, defensive=True)
            fight = with_combatant(fight, body.id, guard=guard, orders=body.orders[:1] * 2)
    return fight


@pytest.mark.parametrize("rules", rule_sets(), ids=rules_id)
def test_in_random_fights_they_are_sound_and_keep_secrets(rules):
    rng, answered = random.Random(1), 0
    for seed in range(1 if "rmu_location_first" in rules else 2):  # whose odds are the slowest
        played = RandomFight(seed, rules, rounds=4)
        for fight, question in declarations_in(played, rng):
            rows, seat = (random_row(rng, question.form().fields),), player(question.seat)
            try:
                for_the_gm = odds_for_prompt(fight, played.tables, GM, question.id, rows)
            except InputError:
                continue
            for odds in (*for_the_gm.blows, *for_the_gm.blows_back) if for_the_gm else ():
                assert 0 <= odds.kill_at_once <= odds.kill + 1e-12 <= odds.hit + 2e-12 <= 1 + 1e-9
            foes = Outlook(fight, fight.scene.combatants[question.who]).foes
            rows = ({"target": rng.choice(foes).id} if foes else {},)
            odds = odds_for_prompt(fight, played.tables, seat, question.id, rows)
            other = with_other_secrets(fight, seat)
            assert odds_for_prompt(other, played.tables, seat, question.id, rows) == odds
            answered += odds is not None
    assert answered


def declarations_in(played, rng):
    """Some of the players', with all sheets opened but those of the disguised and the hidden."""
    found = [
        (fight, question)
        for step in played.steps
        for known in [frozenset(step.fight.scene.combatants)]
        for fight in [with_record(step.fight, numbers_known=known)]
        for question in open_questions(fight, played.tables)
        if question.kind == "declare" and question.seat
    ]
    return rng.sample(found, min(len(found), 8))


@pytest.mark.parametrize("secret", [True, False])
def test_an_answer_to_a_blow_has_odds_only_against_an_open_sheet(secret):
    knight = fighter("Knight", "party", player=ONE.name)
    table = Table(knight, fighter("Orc", "orcs", secret=secret), clock="sphere")
    table.answer("Knight", initiative=0).answer("Orc", initiative=20).roll(10, 90)
    prompt = table.attack("Orc", "Knight", parry=15).question("Knight").id
    odds = odds_for_prompt(table.fight, table.tables, ONE, prompt, ({"parry": 30},))
    table.answer("Knight", parry=30)
    struck = sum(table.offence.values()) - sum(table.defence.values())
    assert struck == 35
    assert (odds and odds.blows_back[0].bonus) == (None if secret else struck)
