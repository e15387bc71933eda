"""One connection at a time writes to a Foundry world."""

import pytest

from support.peer import RefusedError


def lined_up(core, world="raid"):
    tab = core.connect("GM")
    tab.send("ask", id="turn", topic="foundry_writer", arguments={"world": world})
    core.settle()
    return tab


def writing(*tabs):
    return ["turn" in tab.replies for tab in tabs]


def test_the_next_in_line_takes_over(core):
    first, second, third, fourth = (lined_up(core) for _ in range(4))
    assert writing(first, second, third, fourth) == [True, False, False, False]
    second.close()
    assert writing(third, fourth) == [False, False]
    first.close()
    assert writing(third, fourth) == [True, False]


def test_each_world_has_its_own(core):
    assert writing(lined_up(core), lined_up(core, "another")) == [True, True]


def test_the_writer_stays_through_a_hello_and_a_second_request(core):
    first, second = lined_up(core), lined_up(core)
    first.hello()
    first.ask("foundry_writer", world="raid")
    assert writing(second) == [False]


def test_a_player_cannot_line_up(core):
    with pytest.raises(RefusedError, match="may not ask"):
        core.connect("player 1").ask("foundry_writer", world="raid")
