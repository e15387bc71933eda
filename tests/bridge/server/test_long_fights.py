"""Work on a long fight is done in parts, between which all else goes on."""

import json

import pytest

from critlog.bridge.recording.roster_repository import RosterRepository, read_roster
from critlog.events.log import BATCH, Log
from critlog.events.storage import StorageError
from support.core import Core, CoreClient, Outlet, kukiav, play
from support.server import Server

SLOW = 0.02  # what each look at the clock costs, so that every slice is one step


@pytest.fixture
def played(db):
    """A campaign file whose fight has several batches of events."""
    with Core(db, kukiav()) as core:
        table = core.full_table()
        play(table, lambda view: view["round"] > 2)
        assert table[0].seq > 3 * BATCH
    return db


@pytest.fixture
def core(played):
    with Core(played) as core:
        yield core


def deliver(core):
    """Hands over the frames in flight, and runs no timer."""
    while core.in_flight:
        session, frame = core.in_flight.popleft()
        session.receive(frame)


def start_fork(core, gm, id="fork"):
    core.scheduler.tick = SLOW
    gm.send("ask", id=id, topic="fork", arguments={"fight": 1, "at": gm.seq})
    deliver(core)
    core.scheduler.finish_background()


def first_roll(gm):
    return next(event["roll"] for event in gm.events if event["type"] == "roll_made")


def test_what_is_sent_while_the_fight_loads_waits_and_a_revoked_link_gets_nothing(core):
    gm = CoreClient(core, core.tokens["GM"])
    player = CoreClient(core, core.tokens["player 1"])
    core.scheduler.tick = SLOW
    for client in (gm, player):
        client.send("hello", protocol=1, token=client.token)
    gm.send("act", id="note", command={"type": "add_note", "text": "Early"})
    deliver(core)
    assert gm.messages == player.messages == []
    core.campaign.links.renew(core.campaign.links.seat_of(player.token))
    core.settle()
    assert (gm.replies["note"]["type"], gm.messages[0]["type"]) == ("done", "welcome")
    assert [message.get("fatal") for message in player.messages] == [True]


def test_an_update_in_parts_tells_of_its_own_moment_however_late_it_is_made(core, monkeypatch):
    gm, prompt = core.connect("GM"), core.connect("player 1")
    queue, late = [], CoreClient(core, core.tokens["player 1"])
    outlet = late.session._outlet
    monkeypatch.setattr(outlet, "send", lambda message: queue.append([message]))
    monkeypatch.setattr(outlet, "send_parts", queue.append)
    prompt.messages.clear()
    prompt.hello(after=0)
    late.send("hello", protocol=1, token=late.token)
    gm.act("add_note", text="Meanwhile")
    gm.act("reveal", what="roll", roll=first_roll(gm))
    gm.act("add_note", text="And then")
    gm.act("reveal", what="events", events=[2])
    for parts in queue:
        Outlet(late).send(b"".join(parts))
    assert late.messages == prompt.messages
    assert [update["after"] == 0 for update in late.of_type("update")] == [1, 0, 1, 0, 1]


def test_revealing_a_foes_numbers_opens_no_old_line_and_starts_nothing_over(core):
    gm, player = core.connect("GM"), core.connect("player 1")
    captain = next(id for id, card in gm.view["board"].items() if card["name"] == "Orc captain")
    gm.act("reveal", what="numbers", who=captain)
    assert player.of_type("update")[-1]["after"] > 0
    fresh = core.connect("player 1")
    assert (player.lines, player.story) == (fresh.lines, fresh.story)


def test_a_fork_counts_only_once_it_is_whole_and_once_however_often_it_is_asked(core):
    gm = core.connect("GM")
    for _ in range(2):
        start_fork(core, gm)
    assert core.log.head(2)[0] == BATCH
    assert [row.id for row in core.log.fights()] == [1]
    core.settle()
    assert [done["result"] for done in gm.of_type("done")] == [{"fight": 2}] * 2
    assert [row.id for row in core.log.fights()] == [1, 2]


def test_a_fork_that_a_stop_cuts_short_leaves_nothing_and_nothing_else_can_be_deleted(played):
    with Core(played) as core:
        start_fork(core, core.connect("GM"))
    with Log.create_or_open(played) as log:
        assert (log.head(2)[0], log.players(2), len(log.fights())) == (0, [], 1)
        with pytest.raises(StorageError, match="append-only"), log.transaction():
            log._db.conn.execute("DELETE FROM events")


