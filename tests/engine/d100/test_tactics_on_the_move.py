"""How the tactics cross open ground, ride and leave a fight, played on each clock."""

import pytest

from critlog.engine.combat.distance import feet_between
from critlog.events.combat import ActionBegun, Moved
from support.clocks import D100_CLOCKS
from support.table import fighter
from support.tactics import EVERY_CLOCK, Played, dummy

LANCE = [{"weapon": "lance", "ob": 100}]
SLING = [{"weapon": "sling", "ob": -50}]


def paces(table, who):
    return {a.options.get("pace", "run") for a in table.actions(who) if a.kind == "move"}


@EVERY_CLOCK
def test_a_quick_fighter_keeps_in_line(clock):
    def lead(**friend):
        cast = fighter("Scout", "a", stride=100), fighter("Knight", "a", **friend), dummy()
        table = Played(*cast, clock=clock, distance=4000).until_after(3)
        return feet_between(table.fight.scene.rules, table["Scout"], table["Knight"])

    assert lead() <= 100 < 500 < lead(immobile=True)


@EVERY_CLOCK
def test_the_line_is_not_held_against_one_who_stands_and_shoots(clock):
    cast = fighter("Scout", "a", stride=100), fighter("Knight", "a"), dummy(attack=SLING)
    table = Played(*cast, clock=clock, distance=4000).until_after(2)
    assert table["Scout"].advanced > 2 * table["Knight"].advanced


@EVERY_CLOCK
@pytest.mark.parametrize(
    ("sheet", "rules", "pace"),
    [({}, {}, "sprint"), ({"at": 20}, {}, "run"), ({}, {"exhaustion": True}, "run")],
)
def test_one_who_is_shot_at_sprints_if_armour_and_breath_allow(clock, sheet, rules, pace):
    cast = fighter("Knight", "a", **sheet), dummy(attack=SLING, immobile=True)
    table = Played(*cast, clock=clock, distance=3000, **rules).until_after(1)
    assert paces(table, "Knight") == {pace}


@EVERY_CLOCK
def test_one_who_tires_jogs_to_meet_a_foe(clock):
    def pace(**rules):
        table = Played(fighter("Knight", "a"), dummy(), clock=clock, distance=3000, **rules)
        return paces(table.until_after(1), "Knight")

    assert (pace(), pace(exhaustion=True)) == ({"run"}, {"jog"})


@pytest.mark.parametrize(
    ("clock", "foe"),
    [
        *((clock, {"immobile": True}) for clock in D100_CLOCKS),
        *((clock, {}) for clock in D100_CLOCKS if clock != "points"),  # its move would land first
    ],
)
def test_a_lancer_leaves_room_for_a_charge(clock, foe):
    rider = fighter("Rider", "a", mount={"rate": 80}, attack=LANCE)
    table = Played(rider, dummy(**foe), clock=clock, distance=400).until_after(5)
    _, offence = table.first_blow("Rider")
    assert offence.options.get("couched")


@EVERY_CLOCK
def test_two_lancers_who_wait_for_each_other_still_meet(clock):
    riders = (dummy(f"Rider {s}", s, mount={"rate": 80}, attack=LANCE) for s in "ab")
    assert "attack" in Played(*riders, clock=clock, distance=200).until_after(16).kinds("Rider a")


@EVERY_CLOCK
@pytest.mark.parametrize(("skill", "dismounts"), [(30, True), (90, False)])
def test_a_poor_rider_gets_down_to_fight(clock, skill, dismounts):
    rider = fighter("Rider", "a", mount={"rate": 80}, skills={"mounted combat": skill})
    kinds = Played(rider, dummy(), clock=clock).until_after(1).kinds("Rider")
    assert ("dismount" in kinds) == dismounts


@EVERY_CLOCK
@pytest.mark.parametrize(("feet", "mounts"), [(2000, True), (150, False)])
def test_an_unhorsed_rider_mounts_again_for_a_long_way(clock, feet, mounts):
    cast = fighter("Rider", "a", mount={"rate": 100}), dummy(immobile=True)
    table = Played(*cast, clock=clock, distance=feet).hurt("Rider", downed=True).until_after(2)
    assert table.kinds("Rider")[:2] == ["stand", "mount" if mounts else "move"]


@EVERY_CLOCK
def test_a_healer_runs_to_a_far_patient_and_then_heals(clock):
    heal = {"name": "Mend", "level": 1, "effects": {"heal": "4d10"}}
    priest = fighter("Priest", "a", level=9, pp=9, ob=0, spell=[heal], ahead=-90)
    cast = priest, fighter("Knight", "a", immobile=True), dummy(immobile=True)
    table = Played(*cast, clock=clock, distance=900).hurt("Knight", hits=70).until_after(2)
    moves = [moved for moved in table.all(Moved) if moved.who == table["Priest"].id]
    assert (moves[0].toward, table.used("Priest")[0]) == (table["Knight"].id, "Mend")


@EVERY_CLOCK
def test_one_who_cannot_move_tries_nothing_that_needs_a_touch(clock):
    items = [{"name": "Leaf", "effects": {"heal": 40}}]
    items += [{"name": "Dust", "range": 0, "effects": {"hits": 90}}]
    cast = fighter("Priest", "a", item=items, immobile=True, ahead=-90), fighter("Knight", "a")
    table = Played(*cast, dummy(), clock=clock, distance=900).hurt("Knight", hits=70)
    table.until_after(2).hurt("Knight", bleed=1, unconscious=True)
    assert set(table.hurt("Orc", dies_in=0).until_after(5).kinds("Priest")) == {"wait"}


@pytest.mark.parametrize(
    ("clock", "way_out"),
    [
        ("phases", ["disengage", "flee"]),
        ("points", ["disengage", "flee"]),
        ("segments", ["flee"]),
        ("sphere", ["flee"]),
    ],
)
def test_one_who_breaks_disengages_first_where_that_is_quick(clock, way_out):
    runner = dummy("Runner", "a", morale=50, db=300)
    table = Played(runner, dummy(db=300), clock=clock).until_after(2).hurt("Runner", hits=500)
    assert [k for k in table.until_after(6).kinds("Runner") if k != "attack"] == way_out
    assert table["Runner"].status == "fled"
    assert len(way_out) == 1 or not any(begun.interrupts for begun in table.all(ActionBegun))


@EVERY_CLOCK
def test_a_stunned_archer_far_from_any_foe_keeps_its_bow_in_hand(clock):
    lines = [{"weapon": "long bow", "ob": 90}, {"weapon": "dagger", "ob": 50}]
    table = Played(fighter("Archer", "a", attack=lines), dummy(), clock=clock, distance=2000)
    assert set(table.hurt("Archer", stun=3).until_after(2).kinds("Archer")) == {"wait"}
