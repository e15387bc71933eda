"""The wording that the board, the prompts and the narrator share."""

import re
from collections.abc import Iterable, Mapping

from ...events.combat import Boosted, BoostKind
from ...events.condition import LastingWound
from ...events.effects import BodySide, Effects, Location, Shape
from ...events.spell_effects import SpellEffects
from ...tables.critical import CriticalEntry
from .combatant import Boost, Wound

_BOOSTS: dict[BoostKind, str] = {
    "rolls": "to rolls",
    "db": "to defence",
    "ob": "to OB",
    "rr": "to resistance",
    "shield": "as a shield",
    "deflect": "against the next attack",
    "hits": "hits a round",
}
_LIMBS: dict[Shape, dict[str, str]] = {
    "handless": {
        "weapon arm": "striking forelimb",
        "shield arm": "off forelimb",
        "arm": "forelimb",
    },
    "winged": {"weapon arm": "right wing", "shield arm": "left wing", "arm": "wing"},
    "limbless": {
        "weapon arm": "forepart",
        "shield arm": "middle",
        "arm": "forepart",
        "leg": "hind part",
    },
}
_LIMB = re.compile(r"\b(?:(?:weapon |shield )?arm|leg)\b")
_DEGREE = re.compile(r"\b(?:mild|moderate|serious|severe|extreme)\b")


def signed(number: int) -> str:
    """A number with its sign, as in "+5" and "-20"."""
    return f"{number:+d}"


