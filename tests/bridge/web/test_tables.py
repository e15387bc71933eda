from playwright.sync_api import expect

from critlog.tables.importing.files import import_file
from critlog.tables.library import load_library
from support.browser import PHONE, dialog, press, wider_than_the_screen
from support.server import play
from support.tables import BLADE, cells_of, joined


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


def test_the_gm_mends_a_cell_and_says_what_columns_and_words_mean(open_page, server):
    gm = open_page(server.links["GM"])
    press(gm, "Charts")
    german = "Wurf,Eins,B,C,Vier,Fünf\n01-65" + ",Au. +3T" * 5 + "\n66+" + ",Au! +9T" * 5
    slip = BLADE.replace("38ES", "11DB").replace("39ES", "39E")
    choose_files(gm, {"stich.csv": german, "kris.csv": slip})
    stich, kris = (dialog(gm).get_by_role("region", name=f"{n}.csv") for n in ("stich", "kris"))
    expect(stich.get_by_label("Column Wurf holds")).to_have_value("roll")
    for heading, meaning in zip(("Eins", "B", "C", "Vier", "Fünf"), "ABCDE", strict=True):
        stich.get_by_label(f"Column {heading} holds").select_option(meaning)
    stich.get_by_label("“T” means").select_option("hits")
    expect(stich.get_by_text("+3 hits")).to_have_count(5)
    kris.get_by_label("No type letter means").select_option("puncture")
    mend = kris.get_by_label("Mend 141-150, AT 2")
    expect(mend).to_have_value("11DB")
    mend.fill("11DK")
    gm.keyboard.press("Tab")
    expect(kris.get_by_role("cell", name="11DK")).to_be_visible()
    press_when_ready(gm, "Import 2 tables")
    expect(gm.get_by_text("Imported, and for your eyes alone")).to_be_visible()

    choose_files(gm, {"hieb.csv": german})
    expect(dialog(gm).get_by_text("+3 hits")).to_have_count(5)
    dialog(gm).get_by_text("Your word list (1 word)").click()
    dialog(gm).get_by_label("Your word list").fill("T = bleeding")
    gm.keyboard.press("Tab")
    expect(dialog(gm).get_by_text("bleeding 3")).to_have_count(5)


def test_charts_shows_the_fights_own_table_and_offers_the_import(open_page, server):
    table = server.full_table()

    def attack_tables_used():
        pins = (event for event in table[0].events if event["type"] == "table_pinned")
        return [pin["name"] for pin in pins if pin["kind"] == "attack"]

    play(table, lambda _: attack_tables_used())
    gm = open_page(server.links["GM"])
    press(gm, "Charts")
    choose_files(gm, {f"{attack_tables_used()[0]}.csv": BLADE})
    press_when_ready(gm, "Import 1 table")
    expect(gm.get_by_text("This fight keeps the table that it has already used")).to_be_visible()
    expect(gm.locator(".attack-grid td", has_text="38ES")).to_have_count(0)
    press(gm, "Show the tables for new fights")
    expect(gm.locator(".attack-grid td", has_text="38ES")).to_have_count(1)
    gm.get_by_label("Total").fill("150")
    expect(gm.locator(".found")).to_contain_text("39 hits")


def test_each_edition_has_its_own_charts_and_imports(open_page, server):
    gm = open_page(server.links["GM"])
    press(gm, "Charts")
    expect(gm.get_by_role("button", name="slash", exact=True)).to_be_visible()
    expect(gm.get_by_role("button", name="slash (RMU)")).to_have_count(0)
    gm.get_by_label("Edition").select_option("Unified")
    expect(gm.get_by_role("row", name="heavy crossbow")).to_contain_text("14 AP")
    press(gm, "mace (RMU)")
    gm.get_by_label("Total").fill("175")
    press(gm, "E krush (RMU)")
    expect(gm.get_by_label("Roll")).to_be_focused()
    gm.keyboard.type("66")
    entry = load_library().critical("krush (RMU)").lookup(66, "E")
    expect(gm.locator(".found")).to_contain_text(entry.text)
    expect(gm.get_by_role("rowheader", name="66 abdomen")).to_be_visible()

    gm.get_by_label("Edition").select_option("Standard")
    ten_columns = joined(row[:11] for row in cells_of(BLADE.replace("38ES", "38EH")))
    choose_files(gm, {"mace.csv": ten_columns})
    expect(dialog(gm).get_by_label("Name")).to_have_value("mace (RMU)")
    press_when_ready(gm, "Import 1 table")
    expect(gm.get_by_text("Imported, and for your eyes alone")).to_be_visible()
    expect(gm.get_by_label("Edition")).to_have_value("rmu")
    expect(gm.get_by_text("H heat (RMU)")).to_be_visible()
