"""Spells that help, and what the tactics can learn of them."""

import pytest

from critlog.engine.combat.benefits import Benefit, benefit_to
from critlog.engine.combat.declaration_form import suggestion
from critlog.engine.combat.spellwork import neediest
from critlog.engine.kernel.errors import RuleBroken
from critlog.engine.kernel.outlook import Outlook
from critlog.engine.systems.d100.sheets import activity_budget
from critlog.events.codec import decode, encode
from critlog.events.combat import AttackBegun, HitsChanged
from critlog.events.commands import Undo
from critlog.events.errors import InputError
from critlog.events.fight import Joined
from critlog.events.seats import player
from support.magic import MagicTable
from support.rmu import RmuTable
from support.rmu import fighter as rmu_fighter
from support.table import PACK

MISS = 6


def helping(**effects):
    return MagicTable({"effects": effects}, orc={"ob": 0})


def test_healing_wakes_one_who_fell_from_loss_of_hits_and_leaves_the_bleeding():
    table = helping(heal="3d10").hurt("Knight", hits=104, bleed=2).cast()
    assert table.wanted == ["Spell"]
    knight = table.roll(2, 3, 5)["Knight"]
    assert (knight.status, table.last(HitsChanged).change, knight.bleeding) == ("active", 10, 2)
    assert "Knight regains 10 hits (Spell). 6 hits left." in table.story
    assert table["Priest"].power_used == 1


@pytest.mark.parametrize(
    ("heal", "faces", "hits"), [(7, (), 87), ("d4+2", (3,), 85), (50, (), 100)]
)
def test_healing_is_a_number_or_dice_and_stops_at_full_hits(heal, faces, hits):
    assert helping(heal=heal).hurt("Knight", hits=20).cast().roll(*faces)["Knight"].hits == hits


def test_undoing_a_healing_gives_back_its_power_points():
    table = helping(heal="1d10").hurt("Knight", hits=20).cast().roll(4)
    while table["Knight"].hits > 80:
        table.do(Undo())
    assert table["Priest"].power_used == 0


def test_bleeding_is_stopped_in_the_worst_wound_first():
    table = helping(stop_bleeding=3).hurt("Knight", bleed=1).hurt("Knight", bleed=4).cast()
    assert [wound.bleed for wound in table["Knight"].wounds] == [1, 1]


def test_stun_is_lifted_the_worst_round_first():
    table = helping(relieve_stun=2).answer("Priest", kind="cast", target="Knight").others_wait()
    knight = table.hurt("Knight", stun=3, no_parry=1).begin()["Knight"]
    assert (knight.no_parry, knight.stun) == (0, 1)


@pytest.mark.parametrize(("hits", "status"), [(0, "active"), (100, "unconscious")])
def test_waking_ends_a_knockout_but_not_a_loss_of_hits(hits, status):
    table = helping(wake=True).hurt("Knight", unconscious=True, hits=hits).cast()
    assert table["Knight"].status == status


@pytest.mark.parametrize(
    ("effects", "gone"),
    [
        ({"mend": "serious"}, "artery"),
        ({"mend": "moderate"}, "rib"),
        ({"mend": "serious", "mend_only": ["burn"]}, "burn (fire)"),
        ({"antidote": True}, "mild poison of the bite"),
    ],
)
def test_one_wound_is_mended_the_worst_within_reach(effects, gone):
    table = helping(**effects).hurt("Knight", "fire", wound="burn", penalty=-5)
    table.hurt("Knight", "rib", penalty=-20, grade="moderate").hurt("Knight", "artery", dies_in=6)
    table.hurt("Knight", "mild poison of the bite", penalty=-50)
    before = {wound.label for wound in table["Knight"].wounds}
    assert before - {wound.label for wound in table.cast()["Knight"].wounds} == {gone}


def test_a_death_is_put_off():
    table = helping(delay_death=10).hurt("Knight", dies_in=2).cast()
    assert table["Knight"].dies_in == 12


def test_a_ward_lasts_its_rounds_after_this_one_and_does_not_add_to_itself():
    table = helping(db=25, rounds=1).cast().attack("Orc", "Knight").cast().roll(MISS)
    assert table.defence == {"DB": 0, "Spell": 25}
    assert table.attack("Orc", "Knight").begin().roll(MISS).defence == {"DB": 0, "Spell": 25}
    assert table.attack("Orc", "Knight").begin().defence == {"DB": 0}