def counted(number: int, noun: str) -> str:
    """A number and its noun, as in "1 hit" and "3 hits"."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def rounds(number: int) -> str:
    """A number of rounds in words, as in "1 round" and "3 rounds"."""
    return counted(number, "round")


def wound_in_words(wound: Wound | LastingWound) -> str:
    """A wound's place, grade and effects, in one line to follow its label.

    After a label with a degree of its own, as a poison's has, the grade is told as how it heals.
    """
    has_degree = _DEGREE.search(wound.label) is not None
    timer = wound.penalty_rounds if isinstance(wound, Wound) else None
    lasting = f" for {rounds(timer)}" if timer else ""
    details = (
        (wound.location, location_in_words(wound.location, wound.side)),
        (not has_degree, wound.grade),
        (wound.bleed, f"bleeds {wound.bleed}"),
        (wound.penalty, f"{wound.penalty} to actions{lasting}"),
        (wound.useless, f"{wound.useless} useless"),
        (wound.unconscious, "unconscious"),
        (wound.dies_in == 0, "fatal"),
        (wound.dies_in, f"fatal in {rounds(wound.dies_in or 0)}"),
        (has_degree, f"heals as a {wound.grade} wound"),
    )
    return for_shape(", ".join(words for applies, words in details if applies), wound.shape)


def for_shape(words: str, shape: Shape | None) -> str:
    """The words of a wound or an effect, with arms and legs named as a body of this shape has."""
    return _LIMB.sub(lambda limb: _LIMBS[shape].get(limb[0], limb[0]), words) if shape else words


def location_in_words(location: Location | None, side: BodySide | None) -> str:
    """Where a wound is, such as "left arm", or "" if that is not known."""
    if not (location and side):
        return location or ""
    return f"{side} side of the head" if location == "head" else f"{side} {location}"


def spent_in_words(power: int, ammo: Mapping[str, int], broken: Iterable[str]) -> list[str]:
    """A phrase for the power points spent, each ammunition used and each weapon broken."""
    spent = [f"{counted(power, 'power point')} spent"] if power > 0 else []
    spent += (f"{attack}: {used} used" for attack, used in ammo.items() if used > 0)
    return spent + [f"{attack} broken" for attack in broken]


def effects_in_words(effects: Effects) -> tuple[str, ...]:
    """A phrase for each of these effects, such as "+5 hits" and "stunned 2 rounds"."""
    e = effects
    must_parry_at = f" at {e.must_parry_penalty}" if e.must_parry_penalty else ""
    lasting = f" for {rounds(e.penalty_rounds)}" if e.penalty_rounds else ""
    bonus_lasts = "next round" if e.bonus_rounds == 1 else f"for {rounds(e.bonus_rounds)}"
    breakage_at = f" at {signed(e.breakage)}" if e.breakage else ""
    phrases = (
        (e.hits, f"+{counted(e.hits, 'hit')}"),
        (e.stun, f"stunned {rounds(e.stun)}"),
        (e.stun_75, f"stunned {rounds(e.stun_75)} at -75"),
        (e.stun_50, f"stunned {rounds(e.stun_50)} at -50"),
        (e.stun_25, f"stunned {rounds(e.stun_25)} at -25"),
        (e.stagger, "staggered" if e.stagger == 1 else f"staggered for {e.stagger} AP"),
        (e.no_parry, f"no parry {rounds(e.no_parry)}"),
        (e.must_parry, f"must parry {rounds(e.must_parry)}{must_parry_at}"),
        (e.bleed, f"bleeds {e.bleed} a round"),
        (e.penalty, f"{e.penalty} to actions{lasting}"),
        (e.fatigue, f"fatigue {e.fatigue}"),
        (e.grapple, f"grappled {e.grapple}%"),
        (e.knockback, f"knocked back {e.knockback} ft"),
        (e.bonus, f"attacker {signed(e.bonus)} {bonus_lasts}"),
        (e.downed and not e.prone, "downed"),
        (e.prone, "prone"),
        (e.disarmed, "disarmed"),
        (e.useless, f"{e.useless} useless"),
        (e.breaks, f"{e.breaks} broken"),
        (e.breakage is not None, f"breakage roll{breakage_at}"),
        (e.unconscious, "unconscious"),
        (e.dies_in == 0, "dies at once"),
        (e.dies_in, f"dies in {rounds(e.dies_in or 0)}"),
    )
    return tuple(phrase for applies, phrase in phrases if applies)


def help_in_words(effects: SpellEffects) -> tuple[str, ...]:
    """A phrase for each helpful or timed effect of a spell or an item."""
    e = effects
    timed = {"db": e.db, "ob": e.ob, "rr": e.rr, "shield": e.shield, "deflect": e.deflect}
    timed["hits"] = e.heal_each_round
    phrases = (
        (e.heal, f"heals {e.heal}"),
        (e.stop_bleeding, f"stops {e.stop_bleeding} of bleeding"),
        (e.relieve_stun, f"lifts {rounds(e.relieve_stun)} of stun"),
        (e.wake, "wakes"),
        (e.mend, " ".join((f"mends a {e.mend}", " or ".join(e.mend_only) or "wound"))),
        (e.antidote, "ends poison"),
        (e.delay_death, f"puts off death for {rounds(e.delay_death)}"),
        *((timed.get(to), f"{signed(timed.get(to, 0))} {words}") for to, words in _BOOSTS.items()),
        (e.haste, "haste"),
        (e.speed, "borrowed haste"),
        (e.rounds, f"for {rounds(e.rounds or 0)}"),
    )
    return tuple(phrase for applies, phrase in phrases if applies)


def boost_in_words(boost: Boost | Boosted) -> str:
    """A timed effect, such as "+25 to defence for 6 rounds" or "haste for 1 round"."""
    lends_only = boost.traits and not boost.value
    what = ", ".join(boost.traits) if lends_only else f"{signed(boost.value)} {_BOOSTS[boost.to]}"
    return what + (f" for {rounds(boost.rounds)}" if boost.rounds else "")


def entry_in_brief(entry: CriticalEntry) -> str:
    """A critical entry's effects in one line, with both sides if it depends on gear."""
    if entry.branch is None:
        return ", ".join(effects_in_words(entry.effects))
    worn, bare = (", ".join(effects_in_words(entry.outcome(w).effects)) for w in (True, False))
    return f"with {entry.branch.gear}: {worn or 'nothing'}; without: {bare or 'nothing'}"
