"""Why a target's shield or parry doesn't count against an attack, in words for the story."""

from ...kernel.hooks import Strike
from .defence import can_parry_now, shield_value
from .sheets import d100


def unused_defences(strike: Strike) -> tuple[str, ...]:
    """Why the target's shield and its parry do not count, for each that it has in vain."""
    counted, guard = {part.label for part in strike.defence}, strike.target.guard
    reasons: list[str] = []
    if d100(strike.target).shield and "shield" not in counted:
        reasons.append(f"no shield: {_why_no_shield(strike)}")
    if guard and (guard.parry or guard.full) and "parry" not in counted:
        reasons.append(f"no parry: {_why_no_parry(strike)}")
    return tuple(reasons)


def _why_no_shield(strike: Strike) -> str:
    target = strike.target
    causes = (
        (strike.attacker is None, "it is no help against a hazard"),
        (strike.mode == "ball", "it is no help against a ball"),
        (not target.standing or target.posture == "prone", "its bearer is down"),
        (not target.gear_noted.get("shield", True), "it is broken"),
        (not shield_value(target, strike.mode, target.in_hand), "no arm is free for it"),
        (strike.order.action.position == "rear", "the blow comes from the rear"),
    )
    return next((why for applies, why in causes if applies), "it is turned to another foe")


def _why_no_parry(strike: Strike) -> str:
    target = strike.target
    causes = (
        (strike.attacker is None, "it is no help against a hazard"),
        (strike.mode != "melee", f"it is no help against this {strike.mode}"),
        (target.guard and target.guard.against != strike.who, "it is against another foe"),
        (target.no_parry, "too stunned"),
        (not can_parry_now(target), "the weapon is not in hand"),
    )
    return next((why for applies, why in causes if applies), "no OB is left for it")
