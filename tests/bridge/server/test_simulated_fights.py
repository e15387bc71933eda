"""A recorded run of a simulation gives away an encounter to come, so it is the GM's alone."""

import pytest

from support.cli import output
from support.core import Core, kukiav, play
from support.peer import RefusedError
from support.server import KUKIAV

PLAYED, RUN = 1, 2


@pytest.fixture
def core(db):
    with Core(db, kukiav()) as core:
        play(core.full_table(), lambda view: view["round"] > 1)
    output("simulate", KUKIAV, "--seed", 1, "--record", 1, "--db", db)
    with Core(db) as core:
        yield core


def listed(client):
    return [fight["id"] for fight in [m for m in client.messages if "fights" in m][-1]["fights"]]


@pytest.mark.parametrize("seat", ["player 1", "spectator"])
def test_no_other_seat_learns_of_it_or_of_its_fork(core, seat):
    gm, other = core.connect("GM", fight=RUN), core.connect(seat)
    fork = gm.ask("fork", fight=RUN, at=40)["fight"]
    assert gm.view
    assert listed(gm) == listed(other) == [PLAYED]
    for fight in (RUN, fork):
        for topic, more in (("replay", {}), ("export", {}), ("audit", {}), ("roll", {"roll": 1})):
            with pytest.raises(RefusedError, match=f"has no fight {fight}"):
                other.ask(topic, fight=fight, **more)
        assert core.connect(seat, fight=fight).view is None
    assert core.connect(seat).fight == PLAYED


def test_what_is_made_for_sharing_is_of_the_fight_that_was_played(core, db):
    assert "seed 1" not in output("replay", db, "--markdown")
    assert "seed 1" in output("replay", db, "--markdown", "--fight", RUN)


def test_its_dice_are_nobodys_luck(core):
    gm = core.connect("GM")
    assert gm.ask("audit", campaign=True)["luck"] == gm.ask("audit")["luck"] != []


def test_nobody_is_enlisted_from_it(core):
    with pytest.raises(RefusedError, match="a simulated run"):
        core.connect("GM").ask("change_roster", command={"type": "enlist", "fight": RUN})
