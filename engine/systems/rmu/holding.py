"""Holding an action that is paid for, and releasing it ahead of a foe's."""

from functools import partial
from itertools import islice

from msgspec.structs import replace

from ....events.actions import Action, Order, Point
from ....events.systems.rmu import ActionHeld, HoldEnded
from ...combat.acting import begin_action, take
from ...combat.common_actions import IDLE
from ...kernel.audience import both
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Option, choice_among, toggle
from ...kernel.outlook import Outlook
from ...kernel.play import Form, Play
from .points import points_to_come, rank
from .rounds import Rounds
from .schedule import RELEASED, instants_used
from .slots import Held

HOLD = "hold"  # the key in a declaration
_HELP = "You may then release it ahead of any foe's action. Holding takes concentration."
HOLD_FIELD = toggle(HOLD, "Hold it once it is paid", _HELP, advanced=True)
_KEEP, _GIVE_UP = "keep", "give up"


def hold_if_asked(play: Play, actor: Combatant, order: Order) -> bool:
    """Closes the action in hand as held, if it was declared so, and says whether it did."""
    if not order.action.options.get(HOLD):
        return False
    take(play, actor, replace(order, action=Action(kind=HOLD)), "stands ready")  # no blow follows
    options = {key: value for key, value in order.action.options.items() if key != HOLD}
    seen_by = both(play.numbers(actor.id), play.onlookers(*order.action.aimed_at))
    action = replace(order.action, options=options)
    play.emit(ActionHeld(who=actor.id, action=action, audience=seen_by))
    return True


def offer_release(play: Play, before: Combatant | None) -> bool:
    """Asks those who hold an action, ahead of a foe's or with None at the round's end.

    Says whether one of them stopped holding.
    """
    if before and (before.id not in play.record.shown or before.orders[0].action.kind in IDLE):
        return False
    chance = f"{before.id} {len(before.begun)}" if before else "end"
    for holder in play.scene.combatants.where(_holds_an_action, by=rank):
        if before and before.sheet.side == holder.sheet.side:
            continue
        form = partial(_form, Outlook(play.fight, holder), before)
        key = f"release {holder.id} {len(holder.begun)} {chance}"
        choice = str(play.ask(key, "hold or act", form, holder.id)["release"])
        if choice != _KEEP:
            _end_hold(play, holder, None if choice == _GIVE_UP else choice)
            return True
    return False


def _holds_an_action(combatant: Combatant) -> bool:
    return combatant.slot(Held).action is not None


def _action_held_by(holder: Combatant) -> Action:
    action = holder.slot(Held).action
    assert action is not None
    return action


def _form(outlook: Outlook, foe: Combatant | None) -> Form:
    action, everyone = _action_held_by(outlook.actor), outlook.scene.combatants
    named = everyone.get(action.target or "")
    options = [Option(RELEASED, "Release it")] if named is None else []
    targets = [c.id for c in (named, foe if named else None) if c and c.standing]
    options += (Option(who, f"Release it at {outlook.name(who)}") for who in dict.fromkeys(targets))
    options += (Option(_GIVE_UP, "Give it up"), Option(_KEEP, "Keep holding"))
    field = choice_among("release", "What now?", tuple(options))
    detail = f"{outlook.name(foe.id)} is about to act." if foe else "The round is ending."
    return Form(f"{outlook.actor.sheet.name} holds: {action.attack}", (field,), detail)


def _end_hold(play: Play, holder: Combatant, target: str | None) -> None:
    """Releases the action at a target, or with RELEASED as it was declared. None gives it up."""
    if target is None:
        play.emit(HoldEnded(who=holder.id, audience=play.numbers(holder.id)))
        return
    now, held = play.scene.moment, _action_held_by(holder)
    action = replace(held, options=held.options | {RELEASED: True})
    action = action if target == RELEASED else replace(action, target=target)
    cost = min(1, instants_used(play.rules, holder, now.round))
    ticks = islice(points_to_come(holder, now, Rounds.of(play.rules)), cost)
    order = Order(action=action, due=now.tick, activity=0, points=tuple(map(Point, ticks)))
    seen_by = both(play.numbers(holder.id), play.onlookers(*action.aimed_at))
    play.emit(HoldEnded(who=holder.id, order=order, audience=seen_by))
    begin_action(play, play[holder.id], order)
