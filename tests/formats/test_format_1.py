"""Every release must open this campaign of format 1. Never make the two files anew.

It has a roster, an imported table, and a fight on each clock with witnessed dice. The last fight
has an undo, overrides and a dispute, and stands in the middle of a trap's physical roll.
format-1.json is what `replay --json` and `roster list --json` printed when it was made.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from critlog.tables.library import table_from_content
from support.cli import output
from support.core import Core, play

STORED = Path(__file__).with_name("format-1.db")
EXPECTED = json.loads(STORED.with_suffix(".json").read_text("utf-8"))
FIGHTS = range(1, len(EXPECTED["fights"]) + 1)


@pytest.fixture
def db(tmp_path):
    return Path(shutil.copy(STORED, tmp_path))


def query(db, sql):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(sql).fetchall()


def as_far_as(expected, actual):
    """`actual` without the keys that later releases have added."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: as_far_as(expected[key], actual[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return [as_far_as(*pair) for pair in zip(expected, actual, strict=True)]
    return actual


def test_it_is_of_format_1_and_has_a_fight_on_each_clock(db):
    clocks = query(
        db, "select json_extract(body, '$.rules.clock') from events where fight and seq = 1"
    )
    assert query(db, "pragma user_version") == [(1,)]
    assert {clock for (clock,) in clocks} == {"phases", "points", "segments", "sphere", "d20"}


@pytest.mark.parametrize("fight", FIGHTS)
def test_each_fight_replays_to_the_same_state_and_passes_the_audit(db, fight):
    expected = EXPECTED["fights"][fight - 1]
    assert (
        as_far_as(expected, json.loads(output("replay", db, "--fight", fight, "--json")))
        == expected
    )
    assert "roll #" in output("replay", db, "--fight", fight)
    output("audit", db, "--fight", fight)


def test_the_roster_is_the_same(db):
    roster = json.loads(output("roster", "list", db, "--json"))
    assert as_far_as(EXPECTED["roster"], roster) == EXPECTED["roster"]


def test_each_pinned_table_still_has_its_digest(db):
    pinned = dict(query(db, "select digest, content from pinned_tables"))
    assert len(pinned) > 5
    assert [table_from_content(content).digest for content in pinned.values()] == list(pinned)


def test_the_unfinished_fight_goes_on_from_the_middle_of_its_roll(db):
    with Core(db) as core:
        gm, *players = core.full_table()
        (prompt,) = (p for p in gm.view["prompts"].values() if p["kind"] == "roll")
        gm.act("answer", replies=[{"prompt": prompt["id"], "rows": [{"face": 41}]}])
        gm.act("choose_dice", physical=False)
        core.pass_time(5)
        play([gm, *players])
    assert "97+41" in output("replay", db)
    output("audit", db)
