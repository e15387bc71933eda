"""Absolute and percentage maneuvers."""

from bisect import bisect_left

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.combat import Checked
from ....events.effects import Critical
from ....events.parts import Part, nonzero
from ...combat import difficulties
from ...combat.acting import audience_of, take
from ...combat.checks import Check, make_check, open_check, total_of
from ...combat.common_actions import MODIFIER, NOTE
from ...combat.criticals import begin_critical, critical_on
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, Option, toggle
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.state import Roll
from ...kernel.words import signed
from .condition import penalties
from .defence import NEEDS, SUCCESS
from .sheets import skill_bonus
from .situation import PACE, pace_parts
from .timed import Timed

DIFFICULTIES = {"casual": 70, "simple": 50, **difficulties.DIFFICULTIES, "nigh impossible": -100}
DIFFICULTY = difficulties.difficulty_field(DIFFICULTIES)
PERCENTAGE = toggle("percentage", "Percentage", "It says how much gets done, and not whether.")
ABSOLUTE_KEY, PERCENTAGE_KEY = "maneuver", "percentage maneuver"
BAND_TOPS = (0, 75, 100, 175)
_BANDS = ("absolute failure", "failure", "partial success", "success", "absolute success")
_UNUSUAL = 66
_FALL_TABLE, _EACH_SEVERITY = "unbalancing", 20


def absolute_result(first_die: int, reached: int) -> tuple[bool, str]:
    """Whether an absolute maneuver succeeds, and its verdict."""
    verdict = _BANDS[bisect_left(BAND_TOPS, reached)]
    return reached >= SUCCESS, verdict + (", and an unusual event" if first_die == _UNUSUAL else "")


def percentage_result(first_die: int, reached: int) -> tuple[bool, str]:
    """Whether a percentage maneuver gets it all done, and how much it does."""
    if reached >= SUCCESS:
        percent = min(150, 100 + (reached - SUCCESS) // 30 * 10)
    else:
        percent = max(5, (reached - 1) // 10 * 10) if reached > 0 else 0
    return reached >= SUCCESS, f"{percent}%"


def severity_of_failure(reached: int) -> str | None:
    """The critical that a failed percentage maneuver brings, if it does."""
    steps = min(5, -reached // _EACH_SEVERITY)
    return "ABCDE"[steps - 1] if steps > 0 else None


def maneuver_check(play: Play, actor: Combatant, skill: str, *parts: Part) -> Check:
    """The terms of a maneuver in a skill, with the actor's penalties and further parts."""
    parts = nonzero(Part(skill, skill_bonus(actor, skill)), *parts, *penalties(actor))
    return open_check(play, actor.id, ABSOLUTE_KEY, f"{skill} maneuver".strip(), parts, NEEDS)


def roll_maneuver(play: Play, check: Check) -> Checked:
    """Rolls a maneuver, and grades it as its key says."""
    result = percentage_result if check.key == PERCENTAGE_KEY else absolute_result

    def grade(roll: Roll, reached: int) -> tuple[bool, str]:
        return result(roll.faces[0], reached)

    return make_check(play, check, grade)


class Maneuver(Timed):
    """A roll in a skill, against a difficulty."""

    name = "maneuver"
    label = "Maneuver"
    points = (2, 4)

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        skills = outlook.actor.sheet.skills
        options = tuple(Option(name, name, signed(bonus)) for name, bonus in skills.items())
        skill = [Field(key="skill", label="Skill", kind="choice", options=options)] * bool(skills)
        return (NOTE, *skill, DIFFICULTY, PERCENTAGE, PACE, MODIFIER)

    def describe(self, sight: Sight, action: Action) -> str:
        return action.note or str(action.options.get("skill") or self.label)

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action, is_percentage = order.action, bool(order.action.options.get(PERCENTAGE.key))
        difficulty = str(action.options.get("difficulty", "medium"))
        check = maneuver_check(
            play,
            actor,
            str(action.options.get("skill", "")),
            Part(difficulty, DIFFICULTIES[difficulty]),
            *self.early_parts(actor, action),
            *pace_parts(action),
            Part("GM's modifier", action.modifier),
        )
        if (skill := action.options.get("skill")) and skill not in actor.sheet.skills:
            check = replace(check, parts=(Part("no such skill", 0), *check.parts))
        key = PERCENTAGE_KEY if is_percentage else ABSOLUTE_KEY
        check = replace(check, key=key, audience=audience_of(action), difficulty=difficulty)
        roll_maneuver(play, check)
        severity = severity_of_failure(total_of(play, key) or 0) if is_percentage else None
        take(play, actor, order, seen_by=check.audience)
        if severity:
            table = play.critical_table(_FALL_TABLE)
            begin_critical(play, critical_on(play.rules, actor.id, Critical(severity, table.name)))
