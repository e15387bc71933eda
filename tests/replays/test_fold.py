import sqlite3
from contextlib import closing

import pytest

from critlog.events.combat import AttackBegun
from critlog.events.log import Log
from critlog.events.storage import StorageError
from critlog.replays.fold import fold
from support.recorded import record
from support.table import Table, fighter, rigged

AN_EVENT_THAT_DOES_NOT_FIT = """'{"type": "hits_changed", "who": "c9", "change": 1, "cause": ""}'"""


@pytest.mark.parametrize("body", ["''", "body || body", AN_EVENT_THAT_DOES_NOT_FIT])
def test_folding_a_damaged_fight_names_the_event(body, tmp_path):
    table = Table(fighter("Knight", "party"), fighter("Orc", "orcs"), tables=rigged())
    table.attack("Knight", "Orc").begin().roll(50, 66)
    db, seq = record(tmp_path / "c.db", table), table.seq_of(table.last(AttackBegun))
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(
            f"DROP TRIGGER events_no_update; UPDATE events SET body = {body} WHERE seq = {seq}"
        )
    with Log.read_only(db) as log, pytest.raises(StorageError, match=rf"event {seq}\b"):
        fold(log, 1)
