"""The actions that are about the turn itself."""

from ...events.actions import Order
from ..combat.acting import take
from ..combat.common_actions import NOTE, Other
from ..combatant import Combatant
from ..forms.fields import Field
from ..outlook import Outlook
from ..play import Play
from ..seams import ActionKind


def is_delaying(combatant: Combatant) -> bool:
    return any(order.action.kind == Delay.name for order in combatant.begun)


class Delay(ActionKind):
    name = "delay"
    label = "Delay until the end of the round"

    def offered(self, outlook: Outlook) -> bool:
        turn = outlook.actor.turn_in(outlook.scene.moment.round)
        return turn is None or turn.how != "delayed"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, "delays")


class SomethingElse(Other):
    """It takes the turn, so there is no activity to state."""

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (NOTE,)