def test_a_bonus_to_ob_can_go_to_a_parry():
    table = helping(ob=15, rounds=2).cast().attack("Knight", "Orc", parry=110).begin()
    assert table.offence == {"OB": 100, "Spell": 15, "parry": -110}


def test_a_deflection_meets_one_attack():
    table = helping(deflect=100).attack("Orc", "Knight").cast()
    assert table.defence == {"DB": 0, "Spell": 100}
    assert table.roll(MISS).attack("Orc", "Knight").begin().defence == {"DB": 0}
    assert "Knight: Spell is spent." in table.story


@pytest.mark.parametrize(
    ("shield", "position", "parts"),
    [(None, "front", {"Spell": 25}), ("normal", "front", {"shield": 20}), (None, "rear", {})],
)
def test_a_shield_of_force_stands_in_for_a_real_one(shield, position, parts):
    table = MagicTable({"effects": {"shield": 25}}, knight={"shield": shield})
    assert table.attack("Orc", "Knight", position=position).cast().defence == {"DB": 0} | parts


def test_healing_each_round_comes_as_often_as_its_rounds():
    table = helping(heal_each_round=3, rounds=2).hurt("Knight", hits=20).cast()
    assert [table.idle_round()["Knight"].hits for _ in range(3)] == [83, 86, 86]


def test_haste_gives_a_second_attack_while_it_lasts():
    table = MagicTable({"effects": {"haste": True, "rounds": 1}}, knight={"ob": 0}).cast()
    assert "Knight has haste for 1 round (Spell)." in table.story
    table.attack("Knight", "Orc", twice=True).begin().roll(MISS, MISS)
    assert (len(table.all(AttackBegun)), activity_budget(table["Knight"])) == (2, 100)


def test_one_roll_heals_a_group_and_the_form_opens_on_the_neediest():
    table = MagicTable({"targets": 2, "effects": {"heal": "1d10"}})
    table.hurt("Knight", hits=20).hurt("Priest", hits=3).answer("Priest", kind="cast")
    table.begin().roll(8)
    assert (table["Knight"].hits, table["Priest"].hits) == (88, 100)


def test_a_spell_reaches_no_more_than_its_targets():
    table = MagicTable({"targets": 2, "effects": {"db": 5}})
    with pytest.raises(RuleBroken, match="reaches 2 targets"):
        table.cast(others=["Priest", "Orc"])


def test_a_spell_for_oneself_takes_no_target():
    table = MagicTable({"self_only": True, "effects": {"db": 5}}).cast()
    assert (len(table["Priest"].boosts), table["Knight"].boosts) == (1, ())


def test_the_gm_can_say_that_a_spell_heals():
    table = MagicTable({}).hurt("Knight", hits=20).cast()
    assert "no amount to heal" in table.answer(heal="lots").question().form().detail
    assert table.answer(heal="2d6").roll(1, 2)["Knight"].hits == 83


def test_a_hidden_healer_stays_hidden():
    table = MagicTable(
        {"effects": {"heal": "1d10"}}, priest={"hidden": True}, knight={"player": "Ann"}
    )
    table.hurt("Knight", hits=20).cast().roll(5)
    seen = [event for event in table.events if event.audience is None or "Ann" in event.audience]
    assert HitsChanged(who=table["Knight"].id, change=5, cause="a spell") in seen
    assert not any(b"Spell" in encode(event) for event in seen)
    assert "Priest" not in str(table.view(player("Ann")))


@pytest.mark.parametrize(
    ("effects", "why"),
    [
        ({"heal": "3x10"}, "no amount to heal"),
        ({"heal": "500d10"}, "1 to 100 dice"),
        ({"heal": "-5"}, "negative"),
        ({"heal_each_round": 2}, 'needs "rounds"'),
        ({"penalty": -10, "rounds": 2}, "penalty_rounds"),
        ({"heel": 3}, 'Did you mean "heal"'),
    ],
)
def test_effects_that_make_no_sense_are_refused(effects, why):
    with pytest.raises(InputError, match=why):
        helping(**effects)


def test_a_sheet_is_stored_as_it_was_written():
    table = MagicTable({"resist": True, "effects": {"stun": 1}}, priest={"rr": 10})
    joined = table.all(Joined)[0]
    assert b'"resist":true,"effects":{"stun":1}' in encode(joined)
    assert b'"rr":10' in encode(joined)
    assert decode(encode(joined)) == joined


