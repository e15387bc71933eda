"""A critical's effects in d20 terms, how long they last, and who is immune."""

import pytest

from critlog.events.combat import CriticalResolved
from critlog.events.effects import Effects
from support.d20 import D20Table, knight, orc
from support.table import rigged


def struck_with(effects, attacker=None, target=None, **rules):
    """The knight has dealt 4 damage and this critical, and the orc is up."""
    sheets = knight(bonus=5, **attacker or {}), orc(**target or {})
    table = D20Table(*sheets, tables=rigged(effects), **rules)
    return table.attack("Knight", "Orc").roll(10, 1, 50)


@pytest.mark.parametrize(("listed", "converted"), [(-25, -5), (-29, -5), (-4, 0)])
def test_modifiers_are_divided_by_5_toward_zero(listed, converted):
    effects = Effects(penalty=listed, bonus=-listed, must_parry=1, must_parry_penalty=listed)

    dealt = struck_with(effects).last(CriticalResolved).effects

    assert (dealt.penalty, -dealt.bonus, dealt.must_parry_penalty) == (converted,) * 3


def test_hits_and_bleeding_are_not_divided():
    table = struck_with(Effects(hits=10, bleed=3))

    assert (table["Orc"].damage, table["Orc"].bleeding) == (4 + 10, 3)


def test_a_setting_scales_them():
    table = struck_with(Effects(hits=10, bleed=3), critical_hits=50, critical_bleeding=20)

    assert (table["Orc"].damage, table["Orc"].bleeding) == (4 + 5, 1)


def test_bleeding_falls_on_the_victims_own_turn_from_the_next_round():
    table = struck_with(Effects(bleed=3))

    table.wait("Orc", "Knight")
    assert table["Orc"].damage == 4
    table.wait("Orc")

    assert table["Orc"].damage == 4 + 3


def test_a_penalty_lasts_until_the_wound_is_healed():
    table = struck_with(Effects(penalty=-25))

    table.wait(*["Orc", "Knight"] * 10).attack("Orc", "Knight")

    assert table.offence["wounds"] == -5


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_bonus_lasts_one_round_unless_stated(rounds):
    table = struck_with(Effects(bonus=20, bonus_rounds=rounds))

    bonuses = []
    for _ in range(3):
        table.wait("Orc").attack("Knight", "Orc")
        bonuses.append(table.offence.get("opening"))
        table.roll(1, 1)

    assert bonuses == [4] * rounds + [None] * (3 - rounds)


def test_a_must_parrys_penalty_lasts_as_long_as_the_must_parry():
    table = struck_with(Effects(must_parry=2, must_parry_penalty=-10), target={"bonus": 8})

    guarded = [table.ac("Orc")]
    for _ in range(2):
        guarded.append(table.wait("Orc", "Knight").ac("Orc"))

    assert guarded == [10 + 8 - 2, 10 + 8 - 2, 10]
    assert table.attack("Orc", "Knight").offence == {"attack bonus": 8}


def test_dies_in_3_in_round_1_is_dead_after_its_turn_in_round_4():
    table = struck_with(Effects(dies_in=3))

    table.wait(*["Orc", "Knight"] * 3)
    assert (table.moment.round, table["Orc"].status) == (4, "active")
    table.wait("Orc")

    assert table["Orc"].status == "dead"


@pytest.mark.parametrize(
    ("target", "feats", "stunned", "bleeding"),
    [
        ({"crit_immune": True}, [], False, 2),
        ({"crit_immune": True, "bloodless": True}, [], False, 0),
        ({"crit_immune": True, "bloodless": True}, ["overcome critical immunity"], True, 2),
    ],
)
def test_one_immune_to_d20_criticals_still_takes_these(target, feats, stunned, bleeding):
    effects = Effects(hits=5, stun=2, no_parry=1, bleed=2, penalty=-10)

    victim = struck_with(effects, {"feats": feats}, target)["Orc"]

    assert (victim.damage, victim.wounds[0].penalty) == (4 + 5, -2)
    assert (victim.stunned, victim.bleeding) == (stunned, bleeding)
