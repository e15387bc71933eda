"""Finds the NPCs in JSON, flat or nested, and makes each a row."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import msgspec

from ....events.errors import InputError, name_key
from ....tables.importing.json_rows import is_list, is_map
from ....tables.importing.sheets import clean, within_limits
from ....tables.limits import MOST_COLUMNS, MOST_ROWS
from . import meanings as m
from .cells import number_in
from .listing import LONGEST_CELL, HeadedRows, listing_of, listings_in

Record = dict[str, str]
IsWeapon = Callable[[str], object]

_WHOLE_VALUE = ("max", "maximum", "total", "value")  # of a map such as {"value": 3, "max": 62}
_OF_OTHER_THINGS = ("skill", "spell", "item", "flag", "token", "effect", "equip", "inventory")
_WRAPPERS = ("system", "data", "stats", "attributes", "combat")
_WEAPON_WORDS = ("weapon", "name", "label", "attack", "table", "type")
_ATTACKS = (m.WEAPON, m.OB, m.MISSILE_WEAPON, m.MISSILE_OB)


def json_listing(text: str, is_weapon: IsWeapon, notes: list[str]) -> HeadedRows | None:
    """The listing of a JSON document, or of one on each line, or None. Raises InputError."""
    try:
        documents = _decoded(text)
        if is_list(documents) and documents and all(map(is_list, documents)):
            rows = within_limits(([*map(_text, row)] for row in documents), LONGEST_CELL)
            return next(iter(listings_in(rows, [])), None)
        unknown = (_record(each, is_weapon) for each in _first_list(documents))
        found = [*islice(_npcs(documents, "", is_weapon), MOST_ROWS + 1)]
        records = [record for record in found or islice(unknown, MOST_ROWS + 1) if record]
    except RecursionError as error:
        raise InputError("The file is nested too deeply.") from error
    if len(records) > MOST_ROWS:
        raise InputError(f"The list is over the limit of {MOST_ROWS:,} rows.")
    keys = [*dict.fromkeys(key for record in records for key in record)]
    kept = set(sorted(keys, key=lambda key: m.usual_meaning(key) is None)[:MOST_COLUMNS])
    if len(keys) > len(kept):
        notes.append(
            f"A list has at most {MOST_COLUMNS} keys. {len(keys) - len(kept)} were left out."
        )
    records = [{key: cell for key, cell in each.items() if key in kept} for each in records]
    return listing_of(records) if records else None


def _decoded(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        try:
            return msgspec.json.Decoder().decode_lines(text)
        except msgspec.DecodeError:
            raise InputError(f"This is not valid JSON: {error}.") from error


def _npcs(node: object, key: str, is_weapon: IsWeapon) -> Iterator[Record]:
    """The record of each NPC under `node`. One with no name of its own goes by its `key`."""
    if is_list(node):
        for item in node:
            yield from _npcs(item, "", is_weapon)
    elif is_map(node) and _is_npc(node):
        record = _record(node, is_weapon)
        is_named = any(m.usual_meaning(heading) == m.NAME for heading in record)
        yield record if is_named or not key else {m.NAME: clean(key)} | record
    elif is_map(node):
        for inner, part in node.items():
            yield from _npcs(part, inner, is_weapon)


def _is_npc(node: dict[str, Any]) -> bool:
    """Whether a map is one NPC, and not a file's wrapping or a group of them."""
    if any(map(_is_roster, node.items())):
        return False
    inner = (part for key, part in node.items() if key in _WRAPPERS and is_map(part))
    keys = [*node, *(key for part in inner for key in part)]
    is_named = any(m.usual_meaning(key) == m.NAME and isinstance(node[key], str) for key in node)
    return is_named or any(m.usual_meaning(key) in (m.HITS, m.LEVEL) for key in keys)


def _first_list(node: object) -> list[dict[str, Any]]:
    """The maps of the outermost list, for a file whose keys the GM has yet to explain."""
    lists = [node, *(node.values() if is_map(node) else ())]
    return [*filter(is_map, next(filter(is_list, lists), ()))]


def _is_roster(pair: tuple[str, object]) -> bool:
    """Whether a key holds NPCs with hits, so that the map around it is none."""
    key, part = pair
    items = [*part.values()] if is_map(part) and key not in _WRAPPERS else part
    first = items[0] if is_list(items) and items else None
    has_hits = is_map(first) and any(m.usual_meaning(each) == m.HITS for each in first)
    return has_hits and not any(word in name_key(key) for word in _OF_OTHER_THINGS)


def _record(npc: dict[str, Any], is_weapon: IsWeapon) -> Record:
    """An NPC's values by heading: its own key where that is known, and otherwise the whole path."""
    record: Record = {}
    for path, text in sorted(_leaves(npc, (), is_weapon), key=lambda leaf: len(leaf[0])):
        heading = " ".join(path)
        is_its_own = not any(
            word in name_key(key) for key in path[:-1] for word in _OF_OTHER_THINGS
        )
        for short in (" ".join(path[-2:]), path[-1]) if is_its_own else ():
            meaning = m.usual_meaning(short)
            is_vague = name_key(short) in ("name", "type", "bonus")
            is_general = is_vague and meaning in (m.NAME, m.KINDS, m.OB)
            if meaning and short not in record and not (is_general and len(path) > 1):
                heading = short
                break
        if cell := clean(text[:LONGEST_CELL]):
            record[clean(heading)] = cell
    return record


def _leaves(
    node: dict[str, Any], path: tuple[str, ...], is_weapon: IsWeapon
) -> Iterator[tuple[tuple[str, ...], str]]:
    for key, part in node.items():
        here = (*path, key)
        if m.usual_meaning(key) in _ATTACKS and (is_map(part) or is_list(part)):
            yield here, "; ".join(_attacks(part, "", is_weapon))
            yield (*here, "as written"), _text(part) if _has_details(part) else ""
        elif not is_map(part):
            yield here, _text(part)
        elif whole := next((each for each in _WHOLE_VALUE if part.get(each) is not None), None):
            yield here, _text(part[whole])
        else:
            yield from _leaves(part, here, is_weapon)


def _attacks(node: object, key: str, is_weapon: IsWeapon) -> Iterator[str]:
    """Each attack under `node` as a list would write it, such as "75 medium bite"."""
    if is_list(node):
        for item in node:
            yield from _attacks(item, "", is_weapon)
    elif not is_map(node):
        words, weapon = _text(node), key if m.usual_meaning(key) is None else ""
        yield words if number_in(words) is None else f"{words} {weapon}"
    elif (ob := next((k for k in node if m.usual_meaning(k) == m.OB), None)) is None:
        for inner, part in node.items():
            yield from _attacks(part, inner, is_weapon)
    else:
        given = {name_key(each): _text(part) for each, part in node.items()}
        names = [*filter(None, (*map(given.get, _WEAPON_WORDS), key))]
        sized = [f"{given['size']} {name}" for name in names if "size" in given]
        words = next(filter(is_weapon, (*sized, *names)), next(iter(names), ""))
        yield f"{_text(node[ob])} {words.replace('/', ' ')} {given.get('damage', '')}"


def _has_details(node: object) -> bool:
    """Whether an attack under `node` says more than its weapon and its OB."""
    if is_map(node) and any(m.usual_meaning(key) == m.OB for key in node):
        return len(node) > 2
    return any(map(_has_details, node.values() if is_map(node) else node if is_list(node) else ()))


def _text(value: object) -> str:
    if is_map(value):
        return ", ".join(f"{key} {_text(part)}" for key, part in value.items())
    if is_list(value):
        return "; ".join(map(_text, value))
    return "" if value is None else str(value)
