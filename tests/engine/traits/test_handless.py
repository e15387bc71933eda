import pytest

from critlog.events.combat import ActionTaken, CriticalResolved
from critlog.events.commands import SetCondition
from critlog.events.effects import Effects
from critlog.replays.narrator.narrator import narrate
from support.table import Table, fighter, rigged

BITE, CLAW = ([{"weapon": weapon, "ob": 50}] for weapon in ("bite", "claw"))
WORDS = {"unarmed": "Arm.", "handless": "Paw.", "unliving": "Dry.", "unliving_handless": "Dry paw."}
WORDS |= {"winged": "Wing.", "unliving_winged": "Dry wing.", "limbless": "Coil."}


@pytest.mark.parametrize(
    ("sheet", "text"),
    [
        ({"attack": CLAW, "kinds": ["animal"]}, "Paw."),
        ({"attack": CLAW, "kinds": ["animal", "ape"]}, "Arm."),
        ({"attack": BITE, "kinds": ["troll"]}, "Arm."),
        ({"attack": BITE}, "Paw."),
        ({"attack": CLAW}, "Arm."),
        ({"kinds": ["dragon"]}, "A test cut."),
        ({"attack": BITE, "kinds": ["undead", "handless"], "unliving": True}, "Dry paw."),
        ({"attack": CLAW, "kinds": ["animal", "bird"]}, "Wing."),
        ({"attack": BITE, "kinds": ["bat"], "unliving": True}, "Dry wing."),
        ({"attack": BITE, "kinds": ["Snake"], "unliving": True}, "Coil."),
        ({"kinds": ["snake"]}, "A test cut."),
    ],
)
def test_a_critical_suits_the_body_of_its_victim(sheet, text):
    table = Table(fighter("Knight", "a"), fighter("Foe", "b", **sheet), tables=rigged(**WORDS))
    table.attack("Knight", "Foe").begin().roll(50, 50)
    assert table.last(CriticalResolved).text == text


def test_a_table_with_words_only_for_the_handless_reads_them_to_a_snake():
    foe = fighter("Foe", "b", attack=BITE, kinds=["snake"])
    table = Table(fighter("Knight", "a"), foe, tables=rigged(handless="Paw."))
    assert table.attack("Knight", "Foe").begin().roll(50, 50).last(CriticalResolved).text == "Paw."


def test_a_snake_does_not_stand_up():
    table = Table(fighter("Knight", "a"), fighter("Foe", "b", attack=BITE, kinds=["snake"]))
    table.do(SetCondition(who="Foe", posture="prone"))
    assert table.answer("Foe", kind="stand").begin().last(ActionTaken).told == "rights itself"


LIMBS = [
    ("troll", "shield arm", "shield arm"),
    ("animal", "shield arm", "off forelimb"),
    ("bird", "shield arm", "left wing"),
    ("bird", "leg", "leg"),
    ("snake", "leg", "hind part"),
]


@pytest.mark.parametrize(("kind", "lost", "limb"), LIMBS)
def test_so_do_its_effects_in_the_story_and_on_the_card(kind, lost, limb):
    foe = fighter("Foe", "b", attack=BITE, kinds=[kind])
    table = Table(fighter("Knight", "a"), foe, tables=rigged(Effects(useless=lost)))
    table.attack("Knight", "Foe").begin().roll(50, 50)
    story, card = narrate(enumerate(table.events, 1), table.fight.record), table.view().board["c2"]
    told = next(entry for entry in story if entry.kind == "critical")
    assert told.effects == (card.badges[0].text,) == (f"{limb} useless",)
    assert card.ailments[0].detail.endswith(f"{limb} useless")
