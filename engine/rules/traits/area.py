"""The trait `area`: a breath or a sweep that catches several at once."""

from typing import Literal

from msgspec.structs import replace

from ....events.actions import Order, Value
from ....events.parts import Part, Parts
from ...combat.further_blows import is_declared_attack, once_ready, queue_blow
from ...combat.readiness import mode_of
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, pick_any, toggle
from ...kernel.hooks import Key, Strike, Trait
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from ...kernel.state import Scene
from . import ROLEMASTER

AREA = Key("area", bool, False, (toggle("area", "Catches several"),), on="attack")
CENTRE = 20
_SHAPES: dict[str, Literal["ball", "sweep"]] = {"ball": "ball", "melee": "sweep"}


class Area(Trait):
    """At range, all who are caught share one roll. In melee, each takes a blow of its own."""

    name = "area"
    title = "Area attacks"
    systems = ROLEMASTER
    keys = (AREA,)

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        actor, others = outlook.actor, list[Field]()
        for line in filter(AREA.of, actor.sheet.attacks):
            when: dict[str, tuple[Value, ...]] = {"kind": ("attack",), "attack": (line.name,)}
            field = pick_any("others", "Also caught", outlook.targets, when=when)
            others.append(replace(field, area=_SHAPES.get(actor.weapons[line.name].kind, "cone")))
        return tuple(others)

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        action = order.action
        line = actor.line(action.attack) if action.others and is_declared_attack(order) else None
        if line and AREA.of(line) and mode_of(actor.weapons[line.name], action) == "melee":
            for who in (who for who in action.others if who != action.target):
                aimed = replace(order, action=replace(action, target=who))
                queue_blow(play, actor, once_ready(actor, aimed), line.name, "again")

    def offence(self, scene: Scene, strike: Strike) -> Parts:
        is_centre = strike.mode == "ball" and strike.target.id == strike.order.action.target
        return (Part("centre of the ball", CENTRE),) if is_centre and AREA.of(strike.line) else ()
