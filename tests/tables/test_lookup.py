import json
from hashlib import sha256

import pytest

from critlog.events.effects import Critical
from critlog.events.errors import InputError
from critlog.tables.attack import AttackRow, AttackTable
from critlog.tables.library import load_library, table_from_content
from support.tables import sample

LIBRARY = load_library()


def words(criticals):
    return " + ".join(f"{critical.severity} {critical.table}" for critical in criticals)


@pytest.mark.parametrize(
    ("severity", "parts"),
    [("E", "E"), ("F", "EA"), ("G", "EB"), ("H", "EC"), ("I", "ECA"), ("J", "ECB")],
)
def test_severities_above_e_are_several_criticals(severity, parts):
    result = AttackTable("maul", (AttackRow("01-150", (f"34{severity}K",)),)).lookup(99, 1)
    assert result.criticals == tuple(Critical(part, "krush") for part in parts)
    assert (result.hits, result.severity, result.fumble) == (34, severity, False)


def test_a_shifted_severity_keeps_the_cells_type():
    blade = sample("blade.csv")
    assert words(blade.criticals_for("G", blade.lookup(150, 20))) == "E krush + B krush"
    assert words(blade.criticals_for("A", blade.lookup(150, 1))) == "A slash"


def test_a_shifted_severity_uses_the_tables_own_split_where_it_has_one():
    bolt = sample("bolt-foundry.json")
    assert words(bolt.criticals_for("F", bolt.lookup(70, 1))) == "E heat + A impact"
    assert words(bolt.criticals_for("G", bolt.lookup(70, 1))) == "E heat + B heat"
    assert words(bolt.criticals_for("D", bolt.lookup(120, 1))) == "D heat"


@pytest.mark.parametrize("at", [0, -1, 21])
def test_an_armour_type_that_the_table_lacks(at):
    with pytest.raises(InputError, match=f"has no AT {at}"):
        LIBRARY.attack("dagger").lookup(100, at)


def test_critical_rolls_past_either_end_find_the_end_rows():
    gash = sample("gash-symbols.csv")
    assert [gash.lookup(roll, "a").row for roll in (-20, 0, 101, 999)] == ["01-50"] * 2 + [
        "100"
    ] * 2


def test_between_gives_each_entry_within_reach_once():
    gash = sample("gash-symbols.csv")
    assert [entry.row for entry in gash.between(51, 130, "C")] == ["51-99", "100"]
    assert [entry.row for entry in gash.between(-5, 50, "C")] == ["01-50"]


def test_letters_stand_for_the_columns_of_large_tables_only():
    large = LIBRARY.critical("large")
    assert large.lookup(300, "E") == large.lookup(300, "Slaying") != large.lookup(300, "normal")
    with pytest.raises(InputError, match='no column "normal"'):
        LIBRARY.critical("slash").lookup(50, "normal")


def test_content_gives_back_the_same_table():
    for table in (*LIBRARY.tables("critical"), LIBRARY.attack("mace"), sample("bolt-foundry.json")):
        assert table_from_content(table.content) == table
        assert json.loads(table.content)["kind"] == table.kind
        assert table.digest == sha256(table.content.encode()).hexdigest()


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[" * 100_000,
        '{"kind": "attack", "name": "x", "rows": []}',
        '{"kind": "attack", "name": "x", "rows": [["1-150", ["?"]]]}',
        '{"kind": "critical", "name": "x", "columns": ["A"], "rows": [[]]}',
    ],
    ids=range(5),
)
def test_damaged_content_is_an_input_error(content):
    with pytest.raises(InputError):
        table_from_content(content)
