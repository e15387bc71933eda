"""The full audit redoes each command, so no forged event can hide among a command's own."""

import json
from typing import get_args

import pytest
from msgspec.structs import replace

from critlog.engine.plugin import HouseRule
from critlog.events import commands as c
from critlog.events.codec import EVENT_TYPES, encode
from critlog.events.effects import Effects
from critlog.events.fight import Marked
from critlog.events.log import Log
from critlog.events.seats import GM, SPECTATOR
from critlog.events.systems.d100 import CallResistance
from critlog.replays.fork import fork_fight
from critlog.tables.attack import AttackRow, AttackTable
from support.examples_of_events import example_of
from support.forgery import Export, kinds, record, record_table
from support.meddled_fights import MeddledFight
from support.plugins import unloading
from support.random_fights import rule_sets, rules_id
from support.table import PACK, Table, fighter

PARRY = {"type": "guard_changed", "who": "c1", "guard": {"against": "c2", "parry": 100}}
FLUSH = c.AddNote(text="The log goes on.")
OVERRIDES = [
    c.AddCombatants(entry=fighter("Goblin", "orcs", hits_lost=3)),
    c.EditSheet(who="Orc", changes={"side": "party", "auto": True}),
    c.AdjustHits(who="Orc", change=-100, why="a trap"),
    c.AdjustSupplies(who="Orc", change=-1),
    c.DealWound(who="Orc", effects=Effects(unconscious=True)),
    c.GiveBoost(who="Orc", label="blessing", value=5),
    c.SetCondition(who="Orc", status="surrendered", posture="prone"),
    c.SetInitiative(who="Orc", initiative=3),
    c.Hazard(targets=("Orc", "Knight"), attack={"weapon": "mace", "ob": 20}),
    c.DealCritical(who="Orc", table="slash", severity="A"),
    CallResistance(who="Orc", level=3),
]


def duel(**options):
    knight, orc = fighter("Knight", "party", player="Anna"), fighter("Orc", "orcs", db=30, pp=5)
    return Table(knight, orc, **options)


@pytest.fixture
def export_after(tmp_path):
    """Gives the export of a table after some commands, which must pass the full audit."""

    def export_after(*commands, table=None):
        table = table or duel()
        for command in (*commands, FLUSH):
            table.do(command)
        export = Export.of(record_table(tmp_path / "campaign.db", table))
        report = export.report()
        assert (report.failed, kinds(report.unchecked)) == ([], {"no_receipt"})
        return export

    return export_after


def first_bad(export):
    return export.mend().report().first_bad


def slipped_in(export, at, event):
    """The export with one more event in its override, whose heading owns up to it."""
    forged = export.copy()
    forged.insert(at, event)
    forged[forged.first("overridden")]["events"] += 1
    return forged


@pytest.mark.parametrize("command", OVERRIDES, ids=lambda command: type(command).__name__)
def test_an_override_hides_no_other_event_and_lacks_none_of_its_own(export_after, command):
    honest = export_after(command)
    heading = honest.first("overridden")
    last = heading + honest[heading]["events"]
    for at in range(heading + 1, last + 2):
        assert heading < first_bad(slipped_in(honest, at, PARRY)) <= at
    for at in range(heading + 1, last + 1):
        short = honest.copy()
        short.drop(at)
        assert first_bad(short)


def test_an_override_hides_no_type_of_event(export_after):
    honest = export_after(c.SetInitiative(who="Orc", initiative=3))
    at = honest.first("initiative_set") + 1
    examples = (json.loads(encode(example_of(kind))) for kind in EVENT_TYPES)
    passing = {each["type"] for each in examples if not first_bad(slipped_in(honest, at, each))}
    # The first three change nothing, and the report lists a table that is not at hand.
    assert passing == {"padding", "declaration_padding", "notes_set", "table_pinned"}


@pytest.mark.parametrize(
    ("command", "kind", "change"),
    [
        (OVERRIDES[1], "sheet_changed", {"changed": ["auto"]}),
        (OVERRIDES[2], "hits_changed", {"who": "c1"}),
        (OVERRIDES[2], "status_changed", {"status": "dead"}),
        (OVERRIDES[2], "overridden", {"what": "gave a modifier"}),
        (OVERRIDES[2], "overridden", {"audience": []}),
        (OVERRIDES[2], "overridden", {"by": "Anna"}),
        (OVERRIDES[8], "defence_set", {"parts": []}),
        (OVERRIDES[8], "attack_begun", {"who": "c1"}),
        (OVERRIDES[9], "critical_begun", {"target": "c1"}),
        (OVERRIDES[10], "action_begun", {"order": {"action": {"kind": "attack"}, "due": 0}}),
    ],
)
def test_an_override_does_only_what_its_heading_says(export_after, command, kind, change):
    forged = export_after(command)
    forged[forged.first(kind)].update(change)
    assert first_bad(forged) >= forged.first("overridden")


@pytest.mark.parametrize(
    ("commands", "kind"),
    [
        ((c.EditSheet(who="Orc", changes={"name": "Troll"}), c.Undo()), "appeared"),
        ((c.Reveal(what="numbers", who="Orc"),), "sheet_changed"),
        ((OVERRIDES[9], c.Undo()), "roll_abandoned"),
        ((OVERRIDES[9], c.EndFight()), "roll_abandoned"),
    ],
)
def test_what_follows_from_a_command_cannot_be_dropped(export_after, commands, kind):
    forged = export_after(*commands)
    forged.drop(at := forged.seqs(kind)[-1])
    assert first_bad(forged) == at


