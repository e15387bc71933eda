"""A GM's RMU tables come in as RMU's, and one edition's table never stands in for the other's."""

import re

import pytest

from critlog.engine.commands.setup.encounters import read_encounter
from critlog.events.effects import Critical, Effects
from critlog.events.errors import InputError
from critlog.events.fight import TablePinned
from critlog.replays.headless import play
from critlog.tables.attack import AttackRow, AttackTable
from critlog.tables.checks import broken_links, checked_reports
from critlog.tables.editions import plain_name
from critlog.tables.export import export_table
from critlog.tables.importing.prose import read_cell
from critlog.tables.library import load_library, table_from_content
from critlog.tables.locations import BANDS
from critlog.tables.words import describe_effects
from critlog.tables.writing import to_toml
from support.tables import BLADE, GASH, imported, joined, parse_effects, refusal, report_on

SHIPPED = load_library()
RMU = SHIPPED.of_edition("rmu")
TEN = joined(
    [
        ["roll", *map(str, range(1, 11))],
        ["121-175", "20ES", "19DT", "18CW", "17BH", "16AO", "15ZL", "14FI", "13AU", "12AG", "11B"],
        ["71-120", *"9988776655"],
    ]
)


def criticals(cell, rolls=("01-65", "66-100")):
    return joined([["roll", *"ABCDE"], *([roll, *[cell] * 5] for roll in rolls)], "\t")


def fight_with(line, library):
    foes = [{"name": "Guard", "hits": 50, "attack": [line]}, {"name": "Thief", "hits": 50, "ob": 9}]
    return read_encounter({"combatant": foes}, library)


def test_a_grid_of_ten_armour_types_leads_to_rmus_criticals_by_its_letters():
    table = imported(TEN, "mace.csv")
    led_to = [table.lookup(175, at).criticals[0].table for at in table.armour_types]
    types = "slash strikes sweeps heat cold electricity impact unbalancing grapple krush"
    assert (table.name, led_to) == ("mace (RMU)", [f"{name} (RMU)" for name in types.split()])
    assert table.lookup(175, 7).criticals == tuple(Critical(s, "impact (RMU)") for s in "EA")


def test_an_rmu_import_takes_the_place_of_rmus_table_alone():
    tables = [imported(TEN, "mace.csv"), imported(criticals("Ouch. stun[-25]"), "slash.tsv")]
    library = SHIPPED.with_tables(tables)
    rmu = library.of_edition("rmu")
    assert [rmu.attack("Mace"), rmu.critical("slash")] == tables
    for kind in ("attack", "critical"):
        assert library.of_edition("d100").tables(kind) == SHIPPED.of_edition("d100").tables(kind)


def test_a_d100_import_takes_the_place_of_none_of_rmus():
    tables = [imported(BLADE, "mace.csv"), imported(GASH, "slash.csv"), imported(BLADE, "kris.csv")]
    rmu = SHIPPED.with_tables(tables).of_edition("rmu")
    assert (rmu.attack("mace"), rmu.critical("slash")) == (
        RMU.attack("mace"),
        RMU.critical("slash"),
    )
    with pytest.raises(InputError, match='"kris" is not for Rolemaster Unified'):
        rmu.weapon("kris")
    with pytest.raises(InputError, match='"large" is not for Rolemaster Unified'):
        rmu.critical("large")


@pytest.mark.parametrize("suffix", ["csv", "toml"])
@pytest.mark.parametrize(
    "line",
    [
        {"weapon": "kris"},
        {"weapon": "kris (RMU)"},
        {"weapon": "dagger", "table": "kris"},
        {"weapon": "dagger", "table": "dagger (RMU)"},
    ],
)
def test_a_d100_fight_with_a_table_of_ten_armour_types_is_refused(tmp_path, line, suffix):
    toml = to_toml(imported(TEN, "kris.csv", critical="krush")).replace(" (RMU)", "")
    grid = "own critical,krush\n" + TEN
    (tmp_path / f"kris.{suffix}").write_text(toml if suffix == "toml" else grid)
    library = load_library(tmp_path)
    assert library.of_edition("rmu").weapon("kris").table == "kris (RMU)"
    with pytest.raises(InputError, match="is for Rolemaster Unified alone"):
        fight_with(line | {"ob": 50}, library)


@pytest.mark.parametrize(("rules", "suffix"), [({}, ""), ({"clock": "rmu"}, " (RMU)")])
def test_a_fight_pins_the_gms_tables_of_its_own_edition_alone(rules, suffix):
    own = [
        imported(BLADE, "mace.csv"),
        imported(GASH, "slash.csv"),
        imported(re.sub(r"(\d[A-Z])[A-Z]?", r"\1S", TEN), "mace.csv"),
        imported(criticals("Ouch. stun[-25]"), "slash.tsv"),
    ]
    library, steps = SHIPPED.with_tables(own), []
    foes = [{"name": name, "side": name, "hits": 200, "weapon": "mace", "ob": 120} for name in "AB"]
    encounter = read_encounter({"rules": rules, "combatant": foes}, library)
    play(encounter, library, seed=1, dice=None, rounds=3, commit=steps.append)
    events = (event for step in steps for event in step.events)
    pins = {event.name: event.digest for event in events if isinstance(event, TablePinned)}
    assert {name.removeprefix(plain_name(name)) for name in pins} == {suffix}
    assert {t.name for t in own if t.digest in pins.values()} == {f"mace{suffix}", f"slash{suffix}"}


def test_a_table_cannot_claim_or_lead_to_the_other_edition():
    assert "An RMU attack table has AT 1-10" in refusal(BLADE, "mace (RMU).csv")
    toml = to_toml(imported(BLADE))
    assert "has AT 1-10" in refusal(toml, "blade.toml", names={"blade": "mace (RMU)"})
    assert "Only a table of ten" in refusal(BLADE, types={"S": "slash (RMU)"})
    assert "too like" in refusal(BLADE, "macermu.csv")


