"""Forged d20 outcomes fail the audit, even with the chain mended and some events sealed."""

import pytest

from critlog.events.seats import GM, player
from critlog.replays.audit.roll_story import story_of
from support.d20 import D20Table, knight, orc
from support.forgery import Export, record_table

PLAYER = player("player 1")


def exported(tmp_path, seat, secret):
    """A hit for 8 with a B critical, a trip that fails, and a cure. A hidden foe seals events."""
    lurker = orc(name="Lurker", hidden=True)
    table = D20Table(knight(spell="cure light wounds"), orc(secret=secret), lurker)
    table.attack("Knight", "Orc").roll(17, 5, 1)
    table.answer("Orc", kind="trip", target="Knight").roll(3, 9).wait("Lurker")
    table.answer("Knight", kind="cast", target="Knight").roll(4)
    return Export.of(record_table(tmp_path / "campaign.db", table), seat)


def failures(export):
    return [f.message for f in export.mend().audit().findings if f.outcome == "failed"]


@pytest.mark.parametrize("seat", [GM, PLAYER])
@pytest.mark.parametrize("secret", [True, False])
def test_an_honest_log_passes(tmp_path, seat, secret):
    assert failures(exported(tmp_path, seat, secret)) == []


@pytest.mark.parametrize(
    ("type", "place", "forged", "message"),
    [
        ("attack_resolved", 0, {"hits": 9}, "Roll #5 deals 8 hits, not 9."),
        ("attack_resolved", 0, {"criticals": []}, "Roll #4 gives a hit with B slash"),
        ("attack_resolved", 0, {"result": "fumble"}, "is a natural 17, which is no fumble"),
        ("attack_totalled", 0, {"total": 8}, "The margin is 8"),
        ("attack_resolved", 1, {"result": "hit"}, "Roll #7 gives a miss"),
        ("armour_set", 0, {"reduction": 2}, "deals 6 hits, not 8"),
        ("cure_rolled", 0, {"total": 9}, "The cure is 9"),
    ],
)
def test_a_player_catches_a_forgery_among_open_numbers(tmp_path, type, place, forged, message):
    export = exported(tmp_path, PLAYER, secret=False)

    export[export.seqs(type)[place]].update(forged)

    assert message in " ".join(failures(export))


def test_a_player_catches_forged_damage_against_a_secret_foe(tmp_path):
    export = exported(tmp_path, PLAYER, secret=True)

    export[export.first("attack_resolved")]["hits"] = 2

    assert failures(export) == ["Roll #5 deals 8 hits, not 2."]


def test_an_attack_on_a_secret_foe_is_only_partly_checked(tmp_path):
    done = exported(tmp_path, PLAYER, secret=True).audit()

    assert [story_of(roll, done).standing for roll in (4, 5, 8)] == ["partly", "checked", "partly"]


def test_the_story_of_a_damage_roll_tells_its_attack(tmp_path):
    story = story_of(5, exported(tmp_path, GM, secret=True).audit())

    assert "Damage: d8 roll #5 5, modifier +3 = 8." in str(story.sections)
