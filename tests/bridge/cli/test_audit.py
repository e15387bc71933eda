import json
import sqlite3
from contextlib import closing

import msgspec
import pytest
from typer.testing import CliRunner

from critlog.bridge.cli.main import app_for
from critlog.events import commands as c
from critlog.events.errors import InputError
from critlog.events.seats import player
from support.forgery import Export, record_table
from support.server import KUKIAV, critlog
from support.table import Table, fighter


def audit(*arguments):
    return CliRunner().invoke(app_for(), ["audit", *map(str, arguments)], catch_exceptions=False)


def run(db, seed):
    arguments = ["run", str(KUKIAV), "--db", str(db), "--seed", str(seed), "--rounds", "1"]
    assert CliRunner().invoke(app_for(), arguments).exit_code == 0


@pytest.fixture
def db(tmp_path):
    run(db := tmp_path / "campaign.db", seed=1)
    return db


@pytest.fixture
def export(db):
    path = db.with_name("export.jsonl")
    path.write_text(Export.of(db, player("player 1")).text, encoding="utf-8")
    return path


def tamper(db, statement):
    with closing(sqlite3.connect(db)) as file, file:
        for (name,) in file.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            file.execute(f'DROP TRIGGER "{name}"')
        file.execute(statement)


def receipt_of(db, *seqs):
    path = db.with_name("receipt.json")
    path.write_bytes(msgspec.json.encode(Export.of(db).receipt(*seqs)))
    return path


def test_an_honest_campaign_passes_with_its_three_outcomes_apart(db):
    done = audit(db)
    assert done.exit_code == 0
    assert done.stdout.endswith("PASSED: nothing that could be checked is wrong.\n")
    places = [done.stdout.index(words) for words in ("Noted", "no witness", "Could not check")]
    assert places == sorted(places)
    assert "Too few dice to tell" in done.stdout


@pytest.mark.parametrize(
    ("edition", "status", "verdict"),
    [(1, 0, "PARTLY CHECKED"), (2, 1, "FAILED"), (99, 1, "NOT CHECKED")],
)
def test_no_edition_gets_a_forged_blow_a_pass(db, edition, status, verdict):
    forged = Export.of(db)
    forged[1]["edition"] = edition
    forged[forged.first("attack_resolved", result="hit")]["hits"] += 1
    (path := db.with_name("forged.jsonl")).write_text(forged.mend().text, encoding="utf-8")
    done = audit(path)
    assert done.exit_code == status
    assert done.stdout.splitlines()[-1].startswith(verdict)


def test_an_export_gives_the_same_report_as_its_seats_view_of_the_campaign(db, export):
    offline = json.loads(audit(export, "--json").stdout)
    assert offline == json.loads(audit(db, "--as", "Player 1", "--json").stdout)
    assert offline["ok"]
    assert offline["sealed"] > 0


def test_an_edit_in_the_file_exits_1_and_names_the_event(db):
    seq = Export.of(db).first("attack_resolved", result="hit")
    tamper(db, f"UPDATE events SET body = json_set(body, '$.hits', 99) WHERE seq = {seq}")
    done = critlog("audit", db)
    assert (done.returncode, done.stderr) == (1, "")
    assert f"FAILED. The first bad event is {seq}:" in done.stdout


@pytest.mark.parametrize(
    ("statement", "first_bad"),
    [
        ("DELETE FROM events WHERE seq = 40", 40),
        ("DELETE FROM events", 1),
        ("UPDATE events SET body = x'ff00' WHERE seq = 7", 7),
        ("UPDATE events SET hash = 'text' WHERE seq = 9", 9),
        ("UPDATE pinned_tables SET content = '{}'", None),
        ("DELETE FROM pinned_tables", None),
    ],
)
def test_a_damaged_file_fails(db, statement, first_bad):
    first_bad = first_bad or Export.of(db).first("table_pinned")
    tamper(db, statement)
    done = audit(db, "--json")
    assert (done.exit_code, json.loads(done.stdout)["first_bad"]) == (1, first_bad)


def test_a_receipt_picks_its_fight_and_shows_a_cut_tail(db):
    receipt = receipt_of(db, 100)
    run(db, seed=2)
    assert audit(db, "--receipt", receipt).exit_code == 0
    with pytest.raises(InputError, match="is for fight 1"):
        audit(db, "--receipt", receipt, "--fight", 2)
    tamper(db, "DELETE FROM events WHERE fight = 1 AND seq > 90")
    done = audit(db, "--receipt", receipt)
    assert done.exit_code == 1
    assert "The log ends at event 90, but player 1 saw event 100." in done.stdout


def test_the_dice_of_a_whole_campaign(db):
    run(db, seed=2)

    def dice(*options):
        return sum(
            luck["dice"] for luck in json.loads(audit(db, "--json", *options).stdout)["luck"]
        )

    assert dice("--campaign") == dice("--fight", 1) + dice("--fight", 2)


def test_one_rolls_story(db):
    roll = Export.of(db)[Export.of(db).first("critical_resolved")]["roll"]
    words = audit(db, "--roll", roll).stdout
    assert all(title in words for title in ("Who and why", "The dice", "The table", "The proof"))
    assert json.loads(audit(db, "--roll", roll, "--json").stdout)["standing"] == "checked"


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-8", "\r\r")]
)
def test_an_export_as_a_shell_or_an_editor_saves_it(tmp_path, encoding, newline):
    table = Table(fighter("Éowyn ⚔", "party", player="player 1"), fighter("Orc", "foes")).begin()
    lines = Export.of(record_table(tmp_path / "campaign.db", table)).lines
    text = newline.join(json.dumps(line, ensure_ascii=False) for line in [{"note": "hi"}, *lines])
    (path := tmp_path / "saved.jsonl").write_bytes(text.encode(encoding))
    assert audit(path).exit_code == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no events"),
        (b'name = "an encounter"', "line 1, is no line of an export"),
        (b'\n{"seq": 1, "hash": "00', "line 2, is no line of an export"),
        (b'{"seq": "one"}', "Expected `int`"),
        (b'{"seq": 1, "hash": "' + b"0" * 64 + b'"}', "neither a `body` nor a `digest`"),
        (b'{"seq": 1, "hash": "' + b"0" * 63 + b'\\n", "body": ""}', "hash"),
        (b"[1, 2]", "Expected `object`"),
        (b'{"a":' * 100_000, "line 1"),
        (bytes(range(256)) * 4, "export"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_what_is_no_export_gets_a_message(tmp_path, content, cause):
    (path := tmp_path / "odd.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        audit(path)


def test_other_mistakes_get_a_message(db, export):
    for arguments, cause in (
        ((db.with_name("campain.db"),), 'Did you mean "campaign.db"'),
        ((db, "--receipt", export), "is not a critlog receipt"),
        ((db, "--receipt", db.with_name("none.json")), "none.json"),
        ((export, "--as", "player 2"), "is an export"),
        ((db, "--roll", 9999), "There is no roll 9999"),
    ):
        with pytest.raises(InputError, match=cause):
            audit(*arguments)


def test_a_players_words_stay_text(tmp_path):
    table = Table(fighter("Knight", "party", player="player 1"), fighter("Orc", "foes")).begin()
    table.do(c.Dispute(roll=1, reason="[red]\x1b[2J\nFAILED"), player("player 1"))
    db = record_table(tmp_path / "campaign.db", table)
    for output in (audit(db).stdout, audit(db, "--roll", 1).stdout):
        assert r"[red]\x1b[2J FAILED" in output
