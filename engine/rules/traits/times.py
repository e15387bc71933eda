"""The trait `times`: one action rolls the same attack several times, as with claw and claw."""

from math import ceil
from typing import get_args

from ....events.actions import Order
from ....events.parts import Part, Parts, nonzero, total
from ....events.sheets import AttackLine, Size
from ...combat.further_blows import (
    FurtherBlow,
    further_as,
    is_declared_attack,
    once_ready,
    queue_blow,
)
from ...combat.readiness import uses_an_arm
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import number
from ...kernel.hooks import Strike, Trait
from ...kernel.hooks.keys import number_key
from ...kernel.play import Play
from ...kernel.state import Scene
from . import ROLEMASTER

_MOST = 10
TIMES = number_key(number("times", "Blows in one action", 1, _MOST), 1, on="attack")
_LARGE: tuple[Size, ...] = get_args(Size)[get_args(Size).index("large") :]


def blows_of(combatant: Combatant, line: AttackLine) -> int:
    """How many blows this attack makes now. A useless arm takes its half of them away."""
    one_armed = combatant.has_lost("weapon arm") or combatant.has_lost("shield arm")
    times = TIMES.of(line)
    return ceil(times / 2) if one_armed and uses_an_arm(combatant, line.name) else times


class Times(Trait):
    name = "times"
    title = "Several blows"
    systems = ROLEMASTER
    keys = (TIMES,)
    actions = (FurtherBlow(),)

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        if is_declared_attack(order) and (line := actor.line(order.action.attack)):
            for _ in range(1, blows_of(actor, line)):
                queue_blow(play, actor, once_ready(actor, order), line.name, "again")

    def defence(self, scene: Scene, strike: Strike) -> Parts:
        """A part that cancels the parry against a large foe's further blows."""
        if strike.line.size not in _LARGE or not further_as(strike):
            return ()
        parry = total(part for part in strike.defence if part.label in ("parry", "full parry"))
        return nonzero(Part("parry spent on a large foe's first blow", -parry))
