import json
import os
import shutil
import subprocess

import pytest

from critlog.bridge.cli.options import parse_faces
from critlog.tables.shipped import PACK
from support.cli import invoke, output
from support.server import CRITLOG, KUKIAV, critlog

DUEL = """
name = "Duel"

[[combatant]]
name = "Knight"
side = "party"
player = "player 1"
hits = 125
attack = [{ weapon = "broadsword", ob = 130 }]

[[combatant]]
name = "Orc"
side = "orcs"
hits = 92
at = 18
db = 15
attack = [{ weapon = "broadsword", ob = 60 }]

[[order]]
round = 1
who = "Knight"
attack = "broadsword"
target = "Orc"
"""


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL, encoding="utf-8")
    return path


@pytest.fixture
def db(tmp_path):
    return tmp_path / "c.db"


def test_faces_as_people_type_them():
    assert parse_faces("5, 06,00 100;97,") == [5, 6, 100, 100, 97]


def test_given_dice_are_used_in_order(duel, db):
    transcript = output("run", duel, "--db", db, "--dice", "5,6,1,2,00,41,01")
    assert "Knight has initiative 11: roll #1 5+6." in transcript
    assert "roll #3 100+41, OB +130, DB -15 = 256, capped at 150; AT 18" in transcript


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--dice", "5,6,1,2,97"], "ran out at roll 3"),
        (["--dice", "5,66,1,2"], "Die 2 is 66"),
        (["--dice", "5,six"], 'face 2 is "six"'),
        (["--dice", "5,0"], 'face 2 is "0"'),
        (["--dice", "101"], 'face 1 is "101"'),
        (["--dice", "5", "--seed", "1"], "not both"),
        (["--rounds", "0"], "--rounds"),
        (["--tables", "no-such-folder"], "no-such-folder"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(duel, db, options, message):
    ran = invoke("run", duel, "--db", db, *options)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert list(db.parent.iterdir()) == [duel]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_empty_encounter_gets_one_error_and_no_warning(tmp_path, db, caplog, encoding):
    (empty := tmp_path / "empty.toml").write_bytes("".encode(encoding))
    ran = invoke("run", empty, "--db", db)
    assert (ran.status, "combatant" in ran.err, caplog.messages) == (2, True, [])


def test_dice_left_over_are_pointed_out(duel, db):
    ran = invoke("run", duel, "--db", db, "--dice", "5,6,1,2,00,41,01,7,8", "--json")
    assert json.loads(ran.out)["name"] == "Duel"
    assert "The last 2 of the 9 given dice were not needed" in ran.err


def test_a_seed_repeats_and_replay_prints_what_run_did(db):
    options = ("run", KUKIAV, "--db", db, "--rounds", 2, "--seed")
    transcript = output(*options, 1)
    assert "Round 3" not in transcript
    assert transcript == output("replay", db) == output(*options, 1) != output(*options, 2)
    assert output(*options, 1, "--json") == output("replay", db, "--json")
    assert [fight["id"] for fight in json.loads(output("fights", db, "--json"))] == [1, 2, 3, 4]


def test_a_fight_replays_after_its_tables_are_edited_or_deleted(duel, db, tmp_path):
    slash = (PACK / "criticals" / "slash.toml").read_text(encoding="utf-8")
    own = tmp_path / "tables"
    own.mkdir()
    for name in ("slash", "krush"):
        (own / f"{name}.toml").write_text(_renamed(slash, name, "Ours: "), encoding="utf-8")
    played = output("run", duel, "--db", db, "--tables", own, "--dice", "5,6,1,2,90,01")
    assert '"Ours: ' in played
    (own / "slash.toml").write_text(_renamed(slash, "slash", "Edited: "), encoding="utf-8")
    assert output("replay", db) == played
    assert invoke("audit", db, "--tables", own).status == 0
    shutil.rmtree(own)
    assert output("replay", db) == played
    assert invoke("audit", db).status == 0


def _renamed(table, name, prefix):
    return table.replace('name = "slash"', f'name = "{name}"').replace(
        'text = "', f'text = "{prefix}'
    )


def test_any_name_prints_where_the_console_is_not_utf_8(duel, db):
    duel.write_text(DUEL.replace("Knight", "騎士"), encoding="utf-8")
    ran = critlog("run", duel, "--db", db, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "騎士 attacks Orc" in ran.stdout


@pytest.mark.parametrize("command", ["replay", "replay --json", "replay --markdown", "export"])
def test_a_closed_pipe_is_no_error_to_report(duel, db, command):
    output("run", duel, "--db", db)
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*CRITLOG, *command.split(), db], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert ran.stderr == b""
