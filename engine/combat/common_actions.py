"""Actions that mean the same in every system."""

from msgspec.structs import replace

from ...events.actions import Action, Order
from ...events.combat import Status, StatusChanged
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import Field, number
from ..kernel.hooks import ActionKind, Need
from ..kernel.outlook import Outlook, Sight
from ..kernel.play import Play
from .acting import take
from .changes import change_posture
from .looks import described_as
from .mobility import cannot_move
from .readiness import cannot_wield, make_ready, mode_of, out_of_range, unusable

IDLE = ("wait", "hold")  # the kinds that do nothing
NOTE = Field(key="note", label="What it does", kind="text")
MODIFIER = Field(key="modifier", label="Modifier", kind="number", advanced=True, gm_only=True)
RANGE = Field(key="range", label="Range, ft", kind="number", min=0, help="Empty: no modifier.")


class Wait(ActionKind):
    name = "wait"
    label = "Do nothing"
    activity = 0
    allowed_stunned = allowed_pressed = True

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order)


class Hold(ActionKind):
    name = "hold"
    label = "Hold, and declare when it comes up"
    activity = 0

    def offered(self, outlook: Outlook) -> bool:
        return not outlook.actor.holding

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, "has held back, and declares now", reopens=True)


class OnItsLegs(ActionKind):
    """A kind of action that takes legs, and is open to the stunned."""

    allowed_stunned = True

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return cannot_move(actor)


class StandUp(OnItsLegs):
    name = "stand"
    label = "Stand up"
    activity = 50

    def offered(self, outlook: Outlook) -> bool:
        return outlook.actor.posture != "standing"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        is_limbless = "limbless" in described_as(play.rules, actor)
        take(play, actor, order, "rights itself" if is_limbless else "stands up")
        change_posture(play, actor.id, "standing")


class Disengage(OnItsLegs):
    name = "disengage"
    label = "Disengage"
    activity = 25

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, "breaks off from the melee")


class Flee(OnItsLegs):
    name = "flee"
    label = "Flee"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        _leave(play, actor, order, "fled")


class Surrender(ActionKind):
    name = "surrender"
    label = "Surrender"
    activity = 10
    allowed_stunned = allowed_pressed = True

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        _leave(play, actor, order, "surrendered")


class WeaponAttack(ActionKind):
    """What an attack with one of a sheet's weapons is in every system."""

    name = "attack"
    label = "Attack"
    hostile = True

    def offered(self, outlook: Outlook) -> bool:
        return bool(outlook.targets and outlook.actor.sheet.attacks)

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        if reason := cannot_wield(actor, action.attack):
            return reason
        weapon = actor.weapons[action.attack or ""]
        is_too_far = mode_of(weapon, action) != "melee" and out_of_range(weapon, action)
        return "out of range" if is_too_far else None


class DrawWeapon(ActionKind):
    """Gets a weapon in hand, from its sheath or from the ground."""

    name = "draw"
    label = "Draw or pick up a weapon"

    def expected_after(self, actor: Combatant, action: Action) -> Combatant:
        return replace(actor, wielding=action.attack)

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return unusable(actor, action.attack)

    def describe(self, sight: Sight, action: Action) -> str:
        return f"Draw the {action.attack}"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, f"takes up the {order.action.attack}")
        make_ready(play, actor, order.action.attack or "", activity=0)


class Other(ActionKind):
    """Any action that the engine does not know. The GM says what comes of it."""

    name = "other"
    label = "Something else"
    allowed_stunned = True

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (NOTE, activity_field(default=100))

    def need(self, actor: Combatant, action: Action) -> Need:
        return stated_need(action)

    def describe(self, sight: Sight, action: Action) -> str:
        return action.note or self.label

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, "acts")


def activity_field(default: int | None = None) -> Field:
    """The form's field for the percentage of activity that an action is to take."""
    return number("activity", "Activity, %", 1, 200, default=default, advanced=True)


def stated_need(action: Action) -> Need:
    """The need of an action that takes just the activity that it states, or else 100%."""
    return Need(action.activity or 100, action.activity or 100)


def _leave(play: Play, actor: Combatant, order: Order, status: Status) -> None:
    take(play, actor, order)
    play.emit(StatusChanged(who=actor.id, status=status, audience=play.onlookers(actor.id)))
