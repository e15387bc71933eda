"""What the tokens' places and facing put into declarations."""

import re

from playwright.sync_api import expect

from support.browser import dialog, form, press
from support.foundry import card_named, edit, kukiav_world, play_until, token, world_of

WEST, NORTH = 90, 180


def arranged(places):
    """The reference world, with these tokens far from the rest: (x, y, rotation) in squares."""
    world = kukiav_world()
    for name, (x, y, rotation) in places.items():
        place = {"x": 5000 + x * 100, "y": 5000 + y * 100, "rotation": rotation}
        world["documents"][token(name)] |= place
    return world


def declared(gm, name):
    """The first action of this combatant's declaration in this round."""
    who = card_named(gm.view, name)["id"]

    def declarations():
        return [e for e in gm.events if e["type"] == "declared" and e["who"] == who]

    gm.wait(lambda: len(declarations()) == gm.view["round"])
    return declarations()[-1]["orders"][0]["action"]


def aim_of(gm, name):
    action = declared(gm, name)
    return gm.view["board"][action["target"]]["name"], action.get("position", "front")


def test_reach_and_facing_fill_a_players_form_and_the_players_choice_stands(host):
    places = {"Knight": (0, 0, 0), "Orc mate 2": (1, 0, 0), "Orc sorcerer": (-1, 0, NORTH)}
    game = host(arranged(places))
    one = game.log_in("one")
    page, gm = game.started()
    knight = form(one, "Knight")
    side = knight.get_by_label("From")
    expect(knight.locator(".reach")).to_have_text("Within reach: Orc mate 2")
    expect(knight.get_by_label("Target")).to_have_value(card_named(gm.view, "Orc mate 2")["id"])
    # Only the hidden token is turned, so facing does not count yet.
    expect(knight.locator("summary")).not_to_contain_text("From")
    knight.locator("summary").click()
    for rotation, position in ((NORTH, "Flank"), (270, "Rear")):
        edit(page, token("Orc mate 2"), {"rotation": rotation})
        expect(side.get_by_label(position, exact=True)).to_be_checked()
    edit(page, token("Orc mate 2"), {"hidden": True})
    expect(knight.locator(".reach")).to_have_text("No foe is within reach.")
    expect(side.get_by_label("Front")).to_be_checked()
    edit(page, token("Orc mate 2"), {"hidden": False})
    expect(side.get_by_label("Rear", exact=True)).to_be_checked()

    side.get_by_text("Front").click()
    edit(page, token("Orc mate 1"), {"x": 5000, "y": 5100})
    expect(knight.locator(".reach")).to_contain_text("Orc mate 1")
    knight.get_by_label("Target").select_option(card_named(gm.view, "Orc mate 2")["id"])
    press(knight, "Declare")
    assert aim_of(gm, "Knight") == ("Orc mate 2", "front")


def test_each_of_a_group_gets_its_own_foe_and_side_and_again_measures_anew(host):
    places = {
        "Knight": (0, 0, WEST),
        "Orc mate 1": (1, 0, WEST),
        "Rogue": (0, 9, WEST),
        "Orc mate 2": (0, 10, NORTH),
        "Orc captain": (-1, 0, 0),
    }
    page, gm = host(arranged(places)).started()
    for name in ("Knight", "Rogue", "Orc mate 1", "Orc mate 2", "Orc captain"):
        gm.act("edit_sheet", who=name, changes={"hits": 900, "db": 500})
    press(page, re.compile("as suggested"))
    assert aim_of(gm, "Orc mate 1") == ("Knight", "rear")
    assert aim_of(gm, "Orc mate 2") == ("Rogue", "flank")
    assert aim_of(gm, "Orc captain") == ("Knight", "front")

    play_until(gm, lambda view: view["round"] == 2)
    edit(page, token("Knight"), {"rotation": 270})
    press(page.locator(".for-all"), re.compile("as last round"))
    assert aim_of(gm, "Orc mate 1") == ("Knight", "front")
    assert aim_of(gm, "Orc captain") == ("Knight", "rear")


