"""The target's side of an attack: DB, shield and parry."""

from ....events.actions import Action, Guard, Order, Position
from ....events.combat import Mode
from ....events.parts import Part, Parts, nonzero
from ....events.sheets import Shield
from ....events.weapons import Weapon
from ...combat.readiness import is_held, is_melee, needs_both_hands
from ...combat.wounds import defence_boosts
from ...kernel.combatant import Combatant
from ...kernel.hooks import Rule
from ...kernel.ruleset import Ruleset
from ...rules.traits.pair import in_off_hand
from .condition import ob_now
from .folds import Spent
from .settings import SHIELD_FOES, TWO_HANDED_PARRY
from .sheets import d100

FULL_PARRY_BONUS = 5
SHIELDS: dict[Shield, tuple[int, int]] = {  # against melee, and against missiles
    "target": (20, 10),
    "normal": (20, 20),
    "full": (25, 25),
    "wall": (30, 40),
}


def guard_for(actor: Combatant, orders: tuple[Order, ...]) -> Guard | None:
    """The guard that the first attack or full parry among these orders sets up, or None."""
    for order in orders:
        action = order.action
        if action.kind in ("attack", "parry"):
            parry = action.parry if is_in_melee(actor, action) else 0
            full = action.kind == "parry"
            return Guard(against=action.target, attack=action.attack, parry=parry, full=full)
    return None


def is_in_melee(actor: Combatant, action: Action) -> bool:
    """Whether an action uses a melee weapon, and does not throw it."""
    return is_melee(actor, action.attack) and not action.options.get("thrown")


def free_ob(rules: Ruleset, combatant: Combatant, attack: str | None) -> int:
    """The OB that a combatant can split between attack and parry."""
    if (line := combatant.line(attack)) is None or not is_melee(combatant, attack):
        return 0
    return max(0, ob_now(rules, combatant, line) - ob_spent(rules, combatant))


def ob_spent(rules: Ruleset, combatant: Combatant) -> int:
    """The OB that rules have taken from a combatant for this round, as for initiative."""
    return sum(rule.ob_spent(combatant) for rule in rules.using(Rule.ob_spent))


def ob_in_parry(rules: Ruleset, combatant: Combatant) -> int:
    """The OB that a combatant has put into its guard, as stun and wounds now leave it."""
    guard = combatant.guard
    if guard is None or combatant.no_parry:
        return 0
    all_of_it = guard.full or (combatant.pressed and combatant.orders)
    if not (all_of_it or guard.parry):
        return 0
    ob = free_ob(rules, combatant, guard.attack)
    wanted = ob if all_of_it else guard.parry
    return min(wanted, ob // 2 if combatant.stunned else ob)


def is_full_parry(rules: Ruleset, combatant: Combatant) -> bool:
    """Whether a combatant has put all of its free OB into its parry."""
    guard = combatant.guard
    in_parry = ob_in_parry(rules, combatant)
    if guard is None or not in_parry:
        return False
    return in_parry == free_ob(rules, combatant, guard.attack)


def parry_against(rules: Ruleset, combatant: Combatant, blow: Weapon | None) -> int:
    """What a combatant's parry is worth against a weapon. A long one is slow to meet a shorter."""
    parry = ob_in_parry(rules, combatant)
    attack = combatant.guard.attack if combatant.guard else None
    if not parry or attack is None or blow is None:
        return parry
    if not _is_slow_against(combatant.weapons[attack], blow):
        return parry
    return min(parry, free_ob(rules, combatant, attack) * TWO_HANDED_PARRY.of(rules) // 100)


def _is_slow_against(weapon: Weapon, blow: Weapon) -> bool:
    if weapon.grip == "pole arm":
        return blow.grip != "pole arm"
    return weapon.grip == "two-handed" and blow.grip == "one-handed"


def can_parry_now(combatant: Combatant) -> bool:
    """Whether the weapon of a combatant's guard is at hand, and not lost or yet to be drawn."""
    attack = combatant.guard.attack if combatant.guard else None
    return not is_held(combatant, attack) or combatant.in_hand == attack


def parry_parts(rules: Ruleset, combatant: Combatant, blow: Weapon | None) -> Parts:
    """What a combatant's parry adds to its DB against this blow."""
    if not can_parry_now(combatant):
        return ()
    return nonzero(
        Part("parry", parry_against(rules, combatant, blow)),
        Part("full parry", FULL_PARRY_BONUS if is_full_parry(rules, combatant) else 0),
    )


def shield_value(combatant: Combatant, mode: Mode, in_hand: str | None) -> int:
    """What a combatant's shield adds to DB against this mode of attack, or 0 if it can't."""
    sheet = d100(combatant)
    if sheet.shield is None or mode == "ball":
        return 0
    arm_is_free = not (
        needs_both_hands(combatant, in_hand)
        or in_off_hand(combatant, in_hand)
        or combatant.has_lost("shield arm")
        or (combatant.has_lost("weapon arm") and is_held(combatant, in_hand))
    )
    is_up = combatant.standing and combatant.posture != "prone"
    if not (is_up and arm_is_free and combatant.gear_noted.get("shield", True)):
        return 0
    in_melee, at_range = SHIELDS[sheet.shield]
    return (in_melee if mode == "melee" else at_range) + sheet.shield_bonus


def defence_parts(
    rules: Ruleset,
    target: Combatant,
    attacker: Combatant | None,
    weapon: Weapon,
    mode: Mode,
    position: Position,
) -> Parts:
    """All that a target sets against one attack, such as its DB, shield and parry, as parts."""
    parts = (Part("DB", d100(target).db), *defence_boosts(target))
    if target.status in ("unconscious", "dying"):
        quickness = max(0, min(3 * d100(target).qu, d100(target).db))
        parts += nonzero(Part("no Quickness", -quickness))
    if attacker is None:
        return parts
    faced = target.guard.against if target.guard else None
    covered = target.slot(Spent).shield_against or faced or attacker.id
    if position != "rear" and (covered == attacker.id or not SHIELD_FOES.of(rules)):
        parts += nonzero(Part("shield", shield_value(target, mode, target.in_hand)))
    if mode == "melee" and faced == attacker.id:
        parts += parry_parts(rules, target, weapon)
    return parts
