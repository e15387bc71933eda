"""Shares a round's activity among declared actions, for clocks that count in percent."""

from collections import Counter

from ....events.actions import Action, Order
from ...kernel.combatant import Combatant
from ...kernel.hooks import Need
from ...kernel.state import Scene
from .folds import Spent

_HASTED = 200  # the activity that allows a second attack


def overspending(
    scene: Scene, actor: Combatant, actions: tuple[Action, ...], budget: int
) -> str | None:
    """Why these actions do not fit in what is left of the round, or None if they do."""
    kinds = scene.rules.actions
    all_actions = (*(order.action for order in actor.begun), *actions)
    uses = Counter(kinds[action.kind].once_a_round for action in all_actions)
    if budget >= _HASTED and uses["attack"] > 2:
        return "only two attacks a round"
    if budget >= _HASTED:
        del uses["attack"]
    if twice := next((use for use, count in uses.items() if use and count > 1), None):
        return f"only one {twice} a round"
    least, left = sum(need.least for need in _needs(scene, actor, actions)), _left(actor, budget)
    return f"that takes at least {least}% activity, and {left}% is left" if least > left else None


def allot(
    scene: Scene, actor: Combatant, actions: tuple[Action, ...], dues: list[int], budget: int
) -> tuple[Order, ...]:
    """Gives each action the least that it needs, then the rest in turn, up to what is useful."""
    needs = _needs(scene, actor, actions)
    spare = max(0, _left(actor, budget) - sum(need.least for need in needs))
    shares: list[int] = []
    for need in needs:
        extra = min(spare, need.most - need.least)
        shares.append(need.least + extra)
        spare -= extra
    return tuple(
        Order(action=action, due=due, activity=share, spare=spare if place == len(actions) else 0)
        for place, (action, due, share) in enumerate(zip(actions, dues, shares, strict=True), 1)
    )


def _needs(scene: Scene, actor: Combatant, actions: tuple[Action, ...]) -> list[Need]:
    kinds = scene.rules.actions
    needs: list[Need] = []
    for action in actions:
        kind = kinds[action.kind]
        needs.append(kind.need(actor, action))
        actor = kind.expected_after(actor, action)
    return needs


def _left(actor: Combatant, budget: int) -> int:
    """The activity left to declare. With nothing begun a new round starts, with all of it."""
    spent = sum(order.activity for order in actor.begun) + actor.slot(Spent).reacted
    return max(0, budget - spent if actor.begun else budget)


def activity_to_spare(actor: Combatant, budget: int) -> int:
    """The activity that neither a combatant's declaration nor a reaction has taken."""
    declared = sum(order.activity for order in (*actor.begun, *actor.orders))
    return budget - actor.slot(Spent).reacted - declared