def test_a_suggestion_of_two_actions_keeps_both_when_the_map_measures_it(host):
    page, gm = host(arranged({"Knight": (0, 0, WEST), "Orc captain": (1, 0, WEST)})).started()
    gm.act("edit_sheet", who="Orc captain", changes={"skills": {"adrenal speed": 150}})
    expect(form(page, "Orc captain")).to_contain_text("Adrenal speed")
    press(page, re.compile("as suggested"))
    assert declared(gm, "Orc captain")["kind"] == "adrenal move"
    who = card_named(gm.view, "Orc captain")["id"]
    (event,) = (e for e in gm.events if e["type"] == "declared" and e["who"] == who)
    assert event["orders"][1]["action"]["position"] == "rear"


def test_a_ball_catches_those_near_its_target_but_none_who_is_hidden(host):
    places = {
        "Orc captain": (0, 0, 0),
        "Knight": (8, 0, 0),
        "Rogue": (10, 2, 0),
        "Orc mate 1": (9, 0, 0),
        "Orc sorcerer": (8, 1, 0),
        "Ranger": (11, 0, 0),
    }
    page, gm = host(arranged(places)).started()
    ball = {"name": "Fireball", "level": 1, "weapon": "fire ball"}
    gm.act("edit_sheet", who="Orc captain", changes={"pp": 9, "spell": [ball]})
    captain = form(page, "Orc captain")
    captain.locator("select").first.select_option("cast")
    page.evaluate("(uuid) => standIn.target(uuid)", token("Knight"))
    caught = captain.get_by_label("Also caught").locator("label:has(:checked)")
    expect(caught).to_have_text([re.compile("Rogue"), re.compile("Orc mate 1")])
    expect(captain.get_by_label("Range, ft")).to_have_value("40")

    caught.last.click()
    captain.get_by_label("Range, ft").fill("")
    press(captain, "Declare")
    action = declared(gm, "Orc captain")
    assert (action["others"], action.get("range")) == ([card_named(gm.view, "Rogue")["id"]], None)


def test_a_friend_on_the_opposite_side_gives_flanking_unless_hidden(host):
    attributes = {"hp": {"value": 12, "max": 12}, "ac": {"value": 15}}
    actors = {id: {"system": {"attributes": attributes}} for id in ("hero", "wolf", "rat")}
    tokens = {
        "Wolf": {"name": "Wolf", "actorId": "wolf", "x": 0},
        "Hero": {"name": "Hero", "actorId": "hero", "x": 100, "disposition": 1},
        "Rat": {"name": "Rat", "actorId": "rat", "x": 200},
    }
    game = host(world_of("dnd5e", actors, tokens))
    page = game.paired_gm()
    page.evaluate("(uuids) => standIn.select(uuids)", [token(name) for name in tokens])
    press(page, "From the selected tokens")
    press(dialog(page), "Start the fight")
    expect(dialog(page)).to_have_count(0)
    gm = game.server.connect("GM")
    gm.act("edit_sheet", who="Wolf", changes={"attack": [{"weapon": "dagger", "bonus": 3}]})
    wolf = card_named(gm.view, "Wolf")["id"]
    play_until(gm, lambda view: any(each.get("who") == wolf for each in view["prompts"].values()))
    flanking = form(page, "Wolf").get_by_label("Flanking")
    expect(flanking).to_be_checked()
    edit(page, token("Rat"), {"hidden": True})
    expect(flanking).not_to_be_checked()


