from critlog.events.dice import D100
from critlog.events.fight import Appeared
from critlog.events.rolls import RollRequested, SeatConnected, SeatLeft
from critlog.events.witnessing import Attendance


def table(*events):
    attendance = Attendance()
    for event in (
        Appeared(who="knight", name="Knight", side="party", player="a"),
        Appeared(who="rogue", name="Rogue", side="party", player="b"),
        Appeared(who="orc", name="Orc", side="orcs"),
        *(SeatConnected(seat=seat) for seat in "abc"),
        *events,
    ):
        attendance.note(event)
    return attendance


def request(roll, who, target, **more):
    return RollRequested(
        roll=roll, dice=D100, label="", tasks=(), key="", who=who, target=target, **more
    )


def test_the_roller_comes_first_then_the_target_then_the_rest_then_the_house():
    attendance = table(request(1, "knight", "rogue"))
    assert [attendance.witness(1, list(silent)) for silent in ("", "a", "ab", "abc")] == [
        "a",
        "b",
        "c",
        None,
    ]


def test_an_absent_roller_gives_way_to_the_target():
    assert table(request(2, "knight", "rogue"), SeatLeft(seat="a")).witness(2) == "b"


def test_rolls_that_concern_no_player_go_round_the_table():
    attendance = table(*(request(roll, "orc", None) for roll in range(1, 5)))
    assert [attendance.witness(roll) for roll in range(1, 5)] == ["b", "c", "a", "b"]


def test_a_secret_roll_goes_round_the_table_whoever_it_concerns():
    attendance = table(*(request(roll, "knight", "rogue", audience=("a",)) for roll in (1, 2, 3)))
    assert [attendance.witness(roll) for roll in (1, 2, 3)] == ["b", "c", "a"]


def test_one_who_returns_joins_the_end_of_the_turn():
    assert table(SeatLeft(seat="a"), SeatConnected(seat="a")).connected == ["b", "c", "a"]
