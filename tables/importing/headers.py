"""Recognises a table's header, and gives the best reading of each of its columns."""

import re
from collections.abc import Iterable, Mapping

from ...events.errors import name_key
from ..critical import LARGE_COLUMNS, SEVERITY_COLUMNS
from . import meanings as m
from .rolls import is_roll

Meanings = dict[int, str]  # by a column's place in its row


def _by_heading(headings: Mapping[str, str]) -> dict[str, str]:
    """From each meaning's comma-separated headings, the meaning of each heading's `name_key`."""
    return {name_key(h): meaning for meaning, some in headings.items() for h in some.split(",")}


_ANY_TABLE = _by_heading(
    {
        m.ROLL: "roll, rolls, result, total, range, d100, 1d100, dice, wurf, tirada",
        m.LOWER_BOUND: "lower bound, lower, low, start, from, min, minimum, min roll, roll min",
        m.UPPER_BOUND: "upper bound, upper, high, end, to, up to, max, maximum, max roll, roll max",
        m.UNMODIFIED: "um, unmodified",
        m.TABLE_NAME: "table, table name, weapon, type, critical type, crit type",
    }
)
_LIST = _by_heading(
    {
        m.SEVERITY: "severity, sev, column, crit, critical, crit severity, critical severity",
        m.TEXT: "text, description, desc",
        m.EFFECTS: "effects, effect",
        m.GEAR: "gear",
        m.ASK_GM: "ask GM",
        "hits": "hits, hp, extra hits, damage",
        "bleeding": "bleeding, bleed, hpr, hits/rnd, hits/round, hits per round",
        "stunned": "stunned, stun, stun rounds",
        "no parry": "no parry, np",
        "must parry": "must parry, parry",
        "penalty": "penalty, mod, malus",
        "penalty rounds": "penalty rounds",
        "bonus": "bonus, mod attacker, attacker bonus",
        "bonus rounds": "bonus rounds",
        "dies in": "dies in, dies, die, death, death in",
        "unconscious": "unconscious",
        "prone": "prone",
    }
)
_FOUR_ARMOURS = _by_heading(
    {
        "AT 1-4": "no, none",
        "AT 5-12": "lt, light",
        "AT 13-16": "md, med, medium",
        "AT 17-20": "hvy, hv, heavy",
    }
)
_FIVE_ARMOURS = _by_heading(
    {
        "AT 1-4": "no, none, na",
        "AT 5-8": "sl, soft, soft leather",
        "AT 9-12": "rl, rigid, rigid leather, hard leather",
        "AT 13-16": "ch, chain, chain mail",
        "AT 17-20": "pl, plate, plate mail",
    }
)
_FUMBLES = {name_key(column): column for column in m.FUMBLE_COLUMNS}

_AT = r"(?:(AT|TA|ARMOU?R(?: TYPE)?)[-_. ]{0,3})?0?(\d{1,2})(?:\.0)?"
_ARMOUR_TYPE = re.compile(_AT, re.IGNORECASE)
_HALF_OF_A_PAIR = re.compile(rf"({_AT})(?:[-_. ]{{1,3}}[^\W\d]{{1,12}}\.?)?", re.IGNORECASE)
_SEVERITY = re.compile(r"(?:severity|critical|crit)?([a-e])(?:severity|critical|crit)?")
_FEWEST_BARE_NUMBERS = 4
_FEWEST_WITHOUT_CORNER = 10

_AT_HEADINGS = frozenset(("at", "ta", "armourtype", "armortype"))
_DIFFICULTIES = frozenset(("routine", "easy", "hard", "veryhard", "sheerfolly", "absurd"))


def result_columns(row: list[str], *, any_columns: bool) -> Meanings:
    """The columns of results that a header row names. Empty if the row is no header.

    With `any_columns`, as for fumbles, a column may have any name.
    """
    return (
        _list_columns(row)
        or _paired_armour_types(row)
        or _armour_types(row)
        or _armour_groups(row)
        or _severities(row)
        or _fumble_columns(row, any_columns)
    )


def other_meaning(heading: str) -> str | None:
    """The meaning of a heading that any table may have, such as `Roll`, or None."""
    return _ANY_TABLE.get(name_key(heading))


