"""The trait `along_with`: one action makes two different attacks, as with claw and bite."""

from ....events.actions import Order
from ....events.limits import Label
from ....events.systems import Sheet
from ....tables.library import Library
from ...combat.further_blows import is_declared_attack, once_ready, queue_blow
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field
from ...kernel.hooks import Key, Trait
from ...kernel.play import Play
from . import ROLEMASTER
from .named_attacks import attack_named_by, check_attacks_named_by
from .times import blows_of

_FIELD = Field(key="along_with", label="Made along with", kind="text", help="Another attack.")
ALONG_WITH = Key[str]("along_with", Label, "", (_FIELD,), on="attack")


class AlongWith(Trait):
    name = "along_with"
    title = "Two attacks at once"
    systems = ROLEMASTER
    keys = (ALONG_WITH,)

    def check_sheet(self, sheet: Sheet, tables: Library) -> None:
        check_attacks_named_by(ALONG_WITH, sheet)

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        line = actor.line(order.action.attack) if is_declared_attack(order) else None
        if line and (other := attack_named_by(ALONG_WITH, line, actor.sheet)):
            for _ in range(blows_of(actor, other)):
                queue_blow(play, actor, once_ready(actor, order), other.name, "again")
