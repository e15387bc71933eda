import pytest

from critlog.events.combat import CriticalResolved
from support.table import Table, fighter, rigged

BITE, CLAW = ([{"weapon": weapon, "ob": 50}] for weapon in ("bite", "claw"))
WORDS = {"unarmed": "Arm.", "handless": "Paw.", "unliving": "Dry.", "unliving_handless": "Dry paw."}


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
    ],
)
def test_a_critical_suits_the_body_of_its_victim(sheet, text):
    table = Table(fighter("Knight", "a"), fighter("Foe", "b", **sheet), tables=rigged(**WORDS))
    table.attack("Knight", "Foe").begin().roll(50, 50)
    assert table.last(CriticalResolved).text == text
