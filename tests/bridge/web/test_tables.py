from pathlib import Path

from playwright.sync_api import expect

from critlog.tables.importing.files import import_file
from critlog.tables.library import load_library
from support.browser import PHONE, dialog, press, wider_than_the_screen

BLADE = (Path(__file__).parents[2] / "tables" / "samples" / "blade.csv").read_text("utf-8")


def choose_files(page, files):
    press(page, "Import")
    chosen = [{"name": n, "mimeType": "text/csv", "buffer": t.encode()} for n, t in files.items()]
    page.get_by_label("Choose files").set_input_files(chosen)


def press_when_ready(page, name):
    dialog(page).get_by_role("button", name=name, exact=True, disabled=False).click()


def test_a_player_follows_a_blow_from_its_total_to_its_critical(open_page, server):
    tables = load_library()
    blow = tables.attack("mace").lookup(140, 12)
    ((severity, name),) = [(critical.severity, critical.table) for critical in blow.criticals]
    player = open_page(server.links["player 1"], viewport=PHONE)
    press(player, "Charts")
    press(player, "mace")
    player.get_by_label("AT", exact=True).select_option("12")
    player.get_by_label("Total").fill("140")
    expect(player.locator(".found")).to_contain_text(f"{blow.hits} hits")
    expect(player.locator("td[aria-current]")).to_have_text(blow.cell)
    expect(player.locator("td[aria-current]")).to_be_in_viewport()
    assert wider_than_the_screen(player) == []
    press(player, f"{severity} {name}")
    expect(player.get_by_label("Roll")).to_be_focused()
    player.keyboard.type("66")
    expect(player.locator(".found")).to_contain_text(
        tables.critical(name).lookup(66, severity).text
    )
    expect(player.get_by_role("button", name="Import")).to_have_count(0)


def test_an_import_is_previewed_answered_kept_and_never_overwritten_unasked(open_page, server):
    gm = open_page(server.links["GM"])
    press(gm, "Charts")
    bad = BLADE.replace("38ES", "<b>x</b>")
    choose_files(gm, {"Mace attack table.csv": BLADE.replace("38ES", "38EH"), "bad.csv": bad})
    expect(dialog(gm).get_by_role("region", name="bad.csv")).to_contain_text("Row 141-150, AT 2")
    mace = dialog(gm).get_by_role("region", name="Mace attack table.csv")
    mace.get_by_label("Type H means").select_option("heat")
    press(mace, "Call it “mace”")
    expect(mace.get_by_label("in place of the table that comes with critlog")).to_be_checked()
    expect(mace.get_by_label("Name")).to_have_value("mace")
    press(mace, "Preview")
    expect(mace.get_by_role("cell", name="38EH")).to_be_visible()
    press_when_ready(gm, "Import 1 table")
    expect(gm.get_by_text("Imported, and for your eyes alone")).to_be_visible()

    server.restart()
    with gm.expect_download() as download:
        press(gm, "Export as xlsx")
    (report,) = import_file(download.value.suggested_filename, download.value.path().read_bytes())
    assert report.table.lookup(150, 2).criticals[0].table == "heat"

    choose_files(gm, {"other.csv": BLADE})
    dialog(gm).get_by_label("Name").fill("MACE")
    gm.keyboard.press("Tab")
    overwrite = dialog(gm).get_by_label("Overwrite the table that you imported")
    expect(overwrite).not_to_be_checked()
    overwrite.check()
    press_when_ready(gm, "Import 1 table")
    expect(gm.locator(".attack-grid td", has_text="38ES")).to_have_count(1)
    press(gm, "Remove")
    press(dialog(gm), "Remove")
    expect(gm.get_by_text("Comes with critlog")).to_be_visible()
