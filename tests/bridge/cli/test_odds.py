"""`critlog odds` and `critlog simulate`."""

import json
import re

import pytest
import tomli_w
from msgspec.structs import replace

from critlog.tables.importing.saving import TableFolder
from critlog.tables.library import Library
from support.cli import output
from support.core import Core
from support.odds import duel
from support.server import KUKIAV, critlog


@pytest.fixture
def encounter(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(tomli_w.dumps(duel(name="[red]Orc\x1b")), encoding="utf-8")
    return path


def test_odds_by_parry():
    lines = critlog("odds", KUKIAV, "knight", "Orc captain").stdout.splitlines()
    assert lines[0] == "Knight attacks Orc captain"
    assert lines[3].split()[:4] == ["0", "broadsword", "+85", "97.0%"]
    assert "Orc captain strikes back against that parry" in lines


def test_odds_in_all_and_of_each_outcome():
    barrow = KUKIAV.with_name("barrow.toml")
    printed = output("odds", barrow, "Marsh wyrm", "Duelist", "--attack", "bite", "--parry", 0)
    assert re.search(
        r"poison delivered +\d+\.\d%\n(.*\n)+ +0 +main gauche .*\n +0 +In all ", printed
    )
    assert "Slumber takes hold" in output(
        "odds", barrow, "Magician", "Troll", "--attack", "Slumber"
    )


def test_odds_of_one_declaration_as_json():
    options = ("--attack", "Dagger", "--parry", 30, "--target-parry", 20, "--with", "phase=snap")
    found = json.loads(critlog("odds", KUKIAV, "Rogue", "Orc captain", *options, "--json").stdout)
    (split,) = found["by_parry"]
    assert split["blows"][0]["bonus"] == 80 - 30 - 20 - (15 + 30 + 20)
    assert split["blows_back"][0]["bonus"] == 120 - 20 - (45 + 20 + 30)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("odds", KUKIAV, "Knigt", "Rogue"), "Knight"),
        (("odds", KUKIAV, "Knight", "Rogue", "--parry", 131), "The most is 130"),
        (("simulate", KUKIAV, "--compare", "points"), "KEY=VALUE"),
        (("simulate", KUKIAV, "--record", 3), "--seed"),
    ],
)
def test_bad_input_is_explained(arguments, words):
    result = critlog(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr


def test_the_seed_that_is_printed_repeats_the_result_on_other_cores(encounter):
    first = critlog("simulate", encounter, "--runs", 9, "--jobs", 2, "--json")
    seed = re.search(r"The seed is (\d+)", first.stderr)[1]
    again = critlog("simulate", encounter, "--runs", 9, "--jobs", 1, "--json", "--seed", seed)
    found = json.loads(first.stdout)
    assert first.stdout == again.stdout
    assert found["runs"] == sum(found["wins"].values()) + found["draws"] == 9
    assert "9/9" in first.stderr


def test_two_rule_sets_side_by_side_with_names_as_text(encounter):
    options = ("--runs", 4, "--jobs", 1, "--compare", "clock=points")
    printed = critlog("simulate", encounter, *options).stdout
    assert "The other rules: clock = points" in printed
    assert re.search(r"\[red\]Orc\\x1b +\S+% \(.*\) +\S+% \(.*\) .* to ", printed)


def test_a_recorded_run_passes_its_audit_and_is_nobodys_table(encounter, tmp_path):
    db = tmp_path / "campaign.db"
    with Core(db, duel()) as core:
        roster = core.log.head(0)
    recorded = critlog("simulate", encounter, "--seed", 5, "--record", 3, "--db", db)
    assert recorded.stdout.startswith("Fight 2: Duel (seed 5, run 3)\n")
    assert critlog("audit", db, "--fight", 2).returncode == 0
    with Core(db) as core:
        seats = [link.seat for link in core.campaign.seat_links()]
        assert [core.campaign.default_fight(seat) for seat in seats] == [1, 1, 1]
        assert core.log.head(0) == roster


def test_a_campaign_is_played_with_the_tables_that_it_imported(tmp_path):
    db, shelf = tmp_path / "campaign.db", tmp_path / "campaign.db-tables"
    TableFolder(shelf).save(replace(Library().attack("dagger"), name="broadsword"), replace=False)
    for command in (("run", KUKIAV, "--rounds", 1), ("simulate", KUKIAV, "--record", 1)):
        output(*command, "--seed", 1, "--db", db)
        assert Library().with_overlay(shelf).attack("broadsword").digest in output("export", db)
    odds = ("odds", KUKIAV, "Knight", "Orc captain", "--parry", 0)
    assert output(*odds, "--db", db) == output(*odds, "--tables", shelf) != output(*odds)


def test_names_stay_text_in_json_and_on_one_line_in_a_table(tmp_path):
    name = "Orc\x9b2J\nKnight"
    (path := tmp_path / "duel.toml").write_text(tomli_w.dumps(duel(name=name)), encoding="utf-8")
    for command in (("odds", path, "Knight", name), ("simulate", path, "--runs", 1)):
        assert "Orc\\u009b2J\\nKnight" in output(*command, "--json")
        assert "Orc\\x9b2J Knight" in output(*command)
