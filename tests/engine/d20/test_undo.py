"""A corrected d20 attack keeps its dice."""

from critlog.events.combat import AttackResolved
from critlog.events.commands import EditSheet, Undo
from critlog.events.rolls import RollReused
from support.d20 import HARMLESS, D20Table, knight, orc


def correct(table, blow, **changes):
    table.do(Undo(seq=table.seq_of(blow)))
    table.do(EditSheet(who="Orc", changes=changes))
    return table.answer(next="go on")


def test_he_wore_plate_after_all():
    table = D20Table(knight(), orc(), tables=HARMLESS).attack("Knight", "Orc").roll(19, 5, 50)
    assert table.critical == "C slash"

    correct(table, table.blow, armour="heavy")

    assert (table.critical, table["Orc"].damage, table.up) == ("A slash", 8, "Orc")
    assert len(table.all(RollReused)) == 3


def test_a_later_attack_keeps_its_own_damage_when_an_earlier_one_now_misses():
    table = D20Table(knight(bab=6), orc()).attack("Knight", "Orc").roll(10, 8).roll(18, 1)

    correct(table, table.all(AttackResolved)[0], ac=12)

    assert [blow.hits for blow in table.all(AttackResolved)] == [11, 4, 0, 4]
    assert table["Orc"].damage == 4


def test_undoing_one_attack_of_a_full_attack_leaves_those_before_it():
    table = D20Table(knight(bab=6), orc()).attack("Knight", "Orc").roll(10, 8).roll(18, 1)

    table.do(Undo(seq=table.seq_of(table.blow)))

    assert table["Orc"].damage == 11