def test_a_critical_that_only_d100_has_is_missing_for_an_rmu_table():
    report = report_on(TEN.replace("20ES", "20EB"), "mace.csv")
    (checked,) = checked_reports([report], SHIPPED)
    assert checked.notes[-1].remedy.key == "subdual (RMU)"
    (fault,) = broken_links(SHIPPED.with_tables([report.table]))
    assert '"subdual (RMU)"' in fault
    answered = imported(TEN.replace("20ES", "20EB"), "mace.csv", names={"subdual (RMU)": "krush"})
    assert list(broken_links(SHIPPED.with_tables([answered]))) == []


def test_a_weapon_list_changes_one_edition():
    library = SHIPPED.with_weapons(
        {"mace": {"fumble": 9}, "dagger (RMU)": {"strength": 5}, "kris (RMU)": {"table": "dagger"}}
    )
    rmu = library.of_edition("rmu")
    assert (library.weapon("mace").fumble, rmu.weapon("mace")) == (9, RMU.weapon("mace"))
    assert (rmu.weapon("dagger").strength, library.weapon("dagger").strength) == (5, None)
    kris = rmu.weapon("kris")
    assert (kris.table, kris.fumble_table) == ("dagger (RMU)", "melee fumble (RMU)")
    assert rmu.weapon("cutlass").table == f"{library.weapon('cutlass').table} (RMU)"


def test_a_stored_table_of_ten_armour_types_keeps_its_name_and_its_criticals():
    stored = AttackTable("kris", (AttackRow("01-150", ("9AT",) * 10),)).content
    table = SHIPPED.with_tables([table_from_content(stored)]).attack("kris")
    assert (table.content, table.lookup(90, 1).criticals) == (stored, (Critical("A", "tiny"),))


@pytest.mark.parametrize(
    ("typed", "effects"),
    [
        (
            "+7, bleed2, -15, 2 stun[-50], stagger",
            {"hits": 7, "bleed": 2, "penalty": -15, "stun_50": 2, "stagger": 1},
        ),
        ("+7 bleed2 -15 stun[-50]", {"hits": 7, "bleed": 2, "penalty": -15, "stun_50": 1}),
        ("hits+7; bleed 2 stun[-25]", {"hits": 7, "bleed": 2, "stun_25": 1}),
        ("stun[-75], 2 Stun [\u221225], stun[-25]", {"stun_75": 1, "stun_25": 3}),
        ("fatigue(-10), breakage(-25)", {"fatigue": -10, "breakage": -25}),
        ("+1, breakage, stagger 3", {"hits": 1, "breakage": 0, "stagger": 3}),
        ("grapple 25%, knockback 5', prone", {"grapple": 25, "knockback": 5, "prone": True}),
        ("+9, prone, KILLED", {"hits": 9, "prone": True, "dies_in": 0}),
        ("+9, dies in 3", {"hits": 9, "dies_in": 3}),
    ],
)
def test_the_typed_notation(typed, effects):
    parsed = read_cell(f"A fine blow. {typed}", edition="rmu")
    assert (parsed.outcome.text, parsed.doubt) == ("A fine blow.", None)
    assert parsed.outcome.effects == parse_effects(typed, "rmu") == Effects(**effects)
    assert parse_effects(describe_effects(Effects(**effects))) == Effects(**effects)


@pytest.mark.parametrize(
    "typed",
    [
        "stun[-30]",
        "2 stun",
        "stunned 2 rounds",
        "stagger 2 stun[-25]",
        "You get +10",
        "stagger foe",
    ],
)
def test_what_has_no_one_reading_in_rmu_asks_the_gm(typed):
    assert read_cell(f"A fine blow. {typed}", edition="rmu").doubt


def test_a_branch_in_the_typed_notation():
    cell = "A knock. with helm: +2, stagger w/o helm: +6, 2 stun[-50]"
    branch = imported(criticals(cell), "knock.tsv").lookup(1, "A").branch
    assert branch.worn.effects == Effects(hits=2, stagger=1)
    assert branch.bare.effects == Effects(hits=6, stun_50=2)


def test_a_critical_table_is_rmus_by_its_notation_its_bands_or_its_name():
    bands = [str(band) for band in sorted(band for each in BANDS.values() for band in each)]
    for text, filename in (
        (criticals("A cut. +3, stagger"), "gash.tsv"),
        (criticals("A cut. +3", bands), "gash.tsv"),
        (criticals("A cut. +3"), "gash-rmu.tsv"),
    ):
        table = imported(text, filename)
        assert (table.name, table.lookup(1, "A").effects.hits) == ("gash (RMU)", 3)


def test_a_d100_foe_that_is_staggered_in_prose_is_only_colour():
    table = imported(criticals("Foe is staggered. +3H"), "gash.tsv")
    assert (table.name, table.lookup(1, "A").effects) == ("gash", Effects(hits=3))


def test_a_row_across_several_locations_is_noted():
    notes = report_on(criticals("A cut. stun[-25]"), "gash.tsv").notes
    assert [note.row for note in notes if "several locations" in note.message] == ["01-65"]


@pytest.mark.parametrize("file_format", ["xlsx", "csv", "toml"])
@pytest.mark.parametrize(
    "table",
    [RMU.attack("brawling"), *map(RMU.critical, ("impact", "grapple", "missile fumble"))],
    ids=lambda table: table.name,
)
def test_an_export_imports_back_as_rmus_even_under_its_plain_name(table, file_format):
    filename = f"{table.name.removesuffix(' (RMU)')}.{file_format}"
    assert imported(export_table(table, file_format), filename).digest == table.digest
