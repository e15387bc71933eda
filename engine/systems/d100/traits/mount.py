"""The trait `mount`: a rider moves at its mount's rate, and fights no better than it rides."""

from typing import Annotated

from msgspec import Meta, Struct

from .....events.actions import Action, Order
from .....events.fight import Marked
from .....events.parts import Part, Parts
from .....events.sheets import AttackLine
from ....combat.acting import take
from ....combat.checks import listed_skill
from ....combat.mobility import cannot_move
from ....kernel.combatant import Combatant
from ....kernel.display import Badge
from ....kernel.forms.fields import number
from ....kernel.hooks import ActionKind, Key, Trait
from ....kernel.outlook import Outlook, Sight
from ....kernel.play import Play

RIDING, MOUNTED_COMBAT = "riding", "mounted combat"
_ON_FOOT = "on foot"  # a mark


class Steed(Struct, frozen=True):
    """What a rider's mount gives it. A mount that fights is a combatant of its own as well."""

    rate: Annotated[int, Meta(ge=10, le=1000)]  # feet a round at a walk


MOUNT = Key[Steed | None](
    "mount", Steed, None, (number("mount.rate", "Rides a mount that walks, ft a round", 10, 1000),)
)


def steed_under(combatant: Combatant) -> Steed | None:
    """The mount that a combatant sits on now, or None if it is on foot."""
    steed = MOUNT.of(combatant.sheet)
    is_up = combatant.posture == "standing" and _ON_FOOT not in combatant.marks
    return steed if is_up else None


def riding_penalty(combatant: Combatant, line: AttackLine) -> int:
    """What the saddle adds to the OB of a weapon's attack, which is 0 on foot."""
    if steed_under(combatant) is None or not combatant.line(line.name):
        return 0
    if (most := listed_skill(combatant, MOUNTED_COMBAT)) is None:
        riding = listed_skill(combatant, RIDING)
        most = line.ob if riding is None else line.ob * max(0, riding) // 100
    return min(0, most - line.ob)


class Mount(ActionKind):
    name = "mount"
    label = "Mount"
    activity = 50

    def offered(self, outlook: Outlook) -> bool:
        actor = outlook.actor
        return MOUNT.of(actor.sheet) is not None and steed_under(actor) is None

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return cannot_move(actor)

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        if actor.posture != "standing":
            return take(play, actor, order, "can't mount from the ground")
        take(play, actor, order, "mounts")
        return _set_on_foot(play, actor, False)


class Dismount(ActionKind):
    name = "dismount"
    label = "Dismount"
    activity = 20
    allowed_stunned = True

    def offered(self, outlook: Outlook) -> bool:
        actor, is_start = outlook.actor, not outlook.scene.moment.round
        return (MOUNT.of(actor.sheet) if is_start else steed_under(actor)) is not None

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, "dismounts")
        _set_on_foot(play, actor, True)


class Mounted(Trait):
    name = "mount"
    title = "Mounts"
    systems = ("d100",)
    keys = (MOUNT,)

    def modifiers(self, combatant: Combatant, line: AttackLine | None) -> Parts:
        penalty = line and riding_penalty(combatant, line)
        return (Part("mounted", penalty),) if penalty else ()

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        """Puts a rider on foot when it stands up, having been knocked out of the saddle."""
        if order.action.kind == "stand" and MOUNT.of(actor.sheet):
            _set_on_foot(play, actor, True)

    def visible_badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        return (Badge("info", "mounted", "mounted"),) if steed_under(combatant) else ()


def _set_on_foot(play: Play, rider: Combatant, on_foot: bool) -> None:
    seen_by = play.onlookers(rider.id)
    play.emit(Marked(who=rider.id, key=_ON_FOOT, value=1 if on_foot else None, audience=seen_by))
