import re

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, card, dialog, press, use_tool, wider_than_the_screen
from support.cli import output
from support.roster import PARTY
from support.server import Server

AMBUSH = """name = "Ambush"
combatant = [{ character = "Knight" }, { creature = "Goblin", morale = 100 }]"""


@pytest.fixture
def db(tmp_path):
    output("roster", "load", path := tmp_path / "campaign.db", PARTY)
    return path


def campaign(open_page, link, **options):
    page = open_page(link, **options)
    press(page, "Campaign")
    return page


def test_characters_are_made_and_imported_and_join_a_fight(open_page, db):
    with Server(db) as server:
        gm = campaign(open_page, server.links["GM"])
        press(gm, "New character")
        press(dialog(gm), "Stats and ranks")
        dialog(gm).get_by_label("Name", exact=True).fill("Scout")
        dialog(gm).get_by_label("Quickness: Stat").fill("100")
        dialog(gm).get_by_label("Quickness: Race").press_sequentially("-2")
        expect(dialog(gm).get_by_role("list", name="Totals")).to_contain_text("DB+24")
        press(dialog(gm), "Save")
        press(card(gm, "Scout"), "Edit")
        expect(dialog(gm).get_by_label("Quickness: Race")).to_have_value("-2")
        dialog(gm).get_by_label("Name", exact=True).fill("<b>Scout</b>")
        press(dialog(gm), "Save")
        expect(card(gm, "<b>Scout</b>")).to_contain_text("3 x Quickness")

        npcs = {"name": "npcs.csv", "mimeType": "text/csv", "buffer": b"NPC;HP;OB\nGuard;40;50"}
        gm.get_by_label("Import…").set_input_files(npcs)
        press(dialog(gm), "Import 1 NPC")
        expect(gm.get_by_role("navigation", name="Roster")).to_contain_text("Guard")

        press(gm, "Build")
        press(gm, "From the roster")
        dialog(gm).get_by_label("Knight", exact=True).check()
        dialog(gm).get_by_label("How many of Guard").fill("2")
        press(dialog(gm), "Add")
        press(gm, re.compile("^Start"))
        expect(card(gm, "Knight")).to_contain_text("76/76")
        expect(card(gm, "Guard 2")).to_contain_text("40/40")
        use_tool(gm, "From the bestiary")
        dialog(gm).get_by_label("How many of Wolf").fill("1")
        press(dialog(gm), "Add")
        expect(card(gm, "Wolf")).to_contain_text("62/62")


def test_escape_and_reload_keep_a_half_written_character(open_page, db):
    with Server(db) as server:
        gm = campaign(open_page, server.links["GM"])
        name, quickness = (
            dialog(gm).get_by_label(x, exact=True) for x in ("Name", "Quickness: Stat")
        )
        press(gm, "New character")
        press(dialog(gm), "Stats and ranks")
        name.fill("Scout")
        quickness.fill("100")
        gm.keyboard.press("Escape")
        gm.reload()
        press(gm, "New character")
        press(dialog(gm), "Stats and ranks")
        expect(name).to_have_value("Scout")
        expect(quickness).to_have_value("100")
        press(dialog(gm), re.compile("^Discard"))
        expect(name).to_have_value("")
        expect(quickness).to_have_value("")
        press(dialog(gm), "Cancel")

        press(card(gm, "Knight"), "Edit")
        name.fill("Paladin")
        gm.keyboard.press("Escape")
        press(card(gm, "Knight"), "Level up")
        press(dialog(gm), "Grant level 4 anyway")
        expect(card(gm, "Knight")).to_contain_text("Reached level 4")
        press(card(gm, "Knight"), "Edit")
        expect(dialog(gm)).to_contain_text("has changed since")
        press(dialog(gm), "Save")
        expect(card(gm, "Paladin")).to_contain_text("Level 4")


def test_replacing_is_previewed_and_undone_and_the_address_keeps_the_character(open_page, db):
    output("roster", "level-up", db, "Mage", "--early")
    sheets = PARTY.read_bytes().replace(b'"dagger", ob = 20', b'"dagger", ob = 35')
    with Server(db) as server:
        gm = campaign(open_page, server.links["GM"])
        for name in ("Warlord", "Mage"):
            press(gm, re.compile(f"^{name}"))
            expect(card(gm, name)).to_be_visible()
        gm.reload()
        expect(card(gm, "Mage")).to_contain_text("dagger+20")
        file = {"name": "party.toml", "mimeType": "text/plain", "buffer": sheets}
        gm.get_by_label("Import…").set_input_files(file)
        expect(dialog(gm).get_by_role("list", name="Mage").get_by_role("listitem")).to_have_text(
            ["attack dagger ob: 20 → 35", "Keeps level 5, where the file has 4"]
        )
        dialog(gm).get_by_label("Replace those on the roster").check()
        press(dialog(gm), "Import")
        expect(card(gm, "Mage")).to_contain_text("dagger+35")
        press(gm, "Undo")
        expect(dialog(gm)).to_contain_text("the change to the sheet of Mage")
        press(dialog(gm), "Apply")
        expect(card(gm, "Mage")).to_contain_text("dagger+20")
        gm.go_back()
        expect(card(gm, "Warlord")).to_be_visible()


def test_from_the_ledger_to_a_players_level_up_on_a_phone(open_page, db, tmp_path):
    (ambush := tmp_path / "ambush.toml").write_text(AMBUSH)
    output("run", ambush, "--db", db, "--seed", 3)
    with Server(db) as server:
        knight = campaign(open_page, server.links["player 1"], viewport=PHONE)
        gm = campaign(open_page, server.links["GM"])
        ledger = card(gm, "Fight 1: Ambush")
        ledger.get_by_role("link", name="Felled Goblin").click()
        expect(gm.locator("critlog-replay .entry").last).to_contain_text("Goblin")
        press(gm, "Campaign")
        ledger.get_by_role("spinbutton").first.fill("12000")
        ledger.get_by_role("spinbutton").first.press("Enter")
        expect(ledger).to_contain_text("was ")
        press(ledger, "Confirm")
        press(dialog(gm), "Apply")

        press(knight, re.compile("^1. Ambush"))
        felled = knight.get_by_role("listitem").filter(has_text="Felled Goblin")
        expect(felled).to_contain_text("sealed?")
        press(knight, re.compile("Roster$"))
        press(knight, re.compile("^Knight"))
        press(knight, "Level up")
        for _ in range(2):
            press(dialog(knight), "Buy a rank in broadsword")
        expect(dialog(knight).get_by_role("status")).to_contain_text("61 of 68")
        assert wider_than_the_screen(knight) == []
        press(dialog(knight), "Gain level 4")
        press(gm, re.compile("^Knight"))
        expect(card(gm, "Knight")).to_contain_text("Reached level 4: broadsword +2")
