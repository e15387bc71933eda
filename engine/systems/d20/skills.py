"""A d20 against a DC: the Heal check, and any check or saving throw that the GM calls for."""

from ....events.actions import Order
from ....events.dice import Dice
from ....events.parts import Part, Parts, nonzero
from ...combat.acting import CalledAction, audience_of, lose, take
from ...combat.checks import Check, make_check
from ...combat.common_actions import MODIFIER
from ...combat.wounds import condition_parts, settle, slow_bleeding
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, Option, choice_among
from ...kernel.hooks import ActionKind
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from .dying import stabilise

PLAIN_D20 = Dice(20)
HEAL_DC = 15


class FirstAid(ActionKind):
    """The Heal check. With a free order the actor is the patient of someone outside the fight."""

    name = "first aid"
    label = "Heal check"

    def offered(self, outlook: Outlook) -> bool:
        return bool(patients(outlook))

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (choice_among("target", "For", patients(outlook)), MODIFIER)

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        patient = play[order.action.target or actor.id]
        if not needs_aid(patient):
            return lose(play, actor, "there is no bleeding to stop")
        skill = () if order.free else _skill_parts(actor, "Heal")
        check = Check(
            key="first aid",
            label="Heal check",
            who=actor.id,
            dice=PLAIN_D20,
            parts=skill + nonzero(Part("GM's modifier", order.action.modifier)),
            needs=nonzero(Part("DC", HEAL_DC), Part("bleeding", patient.bleeding)),
            audience=play.onlookers(patient.id),
        )
        if not make_check(play, check).passed:
            return take(play, actor, order, target=patient.id)
        told = "is tended" if order.free else "tends {target}"
        take(play, actor, order, told, target=patient.id)
        slow_bleeding(play, patient.id, patient.bleeding)
        stabilise(play, patient.id)
        return settle(play, patient.id)


class SkillCheck(CalledAction):
    """A check or a saving throw that the GM calls for. Nobody declares it."""

    name = "check"
    label = "Check"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action = order.action
        skill = str(action.options.get("skill", ""))
        check = Check(
            key="check",
            label=f"{skill} check".strip(),
            who=actor.id,
            dice=PLAIN_D20,
            parts=_skill_parts(actor, skill) + nonzero(Part("GM's modifier", action.modifier)),
            needs=(Part("DC", action.number("dc")),),
            audience=audience_of(action),
        )
        make_check(play, check)
        take(play, actor, order, seen_by=check.audience)


def needs_aid(combatant: Combatant) -> bool:
    """Whether a combatant is still there, and is bleeding or dying."""
    return not combatant.gone and (combatant.bleeding > 0 or combatant.status == "dying")


def patients(outlook: Outlook) -> tuple[Option, ...]:
    """Those who need aid: friends first, and the worst off first."""
    return outlook.ranked(_patient_rank)


def _patient_rank(combatant: Combatant, side: str) -> tuple[bool, bool, int] | None:
    if not needs_aid(combatant):
        return None
    return combatant.sheet.side != side, combatant.status != "dying", -combatant.bleeding


def _skill_parts(combatant: Combatant, skill: str) -> Parts:
    skills = {name.casefold(): bonus for name, bonus in combatant.sheet.skills.items()}
    return nonzero(Part(skill, skills.get(skill.casefold(), 0)), *condition_parts(combatant))
