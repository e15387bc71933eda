"""The trait `chance`: the dice choose which of its attacks a creature makes."""

from itertools import accumulate

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.combat import Checked
from ....events.dice import D100
from ....events.event import Event
from ...combat.checks import Check, make_check
from ...combat.readiness import unusable
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, number
from ...kernel.hooks import Trait
from ...kernel.hooks.keys import number_key
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from ...kernel.state import Task
from . import ROLEMASTER

_FIELD = number("chance", "Chosen, %", 0, 100, help="0: only as a follow-up.")
CHANCE = number_key(_FIELD, None, on="attack")
BY_CHANCE = "by_chance"


def chances_of(combatant: Combatant) -> dict[str, int]:
    """The attacks that the dice may choose now, with their weights, in the order of the sheet."""
    weights = ((line.name, CHANCE.of(line)) for line in combatant.sheet.attacks)
    return {name: weight for name, weight in weights if weight and not unusable(combatant, name)}


class Chance(Trait):
    name = "chance"
    title = "Attacks by chance"
    systems = ROLEMASTER
    keys = (CHANCE,)

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        """The switch that lets the dice choose, shown only beside the likeliest attack."""
        if len(chances := chances_of(outlook.actor)) < 2:
            return ()
        when = {"kind": ("attack",), "attack": (_likeliest(chances),)}
        label = f"Let the dice choose: {_in_words(chances)}"
        return (Field(key=BY_CHANCE, label=label, kind="toggle", when={**when}),)

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        line = outlook.actor.line(action.attack) if action.kind == "attack" else None
        if line is None or CHANCE.of(line) is None or not (chances := chances_of(outlook.actor)):
            return action
        options = action.options | {BY_CHANCE: len(chances) > 1}
        attack = _likeliest(chances)
        parry = action.parry if attack == line.name else 0
        return replace(action, attack=attack, parry=parry, others=(), options=options)

    def rehearse(self, actor: Combatant, order: Order) -> tuple[Order, str]:
        if not (action := order.action).options.get(BY_CHANCE):
            return order, ""
        chosen = replace(action, options=action.options | {BY_CHANCE: False})
        note = f'The dice choose the attack. The {action.attack} is shown, and "In all" has each.'
        return replace(order, action=chosen), note

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        if isinstance(event, Checked) and event.key == BY_CHANCE:
            return (f"{event.verdict} chosen",)
        return ()

    def before_action(self, play: Play, actor: Combatant, order: Order) -> Order:
        action = order.action
        if action.kind != "attack" or not action.options.get(BY_CHANCE):
            return order
        if not (chances := chances_of(actor)):
            return order
        check = Check(key=BY_CHANCE, label="choice of attack", who=actor.id, dice=D100, needs=())
        chosen = make_check(play, check, lambda roll, _: (True, _picked(chances, roll.value)))
        others = action.others if chosen.verdict == action.attack else ()
        return replace(order, action=replace(action, attack=chosen.verdict, others=others))


def _likeliest(chances: dict[str, int]) -> str:
    return max(chances, key=chances.__getitem__)


def _picked(chances: dict[str, int], roll: int) -> str:
    """The attack that a d100 picks. Weights that don't make 100 share the die in proportion."""
    whole, tops = sum(chances.values()), zip(chances, accumulate(chances.values()), strict=True)
    return next(name for name, top in tops if roll * whole <= top * 100)


def _in_words(chances: dict[str, int]) -> str:
    whole = sum(chances.values())
    return ", ".join(f"{name} {round(100 * weight / whole)}%" for name, weight in chances.items())
