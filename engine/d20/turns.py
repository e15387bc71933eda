"""Whose turn it is, and the actions that are about the turn itself."""

from ...events.actions import Order
from ...events.d20 import TurnBegun
from ..combat.acting import take
from ..combat.common_actions import NOTE, Other
from ..combatant import Combatant
from ..forms.fields import Field
from ..outlook import Outlook
from ..play import Play
from ..seams import ActionKind
from ..state import Scene


def latest_turn(scene: Scene, who: str | None = None) -> TurnBegun | None:
    """Its latest turn in this round, or with None the turn in hand."""
    return scene.combatants[who].turn_in(scene.moment.round) if who else scene.turn


def is_delaying(combatant: Combatant) -> bool:
    return any(order.action.kind == Delay.name for order in combatant.begun)


class Delay(ActionKind):
    name = "delay"
    label = "Delay until the end of the round"

    def offered(self, outlook: Outlook) -> bool:
        turn = latest_turn(outlook.scene, outlook.actor.id)
        return turn is None or turn.how != "delayed"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, "delays")


class SomethingElse(Other):
    """It takes the turn, so there is no activity to state."""

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (NOTE,)
