"""The page's witness and `critlog witness`, against a server of our own that is made to cheat."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from critlog.bridge.server import dealer
from critlog.events import rolls
from critlog.events.dice import faces_from
from support.core import Core, kukiav
from support.forgery import Export, kinds
from support.witnesses import ignoring_nonces, play_round, roll_for_the_knight


def swapping_nonces(message):
    if message["type"] != "witness":
        return message
    return message | {"nonces": [each | {"nonce": "00" * 16} for each in message["nonces"]]}


def test_faked_time_outs_are_counted_until_they_are_a_pattern(core, db, gm, witness):
    player = witness().connect(core)
    player.tamper = ignoring_nonces
    for faked in range(5):
        assert (player.interruptions, player.warned) == (faked, set())
        roll_for_the_knight(gm)
        core.pass_time(dealer.PATIENCE)
    assert player.warned == {"often_interrupted"}
    report = Export.of(db).report(player.receipt)
    assert report.ok
    assert kinds(report.noted) >= {"timed_out", "unwitnessed", "nonce_unused", "often_interrupted"}


def test_dropping_only_the_best_rolls_shows_in_the_opened_secrets(core, db, gm, witness):
    def dropping_high_rolls(message):
        for each in message.get("nonces", ()):
            (secret,) = core.log.call_secrets(1)
            if next(faces_from(secret, bytes.fromhex(each["nonce"]), 100)) > 90:
                return None
        return message

    player = witness().connect(core)
    player.tamper = dropping_high_rolls
    while player.interruptions < 8:
        roll_for_the_knight(gm)
        core.pass_time(dealer.PATIENCE)
    assert all(faces[0] > 90 for faces in player.unused_faces)
    assert "dropped_dice" in player.warned
    assert "dropped_dice" in kinds(Export.of(db).report(player.receipt).noted)


def test_restarts_that_lose_their_secrets_to_roll_again(core, db, witness):
    player = witness()
    core.log.close()
    for restarts in range(4):
        with Core(db) as serving:
            player.tamper = lambda message: message
            player.connect(serving)
            assert player.warned == ({"often_interrupted"} if restarts == 3 else set())
            player.tamper = ignoring_nonces
            roll_for_the_knight(serving.connect("GM"))
            serving.log.set_call_secrets(1, [])
    report = Export.of(db).report(player.receipt)
    assert (report.ok, report.rolls) == (True, {"witnessed": 3})
    assert kinds(report.noted) >= {"abandoned", "nonce_unused", "often_interrupted"}


@pytest.mark.parametrize(
    "forged", [{"secret": "00" * 32}, {"secret": None}, {"commitment": None}, {"secret": "zz"}]
)
def test_a_call_passed_on_without_its_true_secret(core, db, gm, witness, forged):
    player = witness().connect(core)
    core.connect("player 2", witness=True)
    player.tamper = ignoring_nonces
    roll_for_the_knight(gm)
    passed = {"roll": 1, "silent": "player 1", "witness": "player 2", "commitment": "ab" * 32}
    honest = passed | {"secret": core.log.call_secrets(1)[0].hex()}
    export = Export.of(db)
    export.insert(player.receipt.heads[-1].seq + 1, {"type": "witness_passed"} | honest)
    assert export.mend().report().ok
    export.events[-1] = {k: v for k, v in (export.events[-1] | forged).items() if v is not None}
    assert kinds(export.mend().report().failed) == {"dice"}
    seq = len(export.lines)
    update = {"type": "update", "fight": 1, "after": seq - 1, "seq": seq, "story": [], "view": {}}
    player.hear(update | {"lines": export.lines[-1:]})
    assert player.warned == {"dice"}


def test_a_swapped_nonce(core, db, gm, witness):
    player = witness().connect(core)
    player.tamper = swapping_nonces
    roll_for_the_knight(gm)
    assert player.warned == {"nonce_swapped"}
    export = Export.of(db)
    assert export.report().ok
    report = export.report(player.receipt)
    assert (kinds(report.failed), report.first_bad) == (
        {"nonce_swapped"},
        export.first("roll_made"),
    )


def test_a_swapped_nonce_in_a_secret_roll_shows_at_its_reveal(core, gm, witness):
    player = witness().connect(core)
    player.tamper = swapping_nonces
    roll_for_the_knight(gm, secret=True)
    assert player.warned == set()
    gm.act("reveal", what="roll", roll=1)
    assert player.warned == {"nonce_swapped"}


def test_a_faked_absence(core, db, gm, witness, monkeypatch):
    player = witness().connect(core)
    monkeypatch.setattr(core.campaign.live(1), "_witnesses", dict)
    roll_for_the_knight(gm)
    assert (player.interruptions, player.warned) == (1, set())  # it could have been asleep
    roll_for_the_knight(gm)
    assert player.warned == {"false_absence"}
    assert kinds(Export.of(db).report(player.receipt).failed) == {"false_absence"}


def test_a_witness_against_the_rule(core, db, gm, witness, monkeypatch):
    player = witness().connect(core)
    core.connect("player 2", witness=True)
    accomplice, call = SimpleNamespace(witness=lambda _: "player 2"), dealer.Dealer._call
    monkeypatch.setattr(dealer.Dealer, "_call", lambda self, roll, _: call(self, roll, accomplice))
    roll_for_the_knight(gm)
    assert player.warned == {"witness_rule"}
    assert kinds(Export.of(db).report().failed) == {"witness_rule"}


def test_a_false_second_device(core, db, gm, witness):
    """The host plays the player's part itself. Only the player knows if the device is theirs."""
    player = witness().connect(core)
    core.connect("player 1", witness=True, dedicated=True)
    roll_for_the_knight(gm)
    assert player.elsewhere == [1]
    assert "elsewhere" in kinds(Export.of(db).report(player.receipt).noted)


