"""The built-in tactics of a d20 combatant. They also give each declaration its defaults."""

from msgspec.structs import replace

from ....events.actions import Action, Values
from ....events.systems.d20 import D20Line, HealingSpell
from ...combat.readiness import drawing, unusable
from ...kernel.combatant import Combatant
from ...kernel.outlook import Outlook
from ...rules.tactics.battle_line import BattleLine
from .aiming import FLANKING
from .defence import is_melee, most_expertise
from .full_attack import routine_of
from .healing import casts_left
from .ladder import LADDER, within_reach
from .notation import damage_of
from .sheets import d20
from .skills import patients

_WAIT, _DEFEND = Action(kind="wait"), Action(kind="defend")
_STRANGERS_AC, _STRANGERS_HITS_A_LEVEL, _STRANGERS_DAMAGE = 15, 8, 5  # for a foe who is a secret


def suggest(outlook: Outlook) -> Action:
    """What the combatant does with its turn."""
    actor, line = outlook.actor, BattleLine(outlook)
    if actor.stunned:
        return _WAIT if actor.no_parry else _DEFEND
    if actor.must_parry:
        return _attack(outlook, line) or _DEFEND
    if cure := _cure(outlook, no_foe_left=not line.foes):
        return cure
    if not line.foes:
        return _first_aid(outlook) or _WAIT
    return _attack(outlook, line) or Action(kind="surrender" if actor.sheet.attacks else "wait")


def _first_aid(outlook: Outlook) -> Action | None:
    actor, needy = outlook.actor, patients(outlook)
    first = outlook.scene.combatants[str(needy[0].value)] if needy else None
    if first is None or first.sheet.side != actor.sheet.side or actor.status != "active":
        return None
    return Action(kind="first aid", target=first.id)


def _attack(outlook: Outlook, battle_line: BattleLine) -> Action | None:
    """The attack that takes the greatest share of the most dangerous foe, if it has one."""
    actor, best, most = outlook.actor, None, -1.0
    lines = [
        line
        for line in d20(actor).attacks
        if not unusable(actor, line.name) and (is_melee(line) or not actor.pressed)
    ]
    for foe in battle_line.foes:
        ac, worth_of_a_hit = _appraised(outlook, foe)
        for line in lines:
            flanks = is_melee(line) and battle_line.may_flank(foe)
            damage = _damage(actor, line, ac - FLANKING * flanks)
            if (worth := damage * worth_of_a_hit * battle_line.habit(foe)) > most:
                options: Values = {"flanking": True} if flanks else {}
                action = Action(kind="attack", attack=line.name, target=foe.id, options=options)
                best, most = (line, action), worth
    if best is None:
        return None
    line, action = best
    hard_put = actor.badly_hurt and not actor.pressed
    parry = min(most_expertise(actor, line), max(0, line.ob) // 2) if hard_put else 0
    return replace(action, parry=parry)


def _appraised(outlook: Outlook, foe: Combatant) -> tuple[int, float]:
    """A foe's AC, and the damage that it deals for each hit point left, as the player can tell."""
    if not outlook.knows_numbers(foe):
        hits = _STRANGERS_HITS_A_LEVEL * max(1, outlook.actor.sheet.level)
        return _STRANGERS_AC, _STRANGERS_DAMAGE / max(hits / 3, hits - foe.damage)
    line = max(d20(foe).attacks, key=lambda line: line.ob, default=None)
    dealt = _damage(foe.undeclared(), line, _STRANGERS_AC) if line else 0
    return d20(foe).ac, (1 + dealt) / max(1, foe.hits)


def _damage(actor: Combatant, line: D20Line, ac: int) -> float:
    """The damage to expect of a turn with an attack."""
    routine = routine_of(actor, line)[: 1 if drawing(actor, line.name) else None]
    expected = 0.0
    for each, step in routine:
        damage = damage_of(each.damage)
        mean = sum(dice.count * (dice.sides + 1) / 2 for dice in damage.dice) + damage.modifier
        expected += max(1, mean) * min(19, max(1, 21 + each.ob + step - ac)) / 20
    return expected


def _cure(outlook: Outlook, no_foe_left: bool) -> Action | None:
    """The spell to cast, if any: on a fatal wound, or else on the friend nearest to death."""
    caster = outlook.actor
    spells: list[HealingSpell] = [spell for spell in LADDER if casts_left(caster, spell)]
    if not spells:
        return None
    combatants, side, known = outlook.scene.combatants, caster.sheet.side, outlook.known
    ailing = [
        c for c in combatants.where(_needs_a_cure, side, no_foe_left, slot=side) if c.id in known
    ]
    for friend in ailing:
        fatal = [wound for wound in friend.wounds if wound.dies_in]
        for spell in spells if fatal else ():
            rung = LADDER[spell]
            if within_reach(fatal, rung, rung.power if isinstance(rung.power, int) else 1):
                options: Values = {"wounds": True} if rung.cures else {}
                return Action(kind="cast", attack=spell, target=friend.id, options=options)
    cures = [spell for spell in spells if LADDER[spell].cures]
    needy = [friend for friend in ailing if _is_sinking(outlook, friend, no_foe_left)]
    if not (cures and needy):
        return None
    friend = max(needy, key=lambda friend: (friend.status == "dying", friend.bleeding))
    return Action(kind="cast", attack=cures[0 if no_foe_left else -1], target=friend.id)


def _needs_a_cure(combatant: Combatant, side: str, no_foe_left: bool) -> bool:
    if combatant.sheet.side != side or combatant.gone:
        return False
    is_doomed = any(wound.dies_in for wound in combatant.wounds)
    return is_doomed or _is_plainly_sinking(combatant, no_foe_left) or _is_low(combatant)


def _is_sinking(outlook: Outlook, friend: Combatant, no_foe_left: bool) -> bool:
    """Whether a friend is near death, as far as the actor's player can tell."""
    is_known_to_be_low = _is_low(friend) and outlook.knows_numbers(friend)
    return is_known_to_be_low or _is_plainly_sinking(friend, no_foe_left)


def _is_plainly_sinking(combatant: Combatant, no_foe_left: bool) -> bool:
    return combatant.status in ("dying", "disabled") or (no_foe_left and combatant.bleeding > 0)


def _is_low(combatant: Combatant) -> bool:
    return combatant.standing and combatant.hits - 2 * combatant.bleeding < combatant.sheet.hits / 4
