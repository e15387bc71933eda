"""A player can't count hidden foes by lines, roll numbers or the audit."""

import pytest

from critlog.engine.commands.decide import decide
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.kernel.audience import sees
from critlog.events.combat import AttackResolved, UpkeepBegun
from critlog.events.commands import EndFight, Reveal
from critlog.events.fight import InitiativeRolled
from critlog.events.rolls import RollCalled
from critlog.events.seats import player
from critlog.replays.headless import play
from support import d20, rmu
from support.forgery import Export, record
from support.table import PACK, Table, fighter

ANNA = player("Anna")


def ambush(hidden, clock="phases", decoys=3, **lurker):
    """The hidden stand in the middle of the file, have notes and wounds, and only wait."""
    make = (
        (lambda n, s, **k: d20.orc() | {"name": n, "side": s, "hits": 500} | k)
        if clock == "d20"
        else rmu.fighter
        if clock == "rmu"
        else fighter
    )
    lurkers = [
        make(f"Lurker {n}", "orcs", hidden=True, notes="Waits.", hits_lost=n, **lurker)
        for n in range(hidden)
    ]
    return {
        "rules": {"clock": clock, "decoys": decoys},
        "combatant": [make("Knight", "party", player="Anna"), *lurkers, make("Orc", "orcs")],
        "order": [{"round": n, "who": "Knight", "kind": "wait"} for n in (1, 2)],
    }


def steps_of(raw, **dice):
    steps = []
    play(read_encounter(raw, PACK), PACK, commit=steps.append, **dice)
    return steps


def as_anna_sees(steps):
    """For each command, each line's type or None if it is sealed, and each call's number."""
    record, seen = steps[-1].fight.record, []
    for step in steps:
        numbered = enumerate(step.events, step.fight.seq - len(step.events) + 1)
        events = [event if sees(ANNA, event, seq, record) else None for seq, event in numbered]
        seen.append([e.roll if isinstance(e, RollCalled) else type(e) for e in events])
    return seen


@pytest.mark.parametrize("clock", ["phases", "rmu"])
@pytest.mark.parametrize("hidden", [1, 2, 3])
def test_where_all_declare_at_once_each_step_has_the_same_lines_and_roll_numbers(hidden, clock):
    alone, ambushed = (as_anna_sees(steps_of(ambush(n, clock), seed=1)) for n in (0, hidden))
    assert [sorted(map(str, step)) for step in ambushed] == [sorted(map(str, s)) for s in alone]


@pytest.mark.parametrize("clock", ["phases", "rmu"])
@pytest.mark.parametrize("surprised", [False, True])
def test_upkeep_of_the_hidden_adds_no_lines(surprised, clock):
    def lines(hidden):
        raw = ambush(hidden, clock, surprised=surprised, regenerates={"hits": 1})
        for lurker in raw["combatant"][1:-1]:
            lurker["hits_lost"] = 20
        return [step.fight.seq for step in steps_of(raw, seed=1)]

    assert lines(0) == lines(1) == lines(3)


def test_the_hidden_keep_their_places_in_the_encounter_and_leave_no_gap_in_the_opening(tmp_path):
    def opened(hidden):
        raw = ambush(hidden)
        knight, *lurkers, orc = raw["combatant"]
        raw["combatant"] = [*lurkers[:2], knight, orc, *lurkers[2:]]
        steps = steps_of(raw, seed=1)
        combatants = steps[0].fight.scene.combatants.values()
        assert [c.sheet.name for c in combatants] == [entry["name"] for entry in raw["combatant"]]
        assert [c.place for c in combatants] == list(range(hidden + 2))
        assert Export.of(record(tmp_path / f"{hidden}.db", steps)).report().failed == []
        return as_anna_sees(steps)[0]

    assert opened(0) == opened(1) == opened(3)


