"""A d20 fight in the page, which has no code of its own for it."""

import pytest
from playwright.sync_api import expect

from support.browser import card, dialog, entries, form, press, use_tool
from support.server import Server

DUEL = """
rules = { clock = "d20" }

[[combatant]]
name = "Fighter"
player = "player 1"
hits = 900
ac = 20
initiative = 30
bab = 6
bonus = 12

[[combatant]]
name = "Ogre"
hits = 900
ac = 16
bonus = 8
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    with Server(tmp_path / "campaign.db", "--encounter", tmp_path / "duel.toml") as server:
        yield server


def test_the_gm_begins_and_a_player_fights_defensively(duel, open_page):
    gm, player = open_page(duel.links["GM"]), open_page(duel.links["player 1"])
    form(gm, "Begin the fight").locator("button.primary").click()

    fighter = form(player, "Fighter")
    expect(fighter).to_contain_text("+12/+7, 1d8")
    fighter.get_by_label("Fight defensively").check()
    press(fighter, "Declare")

    expect(entries(player, "Fighter declares")).to_contain_text("(defensively); then strike Ogre")
    expect(card(gm, "Ogre")).to_contain_text("AC 16")
    expect(card(player, "Ogre")).not_to_contain_text("AC")


def test_a_trap_from_the_form_as_it_opens(duel, open_page):
    gm = open_page(duel.links["GM"])

    use_tool(gm, "Trap")
    dialog(gm).get_by_text("Ogre").click()
    press(dialog(gm), "Apply")

    expect(entries(gm, "Longsword")).to_contain_text("Ogre")
