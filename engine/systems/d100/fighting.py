"""The actions of weapons: attack, parry, reload and draw."""

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.sheets import AttackLine
from ...combat.acting import take
from ...combat.attacks import apply_before_attack, break_cover
from ...combat.changes import change_guard
from ...combat.common_actions import MODIFIER, RANGE, DrawWeapon, WeaponAttack, activity_field
from ...combat.difficulties import modifier_options
from ...combat.readiness import (
    DRAW,
    ammo_left,
    cannot_wield,
    drawing,
    is_held,
    is_melee,
    make_ready,
    mode_of,
    readying,
    unusable,
    use_weapon,
    uses_left,
)
from ...combat.targets import caught_with, confirm_target, foe_field, turned_on
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, Option, choice_among, slider
from ...kernel.forms.filling import shown_when
from ...kernel.hooks import ActionKind, Need
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.words import signed
from ...rules.traits.along_with import ALONG_WITH
from ...rules.traits.named_attacks import attack_named_by
from ...rules.traits.pair import in_off_hand
from ...rules.traits.times import blows_of
from .aiming import POSITIONS, USEFUL_ACTIVITY, aim
from .attack import begin_attacks
from .condition import ob_now
from .defence import free_ob, guard_for
from .sheets import d100

_HELP = "The bonus is for melee alone. No shield counts from the rear."
POSITION = choice_among("position", "From", modifier_options(POSITIONS), advanced=True, help=_HELP)


class Attack(WeaponAttack):
    once_a_round = "attack"

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        actor, lines = outlook.actor, outlook.actor.sheet.attacks
        melee = [line.name for line in lines if is_melee(actor, line.name)]
        ranged = [line.name for line in lines if actor.weapons[line.name].ranges]
        throwable = [name for name in melee if name in ranged]
        fields = [_weapon_to_fight_with(outlook, lines), foe_field(outlook)]
        for name in melee:
            parry = slider("parry", "Parry", free_ob(outlook.rules, actor, name))
            fields += shown_when([parry], "attack", name)
        thrown = Field(key="thrown", label="Throw it", kind="toggle", advanced=True)
        optional = (
            ([thrown], throwable),
            ([replace(RANGE, when={"thrown": (True,)})], throwable),
            ([RANGE], [name for name in ranged if name not in melee]),
        )
        for shown, names in optional:
            fields += shown_when(shown, "attack", *names) if names else ()
        if d100(actor).ambush:
            hidden = actor.id not in outlook.fight.record.shown
            fields.append(Field(key="ambush", label="From hiding", kind="toggle", default=hidden))
        return (*fields, POSITION, activity_field(), MODIFIER)

    def need(self, actor: Combatant, action: Action) -> Need:
        least, most = _useful_activity(actor, action)
        if action.activity:
            least, most = min(least, action.activity), min(most, action.activity)
        first = readying(actor, action.attack)
        # With too little activity for the shot, the action goes to reloading.
        return Need(1 if actor.unloaded.get(action.attack or "") else first + least, first + most)

    def objection(self, actor: Combatant, action: Action) -> str | None:
        least, _ = _useful_activity(actor, action)
        if action.activity and action.activity < least:
            return f"that attack takes at least {least}% activity, not {action.activity}%"
        return None

    def expected_after(self, actor: Combatant, action: Action) -> Combatant:
        return replace(actor, wielding=action.attack)

    def describe(self, sight: Sight, action: Action) -> str:
        target = sight.name(action.target) if action.target else "a foe yet to be named"
        parry = f", parry {action.parry}" if action.parry else ""
        return f"{action.attack} at {target}{parry}"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        attack = order.action.attack or ""
        least, _ = _useful_activity(actor, order.action)
        if actor.unloaded.get(attack) and order.activity < readying(actor, attack) + least:
            _reload(play, actor, order)
        else:
            _strike(play, actor, order)


class Parry(ActionKind):
    """The full parry, which puts all the OB into defence. The attack is still rolled, at +0."""

    name = "parry"
    label = "Full parry"
    hostile = True
    once_a_round = "attack"
    allowed_stunned = allowed_pressed = True

    def offered(self, outlook: Outlook) -> bool:
        return bool(outlook.targets and melee_lines(outlook.actor))

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        weapon = _weapon_to_fight_with(outlook, melee_lines(outlook.actor))
        return (weapon, foe_field(outlook, "Against"))

    def need(self, actor: Combatant, action: Action) -> Need:
        return Need(*USEFUL_ACTIVITY["melee"])

    def stun_hindrance(self, actor: Combatant) -> str | None:
        return "stunned and unable to parry" if actor.no_parry else None

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return cannot_wield(actor, action.attack)

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        if actor.stunned:
            take(play, actor, order, "is stunned, and can only parry", hampered=True)
            use_weapon(play, actor, order.action.attack or "", "melee", spare=0)
        else:
            _strike(play, actor, order)


class Reload(ActionKind):
    name = "reload"
    label = "Reload"

    def offered(self, outlook: Outlook) -> bool:
        return any(outlook.actor.unloaded.values())

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        actor = outlook.actor
        empty = tuple(line for line in actor.sheet.attacks if actor.unloaded.get(line.name))
        return (_weapon_to_ready(outlook, empty),)

    def need(self, actor: Combatant, action: Action) -> Need:
        return Need(1, max(1, readying(actor, action.attack)))

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return unusable(actor, action.attack)

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        _reload(play, actor, order)


