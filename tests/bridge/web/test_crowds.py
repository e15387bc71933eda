"""The reference fight at ten times its size."""

import pytest
from playwright.sync_api import expect

from support.browser import press
from support.core import kukiav
from support.encounters import crowded, on_every_clock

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
    """Whether anything was asked."""
    if replies := [{"prompt": id} for id in gm.view["prompts"]]:
        gm.act("answer", replies=replies)
    return bool(replies)


def play_a_round(gm):
    this = gm.view["round"]
    while gm.view["round"] == this:
        gm.wait(lambda: gm.view["prompts"])
        answer_for_all(gm)


def hurt_the_first(gm):
    gm.act("adjust_hits", who=next(iter(gm.view["board"])), change=-1)


def test_a_change_to_one_combatant_builds_no_more_in_a_crowd(server, open_page):
    def elements_built(times):
        gm = start(server, crowded(kukiav() | {"rules": {"clock": "segments"}}, times))
        gm.act("pause")
        page = watch(server, open_page, gm)
        page.evaluate(COUNT_ELEMENTS)
        hurt_the_first(gm)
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
    gm = start(server, crowded(encounter, 2))
    kept = caught_up(open_page(server.links["spectator"]), gm)
    play_a_round(gm)
    answer_for_all(gm)
    gm.act("undo")
    fresh = caught_up(open_page(server.links["spectator"]), gm)

    parts = ".board *, .track *, critlog-story *"
    drawn = caught_up(kept, gm).locator(parts).evaluate_all(DRAWING)
    assert drawn == fresh.locator(parts).evaluate_all(DRAWING)
