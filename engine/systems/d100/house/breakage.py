"""Breakage: a low double on the attack die puts the weapon at risk."""

from .....events.actions import Action, Order
from .....events.dice import D100
from .....events.event import Event
from .....events.limits import Bonus
from .....events.parts import Part
from .....events.sheets import AttackLine
from .....events.systems.d100 import WeaponBroken
from .....events.weapons import Weapon
from ....combat.acting import CalledAction, begin_called_action, take
from ....combat.attacks import terms_of
from ....combat.checks import Check, make_check
from ....kernel.combatant import Combatant
from ....kernel.forms.fields import number
from ....kernel.hooks import Blow, HouseRule, Key
from ....kernel.hooks.keys import number_key
from ....kernel.play import Play
from ....kernel.state import Task

NUMBER = number_key(number("breakage", "Breakage number", 0, 9), None, on="attack")
STRENGTH = Key[int | None](
    "strength", Bonus, None, (number("strength", "Strength against breaking"),), on="attack"
)
_BY_CATEGORY = {  # the breakage number, and the strength
    "one-handed edged": (4, 80),
    "concussion": (3, 80),
    "two-handed": (4, 80),
    "pole arm": (6, 65),
    "bow": (3, 70),
    "crossbow": (3, 75),
}
_USUAL_STRENGTH, _HOLDS = 80, 100


def breakage_of(line: AttackLine, weapon: Weapon) -> tuple[int, int]:
    """An attack's breakage number and strength. One of any special quality has the number 0."""
    usual, strength = _BY_CATEGORY.get(weapon.category, (0, _USUAL_STRENGTH))
    stated_number, stated_strength = NUMBER.of(line), STRENGTH.of(line)
    return (
        (usual if line.quality == "normal" else 0) if stated_number is None else stated_number,
        strength if stated_strength is None else stated_strength,
    )


class BreakageRoll(CalledAction):
    """Nobody declares it. It follows the blow that called for it."""

    name = "breakage"
    label = "Breakage roll"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        if (line := actor.line(order.action.attack)) is None or line.name in actor.broken:
            return take(play, actor, order)
        _, strength = breakage_of(line, actor.weapons[line.name])
        check = Check(
            key=self.name,
            label=f"breakage roll for the {line.name}",
            who=actor.id,
            dice=D100,
            parts=(Part("strength", strength),),
            needs=(Part("holds", _HOLDS),),
            verdicts=("it holds", "it breaks"),
        )
        holds = make_check(play, check).passed
        take(play, actor, order)
        if not holds:
            seen_by = play.onlookers(actor.id)
            play.emit(WeaponBroken(who=actor.id, attack=line.name, audience=seen_by))
        return None


class Breakage(HouseRule):
    name = "breakage"
    title = "Breakage"
    summary = "A low double on the attack die calls for a roll, which may break the weapon."
    systems = ("d100",)
    keys = (NUMBER, STRENGTH)
    actions = (BreakageRoll(),)
    faces = tuple(range(11, 100, 11))

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        return (f"{event.attack} breaks",) if isinstance(event, WeaponBroken) else ()

    def after_attack(self, play: Play, task: Task, blow: Blow) -> None:
        begun, offence, _ = terms_of(task)
        is_thrown = begun.mode == "missile" and begun.weapon.kind != "missile"
        if not begun.who or blow.face not in self.faces or is_thrown:
            return
        at_risk = blow.face // 11 <= breakage_of(offence.line, begun.weapon)[0]
        if at_risk and begun.volley in (None, task.id):
            action = Action(kind=BreakageRoll.name, attack=begun.name)
            begin_called_action(play, play[begun.who], action)
