"""The target's side of an attack: DB, dodge, block and parry."""

from fractions import Fraction
from typing import Literal, get_args

from msgspec.structs import replace

from ....events.actions import Action, Guard, Order
from ....events.combat import Mode
from ....events.parts import Part, Parts, nonzero, total
from ....events.sheets import AttackLine, Shield
from ...combat.checks import make_check, open_check
from ...combat.readiness import is_held, is_melee, needs_both_hands, unusable
from ...combat.wounds import boost_parts, defence_boosts
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import choice_of, toggle
from ...kernel.hooks import Key, Rule, Strike
from ...kernel.play import Play
from ...rules.traits.pair import in_off_hand
from .condition import damage_to, defended_now, has_shield, is_helpless, penalties
from .rounds import PERCENT_A_POINT, Rounds
from .schedule import PARTIAL_BLOCK, PARTIAL_DODGE, stance_now, stance_of
from .sheets import RUNNING, SHIELD, rmu, skill_bonus
from .timed import AP

Level = Literal["passive", "partial", "full"]
Parrying = Literal["restricted", "improved"]

DEFEND = "defend"  # the kind of action that is a full dodge or block
_PARRIES = choice_of("parrying", "Parries", get_args(Parrying))
PARRYING = Key[Parrying | None]("parrying", Parrying | None, None, (_PARRIES,), on="attack")
OFF_HAND = Key("off_hand", bool, False, (toggle("off_hand", "In the off hand"),), on="attack")
SUCCESS = 101  # of any maneuver
NEEDS = (Part("success", SUCCESS),)
SHIELDS: dict[Shield, tuple[int, int]] = {  # its bonus, and the attacks that it meets in a round
    "target": (15, 1),
    "normal": (20, 2),
    "full": (25, 3),
    "wall": (30, 4),
}
_PARRY_SHARES = {None: Fraction(1), "restricted": Fraction(1, 2), "improved": Fraction(3, 2)}
_MOST_PASSIVE = 50
_OFF_HAND = -20
_EACH_FOE_PARRIED = -25


def ob_parts(combatant: Combatant, line: AttackLine, off_hand: bool = False) -> Parts:
    """An attack's OB, and all that lowers it whatever it is aimed at."""
    maimed = combatant.has_lost("weapon arm") and is_held(combatant, line.name)
    return (
        Part("OB", line.ob),
        *boost_parts(combatant, "ob"),
        *penalties(combatant),
        *nonzero(
            Part("damaged weapon", damage_to(combatant, line.name)),
            Part("off hand", _OFF_HAND if off_hand or maimed or OFF_HAND.of(line) else 0),
        ),
    )


def most_parry(combatant: Combatant, attack: str | None) -> int:
    """The OB that penalties leave a combatant to parry with."""
    line = combatant.line(attack)
    return max(0, total(ob_parts(combatant, line))) if line else 0


def is_in_melee(actor: Combatant, action: Action) -> bool:
    """Whether the action is an attack in melee."""
    is_blow = action.kind == "attack" and not action.options.get("thrown")
    return is_blow and is_melee(actor, action.attack)


def ob_in_parry(actor: Combatant, action: Action) -> int:
    """The OB that a melee action moves to defence."""
    if not action.parry or not is_in_melee(actor, action):
        return 0
    return min(action.parry, most_parry(actor, action.attack))


def parry_of(actor: Combatant, action: Action) -> int:
    """What a melee action's parry adds to DB."""
    line = actor.line(action.attack)
    return int(ob_in_parry(actor, action) * _PARRY_SHARES[PARRYING.of(line)]) if line else 0


def guard_for(actor: Combatant, orders: tuple[Order, ...]) -> Guard:
    """Whom a declaration faces, with what, and with which partial defence."""
    actions = [order.action for order in orders]
    stance = stance_of(actions)
    if attack := next((action for action in actions if action.kind == "attack"), None):
        parry = attack.parry if is_in_melee(actor, attack) else 0
        return Guard(against=attack.target, attack=attack.attack, parry=parry, stance=stance)
    return Guard(stance=stance)


def defence_parts(
    rounds: Rounds, target: Combatant, order: Order, mode: Mode, attacks_before: int = 0
) -> Parts:
    """The target's defence when an attacker's order lands, after so many attacks of that order."""
    if is_helpless(target):
        return standing_parts(target)
    started = _started(target, order.due, rounds)
    melee = next((each.action for each in started if is_in_melee(target, each.action)), None)
    from_behind = order.action.position == "rear"
    blocked = defended_now(target, rounds.round_of(order.due)).blocked + attacks_before
    may_block = mode != "ball" and not from_behind and blocked < attacks_blocked(target)
    full = started[0].action if started and started[0].action.kind == DEFEND else None
    weapon = melee.attack if melee else target.in_hand
    two_weapons = melee and (melee.options.get("second") or in_off_hand(target, weapon))
    parries = melee and mode == "melee" and not from_behind and _is_in_hand(target, weapon)
    with_shield = may_block and not two_weapons and has_arm_free(target, weapon)
    return (
        *standing_parts(target),
        *dodge_and_block(target, full, mode == "melee", with_shield),
        *nonzero(Part("parry", parry_of(target, melee) if melee and parries else 0)),
    )


