"""The actions of weapons and shields: attack, draw, load, and a full dodge or block."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from math import ceil

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.parts import Part, Parts, total
from ....events.sheets import AttackLine
from ...combat.acting import lose, take
from ...combat.attacks import apply_before_attack, break_cover
from ...combat.common_actions import MODIFIER, RANGE, DrawWeapon, WeaponAttack
from ...combat.distance import within_reach
from ...combat.readiness import (
    ammo_left,
    cannot_wield,
    drawing,
    is_held,
    make_ready,
    mode_of,
    needs_both_hands,
    unusable,
    use_weapon,
    uses_left,
)
from ...combat.targets import caught_with, confirm_target, foe_field, turned_on
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, Option, advanced, choice_among, number, slider, toggle
from ...kernel.forms.filling import shown_when
from ...kernel.hooks import Strike
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.words import signed
from ...rules.traits.along_with import ALONG_WITH
from ...rules.traits.area import AREA
from ...rules.traits.chance import BY_CHANCE
from ...rules.traits.pair import PAIR
from ...rules.traits.times import TIMES
from .aiming import aim
from .attack import begin_attacks
from .closing import falls_short, move_instead
from .condition import has_shield
from .defence import DEFEND, block_bonus, dodge_bonus, is_in_melee, most_parry, ob_parts
from .holding import HOLD_FIELD, hold_if_asked
from .rounds import PERCENT_A_POINT
from .schedule import RELEASED
from .sheets import MULTIPLE_ATTACKS
from .situation import offset, situation_fields
from .slots import Hands
from .timed import Timed, When

MELEE, SHOT = (2, 4), (1, 3)
DRAW, PICK_UP = 1, 3
_MOST_ATTACKS = 8
_SECOND_ATTACK, _FURTHER_ATTACK, _FURTHER_TARGET = -75, -25, -20


class Attack(Timed, WeaponAttack):
    """One or more blows in melee, or a shot. It draws and loads the weapon first, if need be."""

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        actor, lines = outlook.actor, outlook.actor.sheet.attacks
        melee = [line.name for line in lines if actor.weapons[line.name].kind == "melee"]
        shot = [line.name for line in lines if line.name not in melee]
        throwable = [name for name in melee if actor.weapons[name].ranges]
        in_melee = advanced(toggle("in_melee", "While a foe is upon it"))
        fields = [_weapon_field(actor, lines), foe_field(outlook)]
        for shown, names in (
            (advanced(toggle("thrown", "Throw it")), throwable),
            (shown_when(advanced(RANGE, *in_melee), "thrown", True), throwable),
            ((RANGE, *in_melee), shot),
            *(((_parry_field(actor, name),), [name]) for name in melee),
            (_several_attacks(outlook, melee), [n for n in melee if not _has_own_blows(actor, n)]),
        ):
            fields += shown_when(shown, "attack", *names) if names else ()
        return (*fields, *situation_fields(outlook.rules), HOLD_FIELD, MODIFIER)

    def variants(self, outlook: Outlook) -> Iterator[tuple[When, Action]]:
        for line in outlook.actor.sheet.attacks:
            weapon, when = outlook.actor.weapons[line.name], {"attack": (line.name,)}
            action = Action(kind=self.name, attack=line.name)
            yield {**when, "thrown": (None, False)}, action
            if weapon.kind == "melee" and weapon.ranges:
                yield {**when, "thrown": (True,)}, replace(action, options={"thrown": True})

    def span(self, actor: Combatant, action: Action) -> tuple[int, int]:
        return MELEE if is_in_melee(actor, action) else SHOT

    def readying(self, actor: Combatant, action: Action) -> int:
        return points_to_ready(actor, action.attack)

    def expected_after(self, actor: Combatant, action: Action) -> Combatant:
        if (weapon := actor.weapons.get(action.attack or "")) is None:
            return actor
        if is_held(actor, action.attack):
            stays = is_in_melee(actor, action) or weapon.kind == "missile"
            actor = replace(actor, wielding=action.attack if stays else "")
        return replace(actor, unloaded=actor.unloaded | {action.attack or "": weapon.reload})

    def objection(self, actor: Combatant, action: Action) -> str | None:
        second = action.options.get("second")
        if second == action.attack:
            return "the second weapon must be another than the first"
        if second and needs_both_hands(actor, action.attack):
            return f"the {action.attack} takes both hands"
        return super().objection(actor, action)

    def describe(self, sight: Sight, action: Action) -> str:
        targets = " and ".join(map(sight.name, action.aimed_at)) or "a foe yet to be named"
        parry = f", parry {action.parry}" if action.parry else ""
        return f"{action.attack} at {targets}{parry}"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action, attack = order.action, order.action.attack or ""
        spare = max(0, order.activity // PERCENT_A_POINT - self.points_given(actor, action))
        if self.readying(actor, action) > spare and not action.options.get(BY_CHANCE):
            lose(play, actor, f"the {attack} is not ready")
        elif hold_if_asked(play, actor, order):
            if spare:
                make_ready(play, actor, attack, activity=order.activity)
        elif target := confirm_target(play, actor, order):
            _strike(play, actor, turned_on(order, target), target)


class Draw(Timed, DrawWeapon):
    def offered(self, outlook: Outlook) -> bool:
        return bool(_not_in_hand(outlook.actor))

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (_weapon_field(outlook.actor, _not_in_hand(outlook.actor)),)

    def variants(self, outlook: Outlook) -> Iterator[tuple[When, Action]]:
        return _by_weapon(self.name, _not_in_hand(outlook.actor))

    def span(self, actor: Combatant, action: Action) -> tuple[int, int]:
        points = PICK_UP if action.attack in actor.slot(Hands).dropped else DRAW
        return points, points

    def early(self, actor: Combatant, action: Action) -> int:
        return 0


class Load(Timed):
    """Loads a bow, a sling or a crossbow ahead of its shot."""

    name = "reload"
    label = "Load"

    def offered(self, outlook: Outlook) -> bool:
        return bool(_loadable(outlook.actor))

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return (_weapon_field(outlook.actor, _loadable(outlook.actor)),)

    def variants(self, outlook: Outlook) -> Iterator[tuple[When, Action]]:
        return _by_weapon(self.name, _loadable(outlook.actor))

    def span(self, actor: Combatant, action: Action) -> tuple[int, int]:
        weapon = actor.weapons.get(action.attack or "")
        return (weapon.load_ap, weapon.load_ap) if weapon else (1, 1)

    def readying(self, actor: Combatant, action: Action) -> int:
        return _points_to_draw(actor, action.attack)

    def expected_after(self, actor: Combatant, action: Action) -> Combatant:
        loaded = actor.unloaded | {action.attack or "": 0}
        return replace(actor, wielding=action.attack, unloaded=loaded)

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return cannot_wield(actor, action.attack)

    def describe(self, sight: Sight, action: Action) -> str:
        return f"Load the {action.attack}"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, f"loads the {order.action.attack}")
        make_ready(play, actor, order.action.attack or "", activity=order.activity)


class Defend(Timed):
    """A full dodge or block, which counts from its first point."""

    name = DEFEND
    label = "Full dodge or block"

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        actor = outlook.actor
        worth = {"dodge": dodge_bonus(actor, "full")}
        worth |= {"block": block_bonus(actor, "full")} if has_shield(actor) else {}
        best_first = sorted(worth.items(), key=lambda pair: -pair[1])
        options = (Option(how, how.capitalize(), f"{signed(db)} DB") for how, db in best_first)
        return (choice_among("how", "How", tuple(options)),)

    def describe(self, sight: Sight, action: Action) -> str:
        return f"Full {action.options.get('how')}"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, f"keeps up a full {order.action.options.get('how')}")


def points_to_ready(actor: Combatant, attack: str | None) -> int:
    """The points to get a weapon in hand and loaded."""
    loading = ceil(actor.unloaded.get(attack or "", 0) / PERCENT_A_POINT)
    return _points_to_draw(actor, attack) + loading


def several_attacks_parts(actor: Combatant, attacks: int, targets: int) -> Parts:
    """What each of several attacks in one action suffers."""
    if attacks == 1:
        return ()
    penalty = _SECOND_ATTACK + _FURTHER_ATTACK * (attacks - 2) + _FURTHER_TARGET * (targets - 1)
    label = f"{attacks} attacks" + (f" on {targets} foes" if targets > 1 else "")
    return offset(actor, Part(label, penalty), MULTIPLE_ATTACKS)


def _strike(play: Play, actor: Combatant, order: Order, target: Combatant) -> None:
    """Closes the action, and opens its attacks: each with its own roll in melee, else a volley."""
    action, line = order.action, actor.line(order.action.attack)
    assert line is not None
    if falls_short(play.rules, actor, action, target):
        move_instead(play, actor, order, target)
        return
    mode = mode_of(actor.weapons[line.name], action)
    caught = caught_with(play, target, order, mode)
    break_cover(play, actor, caught[0])
    actor = play[actor.id]
    if mode == "melee" and not _has_own_blows(actor, line.name):
        aimed = list(_blows(play, actor, target, order, line))
    else:
        aimed = [aim(play.scene, actor, each, order, line) for each in caught]
    strikes = [strike for each in aimed if (strike := apply_before_attack(play, each))]
    told = "lets go the action that it held" if action.options.get(RELEASED) else ""
    take(play, actor, order, told, target=target.id)
    use_weapon(play, actor, line.name, mode, spare=0)
    for sharing_a_roll in ([strike] for strike in strikes) if mode == "melee" else [strikes]:
        begin_attacks(play, sharing_a_roll)


def _blows(
    play: Play, actor: Combatant, target: Combatant, order: Order, first: AttackLine
) -> Iterator[Strike]:
    """A melee action's attacks, which go round its targets and its weapons in turn."""
    action, second = order.action, actor.line(str(order.action.options.get("second")))
    lines = [first, second] if second and not unusable(actor, second.name) else [first]
    others = (play[who] for who in action.others if who != target.id)
    near = (other for other in others if other.standing and within_reach(play.rules, target, other))
    targets = [target, *near]
    attacks = min(_MOST_ATTACKS, max(action.number("attacks"), len(targets), len(lines)))
    several = several_attacks_parts(actor, attacks, min(attacks, len(targets)))
    blocked = Counter[str]()
    for line, foe in islice(zip(cycle(lines), cycle(targets)), attacks):
        strike = aim(play.scene, actor, foe, order, line, several, blocked[foe.id])
        blocked[foe.id] += strike.shielded
        yield strike


