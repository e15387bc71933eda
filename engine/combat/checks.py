"""A roll plus parts against a number: maneuvers, resistance rolls and a house rule's tests."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache

from msgspec import Struct

from ...events.combat import Checked, CheckSet
from ...events.dice import Dice
from ...events.errors import InputError, name_key
from ...events.event import EVERYONE, Audience
from ...events.parts import Parts, total
from ..kernel.audience import both
from ..kernel.chances import chance_of_at_least, chance_of_at_most
from ..kernel.combatant import Combatant
from ..kernel.play import Call, Play
from ..kernel.state import Roll
from .open_ended import open_both

HAZARD = ""  # in place of an id: its numbers are the GM's
_TYPO_LIKENESS = 0.7


class Check(Struct, frozen=True, kw_only=True):
    key: str
    label: str
    who: str
    dice: Dice
    needs: Parts
    parts: Parts = ()
    under: bool = False  # the total must not pass `needs`, where otherwise it must reach it
    against: str | None = None  # another combatant whose numbers are in `needs`, or HAZARD
    audience: Audience = EVERYONE
    verdicts: tuple[str, str] = ("success", "failure")
    difficulty: str = ""
    unmodified: tuple[int, ...] = ()  # first dice for which the grader may overrule the total


Grader = Callable[[Roll, int], tuple[bool, str]]
"""Gives a roll and its total a finer verdict than passing or failing."""


def open_check(play: Play, who: str, key: str, label: str, parts: Parts, needs: Parts) -> Check:
    """A check on the d100 that is open-ended both ways, as most of Rolemaster's are."""
    dice = open_both(play.rules)
    return Check(key=key, label=label, who=who, dice=dice, parts=parts, needs=needs)


def make_check(play: Play, check: Check, grade: Grader | None = None) -> Checked:
    """Rolls a check once for the task in hand, however often its rule runs again."""
    if checked := play.note(f"{check.key} checked", Checked):
        return checked
    seen_by = both(check.audience, play.onlookers(check.who))
    if (terms := play.note(f"{check.key} set", CheckSet)) is None:
        against = check.who if check.against is None else check.against
        terms = CheckSet(
            task=play.task,
            key=check.key,
            who=check.who,
            parts=check.parts,
            needs=check.needs,
            under=check.under,
            unmodified=check.unmodified,
            audience=both(seen_by, play.numbers(check.who, against)),
        )
        play.emit(terms)
    call = Call(key=check.key, dice=check.dice, label=check.label, who=check.who, audience=seen_by)
    roll = play.roll(call)
    reached = roll.value + total(terms.parts)
    passed = _passes(terms, reached)
    success, failure = check.verdicts
    passed, verdict = grade(roll, reached) if grade else (passed, success if passed else failure)
    checked = Checked(
        task=play.task,
        key=check.key,
        who=check.who,
        label=check.label,
        roll=roll.number,
        passed=passed,
        verdict=verdict,
        difficulty=check.difficulty,
        audience=seen_by,
    )
    play.emit(checked)
    return checked


def shortfall(play: Play, checked: Checked) -> int:
    """By how much a check of the task in hand failed, or 0 if it was passed."""
    terms, roll = play.note(f"{checked.key} set", CheckSet), play.notes[checked.key]
    assert terms is not None
    assert isinstance(roll, Roll)
    return 0 if checked.passed else max(1, total(terms.needs) - roll.value - total(terms.parts))


def total_of(play: Play, key: str) -> int | None:
    """The total of the task's check with this key, or None if its dice are not rolled."""
    roll, terms = play.notes.get(key), play.note(f"{key} set", CheckSet)
    return roll.value + total(terms.parts) if terms and isinstance(roll, Roll) else None


@lru_cache(maxsize=16)
def chance_to_pass(check: CheckSet, dice: Dice) -> float:
    """The chance that these dice, with the check's parts, reach what it needs."""
    needed = total(check.needs) - total(check.parts)
    return chance_of_at_most(dice, needed) if check.under else chance_of_at_least(dice, needed)


def _passes(terms: CheckSet, reached: int) -> bool:
    return reached <= total(terms.needs) if terms.under else reached >= total(terms.needs)


def skill_named(combatant: Combatant, written: str) -> str:
    """The skill as its sheet spells it, or as written if it has none like it.

    Raises InputError for a near miss, which would otherwise be rolled at +0.
    """
    skills = {name_key(skill): skill for skill in combatant.sheet.skills}
    if (key := name_key(written)) in skills:
        return skills[key]
    if near := get_close_matches(key, skills, n=1, cutoff=_TYPO_LIKENESS):
        raise InputError(
            f'{combatant.sheet.name} has no skill "{written}". Did you mean "{skills[near[0]]}"?'
            " For a roll with no skill, leave it empty."
        )
    return written


def listed_skill(combatant: Combatant, skill: str) -> int | None:
    """A combatant's bonus in a skill, however its sheet spells it, or None if that lists none."""
    key, skills = name_key(skill), combatant.sheet.skills
    return next((bonus for name, bonus in skills.items() if name_key(name) == key), None)
