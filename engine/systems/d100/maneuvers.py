"""Maneuvers that succeed or fail: those declared or called for, and the feats of other actions."""

from bisect import bisect_left

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.combat import Checked
from ....events.parts import Part, Parts, nonzero, total
from ...combat.acting import audience_of, take
from ...combat.checks import Check, listed_skill, make_check, open_check, total_of
from ...combat.common_actions import MODIFIER, NOTE, activity_field, stated_need
from ...combat.difficulties import DIFFICULTIES, difficulty_field
from ...combat.open_ended import open_both
from ...kernel.chances import chance_of_at_least
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, Option, toggle
from ...kernel.hooks import ActionKind, Need
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from ...kernel.state import Roll
from ...kernel.words import signed
from .condition import maneuver_parts
from .movement.percentages import fall_in_hand, roll_to_move, suffer

DIFFICULTY = difficulty_field(DIFFICULTIES)
_HELP = "Armour hinders it, and the result is the percentage that is done, or a fall."
MOVING = toggle("moving", "Moving", _HELP)
SUCCESS = 111
FEAT = "feat"  # the key of its check
_BAND_TOPS = (-26, 4, 75, 90, 110, 175)
_BANDS = (
    "spectacular failure",
    "absolute failure",
    "failure",
    "partial success",
    "near success",
    "success",
    "absolute success",
)


def maneuver_result(first_die: int, reached: int) -> tuple[bool, str]:
    """Whether a maneuver with this first die and total succeeds, and its result in words."""
    if first_die == 100:
        return True, "unusual success"
    verdict = "unusual event" if first_die == 66 else _BANDS[maneuver_band(reached)]
    return reached >= SUCCESS, verdict


def maneuver_band(reached: int) -> int:
    """The place of a total among the results, from 0 for a spectacular failure."""
    return bisect_left(_BAND_TOPS, reached)


def feat_parts(rules: Ruleset, actor: Combatant, skill: str) -> Parts:
    """What is added to the roll of a feat: the skill, and the actor's condition but for stun."""
    unstunned = replace(actor, stun=0, no_parry=0)
    return Part(skill, listed_skill(actor, skill) or 0), *maneuver_parts(rules, unstunned)


def chance_of_feat(rules: Ruleset, actor: Combatant, skill: str) -> float:
    """The chance that `roll_feat` succeeds."""
    return chance_of_at_least(open_both(rules), SUCCESS - total(feat_parts(rules, actor, skill)))


def roll_feat(play: Play, actor: Combatant, skill: str) -> tuple[Checked, int]:
    """Rolls a maneuver that earns no experience and that stun does not hinder, with its total."""
    check = _maneuver(play, actor, FEAT, skill, feat_parts(play.rules, actor, skill))
    checked, reached = make_check(play, check, _graded), total_of(play, FEAT)
    return checked, SUCCESS if reached is None else reached  # the odds take it as made, unrolled


class Maneuver(ActionKind):
    name = "maneuver"
    label = "Maneuver"
    allowed_stunned = True

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        skills = outlook.actor.sheet.skills
        options = tuple(Option(name, name, signed(bonus)) for name, bonus in skills.items())
        skill = Field(key="skill", label="Skill", kind="choice", options=options)
        rest = (DIFFICULTY, MOVING, activity_field(default=100), MODIFIER)
        return (NOTE, skill, *rest) if skills else (NOTE, *rest)

    def need(self, actor: Combatant, action: Action) -> Need:
        return stated_need(action)

    def describe(self, sight: Sight, action: Action) -> str:
        return action.note or str(action.options.get("skill") or self.label)

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action = order.action
        skill = str(action.options.get("skill", ""))
        difficulty = str(action.options.get("difficulty", "medium"))
        unskilled = (Part("no such skill", 0),) if skill and skill not in actor.sheet.skills else ()
        is_moving = bool(action.options.get(MOVING.key))
        label, seen_by = f"{skill} maneuver".strip(), audience_of(action)
        parts = unskilled + nonzero(
            Part(skill, actor.sheet.skills.get(skill, 0)),
            Part(difficulty, 0 if is_moving else DIFFICULTIES[difficulty]),
            *maneuver_parts(play.rules, actor),
            Part("GM's modifier", action.modifier),
        )
        if is_moving:
            roll_to_move(play, actor, difficulty, parts, label, seen_by)
            fall = fall_in_hand(play, difficulty)
            take(play, actor, order, seen_by=seen_by)
            return suffer(play, actor, fall)
        check = _maneuver(play, actor, "maneuver", label, parts)
        make_check(play, replace(check, audience=seen_by, difficulty=difficulty), _graded)
        return take(play, actor, order, seen_by=seen_by)


def _maneuver(play: Play, actor: Combatant, key: str, label: str, parts: Parts) -> Check:
    check = open_check(play, actor.id, key, label, parts, (Part("success", SUCCESS),))
    return replace(check, unmodified=(100,))


def _graded(roll: Roll, reached: int) -> tuple[bool, str]:
    return maneuver_result(roll.faces[0], reached)
