"""Reads a critical's cell: prose, then effects in words or symbols, perhaps branching on gear."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...events.effects import Gear
from ..critical import Branch, Outcome
from ..phrases import TAKEN, Finding, Value, scan
from ..words import combine
from .doubts import find_doubt

Stated = Sequence[dict[str, Value]]

_GEAR: dict[Gear, str] = {
    "helm": r"helm(?:et)?s?|head armou?r",
    "arm greaves": r"arm (?:greaves?|armou?r)|bracers?|vambraces?",
    "leg greaves": r"leg (?:greaves?|armou?r)",
    "shield": r"shield",
    "body armour": r"(?:body|chest|torso|abdomen|abdominal) armou?r|breast ?plate",
}
_HAS = r"if (?:the )?(?:foe|target|victim|he) (?:has|wears|is wearing)"
_CONDITION = (
    rf"\b(?:(?P<bare>without|w/o|(?:{_HAS} |if |with )?no)|with|w/|{_HAS}) ?(?:an? )?"
    rf"(?P<gear>{'|'.join(_GEAR.values())})"
)
_BRANCH_MARK = re.compile(rf"{_CONDITION}(?: ?:|(?P<comma>,))", re.IGNORECASE)
_WHOLE_CONDITION = re.compile(rf"{_CONDITION}[ .,:]*", re.IGNORECASE)
_HEDGE = re.compile(
    r"\b(?:if|unless|otherwise|not|never|nearly|almost|may|might|would|could|or|you)\b|%", re.I
)
_SEPARATORS = " -,;."
_DASH_AT_END = re.compile(r"(?:^|(?<=[ .!?]))[-\u2010-\u2015\u2212]{1,3}$")


class Reading(NamedTuple):
    """A cell, and the reason to ask the GM about it, if there is one."""

    outcome: Outcome
    branch: Branch | None = None
    doubt: str | None = None


class Ending(NamedTuple):
    """One side of a branch, with any effects that a file states apart from its text."""

    gear: Gear
    worn: bool
    text: str = ""
    stated: Stated = ()


def read_cell(text: str, stated: Stated = ()) -> Reading:
    """Read a cleaned cell. Raises InputError if a number in it is out of range."""
    marks = [mark for mark in _BRANCH_MARK.finditer(text) if _is_branch(mark)]
    stops = [*(mark.start() for mark in marks), len(text)]
    endings = [
        _ending(mark)._replace(text=text[mark.end() : stop].strip())
        for mark, stop in zip(marks, stops[1:], strict=True)
    ]
    if not stated and (branched := read_branches(text[: stops[0]].strip(), (), endings)):
        return branched
    shown, values, rest = _read_part(text)
    effects, repeated = combine([*values, *stated])
    doubt = "It depends on gear." if marks else find_doubt(rest, effects, repeated)
    return Reading(Outcome(shown, effects), None, doubt)


def read_condition(text: str) -> Ending | None:
    """The gear in words such as `without leg armor`, and whether it is worn."""
    found = _WHOLE_CONDITION.fullmatch(text)
    return _ending(found) if found else None


def read_branches(lead: str, shared: Stated, endings: Sequence[Ending]) -> Reading | None:
    """A branched entry, or None unless the endings are the sides of one piece of gear."""
    sides = {ending.worn: ending for ending in endings}
    if len({ending.gear for ending in endings}) != 1 or len(sides) != len(endings):
        return None
    gear = endings[0].gear
    lead_shown, lead_values, lead_rest = _read_part(lead)
    doubt = None if len(sides) == 2 else f"It gives only one side of a branch on the {gear}."
    outcomes: list[Outcome] = []
    for worn in (True, False):
        ending = sides.get(worn, Ending(gear, worn))
        shown, values, rest = _read_part(ending.text)
        effects, repeated = combine([*lead_values, *shared, *values, *ending.stated])
        doubt = doubt or find_doubt(f"{lead_rest} {rest}", effects, repeated)
        outcomes.append(Outcome(shown[:1].upper() + shown[1:], effects))
    return Reading(Outcome(lead_shown), Branch(gear, *outcomes), doubt)


def _is_branch(mark: re.Match[str]) -> bool:
    """`Foe blocks with a shield, and reels` is no branch, but `With a shield, foe reels` is."""
    return not mark["comma"] or mark.string[: mark.start()].rstrip()[-1:] in ("", ".", "!", ";")


def _ending(mark: re.Match[str]) -> Ending:
    gear: Gear = next(g for g, words in _GEAR.items() if re.fullmatch(words, mark["gear"], re.I))
    return Ending(gear, worn=not mark["bare"])


def _read_part(text: str) -> tuple[str, list[dict[str, Value]], str]:
    """The words to read aloud, the effects found, and the words that were not understood."""
    findings, rest = scan(text, prose=True)
    values: list[dict[str, Value]] = []
    for finding in findings:
        if finding.phrase.symbol or not _HEDGE.search(_sentence(rest, finding)):
            values.append(finding.values)
        else:  # "If it fails, foe dies" is for the GM to judge
            rest = rest[: finding.start] + text[finding.start : finding.end] + rest[finding.end :]
    shown = text[: _effects_start(findings, rest)].strip()
    return _DASH_AT_END.sub("", shown).rstrip(" ,;"), values, rest


def _sentence(text: str, finding: Finding) -> str:
    start = max(text.rfind(stop, 0, finding.start) for stop in ".!?") + 1
    return text[start:].partition(".")[0]


def _effects_start(findings: list[Finding], rest: str) -> int:
    """Where the list of effects at the end begins. A sentence such as `Foe dies.` is prose."""
    prose_end = len(rest.rstrip(_SEPARATORS + TAKEN))
    prose_end = max([prose_end, *(f.end for f in findings if "dies_in" in f.values)])
    for finding in findings:
        after_sentence = rest[: finding.start].rstrip(" -")[-1:] in ("", ".", "!", "?")
        if finding.start >= prose_end and (finding.phrase.symbol or after_sentence):
            return finding.start
    return len(rest)
