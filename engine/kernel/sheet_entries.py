"""A sheet as a `[[combatant]]` entry and back. An entry has the rules' keys among the others."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, cast

import msgspec

from ...events.errors import InputError, name_key
from ...events.limits import LONGEST_LIST, LONGEST_NAME
from ...events.reading import as_list, keys_of, quoted, read
from ...events.sheets import AttackLine, Spell
from ...events.systems import Sheet
from .hooks import Key

Entry = dict[str, Any]
_LISTS = {"attack": AttackLine, "spell": Spell}
_TYPO_LIKENESS = 0.85


def as_entry(sheet: Sheet) -> Entry:
    """A sheet as a `[[combatant]]`."""
    entry = _flat(msgspec.to_builtins(sheet))
    del entry["system"]
    return entry | {key: tuple(map(_flat, entry[key])) for key in _LISTS if key in entry}


def with_traits_read(
    entry: Entry, sheet_type: type[Sheet], keys: Sequence[Key[Any]], where: str
) -> Entry:
    """The entry with the rules' keys checked and moved under `traits`. Raises InputError."""
    entry = _gathered(entry, sheet_type, [key for key in keys if key.on == "sheet"], where)
    for written, items in entry.items():
        if (name := name_key(written)) in _LISTS and len(as_list(items)) <= LONGEST_LIST:
            own, numbered = [key for key in keys if key.on == name], enumerate(as_list(items), 1)
            entry[written] = [
                _gathered(item, _LISTS[name], own, f"{where}, {name} {n}") for n, item in numbered
            ]
    return entry


def attack_with_traits_read(entry: Entry, keys: list[Key[Any]], where: str) -> Entry:
    """A lone attack with `keys` checked and moved under `traits`. Raises InputError."""
    return _gathered(entry, AttackLine, keys, where)


def _flat(record: Entry) -> Entry:
    return {key: record[key] for key in record if key != "traits"} | record.get("traits", {})


def _gathered(raw: Any, kind: type[msgspec.Struct], keys: list[Key[Any]], where: str) -> Any:
    """One table with `keys` gathered. What is no table is left for the system to refuse."""
    if not isinstance(raw, dict):
        return raw
    fields = set(map(name_key, keys_of(kind)))
    added = {name_key(key.name): key for key in keys if name_key(key.name) not in fields}
    rest: Entry = {}
    traits: Entry = {}
    for written, value in cast(Entry, raw).items():
        if key := added.get(name := name_key(written)):
            if key.name in traits:
                raise InputError(f'{where}: the key "{key.name}" is given twice.')
            traits[key.name] = _as_stored(value, key, where)
        else:
            _refuse_if_mistyped(written, {} if name in fields else added, where)
            rest[written] = value
    given = {name: value for name, value in traits.items() if value is not None}
    return rest | {"traits": given} if given else rest


def _as_stored(raw: object, key: Key[Any], where: str) -> Any:
    """The value as the log will give it back, or None for the default."""
    value = key.default if raw is None else read(raw, key.type, f"{where}, {key.name}")
    return None if value == key.default else msgspec.json.decode(msgspec.json.encode(value))


def _refuse_if_mistyped(written: str, added: dict[str, Key[Any]], where: str) -> None:
    """Raises InputError for `traits` or a near miss of a rule's key, unknown to a system."""
    name = name_key(written[:LONGEST_NAME])
    near = get_close_matches(name, added, n=1, cutoff=_TYPO_LIKENESS)
    if near or name == "traits":
        hint = f' Did you mean "{added[near[0]].name}"?' if near else ""
        raise InputError(f"{where}: unknown key {quoted(written)}.{hint}")
