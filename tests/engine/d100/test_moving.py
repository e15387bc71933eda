import pytest

from critlog.engine.combat.distance import feet_between
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.systems.d100.movement.paces import base_rate
from critlog.engine.systems.d100.movement.percentages import SPANS, moving_result, percent_done
from critlog.engine.systems.d100.traits.cover import cover_of
from critlog.events.combat import ActionLost, AttackBegun, AttackResolved, Checked, CheckSet, Moved
from critlog.events.commands import DealWound, Undo
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from critlog.events.seats import player
from critlog.events.systems.d100 import CallManeuver
from critlog.replays.headless import play
from critlog.replays.narrator.narrator import narrate
from support.table import PACK, Table, fighter, rigged

MISS = 10
BOW = [{"weapon": "long bow", "ob": 60}, {"weapon": "short sword", "ob": 50}]


def apart(feet, clock="phases", orc=None, **knight):
    rules = {"distance": feet, "clock": clock}
    foe = fighter("Orc", "orcs", **{"db": 200} | (orc or {}))
    return Table(fighter("Knight", "party", **knight), foe, **rules)


def gap(table):
    return feet_between(table.fight.scene.rules, table["Knight"], table["Orc"])


def story(table):
    return [entry.text for entry in narrate(enumerate(table.events, 1), table.fight.record)]


def defaults(table, who):
    row = {}
    for field in table.question(who).prompt().fields:
        if field.shows(row):
            row[field.key] = field.default
    return row


def test_the_base_rate_is_50_ft_and_three_times_quickness_and_the_stride():
    assert base_rate(apart(100, qu=4, stride=5)["Knight"]) == 67


@pytest.mark.parametrize(("pace", "feet"), [("walk", 50), ("jog", 80), ("run", 100)])
def test_one_declared_move_goes_on_through_the_round(pace, feet):
    table = apart(300).answer("Knight", kind="move", target="Orc", pace=pace).begin()
    assert gap(table) == 300 - feet


@pytest.mark.parametrize(("phase", "feet"), [("snap", 20), ("normal", 50), ("deliberate", 80)])
def test_a_phase_allows_only_so_much_movement(phase, feet):
    move = {"kind": "move", "way": "back", "phase": phase}
    other = {"kind": "wait", "phase": "snap" if phase != "snap" else "normal"}
    assert gap(apart(100).answer("Knight", move, other).begin()) == 100 + feet


def test_a_move_stops_at_its_target_or_after_the_stated_feet():
    assert gap(apart(70).answer("Knight", kind="move", target="Orc").begin()) == 0
    assert gap(apart(200).answer("Knight", kind="move", target="Orc", feet=75).begin()) == 125


def test_sprinting_60_ft_takes_40_percent_and_leaves_melee_at_minus_40():
    table = apart(60).attack("Knight", "Orc", pace="sprint").begin().roll(66)
    assert table.offence == {"OB": 100, "60% activity": -40, "charge": 6}
    assert gap(table) == 0
    assert "Knight sprints 60 ft toward Orc, and is within reach" in " ".join(story(table))


def test_a_blow_at_one_too_far_becomes_a_move():
    table = apart(120).attack("Knight", "Orc").begin()
    assert (gap(table), table.all(AttackBegun)) == (70, [])


def test_a_sprint_that_falls_short_strikes_no_blow():
    table = apart(60).attack("Knight", "Orc", pace="sprint").begin().roll(10)
    assert table.last(Checked).verdict == "60%"
    assert (gap(table), table.all(AttackBegun)) == (15, [])


def test_a_charge_costs_db_until_the_chargers_next_action():
    table = apart(40, db=200).attack("Knight", "Orc").attack("Orc", "Knight").begin().roll(MISS)
    assert table.defence == {"DB": 200, "charging": -4}
    table.roll(MISS).attack("Orc", "Knight").begin()
    assert table.defence == {"DB": 200}


def test_walking_up_is_no_charge():
    table = apart(20).attack("Knight", "Orc", pace="walk").begin()
    assert table.offence == {"OB": 100, "60% activity": -40}


def test_without_a_distance_a_player_states_the_charge():
    table = apart(0, player="Ann")
    table.attack("Knight", "Orc", feet=30, seat=player("Ann")).begin()
    assert table.offence == {"OB": 100, "70% activity": -30, "charge": 3}


def test_a_full_parry_out_of_reach_strikes_no_blow():
    table = apart(50).answer("Knight", kind="parry", target="Orc").begin()
    assert (gap(table), table.all(AttackBegun)) == (50, [])


