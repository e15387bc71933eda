"""The actions of weapons: an attack, the further ones of a full attack, and defending."""

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.parts import total
from ....events.systems.d20 import D20Line
from ...combat.acting import lose, take
from ...combat.attacks import apply_before_attack, break_cover
from ...combat.changes import change_guard, change_posture
from ...combat.common_actions import MODIFIER, RANGE, WeaponAttack
from ...combat.readiness import (
    ammo_left,
    cannot_wield,
    drawing,
    make_ready,
    mode_of,
    unusable,
    use_weapon,
)
from ...combat.targets import confirm_target, foe_field, foes_to_choose
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, Option, advanced, choice_among, choice_of, slider, toggle
from ...kernel.forms.filling import shown_when
from ...kernel.hooks import ActionKind
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.words import signed
from .aiming import FLANKING, NONLETHAL, aim, critical_tables
from .attack import begin_attack
from .defence import DEFENSIVE_AC, DEFENSIVE_ATTACK, bonus_parts, is_melee, most_expertise
from .full_attack import routine_of
from .sheets import d20, line_of

_MOVE, _WHOLE_TURN = 50, 200  # as activity for reloading
_DEFENSIVELY = toggle(
    "defensively", "Fight defensively", f"{DEFENSIVE_ATTACK} to attack, {DEFENSIVE_AC:+d} to AC."
)
_SINGLE = toggle("single", "One attack, and a move", "Otherwise it is a full attack.")
_IN_MELEE = advanced(
    toggle("flanking", "Flanking", f"{FLANKING:+d} to attack."),
    toggle("nonlethal", "Non-lethal", f"Subdual criticals. {NONLETHAL} to attack with a weapon."),
)


class Attack(WeaponAttack):
    allowed_pressed = True

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        actor, lines = outlook.actor, d20(outlook.actor).attacks
        fields = [
            choice_among("attack", "With", tuple(_option(actor, line) for line in lines)),
            foe_field(outlook),
        ]
        for line in lines:
            fields += shown_when(_fields_of(actor, line), "attack", line.name)
        return (*fields, _DEFENSIVELY, MODIFIER)

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        if actor.pressed and not cannot_wield(actor, action.attack):
            is_blow = mode_of(actor.weapons[action.attack or ""], action) == "melee"
            return None if is_blow else "must parry"
        return super().hindrance(actor, action)

    def describe(self, sight: Sight, action: Action) -> str:
        step = f" ({signed(action.number('iterative'))})" if action.number("iterative") else ""
        return f"{action.attack}{step} at {sight.name(action.target) if action.target else 'a foe'}"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        attack = order.action.attack or ""
        if line_of(actor, attack) is None:
            lose(play, actor, "no such attack")
        elif actor.unloaded.get(attack):
            take(play, actor, order, f"reloads the {attack}")
            make_ready(play, actor, attack, _WHOLE_TURN)
        else:
            _swing(play, actor, order, rises=actor.posture != "standing")


class FurtherAttack(Attack):
    """A further attack of a full attack. Nobody declares it."""

    name = "strike"
    label = "Further attack"

    def offered(self, outlook: Outlook) -> bool:
        return False

    def stun_hindrance(self, actor: Combatant) -> str | None:
        """Always None: `perform` handles stun, as losing the rest of a turn uses up none of it."""
        return None

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return None

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        if actor.guard is None or actor.guard.against is None or _none_left(play, actor):
            return take(play, actor, order)
        declared = next(o.action for o in reversed(actor.begun) if o.action.kind == Attack.name)
        action = replace(
            declared,
            attack=order.action.attack,
            target=actor.guard.against,
            options=declared.options | {"iterative": order.action.number("iterative")},
        )
        reeling = "must parry" if actor.pressed else "stunned" if actor.stunned else None
        if reason := reeling or super().hindrance(actor, action):
            lose(play, actor, reason)
            return _break_off(play, actor)
        return _swing(play, actor, replace(order, action=action), rises=False)


class Defend(ActionKind):
    """No attack, with all the AC that fighting defensively and Combat Expertise give."""

    name = "defend"
    label = "Defend"
    allowed_stunned = allowed_pressed = True

    def stun_hindrance(self, actor: Combatant) -> str | None:
        return "stunned and unable to parry" if actor.no_parry else None

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, "is stunned, and can only defend" if actor.stunned else "defends")


def _swing(play: Play, actor: Combatant, order: Order, rises: bool) -> None:
    if (target := confirm_target(play, actor, order)) is None:
        return _break_off(play, actor)
    break_cover(play, actor, target)
    actor, attack = play[actor.id], order.action.attack or ""
    swing = aim(play.scene, replace(actor, posture="standing") if rises else actor, target, order)
    strike = apply_before_attack(play, swing.strike)
    moves = ["stands up"] if rises else []
    if drawing(actor, attack):
        moves.append(f"takes up the {attack}")
    take(play, actor, order, " and ".join(moves), target=target.id)
    if rises:
        change_posture(play, actor.id, "standing")
    use_weapon(play, actor, attack, swing.strike.mode, spare=_MOVE)
    return begin_attack(play, replace(swing, strike=strike)) if strike else None


def _none_left(play: Play, actor: Combatant) -> bool:
    """Whether the blow before felled the last foe."""
    faced = play[actor.guard.against] if actor.guard and actor.guard.against else None
    fell = faced is not None and not faced.standing and faced.status_seq > actor.declared_seq
    return fell and not foes_to_choose(Outlook(play.fight, actor))


def _break_off(play: Play, actor: Combatant) -> None:
    """Turns the actor from its foe, so that the rest of a full attack lapses in silence."""
    if actor.guard and actor.orders:
        change_guard(play, actor.id, replace(actor.guard, against=None), None)


def _option(actor: Combatant, line: D20Line) -> Option:
    routine = routine_of(actor, line)
    bonuses = (signed(total(bonus_parts(actor, each)) + step) for each, step in routine)
    ammo = None if is_melee(line) else ammo_left(actor, line)
    details = (
        "/".join(bonuses),
        line.damage,
        "" if ammo is None else f"{ammo} left",
        "a turn to reload" if actor.unloaded.get(line.name) else "",
        "a move to ready" if drawing(actor, line.name) else "",
    )
    objection = unusable(actor, line.name) or ""
    return Option(line.name, line.name, ", ".join(filter(None, details)), objection)


def _fields_of(actor: Combatant, line: D20Line) -> list[Field]:
    fields: list[Field] = []
    if most := most_expertise(actor, line):
        fields.append(slider("parry", "Combat Expertise", most))
    if len(tables := critical_tables(d20(actor), line)) > 1:
        fields.append(choice_of("table", "Criticals", tables, tables[0]))
    if len(routine_of(actor, line)) > 1:
        fields.append(_SINGLE)
    if not is_melee(line):
        return [*fields, RANGE] if line.range else fields
    if line.range:
        fields += (*advanced(toggle("thrown", "Throw it")), *shown_when([RANGE], "thrown", True))
    return [*fields, *_IN_MELEE]
