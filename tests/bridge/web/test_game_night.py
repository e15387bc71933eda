"""One long fight, played in the page by a GM and two players. All roll physical dice."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from critlog.tables.library import load_library
from support.browser import PHONE, card, dialog, entries, form, press, use_tool
from support.server import Server, critlog

ENCOUNTER = Path(__file__).with_name("game_night.toml")


class Night:
    """The three pages, and a socket of the GM's that tells the test which die is wanted."""

    def __init__(self, server, open_page):
        self.server = server
        self.gm = open_page(server.links["GM"])
        self.knight = open_page(server.links["player 1"])
        self.rogue = open_page(server.links["player 2"], viewport=PHONE)
        self.pages = {None: self.gm, "player 1": self.knight, "player 2": self.rogue}
        self.socket = server.connect("GM")

    def declare(self, page, who, action, target=None, phase=None):
        heading = page.locator("critlog-prompt h3").get_by_role("button", name=who)
        if heading.get_attribute("aria-expanded") == "false":
            heading.click()
        declaration = form(page, who)
        declaration.get_by_label("Action", exact=True).select_option(label=action)
        if target:
            press(card(page, target), target)
        if phase:
            declaration.get_by_label(phase).check()
        press(declaration, "Declare")
        expect(heading).to_have_count(0)

    def wanted(self, words):
        def matching():
            prompts = self.socket.view["prompts"].values()
            return [p for p in prompts if p["kind"] == "roll" and words in p["title"]]

        self.socket.wait(matching)
        return matching()[0]

    def roll(self, words, face):
        prompt = self.wanted(words)
        entry = form(self.pages[prompt.get("seat")], prompt["title"])
        expect(entry).to_contain_text(prompt["detail"])
        entry.get_by_role("spinbutton").fill(str(face))
        entry.get_by_role("spinbutton").press("Enter")
        self.socket.wait(lambda: prompt["id"] not in self.socket.view["prompts"])

    def roll_initiative(self, combatants):
        """Over the socket, to save time. All tie, and so act in the order of the file."""
        for _ in range(2 * combatants):
            reply = {"prompt": self.wanted("initiative")["id"], "rows": [{"face": 5}]}
            self.socket.act("answer", replies=[reply])

    def roll_critical(self, wanted):
        """Enters the lowest roll whose effects are as wanted, and gives its words."""
        severity, table = re.search(
            r"(\w) (\w+) critical", self.wanted("critical")["title"]
        ).groups()
        cells = load_library(None).critical(table).between(1, 100, severity)
        cell = next(c for c in cells if not c.branch and not c.ask_gm and wanted(c.effects))
        self.roll("critical", cell.low)
        return cell.text


def is_light(effects):
    return effects.dies_in is None and not (effects.unconscious or effects.useless)


def test_game_night(tmp_path, open_page):
    with Server(tmp_path / "campaign.db", "--encounter", ENCOUNTER) as server:
        night = Night(server, open_page)
        everyone_takes_up_their_own_dice(night)
        the_captain_is_stunned_before_his_deliberate_blow(night)
        two_players_name_an_orc_who_dies_in_the_snap_phase(night)
        the_hidden_sorcerers_spell_is_interrupted(night)
        two_raiders_arrive_in_round_3(night)
        a_player_enters_97_then_41(night)
        the_gm_corrects_a_forgotten_shield_and_the_dice_stay(night)
        the_server_restarts_with_a_critical_pending(night)
        the_rogue_still_bleeds_when_the_orcs_flee_and_gets_first_aid(night)
        the_replay_matches(night)


def everyone_takes_up_their_own_dice(night):
    use_tool(night.gm, "Roll my own dice")
    for seat in ("player 1", "player 2"):
        use_tool(night.gm, "Allow physical dice")
        dialog(night.gm).get_by_label(seat).check()
        press(dialog(night.gm), "Apply")
        use_tool(night.pages[seat], "Roll my own dice")
        expect(entries(night.gm, f"{seat} now rolls physical dice")).to_be_visible()