@pytest.mark.parametrize(
    "event",
    [
        {"type": "roll_abandoned", "roll": 1, "reason": "skipped"},
        {"type": "roll_abandoned", "roll": 1, "reason": "undo"},
        {"type": "roll_abandoned", "roll": 1, "reason": "fork"},
        {"type": "resumed", "by": "GM"},
        {"type": "paused", "by": "Anna"},
        {"type": "revealed", "everything": True},
        {"type": "reroll_ordered", "rolls": [1], "by": "GM"},
        {"type": "ruled", "dispute": 1, "roll": 1, "verdict": "uphold"},
        {"type": "physical_dice_chosen", "seat": "Anna", "physical": True, "by": "Anna"},
        {"type": "overridden", "what": "tidied up", "by": "GM"},
    ],
)
def test_a_choice_that_was_not_open_fails(export_after, event):
    forged = export_after(OVERRIDES[9])
    forged.insert(at := len(forged.events), event)
    assert first_bad(forged) in (at, at + 1)


def test_a_declaration_against_the_rules_needs_its_heading(export_after):
    table = duel()
    table.answer("Knight", *[{"kind": "attack", "target": "Orc", "activity": 100}] * 2, force=True)
    forged = export_after(table=table)
    forged.drop(at := forged.first("overridden"))
    assert first_bad(forged) == at


def test_an_override_that_claims_the_rest_of_the_log_gets_no_pass(export_after):
    forged = export_after(OVERRIDES[5])
    forged[forged.first("overridden")]["events"] = 9999
    forged.insert(len(forged.events), PARRY)
    assert forged.mend().report().verdict.startswith("PARTLY CHECKED")


def test_a_false_fork_cuts_no_blow_short(export_after):
    forged = export_after(c.AdjustHits(who="Orc", change=-100))
    forged.cut_after(at := forged.first("hits_changed"))
    forged.insert(at + 1, {"type": "forked", "fight": 1, "at": at, "hash": "00"})
    assert first_bad(forged) == at + 1


@pytest.mark.parametrize("rules", rule_sets(), ids=rules_id)
def test_a_meddling_gm_is_not_accused(tmp_path, rules):
    db = record(tmp_path / "campaign.db", MeddledFight(1, rules, rounds=2).steps)
    report = Export.of(db).report()
    assert (report.failed, kinds(report.unchecked)) == ([], {"no_receipt"})


def test_that_gm_tries_every_command():
    fight = MeddledFight(0, {"clock": "rmu"}, rounds=1)
    tried = [fight._meddling()[0] for _ in range(300)]
    tried += [fight._rarer_meddling() for _ in range(300)]
    assert {*map(type, tried), c.Answer, c.EndFight} == set(get_args(c.SeatCommand))


def test_nor_in_a_fork_or_a_log_that_is_cut_amid_a_command(tmp_path):
    db = record(tmp_path / "campaign.db", MeddledFight(2, rounds=1).steps)
    whole = Export.of(db)
    for at in (seq + more for seq in whole.seqs("overridden")[:8] for more in (-1, 0, 1)):
        with Log.create_or_open(db) as log:
            fork = fork_fight(log, 1, at)
        (cut := whole.copy()).cut_after(at)
        assert Export.of(db, fight=fork).report().failed == cut.report().failed == []


def test_nor_once_all_but_the_notes_is_revealed(tmp_path):
    fight = MeddledFight(3, rounds=2)
    fight._must(c.Reveal(what="everything"), GM)
    report = Export.of(record(tmp_path / "campaign.db", fight.steps), SPECTATOR).report()
    assert report.sealed > 0
    assert (report.failed, kinds(report.unchecked)) == ([], {"no_receipt"})


def test_nor_for_weapons_and_tables_of_its_own(tmp_path, export_after):
    rows = (AttackRow("01-150", ("5",) * 20),)
    own = PACK.with_tables(AttackTable(name=name, rows=rows) for name in ("laser", "phaser"))
    table, laser = duel(tables=own), {"weapon": "laser", "ob": 5}
    export_after(
        c.AddCombatants(entry=fighter("Robot", "orcs", attack=[laser | {"weapon": "phaser"}])),
        c.EditSheet(who="Orc", changes={"attack": [laser]}),
        c.Hazard(targets=("Knight",), attack=laser),
        table=table,
    )
    table.do(c.EndFight())
    table.do(c.Reveal(what="everything"))
    report = Export.of(record_table(tmp_path / "revealed.db", table), SPECTATOR).report()
    assert (report.failed, "sealed_causes" in kinds(report.unchecked)) == ([], True)


def test_nor_for_how_its_table_for_large_creatures_is_spelled(export_after):
    own = PACK.with_tables([replace(PACK.critical("large"), name="Large")])
    table = Table(fighter("Troll", "trolls", criticals="large"), tables=own)
    export = export_after(
        c.DealCritical(who="Troll", table="slash", severity="E"),
        c.DealCritical(who="Troll", table="large", severity="normal"),
        table=table,
    )
    earned, named = (export[seq] for seq in export.seqs("critical_begun"))
    assert (earned["table"], earned["dice"]) == ("Large", named["dice"])


class Grudge(HouseRule):
    name, title = "grudge", "Grudges"

    def amend_effects(self, rules, injury):
        return Effects(hits=2 * injury.effects.hits)

    def after_harm(self, play, combatant):
        play.emit(Marked(who=combatant.id, key="grudge", value=play.fight.seq))


def test_nor_for_what_a_plug_in_adds_to_an_override(export_after):
    with unloading(Grudge()):
        wound = c.DealWound(who="Orc", effects=Effects(hits=4))
        notes = c.EditSheet(who="Orc", changes={"level": 9, "notes": "A spy."})
        export = export_after(wound, notes, *OVERRIDES, table=duel(grudge=True))
    assert export[export.first("wounded")]["effects"] == {"hits": 8}
    assert len(export.seqs("marked", key="grudge")) > 8