def unread_shape(headings: Iterable[str]) -> str | None:
    """Words for a table that critlog knows by its headings and doesn't read, or None."""
    keys = set(map(name_key, headings))
    if "name" in keys and keys & {"hits", "hp", "level", "lvl"}:
        return "a list of NPCs, which the roster imports"
    if keys & _AT_HEADINGS and len(keys & set("abcde")) > 2:
        return "a list of the totals at which each severity begins, for each armour type"
    if keys & _AT_HEADINGS:
        return "a table with a line for each armour type"
    if len(keys & _DIFFICULTIES) > 2:
        return "a maneuver table"
    if keys & {"name", "weapon"} and keys & {"fumble", "weight", "cost", "length"}:
        return "a list of weapons or gear"
    return None


def _armour_types(row: list[str]) -> Meanings:
    found = {p: match for p, cell in enumerate(row) if (match := _ARMOUR_TYPE.fullmatch(cell))}
    numbers = [int(match[2]) for match in found.values()]
    filled = [cell for cell in row if cell]
    if len(found) < 2 or 2 * len(found) < len(filled):
        return {}
    if not all(match[1] for match in found.values()):
        # Bare numbers could also be a row of hits.
        counts_up = min(numbers) <= 2 and len(set(numbers)) >= max(
            max(numbers) - 2, _FEWEST_BARE_NUMBERS
        )
        all_in_order = sorted(numbers) == list(range(1, len(filled) + 1))
        cornerless = all_in_order and len(filled) >= _FEWEST_WITHOUT_CORNER
        could_hold_a_roll = [row[0], *(cell for p, cell in enumerate(row) if p not in found)]
        if not counts_up or (any(map(is_roll, could_hold_a_roll)) and not cornerless):
            return {}
    return {place: f"AT {number}" for place, number in zip(found, numbers, strict=True)}


def _paired_armour_types(row: list[str]) -> Meanings:
    """Hits and critical side by side: `20.T, 20.K`, `20, 20`, or one heading merged over both."""
    stems = [half[1] if (half := _HALF_OF_A_PAIR.fullmatch(cell)) else cell for cell in row] + [""]
    firsts = [
        "" if place and stem == stems[place - 1] else stem for place, stem in enumerate(stems)
    ]
    found = _armour_types(firsts)
    if not all(stems[place + 1] in ("", stems[place]) for place in found):
        return {}
    return found | {place + 1: m.PAIRED_CRITICAL for place in found}


def _armour_groups(row: list[str]) -> Meanings:
    keys = [name_key(cell).removesuffix("armour").removesuffix("armor") for cell in row]
    for groups in (_FOUR_ARMOURS, _FIVE_ARMOURS):
        found = {place: groups[key] for place, key in enumerate(keys) if key in groups}
        if set(found.values()) == set(groups.values()):
            return found
    return {}


def _severities(row: list[str]) -> Meanings:
    found: Meanings = {}
    for place, key in enumerate(map(name_key, row)):
        if letter := _SEVERITY.fullmatch(key):
            found[place] = letter[1].upper()
        elif (kind := _weapon_kind(key)) in LARGE_COLUMNS:
            found[place] = kind
    enough = len(set(found.values())) > len(SEVERITY_COLUMNS) // 2
    return found if enough and not is_roll(row[0]) else {}


def _fumble_columns(row: list[str], any_columns: bool) -> Meanings:
    filled = {place: cell for place, cell in enumerate(row) if cell}
    if not any(other_meaning(cell) in m.ROLLS for cell in filled.values()) or is_roll(row[0]):
        return {}
    found = {
        place: _FUMBLES.get(_weapon_kind(name_key(cell))) or _FUMBLES.get(name_key(cell)[:-1])
        for place, cell in filled.items()
        if not other_meaning(cell)
    }
    if not any_columns and sum(map(bool, found.values())) < 2:
        return {}
    return {place: column or m.OWN_HEADING for place, column in found.items()}


def _weapon_kind(key: str) -> str:
    """A heading such as `twohandedarms` or `holyweapon`, without its last word."""
    return key.removesuffix("arms").removesuffix("weapons").removesuffix("weapon")


def _list_columns(row: list[str]) -> Meanings:
    found = {p: meaning for p, cell in enumerate(row) if (meaning := _LIST.get(name_key(cell)))}
    has_rolls = any(other_meaning(cell) in m.ROLLS for cell in row)
    if not has_rolls or m.SEVERITY not in found.values() or len(set(found.values())) < 2:
        return {}
    return found