class Draw(DrawWeapon):
    activity = DRAW
    allowed_stunned = True

    def offered(self, outlook: Outlook) -> bool:
        return bool(_sheathed(outlook.actor))

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (_weapon_to_ready(outlook, _sheathed(outlook.actor)),)


def melee_lines(actor: Combatant) -> tuple[AttackLine, ...]:
    """Those of an actor's attacks that are made with a melee weapon."""
    return tuple(line for line in actor.sheet.attacks if is_melee(actor, line.name))


def best_melee(actor: Combatant) -> AttackLine | None:
    """The usable melee attack with the best OB after drawing its weapon, or None."""
    usable = (line for line in melee_lines(actor) if not unusable(actor, line.name))
    return max(usable, key=lambda line: line.ob - drawing(actor, line.name), default=None)


def fall_back_on(actor: Combatant) -> Action | None:
    """The melee attack that a combatant could make in place of a cancelled action."""
    line = best_melee(actor)
    return Action(kind="attack", attack=line.name) if line else None


def _useful_activity(actor: Combatant, action: Action) -> tuple[int, int]:
    return USEFUL_ACTIVITY[mode_of(actor.weapons[action.attack or ""], action)]


def _strike(play: Play, actor: Combatant, order: Order) -> None:
    pressed = actor.must_parry > 0 and order.action.kind == "parry"
    if pressed and order.action.target and not play[order.action.target].standing:
        return take(play, actor, order, "is hard pressed, and can only parry", hampered=True)
    if (target := confirm_target(play, actor, order, fall_back_on(actor))) is None:
        return None
    order = turned_on(order, target)
    line = actor.line(order.action.attack)
    assert line is not None
    mode = mode_of(actor.weapons[line.name], order.action)
    targets = caught_with(play, target, order, mode)
    break_cover(play, actor, targets[0])
    _guard_for_second_attack(play, play[actor.id], order)
    actor = play[actor.id]
    strikes = [apply_before_attack(play, aim(play.scene, actor, t, order, line)) for t in targets]
    told = "is hard pressed, and must parry" if pressed else ""
    take(play, actor, order, told, target=target.id, hampered=pressed)
    use_weapon(play, actor, line.name, mode, order.spare)
    return begin_attacks(play, [strike for strike in strikes if strike])


def _guard_for_second_attack(play: Play, actor: Combatant, order: Order) -> None:
    """Puts up the parry of a hasted actor's second attack, which holds from then on."""
    earlier = [o.action for o in actor.begun[:-1] if o.action.kind in ("attack", "parry")]
    if order.free or not earlier or earlier[-1] == actor.begun[-1].action:
        return
    if (guard := guard_for(actor, (order,))) != actor.guard:
        change_guard(play, actor.id, guard, order.action.target)


def _reload(play: Play, actor: Combatant, order: Order) -> None:
    attack, activity = order.action.attack or "", order.activity + order.spare
    done = activity >= readying(actor, attack)
    order = replace(order, action=replace(order.action, kind=Reload.name))  # no blow follows it
    take(play, actor, order, f"reloads the {attack}" if done else f"is reloading the {attack}")
    make_ready(play, actor, attack, activity)


def _sheathed(actor: Combatant) -> tuple[AttackLine, ...]:
    lines = actor.sheet.attacks
    return tuple(line for line in lines if is_held(actor, line.name) and drawing(actor, line.name))


def _weapon_to_fight_with(outlook: Outlook, lines: tuple[AttackLine, ...]) -> Field:
    def cost(line: AttackLine) -> str:
        words = outlook.rules.clock.cost_to_ready(outlook.rules, outlook.actor, line.name)
        if words is None and (activity := readying(outlook.actor, line.name)):
            return f"{activity}% to ready"
        return words or ""

    return choice_among("attack", "With", tuple(_option(outlook, a, cost(a)) for a in lines))


def _weapon_to_ready(outlook: Outlook, lines: tuple[AttackLine, ...]) -> Field:
    def cost(line: AttackLine) -> str:
        activity = outlook.actor.unloaded.get(line.name)
        return f"{activity}% to reload" if activity else ""

    options = tuple(_option(outlook, line, cost(line)) for line in lines)
    return choice_among("attack", "With", options)


def _option(outlook: Outlook, line: AttackLine, cost: str) -> Option:
    actor = outlook.actor
    ammo = None if is_melee(actor, line.name) else ammo_left(actor, line)
    left = uses_left(actor, line) if ammo is None else ammo
    ob = ob_now(outlook.rules, actor, line)
    blows = blows_of(actor, line)
    other = in_off_hand(actor, line.name) or attack_named_by(ALONG_WITH, line, actor.sheet)
    details = (
        f"OB {signed(ob)}",
        f"{blows} blows" if blows > 1 else "",
        f"with the {other.name}" if other else "",
        "" if left is None else f"{left} left",
        cost,
    )
    objection = unusable(actor, line.name) or ""
    return Option(line.name, line.name, ", ".join(filter(None, details)), objection)
