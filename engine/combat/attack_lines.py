"""Fills out and checks the attacks of a sheet, in any system that has attack tables.

Each function takes the library of that system's edition.
"""

from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from ...events.errors import InputError, name_key
from ...events.parts import Parts, total
from ...events.reading import keys_of, read, tidy_keys
from ...events.sheets import AttackLine, Quality
from ...events.systems import TableSheet
from ...events.weapons import Weapon
from ...tables.library import Library
from ...tables.places import at_place
from ..kernel.forms.fields import Field, advanced, choice_of, number
from .readiness import QUIVER

S = TypeVar("S", bound=TableSheet)

DEFAULT_WEAPON = "broadsword"
_SHORTHAND = ("ob", "weapon")  # one attack, written without the list


def read_table_sheet(
    entry: dict[str, Any], kind: type[S], assumptions: dict[str, str], tables: Library, where: str
) -> S:
    """The sheet of an entry, with words for what is assumed of keys it lacks. Raises InputError."""
    given = tidy_keys(entry, [*keys_of(kind), *_SHORTHAND], where)
    assumed = [words for key, words in assumptions.items() if key not in given]
    if shorthand := {key: given.pop(key) for key in _SHORTHAND if key in given}:
        if given.get("attack"):
            raise InputError(f'{where}: give "ob" and "weapon", or "attack", but not both.')
        assumed += [] if "weapon" in shorthand else [DEFAULT_WEAPON]
        given["attack"] = [{"weapon": DEFAULT_WEAPON} | shorthand]
    sheet = read({"assumed": assumed} | given, kind, where)
    with at_place(where):
        return _checked_sheet(sheet, tables)


def _checked_sheet(sheet: S, tables: Library) -> S:
    """The sheet with its attacks filled out. Raises InputError if a name or a table is amiss."""
    sheet = replace(
        sheet,
        assumed=(*sheet.assumed, *_near_weapons(sheet, tables)),
        attacks=tuple(completed(line, tables) for line in sheet.attacks),
        db_parts=_parts_of(sheet.db, sheet.db_parts),
    )
    _check_names([*(line.name for line in sheet.attacks), *(spell.name for spell in sheet.spells)])
    for weapon in weapons_of(sheet, tables).values():
        check_tables(weapon, tables)
    return sheet


def completed(line: AttackLine, tables: Library) -> AttackLine:
    """The attack with its weapon's own name, and with the ammunition that it usually has."""
    weapon, match = tables.weapon(line.weapon), tables.match_weapon(line.weapon)
    ammo = {"thrown": 1, "missile": QUIVER}.get(weapon.kind, 1 if weapon.ranges else None)
    is_spell = weapon.kind in ("bolt", "ball")
    return replace(
        line,
        weapon=weapon.name,
        name=line.name
        or (line.weapon.replace("_", " ") if match.rank or match.near else weapon.name),
        rank=line.rank or match.rank,
        ob_parts=_parts_of(line.ob, line.ob_parts),
        ammo=ammo if line.ammo is None and not is_spell else line.ammo,
    )


def weapon_of(line: AttackLine, tables: Library) -> Weapon:
    """The attack's weapon, with any table and fumble range that the attack gives it."""
    weapon = tables.weapon(line.weapon)
    if line.table is not None:
        table = tables.attack(line.table)
        weapon = replace(weapon, table=table.name, fumble=table.fumble_range or weapon.fumble)
    return weapon if line.fumble is None else replace(weapon, fumble=line.fumble)


def weapons_of(sheet: TableSheet, tables: Library) -> dict[str, Weapon]:
    """The weapon of each attack and spell, by name."""
    return {line.name: weapon_of(line, tables) for line in sheet.attacks} | {
        spell.name: tables.weapon(spell.weapon) for spell in sheet.spells if spell.weapon
    }


def check_tables(weapon: Weapon, tables: Library) -> None:
    """Raises InputError if a table of the weapon's is missing, before that can stop a fight."""
    for name in tables.attack(weapon.table).critical_tables:
        tables.critical(name)
    tables.critical(weapon.fumble_table).lookup(1, weapon.fumble_column)


def _near_weapons(sheet: TableSheet, tables: Library) -> list[str]:
    """Words for each weapon that stands in for one that critlog doesn't have."""
    written = filter(None, (each.weapon for each in (*sheet.attacks, *sheet.spells)))
    matches = {name: tables.match_weapon(name) for name in written}
    taken = (f"{match.name} for {name}" for name, match in matches.items() if match.near)
    return [words for words in taken if words not in sheet.assumed]


def _parts_of(number: int, parts: Parts) -> Parts:
    """The parts, or none if the number was edited and they no longer add up to it."""
    return parts if total(parts) == number else ()


def _check_names(names: list[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if (key := name_key(name) or name) in seen:
            raise InputError(f'Two attacks or spells are called "{name}". Give one a "name".')
        seen.add(key)


def attack_fields(tables: Library, size: Field) -> tuple[Field, ...]:
    """The fields of any attack, a hazard's too. `size` says how big it is, as its system does."""
    names = sorted(weapon.name for weapon in tables.weapons)
    return (
        choice_of("weapon", "Weapon", names, DEFAULT_WEAPON),
        number("ob", "OB", required=True),
        *advanced(
            Field(key="name", label="Called", kind="text"),
            size,
            number("multiplier", "Hits times", 1, 100),
            number("fumble", "Fumbles up to", 0, 100),
            choice_of("quality", "Kind of weapon", get_args(Quality)),
        ),
    )
