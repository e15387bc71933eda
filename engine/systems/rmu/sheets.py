"""Reads an RMU sheet from a `[[combatant]]`, and fills out a half-made one."""

from typing import Any, cast, get_args

from msgspec.structs import replace

from ....events.errors import InputError, name_key
from ....events.limits import LONGEST_LIST
from ....events.reading import as_table, quoted, tidy_keys
from ....events.sheets import AttackLine, Size
from ....events.systems.rmu import RmuSheet, Threat
from ....events.weapons import Weapon
from ....tables.library import Library
from ...combat.attack_lines import read_table_sheet, weapons_of
from ...kernel.combatant import Combatant
from ...kernel.entry_keys import spelling_in
from .rounds import PERCENT_A_POINT

BODY_DEVELOPMENT = "body development"
RUNNING, SHIELD, MENTAL_FOCUS = "running", "shield", "mental focus"
WRESTLING, CONTORTIONS = "wrestling", "contortions"
CALLED_SHOTS, MULTIPLE_ATTACKS = "called shots", "multiple attacks"
FOOTWORK, RESTRICTED_QUARTERS, REVERSE_STRIKE = "footwork", "restricted quarters", "reverse strike"

_SKILLS_IN_THE_RULES = {
    name_key(skill): skill
    for skill in (
        *(BODY_DEVELOPMENT, RUNNING, SHIELD, MENTAL_FOCUS, WRESTLING, CONTORTIONS),
        *(CALLED_SHOTS, MULTIPLE_ATTACKS, FOOTWORK, RESTRICTED_QUARTERS, REVERSE_STRIKE),
    )
}
_SIZES_OF_RANKS: dict[int | None, Size] = {1: "small", 2: "medium", 3: "big", 4: "large"}
_ASSUMPTIONS = {"level": "level 1", "at": "AT 1", "db": "DB 0", "qu": "Quickness +0"}


def rmu(combatant: Combatant) -> RmuSheet:
    """The combatant's sheet, as the RMU sheet that it is."""
    assert isinstance(combatant.sheet, RmuSheet)
    return combatant.sheet


def skill_bonus(combatant: Combatant, skill: str) -> int:
    """The combatant's bonus in a skill, or 0 if its sheet gives none."""
    return combatant.sheet.skills.get(skill, 0)


def body_development(sheet: RmuSheet) -> int:
    """The Body Development bonus. Hits stand for it on a sheet that gives none."""
    return sheet.skills.get(BODY_DEVELOPMENT, sheet.hits)


def read_sheet(entry: dict[str, Any], tables: Library, where: str) -> RmuSheet:
    """The sheet of an entry, with RMU's `tables`. Raises InputError."""
    sheet = read_table_sheet(spelled_out(entry, where), RmuSheet, _ASSUMPTIONS, tables, where)
    attacks = tuple(map(sized, sheet.attacks))
    return replace(sheet, attacks=attacks, surprised=sheet.surprised or sheet.flat_footed)


def sized(line: AttackLine) -> AttackLine:
    """The attack with a size in place of the rank that an older edition caps it by."""
    return replace(line, rank=None, size=line.size or _SIZES_OF_RANKS.get(line.rank))


def weapons(sheet: RmuSheet, tables: Library) -> dict[str, Weapon]:
    """The weapon of each attack and spell, with its time to load as a share of the round."""
    return {
        name: replace(weapon, reload=weapon.load_ap * PERCENT_A_POINT)
        for name, weapon in weapons_of(sheet, tables).items()
    }


def spelled_out(entry: dict[str, Any], where: str) -> dict[str, Any]:
    """The entry with a lone `at` or `rr` as a table, and its skills' ranks under `ranks`."""
    entry = dict(entry)
    for key, parts in (("at", ("torso",)), ("rr", get_args(Threat))):
        if isinstance(number := entry.get(written := spelling_in(entry, key)), int | float | str):
            entry[written] = dict.fromkeys(parts, number)
    skills_key, ranks_key = spelling_in(entry, "skills"), spelling_in(entry, "ranks")
    skills = _by_skill(entry.pop(skills_key, {}), f"{where}, skills")
    ranks = _by_skill(entry.pop(ranks_key, {}), f"{where}, ranks")
    for name, skill in skills.items():
        if isinstance(skill, dict):
            place = f"{where}, skills, {quoted(name)}"
            both = tidy_keys(cast(object, skill), ["bonus", "ranks"], place)
            skills[name] = both.get("bonus", 0)
            ranks |= {name: both["ranks"]} if "ranks" in both else {}
    return entry | {key: each for key, each in (("skills", skills), ("ranks", ranks)) if each}


def _by_skill(raw: object, where: str) -> dict[str, Any]:
    """A table whose skills are spelled as the rules look them up. Raises InputError."""
    if len(table := as_table(raw, where)) > LONGEST_LIST:
        raise InputError(f"{where}: {len(table)} keys are too many. The most is {LONGEST_LIST}.")
    tidy = {_SKILLS_IN_THE_RULES.get(name_key(name), name): each for name, each in table.items()}
    if len(tidy) < len(table):
        raise InputError(f"{where}: a skill is given twice.")
    return tidy
