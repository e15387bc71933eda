"""The reference fight at ten times its size."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import LAPTOP, dialog, form, press, use_tool, wider_than_the_screen
from support.core import kukiav
from support.encounters import crowded, on_every_clock
from support.server import is_decided

TIMES = "\N{MULTIPLICATION SIGN}"
COUNT_ELEMENTS = """() => {
  const create = document.createElement.bind(document);
  window.made = 0;
  document.createElement = (tag) => (window.made++, create(tag));
}"""
DRAWING = """(all) => all.map((e) => [
  e.localName,
  [...e.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
  [...e.childNodes].map((node) => node.nodeValue),
])"""


def start(server, encounter):
    gm = server.connect("GM")
    return gm.hello(gm.ask("start_fight", encounter=encounter)["fight"])


def watch(server, open_page, gm):
    return caught_up(open_page(server.links["GM"]), gm)


def caught_up(page, gm):
    page.wait_for_function(
        "(seq) => document.querySelector('critlog-shell')?.session.seq >= seq", arg=gm.seq
    )
    expect(page.locator(".track")).to_be_visible()
    return page


def answer_for_all(gm):
    """Returns once the fight is at rest again."""
    gm.wait(lambda: gm.view["prompts"])
    gm.act("answer", replies=[{"prompt": id} for id in gm.view["prompts"]])
    gm.wait(lambda: gm.view["prompts"] or is_decided(gm.view))


def play_a_round(gm):
    this = gm.view["round"]
    while gm.view["round"] == this and not is_decided(gm.view):
        answer_for_all(gm)


def id_of(gm, name):
    return next(id for id, card in gm.view["board"].items() if card["name"] == name)


def test_a_change_to_one_combatant_builds_no_more_in_a_crowd(server, open_page):
    def elements_built(times):
        gm = start(server, crowded(kukiav() | {"rules": {"clock": "segments"}}, times))
        gm.act("pause")
        page = watch(server, open_page, gm)
        page.evaluate(COUNT_ELEMENTS)
        gm.act("adjust_hits", who=id_of(gm, "Knight 1"), change=-1)
        return caught_up(page, gm).evaluate("made")

    assert 0 < elements_built(10) <= elements_built(2)


def test_a_new_line_builds_no_more_in_a_long_story(server, open_page):
    gm = server.connect("GM")
    page = watch(server, open_page, gm)
    page.evaluate(COUNT_ELEMENTS)

    def elements_built():
        before = caught_up(page, gm).evaluate("made")
        gm.act("add_note", text="Rain.")
        return caught_up(page, gm).evaluate("made") - before

    press(page, "Orc captain: declare")
    gm.act("add_note", text="Dusk.")
    at_first = elements_built()
    for _ in range(30):
        gm.act("add_note", text="More rain.")
    assert elements_built() < at_first + 30


@pytest.mark.parametrize("encounter", on_every_clock(), ids=lambda e: e["rules"]["clock"])
def test_what_is_kept_between_drawings_is_what_a_fresh_page_draws(server, open_page, encounter):
    gm = start(server, crowded(encounter, 3))
    kept = caught_up(open_page(server.links["spectator"]), gm)
    play_a_round(gm)
    gm.act("undo")
    fresh = caught_up(open_page(server.links["spectator"]), gm)

    parts = ".board *, .track *, critlog-story *"
    drawn = caught_up(kept, gm).locator(parts).evaluate_all(DRAWING)
    assert drawn == fresh.locator(parts).evaluate_all(DRAWING)


def test_the_line_being_read_stays_while_a_crowd_fights_a_round(server, open_page):
    gm = start(server, crowded(kukiav(), 10))
    play_a_round(gm)
    page = watch(server, open_page, gm)
    line = page.locator("critlog-story .entry").nth(20).element_handle()
    line.evaluate("(line) => line.scrollIntoView()")
    expect(page.get_by_role("button", name="Newest")).to_be_visible()
    play_a_round(gm)

    story = caught_up(page, gm).locator("critlog-story")
    assert line.evaluate("(line) => line.isConnected")
    assert line.bounding_box()["y"] == pytest.approx(story.bounding_box()["y"], abs=20)


def test_a_large_groups_form_fits_its_column_and_opens_into_view(server, open_page):
    gm = start(server, crowded(kukiav(), 10))
    gm.act("set_condition", who=id_of(gm, "Orc raider 2"), stun=2)
    page = watch(server, open_page, gm)
    raiders = page.get_by_role("button", name=f"Orc raider {TIMES}49")
    expect(raiders).to_contain_text("1, 3, 4")
    assert wider_than_the_screen(page) == []

    press(page, f"Orc captain {TIMES}10")
    page.set_viewport_size(LAPTOP | {"height": 560})
    raiders.click()
    expect(form(page, f"{TIMES}49").get_by_label("Target", exact=True)).to_be_in_viewport()


def test_a_crowd_of_targets_leaves_room_for_the_rest_of_a_tool(server, open_page):
    page = watch(server, open_page, start(server, crowded(kukiav(), 10)))
    use_tool(page, "Trap or fall")
    expect(dialog(page).get_by_role("combobox").first).to_be_in_viewport()
    dialog(page).get_by_label("Orc raider 50").check()


@pytest.mark.parametrize("clock", ["segments", "sphere", "d20"])
def test_the_track_follows_the_turn_through_a_crowd(server, open_page, clock):
    encounter = next(e for e in on_every_clock() if e["rules"]["clock"] == clock)
    gm = start(server, crowded(encounter, 10))
    page = watch(server, open_page, gm)
    while tokens_before_the_declarer(gm.view) < 45:
        answer_for_all(gm)

    name = gm.view["board"][gm.view["waiting"][0]["who"]]["name"]
    now = caught_up(page, gm).locator(".track .now")
    expect(now.get_by_role("img", name=re.compile(f"^{name}(:|$)"))).to_be_in_viewport()
    expect(now.locator(".stop > *")).to_be_in_viewport()


def tokens_before_the_declarer(view):
    tokens = [(stop["when"], each["who"]) for stop in view["track"] for each in stop["markers"]]
    asked = [("now", p["who"]) for p in view["prompts"].values() if p["kind"] == "declare"]
    return tokens.index(asked[0]) if len(asked) == 1 and asked[0] in tokens else 0
