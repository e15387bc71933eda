import pytest

from critlog.events.effects import Effects
from critlog.events.errors import InputError
from critlog.tables.importing.prose import read_cell
from critlog.tables.importing.word_list import WordList
from support.tables import parse_effects

PI, BIG_PI, SIGMA = "\u03c0", "\u03a0", "\u03a3"


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("", {}),
        (
            "+5 hits, stunned 2 rounds, bleeding 1, -10",
            {"hits": 5, "stun": 2, "bleed": 1, "penalty": -10},
        ),
        (
            "Stunned for 2 rnds; bleeding 1/rnd; -10 to actions",
            {"stun": 2, "bleed": 1, "penalty": -10},
        ),
        ("3 hits, 2 hits per round", {"hits": 3, "bleed": 2}),
        ("+2 hits, +3 hits", {"hits": 5}),
        ("stun 3, no parry 1", {"stun": 3, "no_parry": 1}),
        ("stunned and unable to parry for two rounds", {"stun": 2, "no_parry": 2}),
        ("must parry next round at -20", {"must_parry": 1, "must_parry_penalty": -20}),
        ("\u221225 for 3 rounds, prone", {"penalty": -25, "penalty_rounds": 3, "prone": True}),
        ("dies in 3 rounds", {"dies_in": 3}),
        ("unconscious, dies", {"unconscious": True, "dies_in": 0}),
        (
            "leg useless, serious bone wound",
            {"useless": "leg", "grade": "serious", "wound": "bone"},
        ),
        (f"2{PI}", {"must_parry": 2}),
        (f"2{BIG_PI}", {"no_parry": 2}),
        (
            f"{SIGMA}{BIG_PI} - 3(-10) - 2(+20)",
            {
                "stun": 1,
                "no_parry": 1,
                "penalty": -10,
                "penalty_rounds": 3,
                "bonus": 20,
                "bonus_rounds": 2,
            },
        ),
        (f"(2{PI}-15)", {"must_parry": 2, "must_parry_penalty": -15}),
    ],
)
def test_effects_in_words_and_symbols(text, effects):
    assert parse_effects(text) == Effects(**effects)


@pytest.mark.parametrize(
    "text",
    [
        *("stuned 2", "1d10 hits", "2-5 hits", "1.5 hits", "-5 hits", "not stunned", "10", "+10"),
        *("stunned 2 minutes", "dies in 3 days", "-10 to initiative", "stun 2, stun 3"),
        *("999999 hits", "-5000", "bleeding"),
    ],
)
def test_words_that_could_mean_something_else_are_refused(text):
    with pytest.raises(InputError):
        parse_effects(text)


@pytest.mark.parametrize(
    ("text", "shown", "effects"),
    [
        ("A graze. +3 hits, stunned 1 round", "A graze.", {"hits": 3, "stun": 1}),
        (
            "Foe is stunned for 2 rounds. +1H 2∑",
            "Foe is stunned for 2 rounds.",
            {"hits": 1, "stun": 2},
        ),
        ("Foe sags and dies in six rounds.", "Foe sags and dies in six rounds.", {"dies_in": 6}),
        ("Foe slips. Add +10 to your next swing.", "Foe slips.", {"bonus": 10}),
        ("A clean thrust. Dead!", "A clean thrust. Dead!", {"dies_in": 0}),
        ("Foe blocks with a shield, badly. +2H", "Foe blocks with a shield, badly.", {"hits": 2}),
        ("Two ribs are broken. +4H - (-15)", "Two ribs are broken.", {"hits": 4, "penalty": -15}),
        ("It glances off the shoulder.", "It glances off the shoulder.", {}),
        ("A tap on the arm. +0H", "A tap on the arm.", {}),
        ("Two nicks. +3H - +3H", "Two nicks.", {"hits": 6}),
        ("Two nicks. +3 hits, +4 hits", "Two nicks.", {"hits": 7}),
        ("Foe takes 3 hits. +3H", "Foe takes 3 hits.", {"hits": 3}),
        ("Ow. 2∑∏ - 3∑ - ∫ - 2∫", "Ow.", {"stun": 5, "no_parry": 2, "bleed": 3}),
        ("Ow. +2∫ + ∑", "Ow.", {"bleed": 2, "stun": 1}),
        ("Ow. (-10) - (-20)", "Ow.", {"penalty": -30}),
    ],
)
def test_a_cell_that_is_read_in_full(text, shown, effects):
    reading = read_cell(text)
    assert (reading.outcome.text, reading.outcome.effects) == (shown, Effects(**effects))
    assert (reading.doubt, reading.branch) == (None, None)


