"""The built-in tactics of an RMU combatant. They also give each declaration its defaults."""

from msgspec.structs import replace

from ....events.actions import Action, Values
from ....events.parts import total
from ....events.sheets import AttackLine, Size, Spell
from ....events.systems.rmu import RmuSpell
from ....tables.library import Library
from ...combat.first_aid import first_aid_to_give
from ...combat.mobility import cannot_move
from ...combat.open_ended import open_both
from ...combat.readiness import mode_of, needs_both_hands
from ...combat.sizes import hits_factor, sizes_over
from ...kernel.chances import chance_of_at_least
from ...kernel.combatant import Combatant
from ...kernel.outlook import Outlook
from ...rules.tactics.appraisal import Defences
from ...rules.tactics.choosing import A_MARCH, Effort, Tactician, best_of
from .aiming import TWO_HANDS, openings
from .casting import casting_parts
from .closing import falls_short
from .condition import grappled, has_shield
from .defence import DEFEND, block_bonus, dodge_bonus, has_arm_free, ob_parts, standing_parts
from .fighting import points_to_ready
from .schedule import carried_in
from .sheets import rmu

_WAIT = Action(kind="wait")
_WORTH_ESCAPING = 50  # percent grappled
_POINTS_A_ROUND = 4


def suggest(outlook: Outlook, tables: Library) -> Action:
    """What the combatant does with its next points."""
    actor = _after_carried(outlook)
    if grappled(actor) >= _WORTH_ESCAPING:
        return Action(kind="escape")
    if actor.posture != "standing" and not cannot_move(actor):
        return Action(kind="stand")
    tactician = _Tactician(Outlook(outlook.fight, actor), tables)
    if not tactician.line.foes:
        best = best_of(tactician.helps)
        return best.action if best else first_aid_to_give(outlook) or _WAIT
    if (best := best_of((*tactician.harms(), *tactician.helps))) is None:
        return Action(kind="surrender" if actor.sheet.attacks else "wait")
    action = best.action
    line = actor.line(action.attack) if action.kind == "attack" else None
    is_hopeless = line and actor.stunned and total(ob_parts(actor, line)) <= 0
    return (_full_defence(actor) if is_hopeless else None) or action


class _Tactician(Tactician):
    strangers_at = 5
    parry_meets_all = True

    def defences(self, combatant: Combatant) -> Defences:
        sheet, dodge = rmu(combatant), dodge_bonus(combatant, "passive")
        may_block = has_arm_free(combatant, combatant.wielding)
        shield = max(0, block_bonus(combatant, "passive") - dodge) if may_block else 0
        db = total(standing_parts(combatant)) + dodge
        return Defences(sheet.at.torso, db, shield, sheet.size)

    def work_out_ob(self, combatant: Combatant, line: AttackLine) -> int:
        return total(ob_parts(combatant, line))

    def for_size(self, attacker: Combatant, line: AttackLine, target: Size) -> tuple[float, int]:
        size = line.size or rmu(attacker).size
        return hits_factor(size), sizes_over(size, target)

    def effort(self, action: Action, foe: Combatant) -> Effort:
        actor = self.actor
        if falls_short(self.rules, actor, replace(action, options={"pace": "walk"}), foe):
            return A_MARCH
        mode = mode_of(actor.weapons[action.attack or ""], action)
        two_hands = mode == "melee" and needs_both_hands(actor, action.attack)
        points = points_to_ready(actor, action.attack) if action.kind == "attack" else 0
        ob = total(openings(foe, mode)) + TWO_HANDS * two_hands
        return Effort(ob, 1 + points / _POINTS_A_ROUND)

    def casting(self, spell: Spell) -> tuple[float, Values]:
        assert isinstance(spell, RmuSpell)
        bonus = total(casting_parts(self.actor, spell, Action(kind="cast"), ()))
        return chance_of_at_least(open_both(self.rules), 1 - bonus) ** 2, {}  # a failure also hurts


def _after_carried(outlook: Outlook) -> Combatant:
    """The actor as the action that it carries into this round will leave it."""
    if carried := carried_in(outlook.scene, outlook.actor):
        return outlook.rules.actions[carried.action.kind].expected_after(
            outlook.actor, carried.action
        )
    return outlook.actor


def _full_defence(actor: Combatant) -> Action | None:
    """A full dodge or block, if it would be worth more than a passive one."""
    gains = {"dodge": dodge_bonus(actor, "full")}
    if has_shield(actor):
        gains["block"] = block_bonus(actor, "full") - block_bonus(actor, "passive")
    how = max(gains, key=gains.__getitem__)
    return Action(kind=DEFEND, options={"how": how}) if gains[how] > 0 else None
