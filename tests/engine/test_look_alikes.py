"""Two fights that differ only in a secret must look the same to a player."""

import re

import msgspec

from critlog.engine.audience import sees
from critlog.events import commands as c
from critlog.events.fight import FightDecided
from critlog.events.rolls import RollMade, RollRequested, RollReused
from critlog.events.rulings import NoteAdded, Overridden
from critlog.events.seats import player
from support.table import Table, fighter

P1, P2 = player("player 1"), player("player 2")
KNIGHT, ORC = fighter("Knight", "party", player=P1.name), fighter("Orc", "orcs")
LURKER = fighter("Lurker", "orcs", hidden=True)
SCOUT = fighter("Scout", "party", player=P2.name, hidden=True)


def seen(table, kind=object):
    events, record = enumerate(table.events, 1), table.fight.record
    return [e for seq, e in events if isinstance(e, kind) and sees(P1, e, seq, record)]


def looks(table):
    """Hidden events can be counted, so the seqs within a prompt's id are left out."""
    view = msgspec.json.encode(table.view(P1)).decode()
    return [type(event).__name__ for event in seen(table)], re.sub(r"\d+-\d+-", "", view)


def test_victory_is_announced_whether_or_not_a_foe_lies_hidden():
    plain, lurking = Table(KNIGHT, ORC), Table(KNIGHT, ORC, LURKER)
    for table in (plain, lurking):
        table.do(c.SetCondition(who="Orc", status="dead"))
    assert seen(lurking, FightDecided) == seen(plain, FightDecided) != []
    assert (plain.fight.scene.decided, lurking.fight.scene.decided) == (True, False)
    assert "Lurker" in lurking.last(NoteAdded).text
    assert seen(lurking, NoteAdded) == []

    before = seen(lurking)
    lurking.do(c.SetCondition(who="Lurker", status="fled"))
    assert (seen(lurking), lurking.fight.scene.winner) == (before, "party")


def test_the_suggested_target_does_not_count_the_hidden():
    foes = ORC, fighter("Goblin", "orcs")
    assert looks(Table(LURKER, KNIGHT, *foes)) == looks(Table(KNIGHT, *foes))


def test_waiting_for_a_hidden_character_looks_like_waiting_for_the_gm():
    assert looks(Table(KNIGHT, ORC, SCOUT)) == looks(Table(KNIGHT, ORC))


def test_a_change_of_the_name_under_an_alias_shows_nothing():
    table = Table(KNIGHT, ORC | {"alias": "Stranger"})
    before = looks(table)
    table.do(c.EditSheet(who="Orc", changes={"name": "Prince"}))
    assert looks(table) == before


def test_a_trap_that_catches_a_hidden_foe_is_not_announced():
    table = Table(KNIGHT, ORC, LURKER)
    table.do(c.Hazard(targets=("Lurker",), attack={"weapon": "broadsword", "ob": 10}))
    assert seen(table, Overridden) == []


def test_a_skipped_secret_roll_does_not_say_whose_it_was():
    table = Table(KNIGHT, ORC)
    table.do(c.Pause())
    before = len(seen(table))
    table.do(c.CallManeuver(who="Knight", secret=True))
    table.answer(next="skip")
    assert [type(event).__name__ for event in seen(table)[before:]] == ["Resumed"]


def undo_the_secret_roll(table):
    secret = table.last(RollMade)
    table.do(c.Undo())
    table.do(c.Undo())
    return secret


def test_an_undone_secret_roll_is_not_taken_for_a_public_one():
    table = Table(KNIGHT, ORC)
    table.do(c.CallManeuver(who="Knight", skill="spot the trapdoor", secret=True))
    undo_the_secret_roll(table.roll(42))
    table.do(c.CallManeuver(who="Knight", skill="climbing"))
    table.answer(next="go on")
    assert [(e.label, e.reroll_of) for e in seen(table, RollRequested)] == [
        ("climbing maneuver", None)
    ]


def test_a_secret_roll_that_is_called_again_keeps_its_die():
    table = Table(KNIGHT, ORC)
    table.do(c.CallManeuver(who="Knight", secret=True))
    secret = undo_the_secret_roll(table.roll(42))
    table.do(c.CallManeuver(who="Knight", modifier=10, secret=True))
    table.answer(next="go on")
    assert (table.last(RollReused).roll, seen(table, RollMade)) == (secret.roll, [])


def test_an_undone_attack_on_a_hidden_target_stays_hidden_when_it_turns_on_another():
    table = Table(KNIGHT, ORC, LURKER | {"side": "party"})
    table.attack("Orc", "Lurker").begin().roll(6)
    table.do(c.Undo(seq=table.seq_of(table.last(RollMade))))
    table.attack("Orc", "Knight").answer(next="go on")
    assert {e.target for e in seen(table, RollRequested)} == {None, table["Knight"].id}
