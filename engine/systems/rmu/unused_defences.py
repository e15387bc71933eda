"""Why a target's shield or parry doesn't count against an attack, in words for the story."""

from ...kernel.hooks import Strike
from .condition import has_shield, is_helpless
from .defence import has_arm_free, is_in_melee
from .sheets import rmu


def unused_defences(strike: Strike) -> tuple[str, ...]:
    """Why the target's shield and its parry do not count, for each that it has in vain."""
    target, reasons = strike.target, list[str]()
    if rmu(target).shield and not strike.shielded:
        reasons.append(f"no shield: {_why_neither(strike) or _why_no_shield(strike)}")
    declared = (order.action for order in (*target.begun, *target.orders))
    parries = any(action.parry and is_in_melee(target, action) for action in declared)
    if parries and all(part.label != "parry" for part in strike.defence):
        reasons.append(f"no parry: {_why_neither(strike) or _why_no_parry(strike)}")
    return tuple(reasons)


def _why_neither(strike: Strike) -> str | None:
    causes = (
        (strike.attacker is None, "it is no help against a hazard"),
        (strike.mode == "ball", "it is no help against a ball"),
        (is_helpless(strike.target), "its owner is helpless"),
        (strike.order.action.position == "rear", "the blow comes from the rear"),
    )
    return next((why for applies, why in causes if applies), None)


def _why_no_shield(strike: Strike) -> str:
    target = strike.target
    causes = (
        (not has_shield(target), "it is broken"),
        (not has_arm_free(target, target.in_hand), "no arm is free for it"),
        (any(p.label.endswith(" dodge") for p in strike.defence), "it dodges instead"),
    )
    return next((why for applies, why in causes if applies), "it has met all it can this round")


def _why_no_parry(strike: Strike) -> str:
    if strike.mode != "melee":
        return f"it is no help against this {strike.mode}"
    return "its melee has not begun, or can't be turned to this foe"
