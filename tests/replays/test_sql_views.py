import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from critlog.engine.commands.gm.undoing import is_undone
from critlog.engine.kernel.state import newest_first
from critlog.events.combat import AttackResolved, CriticalResolved
from critlog.events.decoys import DECOY
from critlog.events.log import Log
from critlog.events.seats import GM
from critlog.events.systems import d100
from critlog.replays.fork import fork_fight
from critlog.replays.view_at import view_at
from support.random_fights import RandomFight, rule_sets, rules_id
from support.recorded import record
from support.table import Table, fighter, rigged

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "replay.md").read_text(encoding="utf-8")
FORMATS = (DOCS / "formats.md").read_text(encoding="utf-8")


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    return record(tmp_path_factory.mktemp("sql") / "c.db", RandomFight(5))


@pytest.mark.parametrize("sql", re.findall(r"```sql\n(.*?)```", GUIDE + FORMATS, re.DOTALL))
def test_the_documented_queries_find_something(sql, campaign):
    assert query(campaign, sql)


@pytest.mark.parametrize("view", ["rolls", "attacks", "criticals", "combatants", "timeline"])
def test_the_documented_columns_are_the_views(view, campaign):
    row = re.search(rf"^\| `{view}` \|.*", FORMATS.partition("## SQL views")[2], re.MULTILINE)[0]
    columns = query(campaign, f"SELECT name FROM pragma_table_info('{view}')")
    assert re.findall(r"`(\w+)`", row)[1:] == [name for (name,) in columns]


def test_a_blow_in_each_view(tmp_path):
    knight = fighter("Knight", "party", player="player 1")
    table = Table(knight, fighter("Orc", "orcs"), tables=rigged())
    table.attack("Knight", "Orc").begin().roll(97, 41, 66).do(
        d100.CallResistance(who="Orc", level=1)
    )
    path = record(tmp_path / "c.db", table.roll(4, 97, 3))
    assert query(path, "SELECT who, faces, value FROM rolls WHERE sides = 100 ORDER BY roll") == [
        ("Knight", "[97,41]", 138),
        ("Knight", "[66]", 66),
        ("Orc", "[4,97,3]", -96),
    ]
    assert [row[2:] for row in query(path, "SELECT * FROM attacks")] == [
        (1, "Knight", "player 1", "Orc", "broadsword", 3, 238, "10AS", "hit", 10, "A slash")
    ]
    assert query(path, "SELECT attacker, target, kind, severity, text FROM criticals") == [
        ("Knight", "Orc", "slash", "A", "A test cut.")
    ]


@pytest.mark.parametrize("rules", rule_sets(), ids=rules_id)
@pytest.mark.parametrize("seed", range(3))
def test_the_views_agree_with_the_engine_and_count_no_copy(rules, seed, tmp_path):
    played = RandomFight(seed, rules)
    path, past = record(tmp_path / "c.db", played), played.fight.record
    with Log.create_or_open(path) as log:
        fork_fight(log, 1)
        rounds = {entry.seq: entry.round for entry in view_at(log, 1, GM).story}
    standing = [(n, e) for n, e in enumerate(played.events, 1) if not is_undone(past, n)]
    assert query(path, "SELECT seq, round, hits FROM attacks ORDER BY seq") == [
        (n, rounds[n], e.hits) for n, e in standing if isinstance(e, AttackResolved)
    ]
    assert query(path, "SELECT seq, round, stun FROM criticals ORDER BY seq") == [
        (n, rounds[n], e.effects.stun) for n, e in standing if isinstance(e, CriticalResolved)
    ]
    used = {use.roll.number for use in newest_first(past.uses)}
    assert query(path, "SELECT roll, value, undone FROM rolls ORDER BY roll") == sorted(
        (roll.number, roll.value, roll.number not in used)
        for roll in newest_first(past.rolls)
        if roll.request.label != DECOY
    )
