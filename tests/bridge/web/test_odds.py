import json
import re

import tomli_w
from playwright.sync_api import expect

from support.browser import PHONE, card, dialog, form, press, wider_than_the_screen
from support.odds import duel
from support.server import Server

MARKUP = "<b>Orc</b>"


def serve(tmp_path, encounter):
    path = tmp_path / "duel.toml"
    path.write_text(tomli_w.dumps(encounter), encoding="utf-8")
    return Server(tmp_path / "campaign.db", "--encounter", path)


def test_the_odds_follow_the_slider_without_a_request_for_each_step(open_page, tmp_path):
    sent = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))

    with serve(tmp_path, duel(secret=False, name=MARKUP)) as server:
        page = open_page(server.links["player 1"], viewport=PHONE, before=listen)
        odds = form(page, "Knight").get_by_role("table", name="Odds")
        expect(odds).to_contain_text(f"Knight at {MARKUP}broadsword +70")
        form(page, "Knight").get_by_role("slider").evaluate(
            """async (slider) => {
              for (let parry = 1; parry <= 50; parry++) {
                slider.value = parry;
                slider.dispatchEvent(new Event("input", { bubbles: true }));
                await Promise.resolve();
              }
            }"""
        )
        expect(odds).to_contain_text("broadsword +20")
        expect(odds).to_contain_text(f"{MARKUP} at Knightmace +10")
        assert sum(json.loads(text).get("topic") == "odds" for text in sent) < 10
        assert wider_than_the_screen(page) == []


def test_the_total_and_its_outcomes_are_shown(open_page, tmp_path):
    poison = {"level": 5, "effects": {"penalty": -20}}
    claws = [{"weapon": "claw", "name": MARKUP, "ob": 60, "times": 2, "follow_up": "bite"}]
    attacks = [*claws, {"weapon": "bite", "ob": 50, "chance": 0, "poison": poison}]
    with serve(tmp_path, duel(secret=False, attack=attacks)) as server:
        page = open_page(server.links["player 1"], viewport=PHONE)
        odds = form(page, "Knight").get_by_role("table", name="Odds")
        expect(odds).to_contain_text(re.compile(r"In all.*bite follows \d.*poison delivered \d"))
        assert wider_than_the_screen(page) == []


def test_an_encounter_is_simulated_compared_and_watched(open_page, tmp_path):
    with Server(tmp_path / "campaign.db") as server:
        gm = open_page(server.links["GM"], viewport=PHONE)
        press(gm, "Build")
        file = {
            "name": "a.toml",
            "mimeType": "text/plain",
            "buffer": tomli_w.dumps(duel()).encode(),
        }
        gm.get_by_label("Open a file", exact=True).set_input_files(file)
        expect(gm.get_by_role("listitem", name="Orc", exact=True)).to_be_visible()
        press(gm, "Simulate")
        gm.get_by_label("Runs", exact=True).select_option("20000")
        gm.get_by_label("Compare with").select_option("Called shots on")
        deaths = gm.get_by_role("region", name="Who dies")
        expect(deaths.get_by_role("listitem", name="Orc")).to_contain_text(
            "points", timeout=120_000
        )
        press(gm, "Stop")
        expect(dialog(gm).get_by_role("status")).to_contain_text(re.compile("Stopped after .* of"))
        assert wider_than_the_screen(gm) == []
        press(gm, "Watch this run")
        expect(card(gm.get_by_role("dialog", name="run 1"), "Knight")).to_be_visible()


def test_a_herb_shows_what_it_heals_though_every_foe_is_secret(open_page, tmp_path):
    encounter = duel()
    encounter["combatant"][0]["item"] = [{"name": "Herb", "effects": {"heal": "d6"}}]
    with serve(tmp_path, encounter) as server:
        server.connect("GM").act("adjust_hits", who="Knight", change=-14)
        knight = form(open_page(server.links["player 1"]), "Knight")
        odds = knight.get_by_role("table", name="Odds")
        expect(odds).to_contain_text("on average 3.5")
        expect(odds.locator("th b")).to_have_text("Knight")
