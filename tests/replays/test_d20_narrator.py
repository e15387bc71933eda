"""The story of a d20 fight explains every number that the seat may know."""

from msgspec.structs import replace

from critlog.engine.kernel.audience import sees
from critlog.engine.plugin import Trait
from critlog.events.seats import GM, player
from critlog.replays.narrator.narrator import narrate
from support.d20 import D20Table, knight, orc
from support.plugins import unloading


def story(table, seat=GM):
    record = table.fight.record
    return narrate((n, e) for n, e in enumerate(table.events, 1) if sees(seat, e, n, record))


def last(kind, table, seat=GM):
    return [entry for entry in story(table, seat) if entry.kind == kind][-1]


def exploding_hit():
    table = D20Table(knight(bonus=4), orc(ac=16, armour="medium", dr=2))
    return table.attack("Knight", "Orc", flanking=True).roll(20, 3, 5)


def test_a_rule_that_changes_a_blow_is_named_beside_the_margin():
    class Keen(Trait):
        name, title = "keen", "Keen edges"

        def after_roll(self, play, task, blow):
            return replace(blow, criticals=blow.criticals * 2)

    with unloading(Keen()):
        assert '2 left; changed by "Keen edges"): 6 hits' in last("attack", exploding_hit()).text


def test_a_hit_from_the_die_to_the_damage():
    entry = last("attack", exploding_hit())

    assert entry.text == (
        "Knight attacks Orc (longsword): roll #3 20+3, attack bonus +4, flanking +2 = 29 against"
        " AC 16; margin 13 (column E, where an A needs 5; medium armour moves it 1 left; damage"
        " reduction moves it 2 left): 6 hits, B slash."
        " Damage: d8 roll #4 5, modifier +3, damage reduction -2 = 6. 44 hits left."
    )
    assert [shown.roll for shown in entry.rolls] == [3, 4]
    assert {s.label: s.value for s in entry.sums} == {
        "Offence": 6,
        "Defence": 16,
        "Margin": 13,
        "Damage": 6,
    }


def test_a_player_reads_their_own_side_of_it():
    assert last("attack", exploding_hit(), player("player 1")).text == (
        "Knight attacks Orc (longsword): roll #3 20+3, attack bonus +4, flanking +2 = 29 against"
        " a sealed AC: 6 hits, B slash. The damage dice are sealed."
    )


def test_the_sealed_events_of_a_line_include_its_damage_dice():
    table = exploding_hit()

    sealed = {type(table.events[seq - 1]).__name__ for seq in last("attack", table).sealed}

    assert {"RollRequested", "RollMade", "RollCounted", "ArmourSet"} <= sealed


def test_a_contest_shows_both_rolls():
    table = D20Table(knight(strength=2), orc(strength=1))

    entry = last("attack", table.answer("Knight", kind="trip", target="Orc").roll(12, 9))

    assert entry.headline == "Knight trips Orc"
    assert (
        "roll #3 12, Strength +2 = 14 against roll #4 9, Strength +1 = 10; margin 4" in entry.text
    )


def test_a_cure_shows_its_dice():
    table = D20Table(knight(spell="cure light wounds", level=3), orc()).wound("Knight", hits=9)

    table.answer("Knight", kind="cast", target="Knight").roll(4)

    assert [entry.text for entry in story(table)[-4:]] == [
        "Knight casts cure light wounds on Knight.",
        "Knight, cure light wounds: roll #3 4, level +3 = 7.",
        "Knight regains 7 hits (cure light wounds). 48 hits left.",
        "Orc's turn",
    ]
