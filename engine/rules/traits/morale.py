"""The trait `morale`: the built-in tactics have it flee once its side has lost enough."""

from collections.abc import Container

from ....events.actions import Action
from ...combat.declaration_form import hindrance_to
from ...combat.mobility import cannot_move
from ...combat.targets import best_target
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import number
from ...kernel.hooks import Trait
from ...kernel.hooks.keys import number_key
from ...kernel.outlook import Outlook
from .animal import is_animal

_HELP = "The share of its side that is out of the fight. For one alone, of its own hits."
MORALE = number_key(number("morale", "Flees at losses of, %", 1, 100, help=_HELP), None)
_STAND = Action(kind="stand")


class Morale(Trait):
    name = "morale"
    title = "Morale"
    keys = (MORALE,)

    def situation(self, outlook: Outlook) -> str:
        return "Its morale is broken." if is_broken(outlook) else ""

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        """Flight for one whose morale is broken, or surrender if it can't move.

        An animal never surrenders.
        """
        actor = outlook.actor
        if not is_broken(outlook):
            return action
        if cannot_move(actor):
            return action if is_animal(actor) else Action(kind="surrender")
        way_out = outlook.rules.system.way_out(outlook) if actor.posture == "standing" else _STAND
        return action if hindrance_to(outlook, way_out) else way_out


def is_broken(outlook: Outlook) -> bool:
    """Whether the actor faces a foe, and the losses that its player knows of reach its morale."""
    actor, side = outlook.actor, outlook.actor.sheet.side
    if (morale := MORALE.of(actor)) is None:
        return False
    combatants, known, slot = outlook.scene.combatants, outlook.known, (side, outlook.seat)
    lost = len(combatants.where(_is_lost, side, known, slot=slot))
    whole = len(combatants.where(_is_known_on_side, side, known, slot=slot))
    if whole == 1:
        lost, whole = actor.damage, actor.sheet.hits
    return 100 * lost >= morale * whole and best_target(outlook) is not None


def _is_known_on_side(combatant: Combatant, side: str, known: Container[str]) -> bool:
    return combatant.sheet.side == side and combatant.id in known


def _is_lost(combatant: Combatant, side: str, known: Container[str]) -> bool:
    return not combatant.standing and _is_known_on_side(combatant, side, known)