def test_first_aid_needs_reach():
    healer = fighter("Healer", "party", ahead=-30)
    table = Table(healer, fighter("Knight", "party"), fighter("Orc", "orcs"), distance=100)
    table.do(DealWound(who="Knight", effects=Effects(bleed=2)))
    assert table.answer("Healer", kind="first aid", target="Knight").begin()["Knight"].bleeding == 2
    assert table.answer("Healer", kind="first aid", target="Knight").begin()["Knight"].bleeding == 0


def test_a_shots_range_follows_from_where_they_stand_when_it_is_loosed():
    table = apart(120, attack=BOW).attack("Knight", "Orc", attack="long bow").begin()
    assert table.offence == {"OB": 60, "range 120 ft": -30}
    table.roll(MISS).attack("Knight", "Orc", attack="long bow", phase="deliberate")
    table.answer("Orc", kind="move", target="Knight", pace="run").begin()
    assert table.offence["range 70 ft"] == 0


def test_only_the_gm_overrules_the_range():
    table = apart(120, attack=BOW, player="Ann")
    with pytest.raises(InputError, match="no field"):
        table.attack("Knight", "Orc", attack="long bow", range=5, seat=player("Ann"))
    assert table.attack("Knight", "Orc", attack="long bow", range=5).begin().offence["range 5 ft"]


def test_an_archer_out_of_range_moves_into_it_and_keeps_the_arrow():
    table = apart(420, attack=[{"weapon": "long bow", "ob": 60, "ammo": 5}])
    table.attack("Knight", "Orc").begin()
    assert (gap(table), table["Knight"].ammo_used) == (400, {})


def test_a_new_target_must_be_reached_too():
    orcs = fighter("Orc", "orcs", ahead=200), fighter("Archer", "orcs")
    table = Table(fighter("Knight", "party"), *orcs, distance=200).attack("Knight", "Orc")
    table.do(DealWound(who="Orc", effects=Effects(unconscious=True)))
    table.begin().answer("Knight", target="Archer")
    assert (table.last(Moved).feet_left, table.all(AttackBegun)) == (150, [])


def test_one_who_is_down_crawls_and_one_with_a_useless_leg_stays():
    table = apart(100)
    table.do(DealWound(who="Knight", effects=Effects(prone=True)))
    assert gap(table.answer("Knight", kind="move", target="Orc").begin()) == 90
    table.do(DealWound(who="Knight", effects=Effects(useless="leg")))
    table.attack("Knight", "Orc").begin()
    assert table.last(ActionLost).reason == "the target is too far, and a leg is useless"


@pytest.mark.parametrize(("difficulty", "span"), SPANS.items())
def test_a_moving_maneuver_rises_from_nothing_to_150_percent(difficulty, span):
    nothing, whole = span
    percents = [percent_done(difficulty, total) for total in range(-300, 600)]
    assert percents == sorted(percents)
    marks = (nothing, nothing + 1, whole - 1, whole, 599)
    assert [percent_done(difficulty, total) for total in marks] == [0, 10, 90, 100, 150]


def test_low_totals_bring_falls_and_then_injuries():
    verdicts = [moving_result("hard", total)[1] for total in (-24, -25, -75)]
    assert verdicts == ["0%", "a fall", "a bad fall"]
    table = apart(100).answer("Knight", kind="move", way="back", ground="absurd", feet=10)
    table.begin().roll(10)
    assert (table["Knight"].posture, table["Knight"].hits, gap(table)) == ("prone", 95, 100)


def test_one_who_moves_while_stunned_must_roll():
    table = apart(100)
    table.do(DealWound(who="Knight", effects=Effects(stun=1)))
    table.answer("Knight", kind="move", way="back", feet=50).begin().roll(50)
    assert (table.last(Checked).verdict, gap(table)) == ("80%", 140)


def test_the_gm_and_a_player_can_call_a_maneuver_a_moving_one():
    table = apart(0, at=16, skills={"leaping": 50})
    table.do(CallManeuver(who="Knight", skill="leaping", difficulty="hard", moving=True))
    assert table.roll(40).last(Checked).verdict == "50%"
    table.answer("Knight", kind="maneuver", difficulty="absurd", moving=True).begin().roll(70)
    assert (table.last(Checked).verdict, table["Knight"].posture) == ("a fall", "prone")


