import pytest

from critlog.events import commands as c
from critlog.events.combat import AttackResolved, AttackTotalled, CriticalResolved, UpkeepDone
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from critlog.events.rolls import RollAbandoned, RollMade, RollRequested, RollReused
from critlog.events.rulings import Disputed, RerollOrdered, Ruled, Undone
from critlog.events.seats import player
from support.table import Table, fighter, rigged

P1 = player("player 1")


def cut_orc(face=15, **orc):
    """The knight's total of 115 cuts for 10 + 5 hits, stun and bleeding. Round 2 has begun."""
    tables = rigged(Effects(hits=5, stun=2, bleed=3))
    table = Table(
        fighter("Knight", "party", player=P1.name), fighter("Orc", "orcs", **orc), tables=tables
    )
    return table.attack("Knight", "Orc").begin().roll(face, 60)


def undo_attack(table):
    table.do(c.Undo(seq=table.seq_of(table.last(CriticalResolved))))
    return table


def test_undo_takes_back_an_action_with_all_its_effects_and_pauses():
    table = undo_attack(cut_orc())
    orc = table["Orc"]
    assert (orc.hits, orc.stun, orc.wounds, table.moment.round) == (100, 0, (), 1)
    assert table.view().state == "paused"
    assert "Knight, broadsword at Orc" in table.question().prompt().detail


def test_a_correction_keeps_the_dice():
    table = undo_attack(cut_orc())
    made = table.all(RollMade)
    table.do(c.EditSheet(who="Orc", changes={"shield": "normal"}, why="he had a shield"))
    table.answer(next="go on")
    assert [totalled.total for totalled in table.all(AttackTotalled)] == [115, 95]
    assert (table.all(RollMade), table["Orc"].hits) == (made, 100)
    assert table.last(RollReused).roll == table.all(AttackResolved)[0].roll


def test_a_changed_declaration_keeps_the_dice_too():
    table = undo_attack(cut_orc())
    table.attack("Knight", "Orc", position="flank").answer(next="go on")
    assert (table.last(AttackTotalled).total, table["Orc"].hits) == (130, 85)


def test_a_new_roll_is_a_visible_order_and_is_labelled():
    table = undo_attack(cut_orc())
    old = table.last(AttackResolved).roll
    table.answer(next="reroll")
    assert table.last(RerollOrdered).audience is None
    assert (table.last(RollRequested).reroll_of, table.last(RollRequested).roll) == (old, old + 2)


def test_an_undone_action_can_be_skipped():
    table = undo_attack(cut_orc()).answer(next="skip")
    assert (table["Orc"].hits, table.moment.round) == (100, 2)


def test_a_skip_closes_the_prompts_that_its_command_has_yet_to_answer():
    table = undo_attack(cut_orc())
    skip = c.Reply(table.question().id, ({"next": "skip"},))
    change = c.Reply(table.question("Knight").id, ({"kind": "wait"},))
    with pytest.raises(InputError, match="moved on"):
        table.do(c.Answer(replies=(skip, change)))


def test_undoing_a_bleed_tick_gives_the_hits_back_and_leaves_the_bleeding():
    table = cut_orc().idle_round()
    assert table["Orc"].hits == 82
    table.do(c.Undo(seq=table.seq_of(table.last(UpkeepDone))))
    table.answer(next="skip")
    assert (table["Orc"].hits, table["Orc"].bleeding, table.moment.round) == (85, 3, 3)


def test_undo_again_walks_further_back_and_every_roll_keeps_its_faces():
    table = cut_orc()
    before, made = table.fight.scene.combatants, table.all(RollMade)
    while table["Knight"].declared:
        table.do(c.Undo())
    table.answer(next="go on").attack("Knight", "Orc").others_wait()
    assert table.all(RollMade) == made
    assert (table["Orc"].hits, table["Orc"].stun) == (before[table["Orc"].id].hits, 2)


def test_undo_abandons_a_roll_that_is_open():
    table = cut_orc().attack("Knight", "Orc").begin()
    open_roll = table.last(RollRequested).roll
    table.do(c.Undo())
    assert table.last(RollAbandoned) == RollAbandoned(roll=open_roll, reason="undo")
    assert table.answer(next="go on").last(RollRequested).roll == open_roll + 1