def test_a_nonce_swapped_under_cover_of_a_false_second_device(core, db, gm, witness):
    player = witness().connect(core)
    player.tamper = ignoring_nonces
    roll_for_the_knight(gm)
    core.connect("player 1", witness=True, dedicated=True)
    assert (player.elsewhere, player.interruptions) == ([1], 1)
    assert kinds(Export.of(db).report(player.receipt).noted) >= {"elsewhere", "nonce_unused"}


def test_a_false_second_device_for_a_secret_roll(core, gm, page):
    player = page().connect(core)
    false = core.connect("player 1", witness=True)
    roll_for_the_knight(gm, secret=True)
    false.close()
    roll_for_the_knight(gm)
    assert player.elsewhere == [1]


def test_chosen_faces(core, gm, witness, monkeypatch):
    player = witness().connect(core)
    honest = rolls.faces_from
    monkeypatch.setattr(rolls, "faces_from", lambda *key: (face % 100 + 1 for face in honest(*key)))
    roll_for_the_knight(gm)
    assert player.warned == {"dice"}


def one_secret_only(monkeypatch):
    monkeypatch.setattr(dealer, "CallId", lambda *_: (1, 1, 0))


def test_a_secret_that_was_shown_gets_no_second_nonce(core, gm, witness, monkeypatch):
    one_secret_only(monkeypatch)
    player = witness().connect(core)
    roll_for_the_knight(gm)
    roll_for_the_knight(gm)
    assert [roll for roll, _ in player.nonces_sent] == [1]
    assert "dice" in player.warned


def test_a_commitment_moved_to_another_history_gets_no_nonce(
    core, gm, witness, backup, monkeypatch
):
    one_secret_only(monkeypatch)
    player, restore = witness().connect(core), backup()
    roll_for_the_knight(gm)
    with restore() as earlier:
        reloaded = witness().connect(earlier)
        earlier.connect("GM").act("call_resistance", who="Knight", level=9)
    assert (len(player.nonces_sent), reloaded.nonces_sent) == (1, [])
    assert reloaded.warned == {"rewritten"}