@pytest.mark.parametrize(
    "text",
    [
        "The arm hangs limp and dead.",
        "Foe nearly dies.",
        "If the strap gives, foe dies in 2 rounds.",
        "Foe dyes in 6 rounds.",
        "Foe dies in 3 days.",
        "The ear is severed.",
        "Foe slowly passes out.",
        "You are stunned 2 rounds.",
        "Foe is stunned 2 rounds. 3∑",
        "A bad cut. +5H - 2?",
        "A bad cut. +5H - ?",
        "with helm: +2H w/o shield: +4H",
        "A crack. w/o helm: +4H",
        "Weapon arm is broken.",
        "Weapon arm is broken. +5H - (-20)",
        "The shield is shattered. +2H",
        "The blow splinters his shield.",
        "The sword is knocked from his hand.",
        "Foe loses his grip. +1H",
        "His neck snaps.",
        "The point goes through the heart. +20H",
        "Two ribs crack. +4H",
        "A tendon is badly torn. +4H",
        "Foe cannot move.",
        "The shield arm hangs limp. +6H",
        "The weapon falls at his feet. +1H",
        "The leg quits, and its owner howls.",
        "A cut. +5H - \u2206",
        "A cut. +5H - \u03a9",
        "A cut. +5H \u2020",
        "A cut. \uf0b7 +5H",
        "A cut. +5H - X - 2\u2211",
        "A cut. (-10) - 3(-10)",
    ],
)
def test_a_cell_that_may_say_more_is_doubted_and_kills_nobody(text):
    reading = read_cell(text)
    assert reading.doubt
    assert reading.outcome.effects.dies_in is None


def test_effects_before_a_branch_fall_on_both_sides():
    reading = read_cell("A crack. +4H. Without helm: foe dies instantly. With helm: 2∑")
    assert reading.branch.worn.effects == Effects(hits=4, stun=2)
    assert reading.branch.bare.effects == Effects(hits=4, dies_in=0)
    assert reading.doubt is None


GERMAN = {"T": "hits", "B": "stunned", "Runden": "rounds", "benommen": "stunned", "die": "the"}
GERMAN |= {"Gegner": "foe", "stirbt": "dies", "mit": "with", "ohne": "without"}
SPANISH = {"PV": "hits", "aturdido": "stunned", "asalto": "round", "asaltos": "rounds"}


@pytest.mark.parametrize(
    ("words", "text", "shown", "effects"),
    [
        (GERMAN, "Tief in die Wade. +3T, 2B", "Tief in die Wade.", {"hits": 3, "stun": 2}),
        (GERMAN, "Au. +1 T, 2 RUNDEN benommen", "Au.", {"hits": 1, "stun": 2}),
        (GERMAN, "Gegner stirbt in 3 Runden.", "Gegner stirbt in 3 Runden.", {"dies_in": 3}),
        (SPANISH, "¡Ay! +5 PV, aturdido 2 asaltos", "¡Ay!", {"hits": 5, "stun": 2}),
        (SPANISH, "Un corte. 2 PV/asalto", "Un corte.", {"bleed": 2}),
    ],
)
def test_a_word_list_reads_the_effects_and_keeps_the_words(words, text, shown, effects):
    parsed = read_cell(text, words=WordList(words))
    assert (parsed.outcome.text, parsed.outcome.effects) == (shown, Effects(**effects))
    assert parsed.doubt is None


def test_a_word_list_reads_a_branch():
    parsed = read_cell(
        "Au. Mit Helm: Nichts. +2T ohne Helm: Mit Wucht. +8T", words=WordList(GERMAN)
    )
    worn, bare = parsed.branch.worn, parsed.branch.bare
    assert (worn.text, worn.effects.hits) == ("Nichts.", 2)
    assert (bare.text, bare.effects.hits) == ("Mit Wucht.", 8)