def test_a_breath_is_a_cone_a_tail_sweeps_those_in_reach_and_an_off_hand_catches_nobody(host):
    places = {
        "Orc captain": (0, 0, 0),
        "Knight": (6, 0, 0),
        "Rogue": (3, 1, 0),
        "Orc mate 1": (8, -2, 0),
        "Orc mate 2": (9, 0, 0),
        "Orc sorcerer": (2, 0, 0),
        "Ranger": (0, 1, 0),
        "Barbarian": (-1, 0, 0),
    }
    page, gm = host(arranged(places)).started()
    attack = [
        {"name": "Breath", "weapon": "fire bolt", "ob": 50, "area": True},
        {"name": "Tail", "weapon": "ram", "ob": 50, "area": True},
        {"name": "Blades", "weapon": "rapier", "ob": 50, "pair": "dagger"},
        {"weapon": "dagger", "ob": 50},
    ]
    gm.act("edit_sheet", who="Orc captain", changes={"attack": attack})
    captain = form(page, "Orc captain")
    weapon = captain.get_by_role("radiogroup", name="With")
    caught = captain.get_by_label("Also caught").locator("label:has(:checked)")
    for name, target, others in (
        ("Breath", "Knight", ["Rogue", "Orc mate 1"]),
        ("Tail", "Ranger", ["Barbarian"]),
    ):
        weapon.get_by_text(name).click()
        captain.get_by_label("Target").select_option(card_named(gm.view, target)["id"])
        expect(caught).to_have_text([re.compile(other) for other in others])
    weapon.get_by_text("Blades").click()
    press(captain, "Declare")
    assert not declared(gm, "Orc captain").get("others")


def test_a_fight_takes_its_distance_from_the_map_and_then_keeps_its_own_range_and_reach(host):
    world = kukiav_world()
    world["documents"][token("Orc sorcerer")] |= {"x": 300}
    game = host(world)
    one = game.log_in("one")
    page = game.paired_gm()
    press(page.locator("#combat"), "Start a fight")
    # The hidden sorcerer stands nearer, and does not count.
    press(dialog(page), "Take the distance from the map: 65 ft")
    press(dialog(page), "Start the fight")
    expect(dialog(page)).to_have_count(0)
    gm = game.server.connect("GM")
    names = ("Knight", "Orc mate 1", "Orc mate 2", "Orc sorcerer")
    ahead = [card_named(gm.view, name)["sheet"].get("ahead", 0) for name in names]
    assert ahead[:3] == [0, 0, -5]
    assert ahead[3] > 0

    gm.act("edit_sheet", who="Orc captain", changes={"attack": [{"weapon": "long bow", "ob": 90}]})
    mate = card_named(gm.view, "Orc mate 2")["id"]
    edit(page, token("Orc mate 2"), {"rotation": 270})
    knight = form(one, "Knight")
    knight.locator("select").first.select_option("attack")
    knight.get_by_label("Target").select_option(mate)
    expect(knight.locator("summary")).to_contain_text("From")
    expect(knight.locator(".reach")).to_have_count(0)
    press(knight, "Declare")
    assert aim_of(gm, "Knight") == ("Orc mate 2", "rear flank")
    press(page, re.compile("as suggested"))
    shot = declared(gm, "Orc captain")
    assert (shot["attack"], shot.get("range")) == ("long bow", None)


def test_a_player_declares_among_a_crowd_through_the_relay(host):
    world = arranged({"Knight": (0, 0, 0), "Orc mate 2": (1, 0, 0)})
    game = host(world)
    one = game.log_in("one")
    _, gm = game.started()
    gm.act("add_combatants", entry={"name": "Rat", "count": 30, "hits": 3, "ob": 5})
    knight = form(one, "Knight")
    target = knight.get_by_label("Target")
    expect(target.locator("option", has_text="Rat")).to_have_count(30)
    assert any("options_from" in frame for frame in game.hub.received["one"])
    expect(target).to_have_value(card_named(gm.view, "Orc mate 2")["id"])
    target.select_option(card_named(gm.view, "Rat 30")["id"])
    press(knight, "Declare")
    assert aim_of(gm, "Knight") == ("Rat 30", "front")
