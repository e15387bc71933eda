"""A live fight when the disk or the engine fails it, and when it runs by itself."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from critlog.events.errors import InputError
from critlog.replays.fold import fold
from support.core import Core, kukiav, play
from support.peer import RefusedError


@contextmanager
def failing_disk(log):
    log._db.execute("PRAGMA query_only = ON")
    yield
    log._db.execute("PRAGMA query_only = OFF")


def take_bugs(logs):
    bugs = [entry["doing"] for entry in logs if entry["event"] == "bug"]
    logs.clear()
    return bugs


def broken(*_):
    raise KeyError("the sorcerer is in the cabin")


def test_a_failed_commit_changes_nothing_and_can_be_sent_again(core):
    gm, player = core.connect("GM"), core.connect("player 1")
    state, heard = core.campaign.live(1).state, len(gm.messages)
    with failing_disk(core.log):
        with pytest.raises(RefusedError, match="The GM can see why") as refused:
            player.answer_with_defaults("same")
        assert core.log.path.name not in str(refused.value)
        assert len(gm.messages) == heard
        with pytest.raises(RefusedError, match=r"campaign\.db can't be written"):
            gm.act("pause")
    assert core.campaign.live(1).state is state
    player.answer_with_defaults("same")
    assert core.campaign.live(1).state.scene == fold(core.log, 1).scene != state.scene


def test_dealing_goes_on_by_itself_once_the_disk_is_back(core):
    gm, one, *_ = table = core.full_table()
    one.mute = True
    play(table, lambda view: any("asked" in message for message in one.messages))
    seq = gm.seq
    with failing_disk(core.log):
        core.pass_time(10)
    assert (len(gm.notices), gm.seq) == (1, seq)
    core.pass_time(2)
    assert "initiative_rolled" in [event["type"] for event in gm.events]
    assert core.campaign.live(1).state.scene == fold(core.log, 1).scene


def test_a_bug_in_a_command_is_refused_in_words_that_tell_no_secret(core, monkeypatch, logs):
    player = core.connect("player 1")
    with monkeypatch.context() as patch:
        patch.setattr("critlog.bridge.server.live.decide", broken)
        with pytest.raises(RefusedError, match="a fault of its own"):
            player.answer_with_defaults()
    assert take_bugs(logs) == ["answering"]
    assert player.answer_with_defaults()
    assert "cabin" not in "".join(player.frames)


@pytest.mark.parametrize(
    ("where", "doing"),
    [("dealer.Dealer.facts", "dealing"), ("publisher.Viewer.views", "publishing")],
)
def test_a_bug_after_the_commit_leaves_the_command_done(core, monkeypatch, logs, where, doing):
    gm, player = core.connect("GM"), core.connect("player 1")
    with monkeypatch.context() as patch:
        patch.setattr(f"critlog.bridge.server.{where}", broken)
        gm.act("add_note", text="first")
    assert take_bugs(logs) == [doing]
    assert "a fault of its own" in player.notices[0]["message"]
    gm.act("add_note", text="second")
    assert [event["text"] for event in player.events[-2:]] == ["first", "second"]


@pytest.mark.parametrize("where", ["dealer.Dealer.facts", "publisher.Viewer.views"])
def test_an_error_meant_for_nobody_is_shown_to_no_player(core, monkeypatch, logs, where):
    def refusing(*_):
        raise InputError("The sorcerer in the cabin has no such spell.")

    gm, player = core.connect("GM"), core.connect("player 1")
    monkeypatch.setattr(f"critlog.bridge.server.{where}", refusing)
    gm.act("add_note", text="first")
    assert len(take_bugs(logs)) == len(player.notices) == 1
    assert "sorcerer in the cabin" not in "".join(player.frames)


def test_a_broken_chain_is_not_added_to(db):
    with Core(db, kukiav()) as core:
        head = core.log.head(1)
    with closing(sqlite3.connect(db)) as raw:
        raw.executescript(
            """DROP TRIGGER events_no_update;
            UPDATE events SET body = replace(body, 'Raid', 'Ride') WHERE seq = 1"""
        )
    with Core(db) as core:
        assert "fight 1 breaks at event 1" in core.connect("GM").notices[0]["message"]
        core.connect("player 1", witness=True)
        assert core.log.head(1) == head


def test_a_fight_does_not_go_on_with_a_pinned_table_that_was_changed(db):
    with Core(db, kukiav()) as core:
        table = core.full_table()
        play(table, lambda _: any(e["type"] == "table_pinned" for e in table[0].events))
    with closing(sqlite3.connect(db)) as raw:
        raw.executescript(
            """DROP TRIGGER pinned_tables_no_update;
            UPDATE pinned_tables SET content = replace(content, 'E', 'A')"""
        )
    with Core(db) as core:
        assert "is missing or changed" in core.connect("GM").notices[0]["message"]


def automatic(encounter):
    for entry in encounter["combatant"]:
        entry |= {"auto": True, "gear": []}  # or a critical may stop to ask about a helm
    return encounter


def test_an_automatic_fight_gives_way_between_slices(db):
    with Core(db, automatic(kukiav())) as core:
        core.scheduler.tick = 0.005
        gm = core.stranger()
        gm.send("hello", protocol=1, token=core.tokens["GM"])
        gm.session.receive(core.in_flight.pop()[1])
        assert (gm.view["round"], gm.view["state"]) == (1, "live")
        core.settle()
        assert gm.view["state"] != "live"


def test_an_automatic_fight_that_nobody_can_win_pauses(db):
    statue = {"hits": 100_000, "db": 1000, "attack": [{"weapon": "club", "ob": 0}]}
    statue |= {"immune": ["stun", "bleeding"], "auto": True}
    sides = [statue | {"name": name, "side": name} for name in ("North", "South")]
    with Core(db, {"name": "Stalemate", "combatant": sides}) as core:
        gm = core.connect("GM")
        assert gm.view["state"] != "live"
        assert gm.view["round"] <= 102


def test_a_message_and_the_calls_that_it_leads_to_take_one_commit(core):
    gm, *_ = table = core.full_table()
    statements, heard = [], len(gm.messages)
    core.log._db.conn.set_trace_callback(statements.append)
    play(table, lambda view: view["round"] > 1)
    updates = [message for message in gm.messages[heard:] if message["type"] == "update"]
    assert sum(event["type"] == "roll_called" for event in gm.events) > 13
    assert statements.count("COMMIT") == len(updates)


def test_a_fight_whose_tables_are_unchanged_uses_the_campaigns_own(db):
    with Core(db, kukiav()) as core:
        play(core.full_table(), lambda view: view["round"] > 1)
    with Core(db) as core:
        live = core.campaign.live(1)
        assert live.state.record.pins
        assert live.tables is core.campaign.tables
