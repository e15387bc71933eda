"""Whether a weapon can be used: drawn, loaded, whole, and with ammunition."""

from ...events.actions import Action
from ...events.combat import Mode, Readied
from ...events.parts import Part, Parts
from ...events.sheets import AttackLine
from ...events.weapons import Weapon
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import number
from ..kernel.hooks.keys import number_key
from ..kernel.play import Play

DRAW = 20  # percent of a round
QUIVER = 20
QUICKDRAW = "quickdraw"  # the key that a timed effect lends for a free draw
USES = number_key(number("uses", "Uses in one fight", 1, 100), None, on="attack")
_MADE_WITH_AN_ARM = frozenset({"claw", "grapple", "strikes", "brawling"})


def mode_of(weapon: Weapon, action: Action) -> Mode:
    """How an action uses a weapon: in melee, as a missile, or as a bolt or a ball."""
    if weapon.kind == "melee":
        return "missile" if weapon.ranges and action.options.get("thrown") else "melee"
    return "missile" if weapon.kind == "thrown" else weapon.kind


def is_melee(actor: Combatant, attack: str | None) -> bool:
    """Whether the attack with this name is made with a melee weapon."""
    weapon = actor.weapons.get(attack or "")
    return weapon is not None and weapon.kind == "melee"


def is_held(combatant: Combatant, attack: str | None) -> bool:
    """Whether this attack needs a weapon in hand."""
    weapon = combatant.weapons.get(attack or "")
    return weapon is not None and weapon.grip in ("one-handed", "two-handed", "pole arm")


def has_only_natural_weapons(combatant: Combatant) -> bool:
    """Whether a combatant fights with teeth, claws or the like, and at most a breath besides."""
    grips = {combatant.weapons[line.name].grip for line in combatant.sheet.attacks}
    return "natural" in grips and grips <= {"natural", "none"}


def uses_an_arm(combatant: Combatant, attack: str | None) -> bool:
    """Whether a useless arm hinders this attack: a held weapon's, a claw's or a fist's."""
    weapon = combatant.weapons.get(attack or "")
    return weapon is not None and (weapon.name in _MADE_WITH_AN_ARM or is_held(combatant, attack))


def needs_both_hands(combatant: Combatant, attack: str | None) -> bool:
    """Whether the weapon of the attack with this name is two-handed or a pole arm."""
    weapon = combatant.weapons.get(attack or "")
    return weapon is not None and weapon.grip in ("two-handed", "pole arm")


def out_of_range(weapon: Weapon, action: Action) -> bool:
    """Whether the range that an action states is beyond the weapon's last band."""
    return bool(weapon.ranges and action.range and action.range > weapon.ranges[-1].feet)


def range_parts(weapon: Weapon, action: Action, mode: Mode) -> Parts:
    """The modifier for an attack's range. There is none in melee, or with no range given."""
    if mode == "melee" or action.range is None or not weapon.ranges:
        return ()
    band = next((band for band in weapon.ranges if action.range <= band.feet), weapon.ranges[-1])
    return (Part(f"range {action.range} ft", band.modifier),)


def ammo_left(combatant: Combatant, line: AttackLine) -> int | None:
    """The shots or throws that an attack has left, or None if it never runs out."""
    return None if line.ammo is None else max(0, line.ammo - combatant.ammo_used.get(line.name, 0))


def uses_mark(line: AttackLine) -> str:
    """The key of the mark that counts how often an attack with `uses` has been made."""
    return f"uses of {line.name}"


def uses_left(combatant: Combatant, line: AttackLine) -> int | None:
    """How often a combatant may still make this attack in this fight. None: without limit."""
    if not line.traits or (most := USES.of(line)) is None:
        return None
    return max(0, most - combatant.marks.get(uses_mark(line), 0))


def drawing(combatant: Combatant, attack: str | None) -> int:
    """The activity to get a weapon in hand. A combatant starts with whichever it uses first."""
    is_sheathed = is_held(combatant, attack) and combatant.wielding not in (None, attack)
    return DRAW if is_sheathed and not any(QUICKDRAW in b.traits for b in combatant.boosts) else 0


def readying(combatant: Combatant, attack: str | None) -> int:
    """The activity that it takes to draw and load an attack's weapon before it can be used."""
    return drawing(combatant, attack) + combatant.unloaded.get(attack or "", 0)


def unusable(combatant: Combatant, attack: str | None) -> str | None:
    """Why a combatant can't use this attack, or None if it can."""
    if (line := combatant.line(attack)) is None:
        return "no such attack"
    if line.name in combatant.broken:
        return f"the {line.name} is broken"
    if ammo_left(combatant, line) == 0:
        is_ammunition = combatant.weapons[line.name].kind == "missile"
        return "out of ammunition" if is_ammunition else f"no {line.name} left"
    if uses_left(combatant, line) == 0:
        return f"the {line.name} is spent"
    if not (combatant.wounds and any(wound.useless for wound in combatant.wounds)):
        return None
    arms_left = sum(not combatant.has_lost(arm) for arm in ("weapon arm", "shield arm"))
    arms_needed = 2 if needs_both_hands(combatant, attack) else int(uses_an_arm(combatant, attack))
    limb = "a limb" if any(wound.shape for wound in combatant.wounds) else "an arm"
    return f"{limb} is useless" if arms_needed > arms_left else None


def cannot_wield(combatant: Combatant, attack: str | None) -> str | None:
    """Why a combatant can't use this attack, counting a weapon lost since it declared."""
    disarmed = is_held(combatant, attack) and combatant.disarmed_seq > combatant.declared_seq
    return unusable(combatant, attack) or ("disarmed" if disarmed else None)


def make_ready(play: Play, actor: Combatant, attack: str, activity: int) -> int:
    """Draws and reloads as far as the activity goes, and says what reloading still needs."""
    reloading = max(0, activity - drawing(actor, attack))
    unloaded = max(0, actor.unloaded.get(attack, 0) - reloading)
    seen_by = play.onlookers(actor.id)
    play.emit(Readied(who=actor.id, attack=attack, unloaded=unloaded, audience=seen_by))
    return unloaded


def use_weapon(play: Play, actor: Combatant, attack: str, mode: Mode, spare: int) -> None:
    """Logs a weapon's use: a shot spends ammunition, and `spare` activity goes to reloading."""
    weapon, line = actor.weapons[attack], actor.line(attack)
    used = int(mode != "melee" and line is not None and line.ammo is not None)
    if not used and (actor.wielding == attack or not is_held(actor, attack)):
        return
    play.emit(
        Readied(
            who=actor.id,
            attack=attack,
            in_hand=mode == "melee" or weapon.kind not in ("melee", "thrown"),
            used=used,
            unloaded=max(0, weapon.reload - spare),
            audience=play.onlookers(actor.id),
        )
    )
