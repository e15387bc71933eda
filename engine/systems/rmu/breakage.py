"""Breakage rolls: for a weapon on an unmodified 33 or 77, and for gear that a critical strikes."""

from bisect import bisect_left

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.effects import Effects
from ....events.event import Event
from ....events.parts import Part, nonzero
from ....events.systems.rmu import GearDamaged
from ...combat.acting import CalledAction, begin_called_action, take
from ...combat.attacks import terms_of
from ...combat.checks import make_check, open_check, total_of
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import number
from ...kernel.hooks import Blow, Key, Rule
from ...kernel.play import Play
from ...kernel.state import Task
from .condition import ARMOUR_NAMES, BROKEN, PIECES, armour_type, damage_to, has_shield
from .defence import SUCCESS
from .maneuvers import BAND_TOPS

BREAKAGE = "breakage"
STRENGTH = Key[int | None](
    "strength", int | None, None, (number("strength", "Strength against breaking"),), on="attack"
)
_GEAR_STRENGTH = 75  # of a shield or a piece of armour
_DAMAGES = (BROKEN, -20, -10, 0, 0)  # by the bands of a maneuver


def damage_by(reached: int) -> int:
    """What a breakage roll's total does to an item: a penalty, BROKEN or 0."""
    return _DAMAGES[bisect_left(BAND_TOPS, reached)]


def breakage_result(reached: int) -> tuple[bool, str]:
    """Whether an item comes through a breakage roll unharmed, and the verdict."""
    damage = damage_by(reached)
    verdict = "it breaks" if damage == BROKEN else f"damaged, {damage}" if damage else "it holds"
    return not damage, verdict


def call_for_breakage(play: Play, owner: Combatant, item: str | None, modifier: int = 0) -> None:
    """Has a breakage roll made after the blow in hand, if the item is one that can break."""
    if item and _strength(owner, item) is not None:
        action = Action(kind=BREAKAGE, modifier=modifier, options={"item": item})
        begin_called_action(play, owner, action)


def item_struck(victim: Combatant, effects: Effects) -> str | None:
    """What a critical puts at risk: what that arm holds, or else the armour there.

    Effects with no location, such as a fumble's, strike the weapon.
    """
    weapon = victim.in_hand if _strength(victim, victim.in_hand or "") is not None else None
    if effects.location is None:
        return weapon
    if effects.location == "arm":
        held = weapon if effects.side == "right" else "shield" if has_shield(victim) else None
        if held:
            return held
    piece = PIECES[effects.location]
    return ARMOUR_NAMES[piece] if armour_type(victim, piece) > 1 else None


def _strength(owner: Combatant, item: str) -> int | None:
    if (line := owner.line(item)) is None:
        return _GEAR_STRENGTH if item in ("shield", *ARMOUR_NAMES.values()) else None
    stated = STRENGTH.of(line)
    strength = owner.weapons[item].strength if stated is None else stated
    return None if item in owner.broken else strength


class Breakage(CalledAction):
    """A breakage roll for one item."""

    name = BREAKAGE
    label = "Breakage roll"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        item = str(order.action.options["item"])
        if (strength := _strength(actor, item)) is None:
            return take(play, actor, order)
        parts = nonzero(Part("strength", strength), Part("the blow", order.action.modifier))
        needs = (Part("unharmed", SUCCESS),)
        check = open_check(play, actor.id, BREAKAGE, f"breakage roll for the {item}", parts, needs)
        make_check(play, check, lambda _, reached: breakage_result(reached))
        damage = damage_by(total_of(play, BREAKAGE) or 0)
        take(play, actor, order)
        if damage < damage_to(actor, item):
            event = GearDamaged(who=actor.id, item=item, audience=play.onlookers(actor.id))
            play.emit(
                replace(event, broken=True) if damage == BROKEN else replace(event, penalty=damage)
            )
        return None


class UnluckyDice(Rule):
    """An attack whose first die is 33 or 77 puts its weapon at risk."""

    name = "breakage"
    title = "Breakage"
    keys = (STRENGTH,)
    faces = (33, 77)

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        if isinstance(event, GearDamaged):
            return (f"{event.item} {'breaks' if event.broken else 'damaged'}",)
        return ()

    def after_attack(self, play: Play, task: Task, blow: Blow) -> None:
        begun, offence, _ = terms_of(task)
        if begun.who and blow.face in self.faces:
            call_for_breakage(play, play[begun.who], offence.line.name)
