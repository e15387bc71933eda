"""Whose turn it is, and the actions that are about the turn itself."""

from ...events.actions import Moment, Order
from ...events.d20 import TurnKind
from ..combat.acting import take
from ..combat.common_actions import NOTE, Other
from ..combatant import Combatant
from ..forms.fields import Field
from ..outlook import Outlook
from ..play import Play
from ..seams import ActionKind


def latest_turn(combatant: Combatant, now: Moment) -> TurnKind | None:
    """None if it has had none in this round."""
    turn = combatant.last_turn
    return turn.how if turn and turn.begun == now else None


def is_delaying(combatant: Combatant) -> bool:
    return any(order.action.kind == Delay.name for order in combatant.begun)


class Delay(ActionKind):
    name = "delay"
    label = "Delay until the end of the round"

    def offered(self, outlook: Outlook) -> bool:
        return latest_turn(outlook.actor, outlook.scene.moment) != "delayed"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, "delays")


class SomethingElse(Other):
    """It takes the turn, so there is no activity to state."""

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (NOTE,)