def standing_parts(target: Combatant) -> Parts:
    """The DB that needs no dodge, block or parry."""
    sheet = rmu(target)
    quickness = min(max(0, sheet.db), 3 * max(0, sheet.qu)) if is_helpless(target) else 0
    return (
        Part("DB", sheet.db),
        *nonzero(Part("no Quickness", -quickness)),
        *defence_boosts(target),
    )


def dodge_and_block(
    target: Combatant, full: Action | None, in_melee: bool, with_shield: bool
) -> Parts:
    """What a target's dodge and block add to DB. Of two at one level, only the better counts."""
    how, stance = full.options.get("how") if full else None, stance_now(target)

    def level_of(way: str, partial: str) -> Level:
        return "full" if how == way else "partial" if stance == partial else "passive"

    dodging, blocking = level_of("dodge", PARTIAL_DODGE), level_of("block", PARTIAL_BLOCK)
    dodge = Part(f"{dodging} dodge", dodge_bonus(target, dodging) // (1 if in_melee else 2))
    block = Part(f"{blocking} block", block_bonus(target, blocking) if with_shield else 0)
    if dodging == blocking:
        return nonzero(block if block.value > dodge.value else dodge)
    return nonzero(dodge, block)


def dodge_bonus(combatant: Combatant, level: Level) -> int:
    """What a dodge of this level is worth in melee."""
    skill = _skill_at(combatant, RUNNING, level, rmu(combatant).encumbrance)
    return min(skill, _MOST_PASSIVE) if level == "passive" else skill


def block_bonus(combatant: Combatant, level: Level) -> int:
    """What a block of this level is worth, or 0 without a shield."""
    sheet = rmu(combatant)
    if sheet.shield is None or not has_shield(combatant):
        return 0
    shield = SHIELDS[sheet.shield][0] + sheet.shield_bonus + damage_to(combatant, "shield")
    worth = max(0, shield + _skill_at(combatant, SHIELD, level))
    return min(worth, _MOST_PASSIVE) if level == "passive" else worth


def attacks_blocked(combatant: Combatant) -> int:
    """How many attacks a combatant's shield meets in a round."""
    shield = rmu(combatant).shield
    return SHIELDS[shield][1] if shield else 0


def has_arm_free(combatant: Combatant, weapon: str | None) -> bool:
    """Whether a combatant has an arm for its shield while it uses this weapon."""
    changed_hands = combatant.has_lost("weapon arm") and is_held(combatant, weapon)
    busy = needs_both_hands(combatant, weapon) or changed_hands
    return not busy and not combatant.has_lost("shield arm")


def _skill_at(combatant: Combatant, skill: str, level: Level, burden: int = 0) -> int:
    """The bonus of a skill in a passive, partial or full defence."""
    if level == "passive":
        return max(0, rmu(combatant).ranks.get(skill, 0) + burden)
    bonus = skill_bonus(combatant, skill) + burden + total(penalties(combatant))
    return max(0, bonus // 2 if level == "partial" else bonus)


def _started(combatant: Combatant, tick: int, rounds: Rounds) -> list[Order]:
    """This round's actions that are under way or done by a tick, the latest first."""
    round = rounds.round_of(tick)
    return [
        order
        for order in reversed((*combatant.begun, *combatant.orders))
        if order.points and rounds.round_of(order.due) >= round and _begins(order) <= tick
    ]


def _begins(order: Order) -> int:
    """The tick of the order's first point after those that draw its weapon."""
    if order.action.kind != "attack":
        return order.points[0].tick
    drawing = max(0, order.activity // PERCENT_A_POINT - order.action.number(AP, 4))
    place = drawing * (1 + order.points[0].half)
    return order.points[min(place, len(order.points) - 1)].tick


def _is_in_hand(combatant: Combatant, attack: str | None) -> bool:
    """Whether a combatant has not lost this weapon since it declared to use it."""
    disarmed = is_held(combatant, attack) and combatant.disarmed_seq > combatant.declared_seq
    return not disarmed and not unusable(combatant, attack)


class FurtherParries(Rule):
    """A parry meets its first attacker by itself, and each later one only after a maneuver."""

    name = "further_parries"
    title = "Parrying several foes"
    keys = (PARRYING, OFF_HAND)

    def before_attack(self, play: Play, strike: Strike) -> Strike | None:
        target, rounds = strike.target, Rounds.of(play.rules)
        parried = defended_now(target, rounds.round_of(strike.order.due)).parried
        parries = any(part.label == "parry" for part in strike.defence)
        if not parries or not parried or strike.who in parried:
            return strike
        started = (order.action for order in _started(target, strike.order.due, rounds))
        line = target.line(next(each.attack for each in started if is_in_melee(target, each)))
        assert line is not None
        parts = (*ob_parts(target, line), Part("foes parried", _EACH_FOE_PARRIED * len(parried)))
        check = open_check(play, target.id, f"parry {target.id}", "parry maneuver", parts, NEEDS)
        if make_check(play, replace(check, audience=play.onlookers(strike.who))).passed:
            return strike
        return replace(strike, defence=tuple(p for p in strike.defence if p.label != "parry"))
