"""In whatever order the GM declares, a player's lines could be those of a fight with no ambush."""

from itertools import permutations

import pytest

from critlog.engine.combat.sealed_declarations import released_upto
from critlog.engine.kernel.audience import sees
from critlog.events.commands import AddNote, AdjustHits, Pause, SetAutopilot, Undo
from critlog.events.seats import player
from support import rmu
from support.table import Table, fighter

ANNA = player("Anna")
FOES = ("Orc", "Imp")
NEWS = {
    "Anna declares": lambda table: table.answer("Knight", kind="wait"),
    "the GM pauses": lambda table: table.do(Pause()),
    "the GM adds a note": lambda table: table.do(AddNote(text="It rains.")),
}


def ambush(lurkers, foes=FOES, clock="phases"):
    make = rmu.fighter if clock == "rmu" else fighter
    return Table(
        make("Knight", "party", player="Anna"),
        make("Squire", "party", player="Ben"),
        *(make(name, "orcs", hidden=True) for name in lurkers),
        *(make(name, "orcs") for name in foes),
        clock=clock,
        decoys=3,
    )


def lines_for_anna(table):
    """The type of each line that she has by now, or None for a sealed one."""
    fight = table.fight
    events = table.events[: released_upto(fight, ANNA)]
    return tuple(
        type(event) if sees(ANNA, event, seq, fight.record) else None
        for seq, event in enumerate(events, 1)
    )


def all_that_anna_may_see(lurkers, foes, news, clock="phases"):
    """For each order of the GM's declarations and the news, her lines each time they changed."""
    histories = set()
    for order in permutations((*lurkers, *foes, news)):
        table = ambush(lurkers, foes, clock)
        history = [lines_for_anna(table)]
        for step in order:
            NEWS[step](table) if step == news else table.answer(step, kind="wait")
            history.append(lines_for_anna(table))
        histories.add(tuple(dict.fromkeys(history)))
    return histories


@pytest.mark.parametrize("news", NEWS)
@pytest.mark.parametrize("foes", [FOES, FOES[:1]])
def test_news_between_the_gms_declarations_gives_no_hidden_foe_away(foes, news):
    assert all_that_anna_may_see(("Rat", "Bat"), foes, news) == all_that_anna_may_see(
        (), foes, news
    )


@pytest.mark.parametrize("clock", ["phases", "rmu"])
def test_nor_does_it_with_as_many_hidden_as_decoys(clock):
    ambushed, alone = (
        all_that_anna_may_see(lurkers, FOES[:1], "Anna declares", clock)
        for lurkers in (("Rat", "Bat", "Cat"), ())
    )
    assert ambushed == alone


def test_answering_for_everyone_at_once_leaves_no_gap_where_the_hidden_stand():
    def lines(lurkers):
        table = ambush(lurkers)
        table.others_wait()
        return lines_for_anna(table)

    assert lines(("Rat", "Bat")) == lines(())


def test_handing_the_foes_to_the_tactics_halfway_shows_no_count():
    def lines(lurkers):
        table = ambush(lurkers)
        for name in lurkers[:1]:
            table.answer(name, kind="wait")
        table.answer("Knight", kind="wait")
        table.do(SetAutopilot(who=(*lurkers[1:], *FOES), on=True))
        return lines_for_anna(table)

    assert lines(("Rat", "Bat", "Cat")) == lines(())


def test_a_changed_declaration_is_one_line_whether_its_combatant_is_hidden_or_not():
    def lines(lurkers, changed):
        table = ambush(lurkers)
        for name in (*lurkers, *FOES, changed, "Knight", "Squire"):
            table.answer(name, kind="wait")
        return len(lines_for_anna(table))

    assert lines(("Rat", "Bat", "Cat"), "Rat") == lines((), "Orc")


def test_an_undo_halfway_shows_no_count():
    def lines(lurkers):
        table = ambush(lurkers)
        for name in (*lurkers[:1], "Orc"):
            table.answer(name, kind="wait")
        table.do(Undo())
        for name in (*lurkers[1:], *FOES):
            table.answer(name, kind="wait")
        return lines_for_anna(table)

    assert lines(("Rat", "Bat")) == lines(())


def test_an_undo_of_the_padding_that_a_command_begins_with_takes_back_that_command():
    table = ambush(())
    table.answer("Orc", kind="wait")
    first = table.fight.seq + 1
    table.do(AdjustHits(who="Knight", change=-5))
    table.do(Undo(seq=first))
    assert (table["Knight"].damage, len(table["Orc"].last_rows)) == (0, 1)
