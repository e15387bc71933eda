"""Getting up or getting away while stunned, which takes a moving maneuver."""

from .....events.actions import Order
from .....events.dice import D100
from .....events.parts import Part
from ....combat.acting import lose
from ....combat.checks import Check, make_check
from ....kernel.combatant import Combatant
from ....kernel.play import Play
from ..condition import maneuver_parts
from .move import WHILE_STUNNED, moving_parts
from .percentages import fall_in_hand, roll_to_move, suffer

_FEATS = {"stand": "stand up", "flee": "get away", "disengage": "break off"}


def despite_stun(play: Play, actor: Combatant, order: Order) -> Order | None:
    """An order to stand, flee or disengage, or None if a stunned actor fails at it."""
    action, feat = order.action, _FEATS[order.action.kind]
    if not actor.stunned or play.rules.actions[action.kind].hindrance(actor, action):
        return order
    parts = (maneuver_parts if action.kind == "stand" else moving_parts)(play.rules, actor)
    percent = roll_to_move(play, actor, WHILE_STUNNED, parts, f"maneuver to {feat}")
    if percent >= 100 or (percent and _comes_off(play, actor, feat, percent)):
        return order
    fall = fall_in_hand(play, WHILE_STUNNED)
    lose(play, actor, f"too stunned to {feat}", hampered=True)
    return suffer(play, actor, fall)


def _comes_off(play: Play, actor: Combatant, feat: str, percent: int) -> bool:
    """What can't be half done has its maneuver's percentage as its chance."""
    check = Check(
        key="all or nothing",
        label=f"chance to {feat}",
        who=actor.id,
        dice=D100,
        needs=(Part("percentage", percent),),
        under=True,
    )
    return make_check(play, check).passed