def test_a_script_can_move_take_cover_and_ride():
    orders = [
        {"who": "Knight", "kind": "move", "target": "Orc", "pace": "walk"},
        {"who": "Knight", "round": 2, "kind": "dismount"},
        {"who": "Knight", "round": 3, "kind": "move", "way": "back", "feet": 20},
        {"who": "Knight", "round": 4, "kind": "mount"},
        {"who": "Orc", "kind": "take cover", "cover": "half hard"},
    ]
    sheets = [fighter("Knight", "party", mount={"rate": 80}), fighter("Orc", "orcs")]
    raw = {"rules": {"distance": 200}, "combatant": sheets, "order": orders}
    steps = []
    play(read_encounter(raw, PACK), PACK, seed=1, commit=steps.append)
    knight, orc = steps[-1].fight.scene.combatants.values()
    assert (knight.advanced, base_rate(knight), cover_of(orc)) == (60, 80, "half hard")


@pytest.mark.parametrize("clock", ["phases", "points", "segments", "sphere"])
def test_the_tactics_play_a_fight_from_120_ft_to_its_end(clock):
    sheets = [fighter("Ranger", "party", attack=BOW, ahead=-150), fighter("Orc", "orcs", count=3)]
    raw = {"rules": {"distance": 120, "clock": clock}, "combatant": sheets}
    steps = []
    play(read_encounter(raw, PACK), PACK, seed=1, commit=steps.append)
    modes = [e.mode for step in steps for e in step.events if isinstance(e, AttackBegun)]
    assert (modes[0], modes[-1], steps[-1].fight.scene.decided) == ("missile", "melee", True)


@pytest.mark.parametrize(
    ("sheet", "penalty"),
    [
        ({"skills": {"armour": 60}}, -70),
        ({"skills": {"Armour": 120}}, -25),
        ({}, -25),
        ({"natural_armour": True}, None),
        ({"attack": [{"weapon": "bite", "ob": 50}]}, None),
    ],
)
def test_armour_hinders_a_moving_maneuver(sheet, penalty):
    table = apart(0, at=16, **sheet).answer("Knight", kind="move", pace="dash").begin()
    assert {part.label: part.value for part in table.last(CheckSet).parts}.get("armour") == penalty


@pytest.mark.parametrize(("skills", "parts"), [({"armour": 60}, {"armour": -20}), ({}, {})])
def test_armour_hinders_the_shots_of_a_sheet_with_the_skill(skills, parts):
    table = apart(0, at=16, attack=BOW, skills=skills).attack("Knight", "Orc", attack="long bow")
    assert table.begin().offence == {"OB": 60} | parts


@pytest.mark.parametrize(
    ("skills", "ob"), [({"mounted combat": 60}, 60), ({"riding": 50}, 45), ({}, 90)]
)
def test_a_riders_skill_caps_the_ob(skills, ob):
    table = apart(0, ob=90, mount={"rate": 100}, skills=skills).attack("Knight", "Orc").begin()
    assert sum(table.offence.values()) == ob


def test_a_mounted_charge_with_a_lance_doubles_hits():
    knight = fighter(
        "Knight", "party", mount={"rate": 100}, attack=[{"weapon": "lance", "ob": 100}]
    )
    table = Table(
        knight, fighter("Orc", "orcs"), distance=80, tables=rigged(cell="10", weapon="lance")
    )
    table.attack("Knight", "Orc").begin().roll(90)
    assert (table.offence["charge"], table.last(AttackResolved).hits) == (8, 20)
    assert table.attack("Knight", "Orc").begin().roll(90).last(AttackResolved).hits == 10


def test_a_rider_who_is_knocked_down_gets_up_on_foot_and_may_mount_again():
    table = apart(500, mount={"rate": 100})
    table.do(DealWound(who="Knight", effects=Effects(downed=True)))
    assert base_rate(table.answer("Knight", kind="stand").begin()["Knight"]) == 50
    assert base_rate(table.answer("Knight", kind="mount").begin()["Knight"]) == 100
    assert base_rate(table.answer("Knight", kind="dismount").begin()["Knight"]) == 50


def test_the_tactics_shoot_from_afar_close_without_a_bow_and_draw_a_sword_when_reached():
    table = apart(90, attack=BOW)
    assert defaults(table, "Knight")["attack"] == "long bow"
    assert (defaults(table, "Orc")["kind"], defaults(table, "Orc")["pace"]) == ("move", "run")
    table.answer("Orc").begin()
    assert (gap(table), defaults(table, "Knight")["attack"]) == (0, "short sword")
    assert defaults(table, "Orc")["kind"] == "attack"