def the_captain_is_stunned_before_his_deliberate_blow(night):
    gm = night.gm
    night.declare(night.knight, "Knight", "Attack", "Orc captain", "Snap")
    night.declare(night.rogue, "Rogue", "Do nothing")
    night.declare(gm, "Orc captain", "Attack", "Knight", "Deliberate")
    night.declare(gm, "Orc mate", "Do nothing")
    night.declare(gm, "Orc sorcerer", "Cast a spell", "Rogue")
    night.roll_initiative(5)
    night.roll("Knight", 90)
    words = night.roll_critical(lambda e: is_light(e) and e.stun == 1)

    for page in night.pages.values():
        expect(page.get_by_role("region", name="To read aloud")).to_contain_text(words)
        press(page, "Done")
    expect(entries(night.knight, "Orc captain loses the action")).to_contain_text("stunned")
    expect(card(gm, "Knight")).to_contain_text("200/200")
    expect(card(gm, "Orc sorcerer")).to_contain_text("preparing Water bolt")


def two_players_name_an_orc_who_dies_in_the_snap_phase(night):
    night.declare(night.knight, "Knight", "Attack", "Orc mate", "Snap")
    night.declare(night.rogue, "Rogue", "Attack", "Orc mate")
    night.declare(night.gm, "Orc captain", "Do nothing")
    night.declare(night.gm, "Orc mate", "Attack", "Rogue")
    night.declare(night.gm, "Orc sorcerer", "Cast a spell", "Rogue", "Deliberate")
    night.roll_initiative(5)
    night.roll("Knight", 60)
    night.roll_critical(lambda e: e.dies_in == 0)

    expect(card(night.rogue, "Orc mate")).to_contain_text("dead")
    press(night.rogue, "Done")
    question = form(night.rogue, "Rogue: choose a target")
    expect(question).to_contain_text("Orc mate is down.")
    press(card(night.rogue, "Orc captain"), "Orc captain")
    night.wanted("Rogue")


def the_hidden_sorcerers_spell_is_interrupted(night):
    gm = night.gm
    press(gm, "More about Orc sorcerer")
    press(dialog(gm), "Deal a wound")
    dialog(gm).get_by_label("Rounds stunned").fill("1")
    press(dialog(gm), "Apply")
    expect(card(gm, "Orc sorcerer")).to_contain_text("stunned")
    night.roll("Rogue", 20)

    expect(entries(night.knight, "Rogue misses Orc captain")).to_be_visible()
    expect(entries(gm, "Orc sorcerer loses the action")).to_contain_text("secret")
    expect(card(gm, "Orc sorcerer")).not_to_contain_text("preparing")
    for page in (night.knight, night.rogue):
        expect(page.locator("critlog-table")).not_to_contain_text(re.compile("sorcerer|bolt", re.I))


def two_raiders_arrive_in_round_3(night):
    expect(night.gm.locator(".round")).to_have_text("Round 3")
    use_tool(night.gm, "Add combatants")
    sheet = dialog(night.gm)
    press(sheet, re.compile("^Add (an )?attack"))
    typed = {"Name": "Orc raider", "Side": "orcs", "Hits": "70", "How many": "2", "OB": "65"}
    for label, value in typed.items():
        sheet.get_by_label(label, exact=True).fill(value)
    sheet.get_by_label("Weapon", exact=True).select_option("broadsword")
    press(sheet, "Add to the fight")
    expect(card(night.rogue, "Orc raider 2")).to_be_visible()

    night.declare(night.knight, "Knight", "Do nothing")
    night.declare(night.rogue, "Rogue", "Attack", "Orc captain", "Snap")
    night.declare(night.gm, "Orc captain", "Do nothing")
    night.declare(night.gm, "Orc sorcerer", "Do nothing")
    night.declare(night.gm, "Orc raider", "Attack", "Rogue")
    night.roll_initiative(6)


