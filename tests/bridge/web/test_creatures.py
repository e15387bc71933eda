"""A creature's traits in the builder, and its declaration."""

from playwright.sync_api import expect

from support.browser import form, press
from support.server import Server

PACK_OF_ONE = b"""
[[combatant]]
name = "Knight"
player = "player 1"
hits = 90
ob = 50

[[combatant]]
name = "Wolf"
hits = 60
kinds = ["animal", "wolf"]
attack = [
  { weapon = "ram", name = "leap", ob = 55, chance = 40, follow_up = "bite" },
  { weapon = "bite", ob = 60, chance = 60, poison = { level = 5, effects = { penalty = -20 } } },
]
"""


def test_a_poison_is_edited_and_the_dice_are_offered_the_choice(open_page, tmp_path):
    with Server(tmp_path / "campaign.db") as server:
        gm = open_page(server.links["GM"])
        press(gm, "Build")
        file = {"name": "fight.toml", "mimeType": "text/plain", "buffer": PACK_OF_ONE}
        gm.get_by_label("Open a file", exact=True).set_input_files(file)
        gm.get_by_role("listitem", name="Wolf", exact=True).get_by_role("button").first.click()
        penalty = gm.get_by_label("Mild: penalty", exact=True).last
        expect(penalty).to_have_value("-20")
        gm.locator("details", has=penalty).last.locator("summary").first.click()
        penalty.fill("-30")
        press(gm, "Start the fight")

        expect(
            form(gm, "Wolf").get_by_label("Let the dice choose: leap 40%, bite 60%")
        ).to_be_checked()
