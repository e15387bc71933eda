"""Reads one attack of a d20 sheet, and gives the weapon that the rest of the engine knows it by."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....events.errors import InputError, did_you_mean
from ....events.limits import Name
from ....events.reading import quoted, read, tidy_keys
from ....events.systems.d20 import D20Line, D20Sheet, Use
from ....events.weapons import Grip, RangeBand, Weapon, WeaponKind
from ....tables.places import at_place
from ...combat.readiness import QUIVER
from .armoury import ARMS, Arm, arm_named
from .notation import bonuses_of, damage_of, steps_of, steps_text, threat_of, types_of

KEYS = [
    *("weapon", "name", "bonus", "further", "damage", "critical", "type", "use"),
    *("count", "range", "ammo", "quality", "counts_as", "traits"),
]
_PER_INCREMENT = -2
_HANDLING: dict[Use, tuple[WeaponKind, Grip, str]] = {  # the last is its column of fumbles
    "one-handed": ("melee", "one-handed", "one-handed"),
    "two-handed": ("melee", "two-handed", "two-handed"),
    "natural": ("melee", "natural", "natural"),
    "unarmed": ("melee", "unarmed", "natural"),
    "thrown": ("thrown", "one-handed", "thrown"),
    "missile": ("missile", "two-handed", "bow"),
}


class _Named(Struct):
    weapon: Name


def read_line(raw: object, wielder: D20Sheet | None, where: str) -> tuple[D20Line, list[str]]:
    """The attack, and what was assumed of it. A hazard has no wielder. Raises InputError."""
    given = line_in_full(raw, where)
    weapon = read({key: given[key] for key in given.keys() & {"weapon"}}, _Named, where).weapon
    arm = arm_named(weapon)
    line = read(_default_keys(arm, weapon, given, where) | given, D20Line, where)
    with at_place(where):
        line = _completed(line, arm)
    return _with_abilities(line, wielder, given) if wielder else (line, [])


def line_in_full(raw: object, where: str) -> dict[str, Any]:
    """An attack's keys without a form's blanks, and with a stat block's shorthand spelled out."""
    given = {k: v for k, v in tidy_keys(raw, KEYS, where).items() if v not in (None, "", [], ())}
    with at_place(where):
        if "bonus" in given:
            given["bonus"], *rest = bonuses_of(given["bonus"], "bonus")
            if rest and "further" in given:
                raise InputError('further: "bonus" lists the further attacks already.')
            given |= {"further": steps_text([n - given["bonus"] for n in rest])} if rest else {}
        if "type" in given:
            given["type"] = types_of(given["type"])
    numbers = (key for key in ("critical", "further") if type(given.get(key)) is int)
    return given | {key: quoted(given[key]) for key in numbers}


def weapon_of(line: D20Line) -> Weapon:
    """A d20 attack as a `Weapon`, for the rules that all systems share."""
    kind, grip, fumbles_as = _HANDLING[line.use]
    arm = arm_named(line.weapon)
    arm = arm if arm and arm.use == line.use else None
    increments = range((10 if kind == "missile" else 5) if line.range else 0)
    return Weapon(
        name=line.weapon,
        table="",
        kind=kind,
        grip=grip,
        fumble=1,
        fumble_table="melee fumble" if kind == "melee" else "missile fumble",
        fumble_column=(arm and arm.fumbles_as) or fumbles_as,
        ranges=tuple(RangeBand((n + 1) * line.range, n * _PER_INCREMENT) for n in increments),
        reload=arm.reload if arm else 0,
    )


def _default_keys(
    arm: Arm | None, weapon: str, given: dict[str, Any], where: str
) -> dict[str, Any]:
    if arm:
        figures = {"damage": arm.damage, "critical": arm.critical, "type": arm.types}
        return figures | {"bonus": 0, "use": arm.use, "range": arm.range}
    if not given.keys() >= {"damage", "type"}:
        hint = did_you_mean(weapon, (arm.name for arm in ARMS))
        raise InputError(
            f'{where}: "{weapon}" is no known weapon, so it needs "damage" and "type".{hint}'
        )
    return {"bonus": 0, "critical": "20", "use": "one-handed"}


def _completed(line: D20Line, arm: Arm | None) -> D20Line:
    if line.count > 1 and line.use != "natural":
        raise InputError('count: this is for natural weapons. Write a full attack as "+11/+6".')
    weapon = arm.name if arm else line.weapon
    carried = QUIVER if line.use == "missile" else 1 if line.range or line.use == "thrown" else None
    is_magic = line.quality == "normal" and "magic" in line.counts_as
    return replace(
        line,
        weapon=weapon,
        name=line.name or weapon,
        damage=str(damage_of(line.damage)),
        critical=str(threat_of(line.critical)),
        further=line.further and steps_text(steps_of(line.further)),
        ammo=carried if line.ammo is None else line.ammo,
        quality="magic" if is_magic else line.quality,
    )


def _with_abilities(
    line: D20Line, wielder: D20Sheet, given: dict[str, Any]
) -> tuple[D20Line, list[str]]:
    """Works out a bonus and a damage that the sheet leaves out."""
    assumed: list[str] = []
    if "bonus" not in given:
        ability = wielder.dexterity if line.use in ("thrown", "missile") else wielder.strength
        line = replace(line, ob=wielder.bab + ability)
        assumed.append(f"attack bonus {line.ob:+d}")
    if "damage" not in given:
        strength = 0 if line.use == "missile" else wielder.strength
        strength += max(0, strength // 2) if line.use == "two-handed" else 0
        line = replace(line, damage=str(replace(damage_of(line.damage), modifier=strength)))
        assumed.append(f"{line.weapon} {line.damage}")
    return line, assumed
