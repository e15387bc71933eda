"""A fight across a distance, from the builder to the first move."""

from playwright.sync_api import expect

from support.browser import card, form, press
from support.server import Server
from support.table import fighter

FIELD = b"""
[rules]
distance = 120

[[combatant]]
name = "Knight"
side = "party"
hits = 90
mount = { rate = 80 }
cover = "partial soft"
attack = [{ weapon = "lance", ob = 90 }]

[[combatant]]
name = "Orc"
hits = 60
ahead = -200
ob = 60
"""


def test_the_distance_is_read_and_both_sides_close_by_default(open_page, tmp_path):
    with Server(tmp_path / "campaign.db") as server:
        gm = open_page(server.links["GM"])
        press(gm, "Build")
        file = {"name": "fight.toml", "mimeType": "text/plain", "buffer": FIELD}
        gm.get_by_label("Open a file", exact=True).set_input_files(file)
        distance = gm.get_by_label("Feet between the sides")
        expect(distance).to_have_value("120")
        press(gm, "Start the fight")

        expect(form(gm, "Knight")).to_contain_text("The nearest foe is 320 ft away.")
        for name in ("Knight", "Orc"):
            press(form(gm, name), "Declare")
        expect(gm.get_by_text("Knight rides 80 ft toward Orc").first).to_be_visible()
        expect(gm.get_by_text("at 220 ft", exact=True)).to_be_visible()


def test_a_form_opens_with_a_small_action_beside_the_attack(open_page, tmp_path):
    monk = fighter("Monk", "party", skills={"adrenal speed": 110})
    with Server(tmp_path / "campaign.db") as server:
        gm = server.connect("GM")
        gm.ask("start_fight", encounter={"combatant": [monk, fighter("Orc", "orcs", count=2)]})
        page = open_page(server.links["GM"])
        actions = form(page, "Monk").get_by_label("Action", exact=True)
        expect(actions).to_have_count(2)
        press(card(page, "Orc 2"), "Orc 2")
        press(form(page, "Monk"), "Declare")
        expect(card(page, "Monk")).to_contain_text("Prepare adrenal speed")
        expect(card(page, "Monk")).to_contain_text("broadsword at Orc 2")