def a_player_enters_97_then_41(night):
    night.roll("Rogue", 97)
    expect(form(night.rogue, "Rogue")).to_contain_text("97 is open-ended")
    expect(form(night.rogue, "Rogue").get_by_role("spinbutton")).to_be_focused()
    night.roll("Rogue", 41)

    blow = entries(night.knight, "Rogue hits Orc captain")
    expect(blow.get_by_role("button", name="rolled 97, 41")).to_have_text("138")


def the_gm_corrects_a_forgotten_shield_and_the_dice_stay(night):
    gm = night.gm
    before = working_of(entries(gm, "Rogue hits Orc captain"))
    press(entries(gm, "Rogue hits Orc captain"), "Undo or correct")
    dialog(gm).get_by_label("Why").fill("He has a shield")
    press(dialog(gm), "Undo to here")
    expect(form(gm, "Paused")).to_be_visible()
    press(gm, "More about Orc captain")
    press(dialog(gm), "Edit sheet")
    dialog(gm).get_by_label("Shield", exact=True).select_option("target")
    press(dialog(gm), "Save")
    press(form(gm, "Paused"), re.compile("^Go on Undone"))

    blows = entries(night.knight, re.compile("Rogue (hits|misses) Orc captain.*138"))
    expect(blows).to_have_class(["entry undone", "entry"])
    expect(blows.last.get_by_role("button", name="kept from before an undo")).to_have_text("138")
    after = working_of(entries(gm, re.compile("Rogue (hits|misses) Orc captain.*138")).last)
    assert after["Defence"] == before["Defence"] + 20
    assert after["Total"] == before["Total"] - 20


def working_of(entry):
    """Opens an entry of the story, and reads its sums."""
    entry.locator(".headline").click()
    heads = entry.locator(".parts th")
    expect(heads).to_have_count(6)
    texts = heads.all_inner_texts()
    return dict(zip(texts[::2], map(int, texts[1::2]), strict=True))


def the_server_restarts_with_a_critical_pending(night):
    night.roll("Orc raider 1", 60)
    pending = night.wanted("critical")["title"]
    night.server.kill()
    expect(night.gm.get_by_text("Connection lost")).to_be_visible()
    night.server.start()
    night.server.reconnect(night.socket)
    for page in night.pages.values():
        expect(page.get_by_text("Connection lost")).to_be_hidden()

    expect(form(night.gm, pending)).to_be_visible()
    words = night.roll_critical(lambda e: is_light(e) and e.bleed == 1)
    expect(entries(night.knight, words)).to_have_count(1)
    night.roll("Orc raider 2", 10)


def the_rogue_still_bleeds_when_the_orcs_flee_and_gets_first_aid(night):
    gm, knight = night.gm, night.knight
    night.declare(knight, "Knight", "Do nothing")
    night.declare(night.rogue, "Rogue", "Do nothing")
    for orc in ("Orc captain", "Orc sorcerer", "Orc raider"):
        night.declare(gm, orc, "Flee")
    night.roll_initiative(6)
    expect(knight.locator(".standing")).to_contain_text("AftermathWon by party")
    expect(card(knight, "Rogue")).to_contain_text("bleeding")

    press(gm, "Play another round")
    night.declare(knight, "Knight", "First aid", "Rogue")
    night.declare(night.rogue, "Rogue", "Do nothing")
    night.roll_initiative(2)
    expect(entries(knight, "Knight gives first aid to Rogue")).to_be_visible()
    expect(card(night.rogue, "Rogue")).not_to_contain_text("bleeding")

    press(form(gm, "Won by"), "End the fight")
    expect(knight.locator(".standing")).to_contain_text("Ended")


def the_replay_matches(night):
    replayed = json.loads(critlog("replay", night.server.db, "--json").stdout)["combatants"]
    assert len(replayed) == 7
    for combatant in replayed:
        shown = card(night.gm, combatant["name"])
        expect(shown.locator(".hits b")).to_have_text(str(combatant["hits"]))
        if combatant["status"] != "active":
            expect(shown).to_contain_text(combatant["status"])

    lived = night.knight.locator(".entry .line").all_inner_texts()
    night.knight.reload()
    expect(night.knight.locator(".entry .line")).to_have_text(lived, use_inner_text=True)
