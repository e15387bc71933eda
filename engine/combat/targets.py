"""Whom to attack: a form's first pick, and the question when a target has fallen."""

from collections.abc import Container
from functools import partial
from itertools import islice

from msgspec.structs import replace

from ...events.actions import Action, Order
from ...events.combat import Declared, Mode
from ...events.seats import GM
from ..kernel import audience
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import Field, Option, choice_among, pick_one
from ..kernel.outlook import Outlook
from ..kernel.play import Form, Play
from .acting import lose
from .changes import change_guard
from .distance import feet_between

BLAST = 20  # feet from its centre, within which a ball or a breath can catch others
CANCEL = "cancel"
_FALL_BACK = "melee"
_LATE_MELEE = Option(_FALL_BACK, "Cancel, and make a late melee attack")


def best_target(outlook: Outlook) -> Combatant | None:
    """The foe that a form or a change of target opens on, if there is one. It reads no tables.

    Stays on its foe, turns on an attacker, pounces on the helpless, or else spreads out.
    """
    shown = outlook.fight.record.shown
    target = _best_among(outlook, shown)
    if target is None and outlook.actor.id not in shown:
        return _best_among(outlook, outlook.known)  # else two hidden sides would wait for ever
    return target


def _best_among(outlook: Outlook, ids: Container[str]) -> Combatant | None:
    actor, side, combatants = outlook.actor, outlook.actor.sheet.side, outlook.scene.combatants
    if not (foes := combatants.where(is_foe, side, ids, slot=side)):
        return None
    opposite = foes[outlook.known[actor.id] % len(foes)]
    last = actor.guard.against if actor.guard else None

    def appeal(foe: Combatant) -> int:
        reasons = (
            (4, foe.id == last),
            (3, _is_helpless(foe)),
            (2, foe.id == actor.attacked_by),
            (1, foe is opposite),
        )
        return sum(weight for weight, applies in reasons if applies)

    # Of the others, only the first who is helpless can be the best.
    helpless = combatants.where(_is_helpless_foe, side, ids, slot=side)
    marked = [combatants[who] for who in (last, actor.attacked_by) if who and who in combatants]
    rivals = [opposite, *islice(helpless, 1), *(c for c in marked if is_foe(c, side, ids))]
    return max(rivals, key=lambda foe: (appeal(foe), -foe.place))


def is_foe(combatant: Combatant, side: str, ids: Container[str]) -> bool:
    """Whether a combatant is one of `ids`, still in the fight, and not on this side."""
    return combatant.sheet.side != side and combatant.standing and combatant.id in ids


def _is_helpless_foe(combatant: Combatant, side: str, ids: Container[str]) -> bool:
    return _is_helpless(combatant) and is_foe(combatant, side, ids)


def _is_helpless(foe: Combatant) -> bool:
    return foe.stunned or foe.posture != "standing"


def foe_field(outlook: Outlook, label: str = "Target") -> Field:
    """A form's choice of whom to harm. Anyone may be chosen, but only a foe is the default."""
    foe = best_target(outlook)
    return replace(
        pick_one("target", label, outlook.targets), default=foe and foe.id, required=True
    )


def foes_to_choose(outlook: Outlook) -> tuple[Option, ...]:
    """The foes that an actor may aim at, as the options of a form."""
    return outlook.ranked(_foe_rank)


def _foe_rank(combatant: Combatant, side: str) -> tuple[()] | None:
    """A rank that is equal for every standing foe of this side, or None for anyone else."""
    return () if combatant.sheet.side != side and combatant.standing else None


def confirm_target(
    play: Play, actor: Combatant, order: Order, melee: Action | None = None
) -> Combatant | None:
    """The target of an order that has come up. With None, the action has been closed.

    `melee` is the attack that the actor could fall back on if it cancels.
    """
    clock = play.rules.clock
    targeting = clock.targeting(order)
    target = play[order.action.target] if order.action.target else None
    if target and targeting != "late" and not fell_since_declared(target, actor):
        return target
    outlook = Outlook(play.fight, actor)
    fallback = clock.fallback(play.scene, actor, melee) if melee else None
    foes = foes_to_choose(outlook)
    swaps = () if targeting == "fixed" else foes
    choice = CANCEL
    if swaps or (fallback and foes):
        form = partial(_target_form, outlook, target, swaps, fallback is not None)
        choice = str(play.ask("target", "choose a target", form, actor.id)["target"])
    if choice in (CANCEL, _FALL_BACK):
        had_a_choice = any(swap.value in play.record.shown for swap in swaps)
        lose(play, actor, "cancelled" if had_a_choice else _why_not("the target", target))
        if fallback and choice == _FALL_BACK:
            _fall_back(play, actor, fallback)
        return None
    if actor.guard and actor.guard.against != choice:
        change_guard(play, actor.id, replace(actor.guard, against=choice), choice)
    return play[choice]


def turned_on(order: Order, target: Combatant) -> Order:
    """The order aimed at this target. A flank or rear that was won on another is lost."""
    action = order.action
    position = action.position if action.target in (None, target.id) else "front"
    return replace(order, action=replace(action, target=target.id, position=position))


def caught_with(play: Play, centre: Combatant, order: Order, mode: Mode) -> list[Combatant]:
    """The target of an attack, and at range the others near it who share its roll.

    The first one's audience is that of the shared roll, so one in the open leads.
    """
    named = (play[who] for who in order.action.others if mode != "melee" and who != centre.id)
    others = (other for other in named if feet_between(play.rules, centre, other) <= BLAST)
    caught = [centre, *(other for other in others if not other.gone)]
    return sorted(caught, key=lambda target: target.id not in play.record.shown)


def _why_not(called: str, target: Combatant | None) -> str:
    """Why a target can't be attacked any more."""
    if target is None or target.standing:
        return "no foe is left"
    has_left = target.status in ("fled", "surrendered")
    return f"{called} has {target.status}" if has_left else f"{called} is down"


def fell_since_declared(target: Combatant, actor: Combatant) -> bool:
    """Whether the target fell after it was named.

    One who was down already is to be finished off.
    """
    return target.gone or (not target.standing and target.status_seq > actor.declared_seq)


def _target_form(
    outlook: Outlook, target: Combatant | None, swaps: tuple[Option, ...], may_fall_back: bool
) -> Form:
    fall_back = [_LATE_MELEE] if may_fall_back else []
    options = (*swaps, *fall_back, Option(CANCEL, "Cancel"))
    field = choice_among("target", "Target", options)
    pick = target if target and target.standing else best_target(outlook)
    if swaps:
        default = pick.id if pick and any(swap.value == pick.id for swap in swaps) else CANCEL
        field = replace(field, default=default)
    fallen = target if target and not target.standing else None
    detail = f"{_why_not(outlook.name(fallen.id), fallen)}." if fallen else ""
    return Form(f"{outlook.actor.sheet.name}: choose a target", (field,), detail, verb="Choose")


def _fall_back(play: Play, actor: Combatant, order: Order) -> None:
    orders = (*actor.orders, order)
    guard = play.rules.system.guard(actor, orders)
    seen_by = audience.plans(play.fight, replace(actor, orders=orders))
    by = actor.sheet.player or GM.name
    play.emit(
        Declared(who=actor.id, orders=orders, guard=guard, by=by, change=True, audience=seen_by)
    )