def _has_own_blows(actor: Combatant, attack: str) -> bool:
    """Whether a trait says how many blows this attack makes, and at whom."""
    line = actor.line(attack)
    keys = (PAIR, ALONG_WITH, AREA)
    return line is not None and (any(key.of(line) for key in keys) or TIMES.of(line) > 1)


def _points_to_draw(actor: Combatant, attack: str | None) -> int:
    if not drawing(actor, attack):
        return 0
    return PICK_UP if attack in actor.slot(Hands).dropped else DRAW


def _not_in_hand(actor: Combatant) -> tuple[AttackLine, ...]:
    lines = actor.sheet.attacks
    return tuple(a for a in lines if is_held(actor, a.name) and a.name != actor.wielding)


def _loadable(actor: Combatant) -> tuple[AttackLine, ...]:
    return tuple(line for line in actor.sheet.attacks if actor.weapons[line.name].load_ap)


def _by_weapon(kind: str, lines: tuple[AttackLine, ...]) -> Iterator[tuple[When, Action]]:
    """A variant of an action for each of these attacks, with the condition that picks it."""
    return (({"attack": (line.name,)}, Action(kind=kind, attack=line.name)) for line in lines)


def _parry_field(actor: Combatant, attack: str) -> Field:
    parry = slider("parry", "Parry", most_parry(actor, attack))
    return replace(parry, when={"thrown": (None, False)})


def _several_attacks(outlook: Outlook, melee: list[str]) -> tuple[Field, ...]:
    help_ = "Two are each at -75, each further one at -25 more, and each further foe at -20 more."
    fields = [
        number("attacks", "Number of attacks", 1, _MOST_ATTACKS, help=help_),
        Field(key="others", label="Also at", kind="choices", options=outlook.targets),
    ]
    if len(one_handed := [n for n in melee if not needs_both_hands(outlook.actor, n)]) > 1:
        options = tuple(Option(name, name) for name in one_handed)
        fields.append(Field(key="second", label="In the off hand", kind="choice", options=options))
    return shown_when(advanced(*fields), "thrown", None, False)


def _weapon_field(actor: Combatant, lines: tuple[AttackLine, ...]) -> Field:
    def option(line: AttackLine) -> Option:
        ammo = None if actor.weapons[line.name].kind == "melee" else ammo_left(actor, line)
        detail = f"OB {signed(total(ob_parts(actor, line)))}"
        left = uses_left(actor, line) if ammo is None else ammo
        detail += "" if left is None else f", {left} left"
        return Option(line.name, line.name, detail, unusable(actor, line.name) or "")

    return choice_among("attack", "With", tuple(map(option, lines)))
