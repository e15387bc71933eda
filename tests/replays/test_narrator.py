import re

import pytest

from critlog.engine.kernel.audience import sees
from critlog.engine.kernel.evolve import evolve
from critlog.engine.registry import initial_state
from critlog.events import commands as c
from critlog.events.codec import EVENT_TYPES
from critlog.events.combat import AttackResolved, CriticalResolved
from critlog.events.effects import Effects
from critlog.events.seats import GM, SPECTATOR, player
from critlog.events.systems import d100
from critlog.replays.narrator.memory import UNSEEN
from critlog.replays.narrator.narrator import TELLERS, Narrator, narrate
from critlog.replays.story import undone_seqs
from support.random_fights import SEATS, RandomFight, rule_sets, rules_id
from support.table import Table, fighter, rigged

PLAYER = player("player 1")


def duel(**orc):
    return Table(
        fighter("Knight", "party", player="player 1", ob=130),
        fighter("Orc", "orcs", hits=92, at=18, db=15, shield="full", **orc),
        tables=rigged(Effects(hits=5, stun=2), cell="11ES"),
    )


def struck(*faces, **orc):
    return duel(**orc).attack("Knight", "Orc", parry=30).begin().roll(*faces)


def story(table, seat=GM):
    record = table.fight.record
    return narrate(
        ((n, e) for n, e in enumerate(table.events, 1) if sees(seat, e, n, record)), record
    )


def told(table, kind, seat=GM):
    return [entry for entry in story(table, seat) if entry.kind == kind]


def test_every_event_is_told_or_left_out_on_purpose():
    told = {kind for tellers in TELLERS.values() for kind in tellers.by_type}
    assert told == set(EVENT_TYPES), "add a teller, or `untold`, in replays/narrator/"


def test_an_attack_explains_every_number():
    (attack,) = told(struck(97, 41), "attack")
    assert attack.text == (
        "Knight attacks Orc (broadsword): roll #3 97+41, OB +130, parry -30, DB -15, shield -25"
        " = 198, capped at 150; AT 18, row 101-150 gives 11ES: 11 hits, E slash. 81 hits left."
    )
    assert attack.headline == "Knight hits Orc: 11 hits, E slash"
    assert [(s.label, s.value) for s in attack.sums] == [
        ("Offence", 100),
        ("Defence", 40),
        ("Total", 198),
    ]
    assert [(roll.faces, roll.value) for roll in attack.rolls] == [((97, 41), 138)]


def test_a_player_reads_the_same_line_without_what_is_sealed():
    (attack,) = told(struck(97, 41), "attack", PLAYER)
    assert attack.text == (
        "Knight attacks Orc (broadsword): roll #3 97+41, OB +130, parry -30, defence sealed:"
        " 11 hits, E slash."
    )
    assert [shown.label for shown in attack.sums] == ["Offence"]


def test_revealing_what_a_line_seals_gives_players_its_sum():
    table = struck(97, 41)
    table.do(c.Reveal(what="events", events=told(table, "attack")[0].sealed))
    (attack,) = told(table, "attack", SPECTATOR)
    assert "DB -15, shield -25 = 198" in attack.text
    assert attack.sealed == ()


@pytest.mark.parametrize(
    ("face", "ending"),
    [
        (10, "= 70; AT 18, row 01-100 gives nothing: a miss."),
        (2, "roll #3 02, within the fumble range of 03: a fumble."),
    ],
)
def test_a_miss_and_a_fumble_say_why(face, ending):
    assert told(struck(face), "attack")[0].text.endswith(ending)


def test_a_critical_has_its_words_and_effects():
    (critical,) = told(struck(90, 66), "critical")
    assert critical.text == (
        'E slash critical on Orc: roll #4 66, row 01-100: "A test cut."'
        " +5 hits, stunned 2 rounds. 76 hits left."
    )
    assert (critical.quote, critical.effects) == ("A test cut.", ("+5 hits", "stunned 2 rounds"))


def test_a_roll_that_is_open_ended_downward_is_subtracted():
    table = duel()
    table.do(d100.CallResistance(who="Knight", level=1))
    (check,) = told(table.roll(4, 97, 3), "check")
    assert "roll #1 04-97-03 = -96, needs 50" in check.text


def test_a_lone_die_is_no_sum():
    table = duel()
    table.do(d100.CallResistance(who="Knight", level=1))
    (check,) = told(table.roll(57), "check")
    assert "roll #1 57, needs 50" in check.text


