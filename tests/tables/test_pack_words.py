"""The words of the shipped entries agree with their grades, and suit every victim."""

import re
import tomllib

import pytest

from critlog.tables.library import load_library
from critlog.tables.shipped import PACK

LIBRARY = load_library().of_edition("d100")
TABLES = LIBRARY.names("critical")
CRITICALS = [name for name in TABLES if "fumble" not in name]
PHRASES = tomllib.loads((PACK / "handless.toml").read_text(encoding="utf-8"))


def any_of(words):
    return re.compile(rf"\b({words})\b", re.IGNORECASE)


OF_THE_LIVING = any_of(
    r"blood\w*|bleed\w*|breath\w*|lungs?|arter\w+|veins?|drown\w*|faints?|swoons?|unconscious"
    r"|senseless|asleep|dazed?|stunned|pain|dies?|dying|death|dead|kills?|corpse"
)
HELD = any_of(r"weapon|shield (arm|hand|side|elbow|wrist|shoulder)|what(ever)? it held")
OF_HANDS = any_of(
    r"wrists?|finger\w*|thumbs?|(fore)?arms?|armpits?|biceps|hands?|empty-handed|palms?|knuckles?"
    r"|fists?|collarbones?|the belt|clothing"
)
THE_ATTACKERS = any_of(r"your (\w+ )?\w+|" + "|".join(map(re.escape, PHRASES["kept"])))
FOR_GOOD = any_of(
    r"for good|ever after|eye is taken|an eye goes|costs an eye|ruined eye|(snaps|breaks) off"
    r"|comes off and|snipped off|off comes|departs at|sheared through|takes off an|foot off"
)


def outcomes(name, victim=()):
    for column, entry in LIBRARY.critical(name).entries():
        for worn in (True, False):
            yield f"{entry.row} {column}", entry.outcome(worn, victim)


@pytest.mark.parametrize("name", TABLES)
def test_the_unliving_are_told_of_nothing_that_only_the_living_have(name):
    told = outcomes(name, ("unliving",))
    assert [(place, o.text) for place, o in told if OF_THE_LIVING.search(o.text)] == []


@pytest.mark.parametrize("name", TABLES)
def test_what_the_unliving_are_spared_has_other_words(name):
    for (place, usual), (_, other) in zip(
        outcomes(name), outcomes(name, ("unliving",)), strict=True
    ):
        effects = usual.effects
        if effects.unconscious or effects.dies_in is not None:
            assert other.text != usual.text, place


@pytest.mark.parametrize("name", [name for name in CRITICALS if "large" not in name])
@pytest.mark.parametrize("victim", [("unarmed",), ("unarmed", "unliving")])
def test_the_unarmed_have_no_weapon_and_no_shield_arm(name, victim):
    """In the large tables, the weapon is the attacker's."""
    assert [(place, o.text) for place, o in outcomes(name, victim) if HELD.search(o.text)] == []


@pytest.mark.parametrize("name", TABLES)
def test_a_wound_that_is_told_as_permanent_never_mends_with_rest(name):
    lasting = ((p, o) for p, o in outcomes(name) if o.effects.grade and FOR_GOOD.search(o.text))
    assert [(place, o.text) for place, o in lasting if o.effects.grade != "severed"] == []


def words_of_every_critical(victim):
    for table in load_library().tables("critical"):
        for _, entry in table.entries() if "fumble" not in table.name else ():
            yield from (entry.outcome(worn, victim).text for worn in (True, False))


@pytest.mark.parametrize("unliving", [(), ("unliving", "unliving_handless")])
def test_the_handless_are_told_of_no_hand_in_either_edition(unliving):
    told = words_of_every_critical(("unarmed", "handless", *unliving))
    assert [text for text in told if OF_HANDS.search(THE_ATTACKERS.sub("", text))] == []


@pytest.mark.parametrize("unliving", [(), ("unliving", "unliving_handless", "unliving_winged")])
def test_the_winged_have_no_hands_and_no_forelimbs(unliving):
    told = list(words_of_every_critical(("unarmed", "handless", "winged", *unliving)))
    assert [text for text in told if OF_HANDS.search(THE_ATTACKERS.sub("", text))] == []
    assert [text for text in told if any_of("fore(limbs?|foot|feet)|pastern").search(text)] == []


@pytest.mark.parametrize("unliving", [(), ("unliving", "unliving_handless")])
def test_the_limbless_have_no_limb_in_a_critical_or_a_fumble(unliving):
    victim = ("unarmed", "handless", "limbless", *unliving)
    told = [*words_of_every_critical(victim)]
    told += (outcome.text for _, outcome in outcomes("melee fumble", victim))
    limb = any_of(r"(fore)?(limbs?|foot|feet)|legs?|knee\w*|thighs?|shins?|toes?|elbows?|stands")
    assert [text for text in told if limb.search(text) or OF_HANDS.search(text)] == []


def test_the_words_for_the_limbless_suit_the_unliving_and_agree_with_their_effects():
    for name in CRITICALS:
        told = zip(outcomes(name), outcomes(name, ("limbless",)), strict=True)
        for (place, usual), (_, other) in told:
            if other.text != usual.text:
                assert not OF_THE_LIVING.search(other.text), place
                assert ("is finished" in other.text) == (other.effects.dies_in == 0), place


def test_each_phrase_for_the_handless_is_used():
    told = (words_of_every_critical(victim) for victim in (("unarmed",), ("unliving",)))
    pack = " ".join(text for texts in told for text in texts).lower()
    assert [phrase for phrase in (*PHRASES["kept"], *PHRASES["words"]) if phrase not in pack] == []
