"""An event that nothing called for fails the audit, unless its type lets a seat or the host."""

import json

import pytest

from critlog.events.codec import EVENT_TYPES, encode
from critlog.events.commands import AdjustHits, Answer, Pause, Reply, Reveal
from critlog.events.event import snake_case
from critlog.events.fight import Answered
from support.examples_of_events import example_of
from support.forgery import Export, record_table
from support.table import Table, fighter

CHOICES = {
    "seat": """declared appeared answered fight_ended face_entered physical_dice_allowed
        physical_dice_chosen overridden undone reroll_ordered skipped paused resumed
        pace_set autopilot_set reworded note_added revealed disputed ruled note_removed
        notes_set""",
    "host": """fight_started forked roll_called witness_passed roll_abandoned roll_made
        seat_connected seat_left padding declaration_padding""",
}
CAUSED = [kind for kind in EVENT_TYPES if kind.caused_by not in CHOICES]


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """One round is over, and the next waits for its declarations."""
    table = Table(fighter("Knight", "party"), fighter("Orc", "orcs")).begin()
    export = Export.of(record_table(tmp_path_factory.mktemp("fight") / "campaign.db", table))
    assert export.report().ok
    return export


def failures_with(export, event, at=None):
    forged, at = export.copy(), at or len(export.events) + 1
    forged.insert(at, event)
    forged.cut_after(at)
    return {(finding.kind, finding.seq - at) for finding in forged.mend().report().failed}


def test_only_these_types_may_begin_a_command():
    for cause, names in CHOICES.items():
        declaring = {snake_case(kind.__name__) for kind in EVENT_TYPES if kind.caused_by == cause}
        assert declaring == set(names.split())


@pytest.mark.parametrize("kind", CAUSED, ids=lambda kind: kind.__name__)
def test_each_other_type_fails_when_nothing_caused_it(honest, kind):
    failures = failures_with(honest, json.loads(encode(example_of(kind))))
    assert failures
    assert {distance for _, distance in failures} == {0}


@pytest.mark.parametrize(
    "event",
    [
        {"type": "guard_changed", "who": "c1", "guard": {"against": "c2", "parry": 100}},
        {"type": "marked", "who": "c1", "key": "stake", "value": 5},
        {"type": "gear_noted", "who": "c1", "gear": "helm", "worn": True},
    ],
)
def test_a_forgery_fails_wherever_it_is_slipped_in(honest, event):
    for at in range(2, len(honest.events) + 2):
        assert ("rules", 0) in failures_with(honest, event, at), at


def test_a_declaration_must_be_what_its_form_gives_and_must_have_been_owed(honest):
    first = honest.first("declared")
    declared = honest[first]
    assert failures_with(honest, declared, first) == set()
    assert failures_with(honest, declared | {"guard": {"parry": 100}}, first) == {("rules", 0)}
    assert failures_with(honest, declared, first + 1) == {("rules", 0)}


def test_an_override_covers_no_more_than_a_change_by_the_gm_can(honest):
    forged = honest.copy()
    at = len(forged.events) + 1
    forged.insert(at, {"type": "overridden", "what": "tidied up", "by": "GM", "events": 9999})
    forged.insert(at + 1, {"type": "clock_stepped", "to": {"round": 9, "step": "snap", "tick": 56}})
    assert forged.mend().report().first_bad == at + 1


@pytest.mark.parametrize("which", [0, 1])
def test_each_who_is_in_the_open_appears_once_as_its_sheet_says(honest, which):
    at = honest.seqs("appeared")[which]
    dropped = honest.copy()
    dropped.drop(at)
    assert dropped.mend().report().first_bad == at
    for later in (at + 1, len(honest.events) + 1):
        assert failures_with(honest, honest[at], later) == {("rules", 0)}
        for change in ({"name": "Troll"}, {"side": "trolls"}, {"player": "player 9"}):
            assert failures_with(honest, honest[at] | change, later) == {("rules", 0)}
            assert failures_with(honest, honest[at] | change, at) == {("rules", 0)}


def test_nobody_joins_twice(honest):
    at = honest.first("joined")
    assert failures_with(honest, honest[at], at + 1) == {("rules", 0)}


@pytest.fixture(scope="module")
def meddled(tmp_path_factory):
    """A fight with prompts answered, a step skipped, and a disguised foe's numbers shown."""
    orcs = fighter("Orc", "orcs"), fighter("Chief", "orcs", alias="Hooded figure")
    table = Table(fighter("Knight", "party", player="Anna"), *orcs).attack("Knight", "Orc")
    table.do(Reveal(what="numbers", who="Chief"))
    table.do(AdjustHits(who="Orc", change=-100))
    table.begin().answer("Knight", target="Chief")
    table.do(Pause())
    table.answer(next="skip")
    export = Export.of(record_table(tmp_path_factory.mktemp("fight") / "campaign.db", table))
    assert export.report().ok
    return export


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("answered", {"who": "c9"}),
        ("answered", {"by": "player 9"}),
        ("answered", {"key": "another"}),
        ("answered", {"label": "another"}),
        ("answered", {"values": {"another": 1}}),
        ("declared", {"by": "player 9"}),
        ("skipped", {"task": 1}),
        ("numbers_shown", {"who": "c1"}),
    ],
)
def test_a_choice_is_free_only_in_what_was_chosen(meddled, kind, change):
    at = meddled.first(kind)
    assert failures_with(meddled, meddled[at], at) == set()
    assert failures_with(meddled, meddled[at] | change, at) == {("rules", 0)}


def test_a_prompt_is_answered_once(meddled):
    at = meddled.first("answered")
    assert failures_with(meddled, meddled[at], at + 1) == {("rules", 0)}


def test_an_answer_stands_though_a_change_in_the_same_command_made_it_needless(tmp_path):
    orcs = fighter("Orc", "orcs"), fighter("Goblin", "orcs")
    table = Table(fighter("Knight", "party"), *orcs)
    attack = {"kind": "attack", "target": "Orc", "parry": 0, "activity": 60}
    table.answer("Knight", attack, {"kind": "disengage", "phase": "deliberate"})
    table.do(AdjustHits(who="Orc", change=-100))
    table.begin()
    change = Reply(table.question("Knight", "declare").id, ({"kind": "wait"},))
    table.do(Answer(replies=(change, Reply(table.question("Knight", "choose").id))))
    assert table.last(Answered).key == "target"
    assert Export.of(record_table(tmp_path / "campaign.db", table)).report().failed == []