def test_the_players_audit_is_the_same(tmp_path):
    def report(hidden):
        db = record(tmp_path / f"{hidden}.db", steps_of(ambush(hidden), seed=1))
        assert Export.of(db).report().failed == []
        found = Export.of(db, ANNA).report()
        findings = (*found.failed, *found.noted, *found.unchecked)
        return (
            found.events,
            found.sealed,
            found.rolls,
            sorted((f.kind, f.roll or 0) for f in findings),
        )

    assert report(0) == report(1) == report(3)


@pytest.mark.parametrize("clock", ["points", "segments", "sphere", "d20"])
def test_on_the_other_clocks_a_round_has_as_many_lines_and_the_same_roll_numbers(clock):
    def counted(hidden):
        raw = ambush(hidden, clock)
        raw["combatant"].sort(key=lambda entry: "hidden" in entry)  # the others keep their dice
        steps = steps_of(raw, seed=1)
        lines = [line for step in as_anna_sees(steps) for line in step]
        last_round = next(s.fight.scene.round_seq for s in steps if s.fight.scene.moment.round > 2)
        return last_round, sorted(line for line in lines[:last_round] if isinstance(line, int))

    assert counted(0) == counted(1) == counted(3)


def test_those_whom_the_tactics_play_add_no_lines_by_declaring_at_once():
    def lines(hidden):
        return Table(*ambush(hidden, auto=True)["combatant"], decoys=3).fight.seq

    assert lines(0) == lines(1) == lines(3)


@pytest.mark.parametrize("clock", ["phases", "rmu"])
def test_the_gm_declaring_before_the_players_shows_no_count(clock):
    def lines(hidden):
        table = Table(*ambush(hidden, clock)["combatant"], clock=clock, decoys=3)
        for name in ("Orc", *(f"Lurker {n}" for n in range(hidden))):
            table.answer(name, kind="wait")
        declared = table.fight.seq
        return declared, table.answer("Knight", kind="wait").fight.seq

    assert lines(0) == lines(1) == lines(3)


@pytest.mark.parametrize("dice", [{"seed": 5}, {"dice": [1, 2, 3, 4, 5, 6, 70, 9, 8, 7, 6, 5, 4]}])
def test_decoys_take_none_of_the_dice(dice):
    def outcomes(decoys):
        raw = ambush(1, decoys=decoys, hits=900)
        raw["combatant"][-1] |= {"hits": 900, "db": 150}
        raw["order"][0] = {"who": "Knight", "target": "Orc"}
        events = [event for step in steps_of(raw, **dice) for event in step.events]
        initiatives = sorted((e.who, e.total) for e in events if isinstance(e, InitiativeRolled))
        return initiatives, [(e.result, e.hits) for e in events if isinstance(e, AttackResolved)]

    assert outcomes(3) == outcomes(0)
    assert len(outcomes(3)[0]) == 6


@pytest.mark.parametrize("clock", ["phases", "points"])
def test_once_all_is_revealed_a_player_redoes_the_fight_past_sealed_notes(clock, tmp_path):
    steps = steps_of(ambush(2, clock), seed=1)
    for command in (EndFight(), Reveal(what="everything")):
        steps.append(decide(steps[-1].fight, command, PACK))
    report = Export.of(record(tmp_path / "campaign.db", steps), ANNA).report()
    assert (report.failed, report.sealed) == ([], 2)
    assert [finding.kind for finding in report.unchecked] == ["no_receipt"]


@pytest.mark.parametrize("clock", ["phases", "rmu"])
def test_upkeep_of_the_hidden_leaves_no_gap_among_that_of_the_others(clock):
    def lines(hidden):
        raw = ambush(hidden, clock)
        for entry in raw["combatant"]:
            entry |= {"regenerates": {"hits": 1}, "hits_lost": 20}
        seen = [line for step in as_anna_sees(steps_of(raw, seed=1)) for line in step]
        return [place for place, line in enumerate(seen) if line is UpkeepBegun]

    assert len(lines(0)) >= 4
    assert lines(0) == lines(1) == lines(3)
