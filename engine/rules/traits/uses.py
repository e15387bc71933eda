"""The trait `uses`: an attack that can be made only so often in one fight, such as a breath."""

from ....events.actions import Order
from ...combat.changes import mark
from ...combat.further_blows import is_declared_attack
from ...combat.readiness import USES, uses_mark
from ...kernel.combatant import Combatant
from ...kernel.hooks import Trait
from ...kernel.play import Play
from . import ROLEMASTER


class Uses(Trait):
    name = "uses"
    title = "Limited uses"
    systems = ROLEMASTER
    keys = (USES,)

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        is_blow = is_declared_attack(order) or order.action.options.get("further") == "follow-up"
        line = actor.line(order.action.attack) if is_blow else None
        if line and USES.of(line) is not None:
            used = actor.marks.get(uses_mark(line), 0) + 1
            mark(play, actor.id, uses_mark(line), used, play.numbers(actor.id))