def test_getting_up_is_told_once_and_its_maneuver_says_what_the_target_is_for():
    table = duel()
    table.do(c.SetCondition(who="Knight", posture="prone", stun=2))
    lines = [e.text for e in story(table.answer("Knight", kind="stand").begin().roll(95))]
    assert {"Knight: prone, 2 rounds of stun left.", "Knight declares: get up."} <= set(lines)
    assert [line for line in lines if "needs 41 for 100%: 100%" in line]
    assert ("Knight stands up." in lines, "Knight: standing." in lines) == (True, False)


@pytest.mark.parametrize(
    ("orc", "ending"),
    [
        ({"immune": ["stun"]}, "+5 hits, disarmed (the table also lists stunned 2 rounds)."),
        ({"attack": [{"weapon": "bite", "ob": 10}]}, "+5 hits, stunned 2 rounds."),
    ],
)
def test_a_critical_names_only_what_its_victim_was_spared(orc, ending):
    tables = rigged(Effects(hits=5, stun=2, disarmed=True))
    table = Table(fighter("Knight", "a"), fighter("Orc", "b", **orc), tables=tables)
    (critical,) = told(table.attack("Knight", "Orc").begin().roll(50, 50), "critical")
    assert f'" {ending} ' in critical.text


def test_a_death_names_its_wound():
    table = duel()
    table.do(c.DealWound(who="Orc", label="spear", effects=Effects(dies_in=0, wound="organ")))
    assert [entry.text for entry in told(table, "death")] == ["Orc dies: organ wound (spear)."]


def test_an_undo_gives_the_hits_back_and_the_repeat_has_the_same_dice():
    table = struck(90, 66)
    first = table.seq_of(table.last(AttackResolved))
    table.do(c.Undo(seq=first, why="wrong foe"))
    table.answer()
    before, again = told(table, "attack")
    assert "roll #3 90 (the same dice)" in again.text
    assert again.text.endswith("81 hits left.")
    assert before.seq in undone_seqs(story(table))
    assert again.seq not in undone_seqs(story(table))
    assert 'Reason: "wrong foe".' in [entry.text for entry in story(table)]


def test_an_override_comes_with_its_reason_and_what_it_did():
    table = duel()
    table.do(c.AdjustHits(who="Knight", change=-7, why="a falling spar"))
    assert [entry.text for entry in story(table, PLAYER)[-3:]] == [
        "Knight: the GM changed the hits.",
        'Reason: "a falling spar".',
        "Knight loses 7 hits (the GM's word). 93 hits left.",
    ]


def test_a_rewording_names_the_critical_that_it_changes():
    table = struck(90, 66)
    seq = table.seq_of(table.last(CriticalResolved))
    table.do(c.Reword(critical=seq, text="Off with his hat."))
    assert (story(table)[-1].rewords, story(table)[-1].quote) == (seq, "Off with his hat.")


def test_a_disguise_holds_until_it_is_lifted():
    table = struck(90, alias="Stranger")
    assert "Orc" not in " ".join(entry.text for entry in story(table, PLAYER))
    table.do(c.Reveal(what="name", who="Orc"))
    assert "Stranger turns out to be Orc." in [entry.text for entry in story(table, PLAYER)]


def test_hits_left_go_untold_for_one_who_may_have_been_hurt_unseen():
    table = duel(hidden=True, secret=False)
    table.do(c.AdjustHits(who="Orc", change=-50))
    table.do(c.Reveal(what="presence", who="Orc"))
    table.do(c.AdjustHits(who="Orc", change=-2))
    assert story(table)[-1].text.endswith("40 hits left.")
    assert story(table, PLAYER)[-1].text == "Orc loses 2 hits (the GM's word)."


def test_only_a_phase_with_an_action_gets_a_heading():
    assert [entry.text for entry in told(struck(10), "step")] == ["Normal phase"]


@pytest.mark.parametrize("rules", rule_sets(), ids=rules_id)
def test_the_hits_left_are_the_engines_for_every_seat(rules):
    assert sum(hits_left_checked(RandomFight(seed, rules)) for seed in range(4))


def hits_left_checked(played):
    """How many lines tell the hits that are left. Each must agree with the engine."""
    checked = 0
    record, fight = played.fight.record, initial_state
    narrators = {seat: Narrator(record) for seat in SEATS}
    for seq, event in enumerate(played.events, 1):
        fight = evolve(fight, event)
        for seat, narrator in narrators.items():
            entry = sees(seat, event, seq, record) and narrator.tell(seq, event)
            if not entry:
                continue
            assert seat != GM or UNSEEN not in entry.text
            if left := re.search(r"(\d+) hits? left\.$|Down to (-\d+) hits\.$", entry.text):
                assert int(left[1] or left[2]) == fight.scene.combatants[entry.target].hits
                checked += 1
    return checked