def test_over_a_socket_a_long_update_is_one_message_and_comes_before_its_done(played):
    with Server(played) as server:
        gm = server.connect("GM")
        gm.act("reveal", id="reveal", what="roll", roll=first_roll(gm))
        update, done = map(json.loads, gm.frames[-2:])
    assert (update["after"], len(update["lines"]), done["id"]) == (0, update["seq"], "reveal")


def end_with_a_sealed_ledger(core):
    """Returns the GM's client, and a function that gives the secrecy of the ledger's lines."""
    gm = core.connect("GM")
    gm.act("end_fight")
    gm.ask("change_roster", command={"type": "enlist", "fight": 1})

    def secrecy(core=core):
        return {line.secrecy for line in core.campaign.repository.roster.ledger(1).lines}

    assert "points" in secrecy()
    core.scheduler.tick = SLOW
    gm.send("act", id="all", command={"type": "reveal", "what": "everything"})
    deliver(core)
    return gm, secrecy


def test_a_reveal_after_the_end_opens_the_ledger_in_slices_whatever_comes_between(core):
    gm, secrecy = end_with_a_sealed_ledger(core)
    assert (gm.replies["all"]["type"], "points" in secrecy()) == ("done", True)
    gm.act("add_note", text="Meanwhile")
    assert secrecy() == {"none"}


def test_a_ledger_that_a_stop_left_sealed_opens_when_the_fight_is_next_seen(played):
    with Core(played) as core:
        _, secrecy = end_with_a_sealed_ledger(core)
    with Core(played) as core:
        assert "points" in secrecy(core)
        core.connect("GM")
        assert secrecy(core) == {"none"}


def test_an_ending_that_is_undone_while_its_ledger_is_drawn_leaves_no_ledger(core):
    gm, _ = end_with_a_sealed_ledger(core)
    gm.act("undo")
    assert core.campaign.repository.roster.fights[1].drawn is None


def end_with_results_owed(core):
    """Returns the GM's client, and what the roster should have of the end."""
    gm, repository = core.connect("GM"), core.campaign.repository
    gm.act("end_fight")
    gm.ask("change_roster", command={"type": "enlist", "fight": 1})
    expected = results(repository.roster)
    assert any(condition.damage for _, condition, _ in expected[0])
    gm.act("undo")
    core.scheduler.tick = SLOW
    gm.send("act", id="end", command={"type": "end_fight"})
    deliver(core)
    assert (gm.replies["end"]["type"], repository.stored.fights[1].drawn) == ("done", None)
    return gm, expected


def results(roster):
    members = [(each.fight, each.condition, each.used) for each in roster.members.values()]
    return members, roster.fights[1].drawn


def test_an_ends_results_reach_the_roster_in_slices_whatever_comes_between(core):
    gm, expected = end_with_results_owed(core)
    gm.messages.clear()
    gm.act("add_note", text="Meanwhile")
    assert results(core.campaign.repository.stored) == expected
    assert len(gm.of_type("roster_changed")) == 1


def test_results_that_a_kill_left_owed_are_read_and_then_stored_once(played):
    with Core(played) as core:
        _, expected = end_with_results_owed(core)
    assert results(read_roster(played)) == expected
    with Core(played) as core:
        assert core.connect("GM").ask("ledger", fight=1)["accounts"]
        assert RosterRepository(core.log).stored == read_roster(played)
    assert results(read_roster(played)) == expected


def test_an_ending_that_is_undone_before_its_results_leaves_the_party_in_the_fight(core):
    gm, expected = end_with_results_owed(core)
    before = core.campaign.repository.stored
    gm.act("undo")
    assert core.campaign.repository.roster == before
    gm.act("end_fight")
    assert results(core.campaign.repository.stored) == expected


def test_a_second_fight_that_begins_before_the_results_has_the_firsts_wounds(core):
    gm, ([(_, wounded, used), *others], lines) = end_with_results_owed(core)
    repository = core.campaign.repository
    first = {"character": repository.stored.members[1].name}
    foes = [entry for entry in kukiav()["combatant"] if "player" not in entry]
    gm.ask("start_fight", encounter=kukiav() | {"combatant": [first, *foes]})
    arrived = next(iter(core.campaign.live(2).state.scene.combatants.values()))
    assert arrived.damage == wounded.damage > 0
    assert results(repository.stored) == ([(2, wounded, used), *others], lines)