def test_the_tactics_shoot_with_a_lesser_weapon_while_the_better_cannot_reach():
    table = apart(90, attack=[{"weapon": "broadsword", "ob": 100}, BOW[0]])
    assert defaults(table, "Knight")["attack"] == "long bow"


def test_players_see_where_everyone_stands_but_nothing_of_a_hidden_mover():
    lurker = fighter("Lurker", "orcs", hidden=True)
    combatants = fighter("Knight", "party", player="Ann"), fighter("Orc", "orcs", ahead=20), lurker
    table = Table(*combatants, distance=120).answer("Lurker").begin()
    assert table["Lurker"].advanced == 100
    assert {event.audience for event in table.all(Moved)} == {()}
    cards = table.view(player("Ann")).board.values()
    assert [badge.text for card in cards for badge in card.badges] == ["at 0 ft", "at 100 ft"]
    form = table.question("Knight").prompt()
    assert "The nearest foe is 100 ft away." in form.detail
    assert next(f for f in form.fields if f.key == "target").options[0].detail == "100 ft"


def test_undo_takes_a_move_back():
    table = apart(40).attack("Knight", "Orc").begin()
    assert gap(table) == 0
    table.do(Undo())
    assert gap(table) == 40


def fleeing(*names, **rules):
    """The Orc flees from the Knight, and they act in the order of `names`."""
    sides = {"Knight": "party", "Orc": "orcs"}
    return Table(*(fighter(name, sides[name], shield="full") for name in names), **rules)


def test_a_foe_yet_to_act_strikes_one_who_flees_from_the_rear():
    table = fleeing("Orc", "Knight").attack("Knight", "Orc").answer("Orc", kind="flee").begin()
    assert (table.offence, table.defence) == ({"OB": 100, "rear": 35}, {"DB": 0})
    assert table["Orc"].status == "active"


def test_one_who_survives_the_parting_blow_gets_away_and_one_knocked_down_does_not():
    for effects, status in ((Effects(), "fled"), (Effects(prone=True), "active")):
        table = fleeing("Orc", "Knight", tables=rigged(effects))
        table.attack("Knight", "Orc").answer("Orc", kind="flee").begin().roll(50, 50)
        assert (table["Orc"].status, len(table.all(AttackBegun))) == (status, 1)


def test_a_foe_who_has_acted_gets_no_second_blow():
    table = fleeing("Knight", "Orc", tables=rigged(cell="1"))
    table.attack("Knight", "Orc").answer("Orc", kind="flee").begin().roll(50)
    assert (table["Orc"].status, len(table.all(AttackBegun))) == ("fled", 1)


@pytest.mark.parametrize(("press", "blows"), [(False, 1), (True, 2)])
def test_disengaging_first_spares_the_parting_blow_unless_the_foe_presses(press, blows):
    table = fleeing("Orc", "Knight", tables=rigged(cell="1"))
    table.attack("Knight", "Orc", press=press).answer("Orc", kind="disengage").begin().roll(50)
    table.attack("Knight", "Orc").answer("Orc", kind="flee").begin()
    assert len(table.all(AttackBegun)) == blows


@pytest.mark.parametrize(("press", "ob"), [(False, 91), (True, 100)])
def test_disengaging_steps_10_ft_and_one_who_presses_follows_for_nothing(press, ob):
    table = Table(fighter("Orc", "orcs", ahead=50), fighter("Knight", "party"), distance=50)
    table.attack("Knight", "Orc", press=press).answer("Orc", kind="disengage").begin()
    assert (table["Orc"].advanced, gap(table), sum(table.offence.values())) == (-10, 0, ob)


def test_moving_out_of_a_melee_has_the_same_price():
    table = Table(fighter("Orc", "orcs", ahead=50), fighter("Knight", "party"), distance=50)
    table.attack("Knight", "Orc").answer("Orc", kind="move", way="back").begin()
    assert table.offence["rear"] == 35


def test_where_each_declares_on_its_turn_the_parting_blow_is_free():
    table = fleeing("Orc", "Knight", clock="segments", tables=rigged(cell="1")).answer()
    table.answer("Orc", kind="wait").attack("Knight", "Orc").roll(50).answer("Orc", kind="flee")
    assert table.offence == {"OB": 100, "rear": 35}
    assert table.roll(50)["Orc"].status == "fled"
