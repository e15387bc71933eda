import sqlite3
from contextlib import closing

import msgspec
import pytest

from critlog.events.actions import Moment
from critlog.events.campaign.events import LedgerUnsealed
from critlog.events.chain import GENESIS, digest, link
from critlog.events.errors import InputError
from critlog.events.fight import ClockStepped, FightEnded, FightStarted
from critlog.events.log import ROSTER, Log
from critlog.events.rules import Rules
from critlog.events.rulings import NoteAdded, Undone
from critlog.events.seats import GM, player

START = FightStarted(
    name="Ambush", rules=Rules(clock="phases", system="d100", house=(), settings={}), edition=1
)


def note(text="hello", **more):
    return NoteAdded(text=text, by="GM", **more)


def in_round(number):
    return ClockStepped(to=Moment(number, "declare", number))


@pytest.fixture
def log(tmp_path):
    with Log.create_or_open(tmp_path / "c.db") as log:
        log.append(None, [START])
        yield log


def test_events_are_read_as_they_were_appended(log):
    appended = log.append(1, [note("Æthel ⚔ \x00"), note(audience=())])
    assert [stored.seq for stored in appended] == [2, 3]
    assert log.read(1, after=1) == appended
    assert list(log.events(1, after=1, upto=2)) == [note("Æthel ⚔ \x00")]


def test_each_fight_is_a_chain_of_its_own_across_reopenings(log):
    log.append(None, [START, note()])
    log.close()
    with Log.create_or_open(log.path) as again:
        again.append(1, [note(audience=())])
        for fight in (1, 2):
            previous = GENESIS
            for stored in again.read(fight):
                previous = link(previous, digest(stored.blind, stored.body))
                assert stored.hash == previous
            assert again.head(fight) == (2, previous)


def test_only_secrets_are_blinded_and_each_differently(log):
    public, *secrets = log.append(1, [note(), note(audience=()), note(audience=("a",))])
    assert public.blind == b""
    assert [len(stored.blind) for stored in secrets] == [16, 16]
    assert secrets[0].blind != secrets[1].blind


def test_a_repeated_command_appends_nothing_even_after_a_restart(log):
    assert log.append(1, [note()], command=(GM, "x"))
    log.close()
    with Log.create_or_open(log.path) as again:
        assert again.append(1, [note()], command=(GM, "x")) == []
        assert again.append(1, [note()], command=(player("a"), "x"))
        assert again.append(None, [START], command=(GM, "x"))
        assert again.append(None, [START], command=(GM, "x")) == []
        assert again.fight_of((GM, "x"), None) == 2


def test_an_event_that_could_not_be_read_back_undoes_its_whole_command(log):
    with pytest.raises(msgspec.ValidationError):
        log.append(None, [START, note(5)], tables={"d": "content"}, command=(GM, "x"))
    assert (len(log.fights()), log.table("d"), log.fight_of((GM, "x"), None)) == (1, None, None)


def test_one_transaction_covers_a_fight_and_the_roster(log):
    def append_to_both(roster_event):
        with log.transaction():
            log.append(1, [note()])
            log.append(ROSTER, [roster_event])

    with pytest.raises(msgspec.ValidationError):
        append_to_both(note())
    append_to_both(LedgerUnsealed(fight=1))
    assert (log.head(1)[0], log.head(ROSTER)[0], len(log.fights())) == (2, 1, 1)


def test_a_table_is_kept_once(log):
    for _ in range(2):
        log.append(None, [START], tables={"d": "content"})
    with closing(sqlite3.connect(log.path)) as db:
        assert db.execute("SELECT * FROM pinned_tables").fetchall() == [("d", "content")]


@pytest.mark.parametrize("change", ["UPDATE events SET body = '{}'", "DELETE FROM events"])
def test_sql_cannot_change_the_past_by_accident(log, change):
    with closing(sqlite3.connect(log.path)) as db, pytest.raises(sqlite3.Error, match="append"):
        db.execute(change)


def test_sql_can_query_the_bodies(log):
    with closing(sqlite3.connect(log.path)) as db:
        query = "SELECT fight, seq, typeof(body), json_extract(body, '$.name') FROM events"
        assert db.execute(query).fetchall() == [(1, 1, "text", "Ambush")]


def test_the_index_follows_rounds_the_end_and_undo(log):
    def progress(*events):
        log.append(1, events)
        return log.fight().round, log.fight().ended

    assert progress(in_round(1), in_round(2), FightEnded(by="GM")) == (2, True)
    assert progress(Undone(to=2, by="GM"), note(), in_round(2)) == (2, False)
    assert progress(Undone(to=6, by="GM")) == (1, False)
    assert progress(Undone(to=1, by="GM")) == (0, False)


@pytest.mark.parametrize("id", [0, -1, 2, 10**30])
def test_a_missing_fight_is_named(log, id):
    with pytest.raises(InputError, match=f"has no fight {id}. The newest is 1"):
        log.fight(id)


def test_a_reader_sees_each_commit_of_a_live_writer(log):
    with Log.read_only(log.path) as reader:
        assert reader.head(1)[0] == 1
        log.append(1, [note()])
        assert reader.head(1) == log.head(1)
        assert reader.campaign == log.campaign


def test_opening_and_appending_cost_the_same_in_a_long_campaign(log, monkeypatch):
    def instructions():
        counted, connect = [], sqlite3.connect

        def counting(*arguments, **options):
            connection = connect(*arguments, **options)
            connection.set_progress_handler(lambda: counted.append(1), 1)
            return connection

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            with Log.create_or_open(log.path) as again:
                again.fights(), again.players()
                again.append(1, [note()], command=(GM, str(again.head(1))))
        return len(counted)

    log.close()
    when_short = instructions()
    with Log.create_or_open(log.path) as again:
        again.append(1, [note()] * 20_000)
    assert 0 < instructions() < when_short * 1.1
