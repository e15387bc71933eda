"""A GM who declares for one foe at a time does not let the players count the hidden."""

import pytest
from msgspec.structs import replace

from critlog.engine.commands.decide import decide
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.registry import initial_state
from critlog.events.seats import HOST
from support.core import Core
from support.forgery import record
from support.table import PACK, fighter


def ambush(hidden):
    lurkers = [fighter(f"Lurker {n}", "orcs", hidden=True) for n in range(hidden)]
    knight = fighter("Knight", "party", player="player 1")
    return {"combatant": [knight, *lurkers, fighter("Orc", "orcs"), fighter("Imp", "orcs")]}


def declare(gm, prompt):
    gm.act("answer", replies=[{"prompt": prompt["id"], "rows": [{"kind": "wait"}]}])


def updates_while_the_gm_declares(db, hidden, seat):
    """How many lines each update brings the seat."""
    with Core(db, ambush(hidden)) as core:
        gm, watcher = core.connect("GM"), core.connect(seat)
        before = len(watcher.of_type("update"))
        while prompts := gm.open_prompts():
            declare(gm, prompts[0])
        assert watcher.seq == gm.seq
        return [len(update["lines"]) for update in watcher.of_type("update")[before:]]


@pytest.mark.parametrize("seat", ["player 1", "spectator"])
def test_a_seat_gets_one_update_of_the_same_length_however_many_are_hidden(seat, tmp_path):
    none, one, three = (
        updates_while_the_gm_declares(tmp_path / f"{n}.db", n, seat) for n in (0, 1, 3)
    )
    assert none == one == three
    assert len(none) == 1


def test_a_player_hears_at_once_that_the_gm_has_declared_for_their_character(tmp_path):
    with Core(tmp_path / "campaign.db", ambush(1)) as core:
        gm, player = core.connect("GM"), core.connect("player 1")
        declare(gm, player.open_prompts()[0])
        assert (player.open_prompts(), player.seq) == ([], gm.seq)


def what_a_seat_can_fetch(core):
    """The last seq that a new connection gets, and that of its export and of its replay."""
    player = core.connect("player 1")
    frames = player.ask("replay", fight=1)["reel"]["frames"]
    return player.seq, player.ask("export")[-1]["seq"], frames[-1]["seq"]


def test_reconnecting_exporting_and_a_restart_show_none_of_the_declarations_so_far(tmp_path):
    with Core(tmp_path / "campaign.db", ambush(3)) as core:
        gm, before = core.connect("GM"), what_a_seat_can_fetch(core)
        for prompt in gm.open_prompts()[:-1]:
            declare(gm, prompt)
        assert gm.seq == before[0] + 4
        assert what_a_seat_can_fetch(core) == before
    with Core(tmp_path / "campaign.db") as core:
        assert what_a_seat_can_fetch(core) == before
        gm = core.connect("GM")
        declare(gm, gm.open_prompts()[-1])
        assert what_a_seat_can_fetch(core) == (gm.seq,) * 3


def test_a_fight_from_before_decoys_keeps_the_lines_that_its_players_receipts_hold(tmp_path):
    start = read_encounter(ambush(1), PACK).start
    start = replace(start, rules=replace(start.rules, settings={}))
    db = record(tmp_path / "campaign.db", [decide(initial_state, start, PACK, HOST)])
    with Core(db) as core:
        gm = core.connect("GM")
        declare(gm, gm.open_prompts()[0])
        assert what_a_seat_can_fetch(core) == (gm.seq,) * 3
