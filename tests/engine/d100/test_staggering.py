import pytest

from critlog.events.combat import ActionLost, CheckSet
from critlog.events.commands import DealWound
from critlog.events.effects import Effects
from support.table import Table, fighter

IS_DONE = {
    "stand": lambda orc: orc.posture == "standing",
    "flee": lambda orc: orc.status == "fled",
    "disengage": lambda orc: "disengaged" in orc.marks,
}


def trying(kind, stun=3, **orc):
    table = Table(fighter("Orc", "orcs", **orc), fighter("Knight", "party"))
    table.do(DealWound(who="Orc", effects=Effects(hits=1, stun=stun, prone=kind == "stand")))
    return table.answer("Orc", kind=kind).begin()


@pytest.mark.parametrize("kind", IS_DONE)
@pytest.mark.parametrize(("dice", "is_done"), [((91,), True), ((50, 80), True), ((50, 81), False)])
def test_the_stunned_maneuver_at_minus_50_and_its_percentage_is_the_chance(kind, dice, is_done):
    table = trying(kind).roll(*dice)
    assert [(part.label, part.value) for part in table.all(CheckSet)[0].parts] == [("stunned", -50)]
    assert (IS_DONE[kind](table["Orc"]), bool(table.all(ActionLost))) == (is_done, not is_done)


@pytest.mark.parametrize("kind", IS_DONE)
def test_one_who_is_not_stunned_rolls_nothing(kind):
    table = trying(kind, stun=0)
    assert (IS_DONE[kind](table["Orc"]), table.all(CheckSet)) == (True, [])


def test_stunned_maneuvering_helps():
    assert trying("flee", skills={"stunned maneuvering": 40}).roll(51)["Orc"].status == "fled"


def test_a_runner_can_fall_and_the_lost_round_counts_against_its_stun():
    orc = trying("flee").roll(1, 96, 40)["Orc"]
    assert (orc.status, orc.posture, orc.stun) == ("active", "prone", 2)
