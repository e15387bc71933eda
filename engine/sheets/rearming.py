"""When an edit gives an attack another weapon, what only followed from the old one goes with it.

A sheet is stored filled out, so an edited copy still holds the old weapon's name, critical, damage
type and ammunition.
"""

import msgspec

from ...events.errors import InputError, name_key
from ...events.limits import LONGEST_LIST
from ...events.reading import as_list
from ...events.systems import Sheet
from ...tables.library import Library
from ..kernel.sheet_entries import Entry, as_entry
from ..registry import RULEBOOK, read_sheet


def rearmed(entry: Entry, old: Sheet, tables: Library) -> Entry:
    """An edited entry, less what only followed from the weapons that `old` had in their place."""
    before: Entry = msgspec.json.decode(msgspec.json.encode(as_entry(old)))  # with lists, as sent
    system = RULEBOOK.system_of(old)

    def sheet_with(line: Entry) -> Sheet | None:
        try:
            return read_sheet(system, before | {"attack": [line]}, tables, "")
        except InputError:
            return None

    def refitted(line: Entry, was: Entry | None) -> Entry:
        if was is None or name_key(str(line.get("weapon"))) == name_key(was["weapon"]):
            return line
        whole, untouched = sheet_with(was), (key for key in was if line.get(key) == was[key])
        followed = [key for key in untouched if sheet_with(_without(was, [key])) == whole]
        # A weapon that is not listed has no figures of its own to put in their place.
        is_listed = sheet_with(_without(was, followed) | {"weapon": line.get("weapon")})
        return _without(line, followed) if is_listed else line

    lines = as_list(entry.get("attack", []))
    if not 0 < len(lines) <= LONGEST_LIST or not all(isinstance(line, dict) for line in lines):
        return entry
    formers = _formers(lines, before.get("attack", []))
    return entry | {"attack": [refitted(*pair) for pair in zip(lines, formers, strict=True)]}


def _formers(lines: list[Entry], olds: list[Entry]) -> list[Entry | None]:
    """What each attack was before: the one of its name, or else the one in its place."""
    by_name = {old["name"]: old for old in olds}
    in_place = olds if len(olds) == len(lines) else [None] * len(lines)
    return [
        by_name.get(str(line.get("name") or line.get("weapon")), old)
        for line, old in zip(lines, in_place, strict=True)
    ]


def _without(line: Entry, keys: list[str]) -> Entry:
    return {key: value for key, value in line.items() if key not in keys}