def test_an_override_made_during_an_attack_is_undone_alone_or_with_the_attack():
    def interrupted():
        table = cut_orc().attack("Knight", "Orc").begin().roll(50)
        table.do(c.AdjustHits(who="Knight", change=-7))
        return table, table.fight.seq

    table, override = interrupted()
    table.do(c.Undo(seq=override))
    assert (table["Knight"].hits, table["Orc"].hits) == (100, 75)

    table = undo_attack(interrupted()[0].roll(60))
    assert (table["Knight"].hits, table["Orc"].hits) == (100, 85)


def test_in_a_crowd_each_undo_returns_to_just_how_it_was():
    table = Table(fighter("Knight", "party"), fighter("Orc", "orcs", count=30))
    earlier = []
    for number in range(1, 7):
        arrivals = c.AddCombatants(entry=fighter("Orc", "orcs", count=2))
        for command in (arrivals, c.AdjustHits(who=f"Orc {number}", change=-number)):
            earlier.append((table.fight.seq + 1, list(table.fight.scene.combatants.items())))
            table.do(command)

    for seq, combatants in (earlier[step] for step in (11, 10, 5, 4, 0)):
        table.do(c.Undo(seq=seq))
        assert list(table.fight.scene.combatants.items()) == combatants


def test_a_reveal_survives_an_undo():
    table = Table(fighter("Knight", "party", player=P1.name), fighter("Orc", "orcs", hidden=True))
    table.attack("Orc", "Knight").begin().do(c.Undo())
    assert len(table.view(P1).board) == 2


def test_a_prompt_from_before_an_undo_is_stale():
    table = cut_orc()
    stale = table.question("Knight").id
    undo_attack(table).answer(next="go on")
    with pytest.raises(InputError, match="no longer open"):
        table.do(c.Answer(replies=(c.Reply(stale),)), P1)


def test_what_cannot_be_undone():
    with pytest.raises(InputError, match="nothing to undo"):
        Table(fighter("Knight", "party")).do(c.Undo())
    with pytest.raises(InputError, match="undone already"):
        undo_attack(undo_attack(cut_orc()))


def test_the_end_of_the_fight_can_be_undone():
    table = cut_orc()
    table.do(c.EndFight())
    table.do(c.Undo())
    assert table.view().state == "paused"


def disputed():
    table = cut_orc()
    table.do(c.Dispute(roll=table.last(AttackResolved).roll, reason="It was cocked."), P1)
    return table, table.seq_of(table.last(Disputed))


def test_an_upheld_roll_stands():
    table, dispute = disputed()
    assert table.view(P1).disputes[0].reason == "It was cocked."
    assert table.do(c.RuleOn(dispute=dispute, verdict="uphold")) == [table.last(Ruled)]
    assert table.view(P1).disputes == ()


def test_a_correction_by_ruling_pauses_before_the_action():
    table, dispute = disputed()
    table.do(c.RuleOn(dispute=dispute, verdict="correct"))
    assert (table["Orc"].hits, table.view().state, len(table.last(Undone).rolls)) == (
        100,
        "paused",
        2,
    )


def test_a_new_roll_by_ruling_replaces_that_roll_alone():
    table, dispute = disputed()
    first_critical = table.last(CriticalResolved).roll
    table.do(c.RuleOn(dispute=dispute, verdict="reroll"))
    table.roll(40)
    assert (table.last(AttackTotalled).total, table.last(CriticalResolved).roll) == (
        140,
        first_critical,
    )


def test_undoing_the_end_asks_again_whether_to_end():
    table = cut_orc(hits=10).answer(next="end")
    table.do(c.Undo())
    table.answer(next="go on")
    assert (table.view().state, table.question().key) == ("aftermath", "aftermath")


@pytest.mark.parametrize(
    ("sheet", "changes", "seen_as"),
    [
        ({}, {"name": "Goblin"}, "Orc"),
        ({}, {"alias": "Stranger"}, "Orc"),
        ({"alias": "Stranger"}, {"alias": "Pedlar"}, "Stranger"),
        ({"alias": "Stranger"}, {"name": "Goblin", "alias": None}, "Stranger"),
        ({"alias": "Stranger"}, {"alias": None}, "Stranger"),
    ],
)
def test_undoing_a_new_name_gives_the_old_one_back(sheet, changes, seen_as):
    table = cut_orc(**sheet)
    table.do(c.EditSheet(who="Orc", changes=changes))
    table.do(c.Undo())
    assert table.view(P1).board[table["Orc"].id].name == seen_as