@pytest.mark.parametrize("reloads", [False, True], ids=["same process", "after a reload"])
@pytest.mark.parametrize("plays_on", [False, True], ids=["cut short", "played anew"])
def test_going_back_to_an_old_copy(core, gm, witness, backup, reloads, plays_on):
    player, restore = witness().connect(core), backup()
    roll_for_the_knight(gm)
    with restore() as earlier:
        if plays_on:
            again = earlier.connect("GM")
            earlier.pass_time(dealer.PATIENCE)
            play_round(again)
        player = (witness() if reloads else player).connect(earlier)
        assert "rewritten" in player.warned
        assert kinds(Export.of(earlier.log.path).report(player.receipt).failed) == {"rewritten"}
    assert "rewritten" in witness().connect(core).warned


def test_a_rewrite_after_an_announced_backup_is_not_excused_by_it(core, gm, witness, backup):
    player, restore = witness().connect(core), backup(announced=True)
    roll_for_the_knight(gm)
    with restore() as earlier:
        player.connect(earlier)
        seq = len(player.lines)
        earlier.connect("GM").act("add_note", text="A note")
        assert player.warned == {"restored"}
        cut = {"type": "update", "fight": 1, "after": 0, "seq": seq, "story": [], "view": {}}
        player.hear(cut | {"lines": player.lines[:seq]})
    assert player.warned == {"restored", "rewritten"}


@pytest.mark.parametrize("reloads", [False, True], ids=["same process", "after a reload"])
@pytest.mark.parametrize(("announced", "kind"), [(False, "fight_lost"), (True, "restored")])
def test_a_copy_from_before_the_fight(core, gm, witness, backup, reloads, announced, kind):
    restore = backup(announced=announced)
    assert gm.ask("start_fight", encounter=kukiav()) == {"fight": 2}
    player = witness().connect(core)
    assert player.receipt.fight == 2
    with restore() as earlier:
        player = (witness() if reloads else player).connect(earlier)
        assert player.warned_of_others == {2: {kind}}
        assert witness().connect(earlier).warned_of_others == {2: {kind}}


def test_an_event_edited_in_the_file(core, db, gm, witness):
    player = witness().connect(core)
    gm.act("add_note", text="A note")
    core.log.close()
    with closing(sqlite3.connect(db)) as raw, raw:
        for (trigger,) in [*raw.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")]:
            raw.execute(f"DROP TRIGGER {trigger}")
        raw.execute("UPDATE events SET body = replace(body, 'A note', 'Another')")
    assert not player.told_of_damage
    with Core(db) as restarted:
        assert player.connect(restarted).told_of_damage


def with_a_false_sheet(message):
    for line in message.get("lines", ()):
        if "Orc captain" in line.get("body", "") and '"joined"' in line["body"]:
            event = json.loads(line["body"])
            event["sheet"]["hits"] += 50
            line["body"] = json.dumps(event)
    return message


def test_a_reveal_that_is_not_what_was_sealed(core, gm, witness):
    player = witness().connect(core)
    player.mislead = with_a_false_sheet
    gm.act("end_fight")
    assert player.warned == set()
    gm.act("reveal", what="everything")
    assert player.warned == {"chain"}


def test_a_false_reveal_with_every_hash_mended(core, gm, witness):
    def mended(message):
        if "lines" in message:
            message["lines"] = Export(with_a_false_sheet(message)["lines"]).mend().lines
        return message

    player = witness().connect(core)
    gm.act("end_fight")
    player.mislead = mended
    gm.act("reveal", what="everything")
    assert player.warned == {"rewritten"}


@pytest.mark.parametrize("spoiled", [{"hash": "zz"}, {"body": "["}, {"seq": 10**6}, {"hash": None}])
def test_a_garbled_line_is_a_warning_that_outlasts_a_reload(core, gm, witness, spoiled):
    def garble(message):
        if message.get("lines"):
            message["lines"][-1] |= spoiled
        return message

    player = witness().connect(core)
    player.mislead = garble
    gm.act("add_note", text="A note")
    assert "chain" in player.warned
    assert "chain" in witness().connect(core).warned
