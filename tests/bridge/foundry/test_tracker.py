"""The life of a fight's encounter, and the order of its cards."""

from playwright.sync_api import expect

from support.foundry import edit, kukiav_world, play_until, put_window_away, soon, token
from support.server import KUKIAV


def test_an_active_encounter_stays_active_and_troubles_no_one_who_looks_elsewhere(host):
    game = host(kukiav_world())
    one = game.log_in("one")
    one.evaluate("standIn.viewScene('tavern')")
    page, gm = game.started()
    expect(page.locator(".critlog-banner strong")).to_have_text("Declare")
    assert game.hub.documents["Combat.raid"]["active"]
    gm.act("pause")
    expect(page.locator(".critlog-banner strong")).to_have_text("Paused")
    one.evaluate("standIn.viewScene('deck')")
    expect(one.locator(".critlog-banner strong")).to_have_text("Paused")


def test_a_new_round_clears_the_tokens_trails(host):
    game = host(kukiav_world())
    page, gm = game.started()
    soon(lambda: game.hub.documents["Combat.raid"].get("round"), 1)
    put_window_away(page)
    edit(page, token("Knight"), {"x": 300})
    gm.act("add_note", text="still the first round")
    soon(lambda: any("still the first round" in card for card in game.cards("note")))
    assert game.hub.documents[token("Knight")]["movementHistory"]
    play_until(gm, lambda view: view["round"] == 2)
    soon(lambda: game.hub.documents[token("Knight")]["movementHistory"], [])


def test_an_ended_fights_encounter_is_deleted_and_an_undo_brings_it_back(host):
    game = host(kukiav_world())
    page, gm = game.started()
    expect(page.locator(".critlog-banner strong")).to_have_text("Declare")
    rows = game.rows()
    gm.act("end_fight")
    soon(lambda: game.hub.all("Combat"), {})
    gm.act("undo")
    expect(page.locator("#combat li")).to_have_text(rows)
    assert gm.view["state"] == "paused"

    # A fight that was left for another keeps its encounter until it is ended too.
    second = game.server.connect("GM")
    second.ask("start_fight", encounter={"combatant": [{"name": "Rat", "hits": 3}]})
    second.ask("show_fight", fight=2, visibility="everyone")
    expect(page.locator("#combat li")).to_have_text(["Rat"])
    assert len(game.hub.all("Combat")) == 2
    gm.act("end_fight")
    soon(game.rows, ["Rat"])


def test_a_backlog_of_cards_is_shown_in_the_order_of_the_story(host):
    game = host(kukiav_world(), arguments=("--encounter", KUKIAV))
    gm = game.server.connect("GM")
    notes = [f"note {letter}" for letter in "abcdefghijkl"]
    for text in notes[:-1]:
        gm.act("add_note", text=text)
    page = game.paired_gm()
    shown = page.locator('.critlog-card[data-kind="note"] strong')
    expect(shown).to_contain_text(notes[:-1])
    # As when another GM's computer takes over, whose clock is behind.
    page.evaluate("() => { const { now } = Date; Date.now = () => now() - 60_000 }")
    gm.act("add_note", text=notes[-1])
    expect(shown).to_contain_text(notes)
