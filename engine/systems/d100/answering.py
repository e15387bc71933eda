"""A parry put up out of turn, when an attack is on its way and before its dice."""

from msgspec.structs import replace

from ....events.actions import Guard
from ....events.weapons import Weapon
from ...combat.changes import change_guard
from ...combat.common_actions import IDLE
from ...combat.readiness import is_held, is_melee, unusable
from ...kernel.combatant import Combatant
from ...kernel.hooks import Strike
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from .aiming import aim
from .defence import parry_against


def sees_it_coming(play: Play, strike: Strike) -> bool:
    """Whether the target of a blow is on its feet and aware of it, and so may answer it."""
    target, attacker = strike.target, strike.attacker
    unseen = attacker is None or attacker.id not in play.record.shown or "broke cover" in play.notes
    from_nowhere = unseen or strike.order.action.position == "rear"
    return target.standing and not target.surprised and not from_nowhere


def weapon_to_answer_with(defender: Combatant) -> str | None:
    """The weapon at hand whose OB has gone to no parry and no other action, if there is one."""
    guard = defender.guard
    if guard and (guard.parry or guard.full):
        return None
    if any(order.action.kind not in IDLE for order in defender.begun):
        return None
    lines = sorted(defender.sheet.attacks, key=lambda line: -line.ob)
    names = [guard.attack] if guard and guard.attack else [line.name for line in lines]
    for action in (order.action for order in defender.orders):
        strikes = action.kind == "attack" and not action.options.get("thrown")
        if not strikes and action.kind not in IDLE:
            return None
    return next((name for name in names if _is_ready(defender, name)), None)


def most_parry(rules: Ruleset, defender: Combatant, attack: str, blow: Weapon) -> int:
    """The most that a defender could parry of a blow with the weapon of this attack."""
    return parry_against(rules, replace(defender, guard=Guard(attack=attack, full=True)), blow)


def answer_with(play: Play, strike: Strike, attack: str, ob: int) -> Strike:
    """Turns the target's guard on the attacker, and gives the attack as it then stands."""
    attacker, who = strike.attacker, strike.target.id
    if attacker is None or not ob:
        return strike
    guard = Guard(against=attacker.id, attack=attack, parry=ob, answered=True)
    change_guard(play, who, guard, attacker.id)
    met = aim(play.scene, attacker, play[who], strike.order, strike.line)
    return replace(strike, target=met.target, defence=met.defence, shielded=met.shielded)


def with_answer_kept(actor: Combatant, declared: Guard | None) -> Guard | None:
    """The declared guard, with any parry that was put up in answer, which can't be taken back."""
    old = actor.guard
    if old is None or not old.answered:
        return declared
    if declared is None or not is_melee(actor, declared.attack):
        return old
    parry = max(old.parry, declared.parry)
    return replace(declared, against=old.against, parry=parry, answered=True)


def _is_ready(defender: Combatant, attack: str) -> bool:
    at_hand = not is_held(defender, attack) or defender.in_hand == attack
    return at_hand and is_melee(defender, attack) and not unusable(defender, attack)
