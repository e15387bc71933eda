"""The page's own tabs and panels, inside Foundry's window."""

from playwright.sync_api import expect

from support.browser import card, dialog, form, press, wider_than_the_screen
from support.cli import output
from support.foundry import kukiav_world, open_window
from support.roster import PARTY


def test_a_player_sees_the_odds_through_the_relay(host):
    game = host(kukiav_world())
    one = game.log_in("one")
    _, gm = game.started()
    for foe in [id for id, each in gm.view["board"].items() if each["side"] == "foes"]:
        gm.act("reveal", what="numbers", who=foe)
    odds = form(one, "Knight").get_by_role("table", name="Odds")
    expect(odds).to_contain_text("Knight at Orc")
    declare = form(one, "Knight").get_by_role("button", name="Declare", exact=True)
    expect(declare).to_be_in_viewport(ratio=1)
    assert wider_than_the_screen(one) == []


def test_the_campaign_tab_serves_the_gm_and_a_player(host, tmp_path):
    output("roster", "load", tmp_path / "campaign.db", PARTY)
    game = host(kukiav_world())
    one = game.log_in("one")
    page, _ = game.started()
    open_window(one)
    expect(one.locator(".chip.seat")).to_contain_text("player 1")
    for each in (page, one):
        press(each, "Campaign")
        each.get_by_role("navigation", name="Roster").get_by_role("button", name="Knight").click()
        expect(card(each, "Knight").get_by_role("list", name="Totals")).to_be_visible()
        assert wider_than_the_screen(each) == []

    press(card(page, "Knight"), "Edit")
    dialog(page).get_by_label("Name", exact=True).fill("Paladin")
    press(dialog(page), "Save")
    expect(card(one, "Paladin")).to_be_visible()


def test_typing_is_not_taken_for_hot_keys(host):
    """Backspace would delete the selected tokens, and a digit would run a macro."""
    page = host(kukiav_world()).paired_gm()
    for tab, field in (("Build", "#fight-name"), ("Charts", "input[type=search]")):
        press(page, tab)
        for key in ("1", "Backspace"):
            page.locator(field).press(key)
    page.get_by_role("button", name="Charts", exact=True).press("t")
    assert page.evaluate("standIn.hotKeys") == ["t"]
