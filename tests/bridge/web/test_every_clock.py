"""The page holds no rules, so every example must play through its forms as they come."""

import tomllib

from playwright.sync_api import expect

from support.server import KUKIAV

FORMS_EACH = 5


def awaited(gm):
    return {prompt["id"] for prompt in gm.open_prompts()}


def start_as_the_gms_own(gm, example):
    encounter = tomllib.loads(example.read_text(encoding="utf-8"))
    for combatant in encounter["combatant"]:
        combatant.pop("player", None)
    return gm.hello(gm.ask("start_fight", encounter=encounter)["fight"]).fight


def test_each_example_takes_what_its_forms_suggest(server, open_page):
    gm, page = server.connect("GM"), open_page(server.links["GM"])
    clocks = set()
    for example in sorted(KUKIAV.parent.glob("*.toml")):
        fight = start_as_the_gms_own(gm, example)
        page.get_by_role("combobox", name="Fight").select_option(value=str(fight))
        expect(page.locator(".track .stop").first).to_be_visible()
        clocks.add(gm.view["clock"])
        for _ in range(FORMS_EACH):
            gm.wait(lambda: awaited(gm) or gm.view["state"] != "live")
            if gm.view["state"] == "live":
                answer_the_open_form(gm, page, example)
    assert len(clocks) > 1


def answer_the_open_form(gm, page, example):
    before = awaited(gm)
    page.wait_for_function(
        "(seq) => document.querySelector('critlog-shell').session.seq >= seq", arg=gm.seq
    )
    page.locator("critlog-prompt[open] button.primary").first.click()
    expect(page.locator('critlog-prompt [aria-disabled="true"]')).to_have_count(0)
    assert page.locator(".refusal").all_inner_texts() == [], example.name
    gm.wait(lambda: awaited(gm) != before)
