"""What the built-in tactics won't have an animal do: parry, give first aid or surrender."""

from msgspec.structs import replace

from ....events.actions import Action
from ...combat.declaration_form import hindrance_to
from ...combat.mobility import cannot_move
from ...combat.targets import best_target
from ...kernel.combatant import Combatant
from ...kernel.hooks import Trait
from ...kernel.outlook import Outlook
from .kinds import KINDS, is_of_kind

_WAIT, _FLEE = Action(kind="wait"), Action(kind="flee")


def is_animal(combatant: Combatant) -> bool:
    """Whether "animal" is among a combatant's kinds."""
    return bool(KINDS.of(combatant)) and is_of_kind(combatant, "animal")


class Animal(Trait):
    """It binds only the tactics: the GM may still declare anything for an animal."""

    name = "animal"
    title = "Animals"

    def gives_first_aid(self, combatant: Combatant) -> bool:
        return not is_animal(combatant)

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        if not is_animal(outlook.actor):
            return action
        if action.kind in ("parry", "first aid"):
            return _WAIT
        if action.kind != "surrender":
            return replace(action, parry=0)
        if not hindrance_to(outlook, _FLEE):
            return _FLEE
        # Two who can neither fight nor leave would otherwise face each other for ever.
        foe = best_target(outlook)
        return action if foe and foe.has_lost("leg") and cannot_move(outlook.actor) else _WAIT
