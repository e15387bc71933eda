"""Puts an attack together. It changes nothing, so odds can be worked out from it."""

from msgspec import Struct
from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.combat import Mode
from ....events.parts import Part, Parts, nonzero, total
from ....events.sheets import AttackLine
from ....events.systems.d20 import ArmourSet, D20Line, D20Sheet, DamageSet, DamageType
from ...combat.attacks import with_rule_parts
from ...combat.readiness import mode_of, range_parts
from ...kernel.combatant import Combatant
from ...kernel.hooks import Strike
from ...kernel.state import Scene
from .defence import DEFENSIVE_ATTACK, ac_parts, armour_against, bonus_parts
from .lines import weapon_of
from .notation import damage_of, threat_of
from .sheets import d20, line_of

FLANKING = 2
NONLETHAL = -4  # with a weapon that is made to kill
SUBDUAL = "subdual"
_POSTURES = {"standing": 0, "downed": 2, "prone": 4}
_TABLES: dict[DamageType, str] = {
    "slashing": "slash",
    "piercing": "puncture",
    "bludgeoning": "krush",
    "fire": "heat",
    "cold": "cold",
    "electricity": "electricity",
}


class Swing(Struct, frozen=True):
    """An attack about to be made, with what only d20 has. Its events have no task yet."""

    strike: Strike
    damage: DamageSet
    armour: ArmourSet


def critical_tables(sheet: D20Sheet | None, line: D20Line) -> list[str]:
    """The critical tables that an attack's wielder may pick from, the usual one first."""
    if line.use != "unarmed":
        return list(dict.fromkeys(_TABLES[kind] for kind in line.types))
    feats = sheet.feats if sheet else ()
    styles = (s for s in ("strikes", "sweeps") if f"improved unarmed combat ({s})" in feats)
    return [*styles, "brawling"]


def aim(scene: Scene, attacker: Combatant, target: Combatant, order: Order) -> Swing:
    """The swing that an order makes at a target, with all of its modifiers."""
    action = order.action
    line = line_of(attacker, action.attack)
    assert line is not None
    weapon = attacker.weapons[line.name]
    mode = mode_of(weapon, action)
    nonlethal = bool(action.options.get("nonlethal")) and mode == "melee"
    offence = (
        *bonus_parts(attacker, line),
        *_given_to_defence(attacker, line, mode),
        *nonzero(
            Part("iterative", action.number("iterative")),
            Part("non-lethal", NONLETHAL if nonlethal and line.use != "unarmed" else 0),
            Part("flanking", FLANKING if mode == "melee" and action.options.get("flanking") else 0),
            Part(attacker.posture, -_POSTURES[attacker.posture] if mode == "melee" else 0),
            *range_parts(weapon, action, mode),
            Part("GM's modifier", action.modifier),
        ),
        *_opening(target, mode),
    )
    tables, chosen = critical_tables(d20(attacker), line), action.options.get("table")
    table = SUBDUAL if nonlethal else str(chosen) if chosen in tables else tables[0]
    return _swing(scene, attacker, target, order, line, offence, table)


def aim_hazard(scene: Scene, target: Combatant, line: D20Line) -> Swing:
    """The swing of a trap or a fall, which has no attacker, at one target."""
    order = Order(action=Action(kind="attack"), due=scene.moment.tick, free=True)
    offence = _hazards_offence(target, line.ob, mode_of(weapon_of(line), order.action))
    return _swing(scene, None, target, order, line, offence, critical_tables(None, line)[0])


def with_hazards_parts(scene: Scene, strike: Strike) -> Strike:
    """A hazard's strike with the parts that `aim_hazard` gives it. An audit redoes it so."""
    offence = _hazards_offence(strike.target, strike.line.ob, strike.mode)
    return with_rule_parts(scene, replace(strike, offence=offence, defence=ac_parts(strike.target)))


def _hazards_offence(target: Combatant, bonus: int, mode: Mode) -> Parts:
    return Part("attack bonus", bonus), *_opening(target, mode)


def _swing(
    scene: Scene,
    attacker: Combatant | None,
    target: Combatant,
    order: Order,
    line: D20Line,
    offence: Parts,
    table: str,
) -> Swing:
    weapon, damage = weapon_of(line), damage_of(line.damage)
    strike = Strike(
        attacker=attacker,
        target=target,
        line=AttackLine(
            weapon=line.weapon, ob=line.ob, name=line.name, quality=line.quality, traits=line.traits
        ),
        weapon=weapon,
        mode=mode_of(weapon, order.action),
        order=order,
        offence=offence,
        defence=ac_parts(target),
    )
    force = DamageSet(
        task=0,
        first_critical=threat_of(line.critical).first_critical,
        table=table,
        dice=damage.dice,
        parts=nonzero(Part("modifier", damage.modifier)),
        nonlethal=table == SUBDUAL,
    )
    return Swing(with_rule_parts(scene, strike), force, armour_against(target, line))


def _given_to_defence(attacker: Combatant, line: D20Line, mode: Mode) -> Parts:
    """The parts that an attacker gives up for its defence, as with Combat Expertise."""
    guard = attacker.guard
    parry = Part("Combat Expertise", -guard.parry if guard and mode == "melee" else 0)
    if attacker.pressed:
        parry = Part("must parry", -max(0, total(bonus_parts(attacker, line))))
    defensive = guard is not None and guard.defensive
    return nonzero(parry, Part("fighting defensively", DEFENSIVE_ATTACK if defensive else 0))


def _opening(target: Combatant, mode: Mode) -> Parts:
    """The modifier for a target who is down, and so easier to strike and harder to shoot."""
    opening = _POSTURES[target.posture]
    return nonzero(Part(f"foe {target.posture}", opening if mode == "melee" else -opening))