def test_the_tactics_can_ask_what_a_spell_would_do():
    table = helping(heal="1d10", stop_bleeding=2).hurt("Knight", hits=104, bleed=3)
    priest = table["Priest"]
    benefit = benefit_to(Outlook(table.fight, priest), table["Knight"], priest.sheet.spells[0])
    assert (benefit.hits, benefit.revives) == pytest.approx((5.5, 0.6))
    assert benefit.bleeding == 2
    assert benefit_to(Outlook(table.fight, priest), priest, priest.sheet.spells[0]) == Benefit()


def test_the_tactics_heal_only_when_it_pays():
    table = helping(heal="5d10").hurt("Knight", hits=5)
    assert suggestion(Outlook(table.fight, table["Priest"]), PACK).kind == "attack"
    action = suggestion(Outlook(table.hurt("Knight", hits=60).fight, table["Priest"]), PACK)
    assert (action.kind, action.target) == ("cast", table["Knight"].id)


def test_rmu_has_the_same_spells():
    effects = {"heal": "1d10", "relieve_stun": 1, "haste": True, "rounds": 2}
    spell = {"name": "Aid", "level": 1, "casting": 100, "effects": effects}
    table = RmuTable(anna={"pp": 5, "spell": [spell]}).hurt("Anna", hits=9, stun_25=5)
    anna = table.answer("Anna", kind="cast").begin().roll(50, 4)["Anna"]
    assert (anna.damage, len(anna.boosts)) == (5, 1)
    assert "Anna: 4 rounds of stun left." in MagicTable.story.fget(table)


@pytest.mark.parametrize(("bleeding", "first"), [(0, "Knight"), (5, "Priest")])
def test_a_form_offers_haste_to_the_best_fighter_who_does_not_bleed(bleeding, first):
    table = MagicTable({"effects": {"haste": True, "rounds": 3}}, priest={"ob": 70})
    priest = table.hurt("Knight", hits=1, bleed=bleeding)["Priest"]
    assert neediest(Outlook(table.fight, priest), priest.sheet.spells[0]) == [table[first]]


@pytest.mark.parametrize(
    ("spell", "ahead", "reaches"),
    [
        ({"effects": {"heal": 5}}, 9, True),
        ({"effects": {"heal": 5}}, 10, False),
        ({"effects": {"heal": 5}, "range": 50}, 50, True),
        ({"effects": {"db": 5}}, 100, True),
        ({"effects": {"db": 5}}, 101, False),
    ],
)
def test_a_spell_out_of_range_becomes_a_move(spell, ahead, reaches):
    table = MagicTable(spell, knight={"ahead": ahead}, distance=300).cast()
    assert (table["Priest"].power_used, table["Priest"].advanced == 0) == (reaches, reaches)


def test_a_group_spell_passes_over_those_out_of_range():
    table = MagicTable({"targets": 2, "effects": {"db": 5}}, knight={"ahead": 150}, distance=300)
    table.cast("Priest", others=["Knight"])
    assert (len(table["Priest"].boosts), table["Knight"].boosts) == (1, ())


def test_rmu_has_the_same_ranges():
    spell = {"name": "Aid", "level": 1, "effects": {"heal": 5}}
    friend = rmu_fighter("Bo", "party", ahead=40)
    table = RmuTable(friend, anna={"pp": 5, "spell": [spell]}, distance=300)
    anna = table.answer("Anna", kind="cast", target="Bo").begin()["Anna"]
    assert (anna.power_used, anna.advanced) == (0, 40)


def test_the_stunned_can_cast_an_instant_relief_and_nothing_else():
    relief = {"name": "Clear", "level": 1, "instant": True, "effects": {"relieve_stun": 2}}
    spells = [{"name": "Ward", "level": 1, "effects": {"db": 5}}, relief]
    table = MagicTable(priest={"spell": spells}).answer("Priest", kind="cast", attack="Ward")
    assert table.hurt("Priest", stun=5).begin()["Priest"].stun == 4
    with pytest.raises(RuleBroken, match="stunned"):
        table.cast(attack="Ward")
    assert table.cast("Priest", attack="Clear")["Priest"].stun == 1
