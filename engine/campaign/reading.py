"""Reads a `[[character]]`, and writes one back as it would be typed."""

from typing import cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...events.campaign.characters import Character, Experience
from ...events.errors import InputError
from ...events.reading import as_table, one_of, quoted, read
from ...events.systems import Sheet
from ...tables.library import Library
from ..kernel.entry_keys import spelling_in, take_keys
from ..kernel.hooks import System
from ..kernel.sheet_entries import Entry, as_entry
from ..registry import RULEBOOK
from ..sheets.entries import SheetReader, default_side
from .totals import DEFAULT_SYSTEM, build_rules

_FOR_ONE_FIGHT = ("count", "hits_lost", "carried", "character", "creature")


class ParsedCharacter(Struct, frozen=True):
    """A `[[character]]` as read, with its experience if it gives any."""

    character: Character
    experience: int | None


def read_character(raw: object, tables: Library, where: str) -> ParsedCharacter:
    """Reads a `[[character]]`. Raises InputError, with a message that starts with `where`."""
    entry = dict(as_table(raw, where))
    if isinstance(name := entry.get(spelling_in(entry, "name")), str):
        where = f"{where} ({quoted(name)})"
    if misplaced := take_keys(entry, _FOR_ONE_FIGHT, where):
        raise InputError(f'{where}: "{next(iter(misplaced))}" belongs in an encounter.')
    own = take_keys(entry, ("system", "experience"), where)
    named = one_of(own.get("system", DEFAULT_SYSTEM.name), [*RULEBOOK.systems], f"{where}, system")
    system = RULEBOOK.systems[named]
    if (experience := own.get("experience")) is not None:
        experience = read(experience, cast(type[int], Experience), f"{where}, experience")
    if not _has_a_build(entry):
        return ParsedCharacter(Character(_sheet(entry, system, tables, where)), experience)
    if (rules := system.build_rules) is None:
        raise InputError(f"{where}: a {named} character is finished totals, without stats.")
    character = rules.read(entry, lambda rest: _sheet(rest, system, tables, where), tables, where)
    return ParsedCharacter(character, experience)


def as_written(character: Character) -> Entry:
    """The `[[character]]` that `read_character` reads as this very character."""
    entry = _plain_entry(character.sheet)
    if (system := RULEBOOK.system_of(character.sheet)) is not DEFAULT_SYSTEM:
        entry = {"system": system.name} | entry
    return build_rules(character).written(character, entry) if character.build else entry


def _has_a_build(entry: Entry) -> bool:
    """Whether the entry has stats or ranks, as any system writes them."""
    rules = filter(None, (system.build_rules for system in RULEBOOK.systems.values()))
    return any(spelling_in(entry, key) in entry for each in rules for key in each.keys)


def _plain_entry(sheet: Sheet) -> Entry:
    """A sheet as an entry, without the side and attack names that follow from other keys."""
    entry: Entry = msgspec.json.decode(msgspec.json.encode(as_entry(sheet)))
    if sheet.side == default_side(sheet.player):
        del entry["side"]
    for line in entry.get("attack", ()):
        if line.get("name") == line["weapon"]:
            del line["name"]
    return entry


def _sheet(entry: Entry, system: System, tables: Library, where: str) -> Sheet:
    # The reader would put the name after `where` again.
    place = where.removesuffix(f" ({quoted(entry.get(spelling_in(entry, 'name')))})")
    (sheet,) = SheetReader(system, tables).add(entry, place)
    return replace(sheet, assumed=())
