"""No honest log fails, whoever reads it, and no altered one ends in a traceback."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from critlog.events import commands as c
from critlog.events.combat import AttackResolved
from critlog.events.effects import Effects
from critlog.events.log import Log
from critlog.events.seats import GM, SPECTATOR, player
from critlog.replays.audit.report import report_on
from critlog.replays.audit.roll_story import story_of
from critlog.replays.fork import fork_fight
from support.forgery import Export, kinds, record, record_table
from support.random_fights import SEATS, RandomFight, rule_sets, rules_id
from support.table import PACK, Table, fighter, rigged


@pytest.mark.parametrize("rules", rule_sets(), ids=rules_id)
@pytest.mark.parametrize("seed", range(4))
def test_a_random_fight_passes_for_every_seat(tmp_path, rules, seed):
    db = record(tmp_path / "campaign.db", RandomFight(seed, rules, rounds=5).steps)
    for seat in SEATS:
        assert Export.of(db, seat).report().failed == []
    assert kinds(Export.of(db).report().unchecked) == {"no_receipt"}


@pytest.mark.parametrize("seed", range(4))
def test_any_choice_of_revealed_events_passes(tmp_path, seed):
    db = record(tmp_path / "campaign.db", RandomFight(seed, rounds=3).steps)
    pairs = [*zip(Export.of(db).lines, Export.of(db, SPECTATOR).lines, strict=True)]
    rng = random.Random(seed)
    for share in (0.2, 0.5, 0.9):
        mixed = [whole if rng.random() < share else sealed for whole, sealed in pairs]
        assert Export(mixed).report().failed == []


@pytest.mark.parametrize("clock", ["phases", "rmu"])
def test_a_roll_whose_request_alone_is_sealed_fails_nothing(tmp_path, clock):
    db = record(tmp_path / "campaign.db", RandomFight(0, {"clock": clock}, rounds=3).steps)
    pairs = zip(Export.of(db).lines, Export.of(db, SPECTATOR).lines, strict=True)
    mixed = [sealed if "roll_requested" in str(whole) else whole for whole, sealed in pairs]
    assert Export(mixed).report().failed == []


def test_a_fork_passes_wherever_it_is_cut(tmp_path):
    fight = RandomFight(7, rounds=2)
    db = record(tmp_path / "campaign.db", fight.steps)
    for at in random.Random(7).sample(range(20, len(fight.events)), 12):
        with Log.create_or_open(db) as log:
            fork = fork_fight(log, 1, at)
        report = Export.of(db, fight=fork).report()
        assert report.failed == []
        assert "forked" in kinds(report.noted)


def test_a_players_audit_and_stories_hold_no_secret(tmp_path):
    db = record(tmp_path / "campaign.db", RandomFight(3, markers=True, rounds=2).steps)

    def told_to(seat):
        done = Export.of(db, seat).audit()
        stories = [story_of(n, done) for n, trail in [*done.reading.rolls.items()] if trail.calls]
        return msgspec.json.encode([report_on(done), stories]).decode()

    assert "zq" in told_to(GM)
    assert "zq" not in told_to(player("player 1")) + told_to(SPECTATOR)


def test_a_secret_foes_outcome_is_sealed_and_not_failed(player_1):
    report = player_1.report()
    roll = player_1[player_1.first("attack_resolved")]["roll"]
    assert report.ok
    assert f"Roll #{roll}: dice checked, outcome sealed." in [f.message for f in report.unchecked]


def duel(tables):
    """An attack and its critical between two open sheets."""
    table = Table(
        fighter("Knight", "party", player="player 1"),
        fighter("Orc", "foes", secret=False),
        tables=tables,
    )
    return table.attack("Knight", "Orc").begin().roll(60, 40)


def test_a_player_checks_a_gms_own_table_only_with_a_copy_of_it(tmp_path):
    own = rigged(Effects(hits=3))
    export = Export.of(record_table(tmp_path / "campaign.db", duel(own)), player("player 1"))
    assert export.tables == []
    assert "no_table" in kinds(export.report(library=PACK).unchecked)
    assert "no_table" in kinds(export.report(library=rigged(Effects(hits=4))).unchecked)
    assert "no_table" not in kinds(export.report(library=own).unchecked)


def test_the_gms_log_is_checked_after_the_tables_are_deleted(tmp_path):
    db = record_table(tmp_path / "campaign.db", duel(rigged(Effects(hits=3))))
    report = Export.of(db).report(library=PACK)
    assert report.ok
    assert kinds(report.unchecked) == {"no_receipt"}


def test_an_extra_critical_passes_though_a_large_foe_leaves_its_table_unpinned(tmp_path):
    own = rigged(cell="10ES").with_tables([replace(PACK.critical("heat"), name="plasma")])
    sword = {"weapon": "broadsword", "ob": 100, "extra_critical": {"table": "Plasma"}}
    knight, ogre = fighter("Knight", "party", attack=[sword]), fighter("Ogre", "foes")
    table = Table(knight, ogre | {"criticals": "large"}, tables=own)
    table.attack("Knight", "Ogre").begin().roll(60)
    assert [each.table for each in table.last(AttackResolved).criticals] == ["large", "large"]
    assert Export.of(record_table(tmp_path / "campaign.db", table)).report().failed == []


def test_the_gms_word_is_listed_by_seat(tmp_path):
    table = duel(rigged())
    table.do(c.Undo(seq=table.seq_of(table.last(AttackResolved))))
    table.do(c.AdjustHits(who="Orc", change=-5))
    db = record_table(tmp_path / "campaign.db", table)
    noted = Export.of(db, player("player 1")).report().noted
    assert [(f.kind, f.roll, f.seat) for f in noted if f.kind != "entered"] == [
        ("undo", None, "GM"),
        ("undone", 3, "player 1"),
        ("undone", 4, "player 1"),
        ("override", None, "GM"),
    ]
    assert [f.roll for f in noted if f.kind == "entered"] == [1, 2, 3, 4]


ODD_VALUES = (0, -1, 1, 257, 10**30, "", "zz", None, [], [0], [[]], {}, True, {"sides": 0})


def spoil(rng, value):
    """Puts an odd value somewhere inside."""
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.7:
        spoil(rng, value[key])
    else:
        value[key] = rng.choice(ODD_VALUES)


@pytest.mark.parametrize("seat", [GM, player("player 1")], ids=lambda seat: seat.role)
def test_any_odd_value_gives_a_report_and_a_story(db, seat):
    whole, rng = Export.of(db, seat), random.Random(1)
    whole.cut_after(whole.first("critical_resolved") + 2)
    roll, failures = whole[whole.first("critical_resolved")]["roll"], 0
    for _ in range(60):
        export = whole.copy()
        spoil(rng, rng.choice([event for event in export.events[-25:] if event]))
        done = export.mend().audit()
        failures += not report_on(done).ok
        assert story_of(roll, done).verdict
    assert failures > 40
