"""Haste allows a second attack, on the clocks where it does not already bring turns sooner."""

from msgspec.structs import replace

from ....events.actions import Action
from ...combat.readiness import is_melee
from ...combat.tempo import TWICE
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, toggle
from ...kernel.hooks import Rule
from ...kernel.outlook import Outlook
from ...kernel.state import Scene
from .defence import is_in_melee
from .sheets import activity_budget

_FIELD = toggle(TWICE, "Attack twice", "Haste allows it, if this is the only action declared.")
_A_ROUND = 100


class SecondAttack(Rule):
    """One row of a declaration stands for both attacks. Two rows can give each its own terms."""

    name = "second_attack"
    title = "A second attack"

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        actor = outlook.actor
        if not may_attack_twice(outlook.scene, actor):
            return ()
        melee = tuple(line.name for line in actor.sheet.attacks if is_melee(actor, line.name))
        return (replace(_FIELD, when={"kind": ("attack",), "attack": melee}),)

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        if may_attack_twice(outlook.scene, outlook.actor) and _is_blow(outlook.actor, action):
            return replace(action, options=action.options | {TWICE: True})
        return action

    def amend_actions(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Action, ...]:
        if len(actions) != 1 or not (first := actions[0]).options.get(TWICE):
            return actions
        second = scene.rules.clock.once_more(first)
        allowed = may_attack_twice(scene, actor) and _is_blow(actor, first)
        return (first, second) if second and allowed else actions


def may_attack_twice(scene: Scene, actor: Combatant) -> bool:
    """Whether haste gives an actor a second blow in the declaration that it is about to make."""
    if actor.begun or activity_budget(actor) <= _A_ROUND:
        return False
    return scene.rules.clock.once_more(Action(kind="attack")) is not None


def _is_blow(actor: Combatant, action: Action) -> bool:
    return action.kind == "attack" and is_in_melee(actor, action)
