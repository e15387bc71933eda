"""The blows of one action after its first. Each is aimed when the one before is over."""

from typing import Literal

from msgspec.structs import replace

from ...events.actions import Order, Values
from ...events.combat import ActionBegun
from ..kernel.combatant import Combatant
from ..kernel.folds.effects import OPENING
from ..kernel.hooks import Strike
from ..kernel.play import Play
from .acting import CalledAction, begin_action, take
from .attacks import apply_before_attack, break_cover
from .readiness import cannot_wield, readying, use_weapon
from .targets import fell_since_declared

Why = Literal["off hand", "again", "follow-up"]
_WHY, _OB = "further", "at OB"


def is_declared_attack(order: Order) -> bool:
    """Whether an order is an attack of the actor's own turn, which further blows may follow."""
    return order.action.kind == "attack" and not order.free


def further_as(strike: Strike) -> str | None:
    """Why this blow follows another of its action, or None if it is the first."""
    why = strike.order.action.options.get(_WHY)
    return why if isinstance(why, str) else None


def once_ready(actor: Combatant, order: Order) -> Order:
    """The order with only the activity that drawing and reloading leave it."""
    return replace(order, activity=order.activity - readying(actor, order.action.attack))


def queue_blow(
    play: Play, actor: Combatant, like: Order, attack: str, why: Why, ob: int | None = None
) -> None:
    """Adds a blow with the target and terms of `like`. `ob` replaces the attack's own."""
    options: Values = like.action.options | {_WHY: why, _OB: ob}
    action = replace(like.action, kind=FurtherBlow.name, attack=attack, others=(), options=options)
    begin_action(play, actor, replace(like, action=action, spare=0, forced=False, free=True))


def is_queued(play: Play, attack: str, why: Why) -> bool:
    """Whether such a blow is still to come in the action in hand."""
    actions = (t.begun.order.action for t in play.scene.tasks if isinstance(t.begun, ActionBegun))
    return any(action.attack == attack and action.options.get(_WHY) == why for action in actions)


class FurtherBlow(CalledAction):
    """Nobody declares it. It is dropped if its target has fallen, or its owner has fumbled away."""

    name = "further blow"
    label = "Further blow"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action, system = order.action, play.rules.system
        line, target = actor.line(action.attack), play[action.target or actor.id]
        is_stopped = actor.reeling and system.stun_stops_actions
        if not line or is_stopped or not _can_go_on(actor, line.name, target):
            return take(play, actor, order)
        break_cover(play, actor, target)
        line = replace(line, ob=action.number(_OB, line.ob))
        as_attack = replace(order, action=replace(action, kind="attack"), free=False)
        aimed = system.aim(
            play.scene, _in_mid_action(play, play[actor.id]), target, as_attack, line
        )
        strike = apply_before_attack(play, aimed)
        take(play, actor, order, target=target.id)
        if aimed.mode != "melee":
            use_weapon(play, actor, line.name, aimed.mode, spare=0)
        return system.begin_attacks(play, [strike] if strike else [])


def _in_mid_action(play: Play, actor: Combatant) -> Combatant:
    """The actor with every weapon drawn, and without the bonus just earned for the next round."""
    earned_now = OPENING, play.scene.moment
    boosts = tuple(boost for boost in actor.boosts if (boost.label, boost.dealt) != earned_now)
    return replace(actor, wielding=None, boosts=boosts)


def _can_go_on(actor: Combatant, attack: str, target: Combatant) -> bool:
    """Whether a blow can follow. One who was down when it was named is to be finished off."""
    is_ready = not (cannot_wield(actor, attack) or actor.unloaded.get(attack))
    return actor.standing and is_ready and not fell_since_declared(target, actor)
