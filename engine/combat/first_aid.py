"""First aid, which slows bleeding."""

from ...events.actions import Action, Order
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import Field, Option, choice_among
from ..kernel.hooks import ActionKind, Rule, Setting
from ..kernel.outlook import Outlook
from ..kernel.play import Play
from ..kernel.ruleset import Ruleset
from .acting import lose, take
from .distance import within_reach
from .mobility import cannot_move
from .wounds import slow_bleeding

FIRST_AID = Setting("first_aid", "Bleeding that one round of first aid stops", 5, least=1)


class FirstAid(ActionKind):
    """A round of binding wounds, the worst first."""

    name = "first aid"
    label = "First aid"

    def offered(self, outlook: Outlook) -> bool:
        return bool(patients(outlook))

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (choice_among("target", "For", patients(outlook)),)

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        patient = play[order.action.target or actor.id]
        if patient.gone or not patient.bleeding:
            lose(play, actor, "there is no bleeding to stop")
        else:
            take(play, actor, order, "gives first aid to {target}", target=patient.id)
            slow_bleeding(play, patient.id, FIRST_AID.of(play.rules))


def patients(outlook: Outlook) -> tuple[Option, ...]:
    """Those who bleed: friends first, and the worst first."""
    return outlook.ranked(_patient_rank)


def _patient_rank(combatant: Combatant, side: str) -> tuple[bool, int] | None:
    bleeds = combatant.wounds and combatant.bleeding and not combatant.gone
    return (combatant.sheet.side != side, -combatant.bleeding) if bleeds else None


def gives_first_aid(rules: Ruleset, combatant: Combatant) -> bool:
    """Whether the tactics would have a combatant bind wounds, as they would no wolf or skeleton."""
    return all(rule.gives_first_aid(combatant) for rule in rules.using(Rule.gives_first_aid))


def first_aid_to_give(outlook: Outlook) -> Action | None:
    """The first aid that falls to the actor, if any. The able share it out in order of joining."""
    side, at_a_time = outlook.actor.sheet.side, FIRST_AID.of(outlook.rules)
    able = (c for c in outlook.allies if c.standing and not c.reeling)
    helpers = [c.id for c in able if c.posture == "standing" and gives_first_aid(outlook.rules, c)]
    bleeding = (outlook.scene.combatants[str(option.value)] for option in patients(outlook))
    friends = (c for c in bleeding if c.sheet.side == side)
    work = (friend.id for friend in friends for _ in range(0, friend.bleeding, at_a_time))
    patient = dict(zip(helpers, work, strict=False)).get(outlook.actor.id)
    if patient is None:
        return None
    is_near = within_reach(outlook.rules, outlook.actor, outlook.scene.combatants[patient])
    can_get_there = is_near or not cannot_move(outlook.actor)
    return Action(kind="first aid", target=patient) if can_get_there else None
