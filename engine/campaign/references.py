"""Turns `character = "Knight"` and `creature = "Wolf"` into the whole `[[combatant]]`."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events.condition import Carried
from ...events.errors import InputError, name_key
from ...events.reading import one_of, quoted
from ...events.systems import Sheet
from ...tables.bestiary import SYSTEMS, bestiary
from ...tables.places import at_place
from ..kernel.sheet_entries import Entry, as_entry
from ..registry import RULEBOOK
from .state import Roster
from .totals import DEFAULT_SYSTEM, sheet_of

_GIVES_WAY = {"db": "db_parts", "player": "side"}
"""What else of a sheet goes when an encounter sets one of these keys."""
_OF_THE_FIRST_ATTACK = ("weapon", "ob", "bonus", "damage")


def resolve_reference(entry: Entry, system: str, roster: Roster, where: str) -> Entry:
    """The whole entry: the sheet that it names, under its own other keys. Raises InputError.

    With a `count`, a character is only a pattern: the copies come unhurt, and nothing goes back.
    """
    keys = {name_key(key): key for key in entry}
    sources = [source for source in ("character", "creature") if source in keys]
    if not sources:
        return entry
    if len(sources) > 1:
        raise InputError(f'{where}: give "character" or "creature", but not both.')
    source, own = sources[0], dict(entry)
    if not isinstance(name := own.pop(keys[source]), str):
        raise InputError(f"{where}, {source}: expected a name in quotes, not {quoted(name)}.")
    sheet: Entry
    if source == "creature":
        its_system = system if system in SYSTEMS else DEFAULT_SYSTEM.name
        name = one_of(name, list(bestiary(its_system)), f"{where}, creature")
        sheet = bestiary(its_system)[name]
    else:
        found = _character(name, "count" in keys, roster, where)
        sheet, its_system = as_entry(found) | {"assumed": ()}, RULEBOOK.system_of(found).name
    if its_system != system:
        raise InputError(f"{where}: {name} has a {its_system} sheet, and this fight is {system}.")
    gone = {*keys, *(name_key(_GIVES_WAY[key]) for key in keys if key in _GIVES_WAY)}
    if "attack" not in keys and sheet.get("attack"):
        given = {key: own.pop(keys[key]) for key in _OF_THE_FIRST_ATTACK if key in keys}
        sheet = sheet | {"attack": _with_first_changed(sheet["attack"], given)}
    return {key: value for key, value in sheet.items() if name_key(key) not in gone} | own


def _with_first_changed(attacks: Sequence[Entry], given: Entry) -> list[Entry]:
    """The attacks with an encounter's keys over the first. A new weapon keeps only its bonus."""
    first, *others = attacks
    weapon = name_key(str(given.get("weapon", first["weapon"])))
    if weapon != name_key(first["weapon"]):
        # One that it has already comes first as it is, so that no two share a name.
        own = next((line for line in others if name_key(line["weapon"]) == weapon), None)
        others = [first if line is own else line for line in others]
        first = own or {key: first[key] for key in ("ob", "bonus") if key in first}
    if "ob" in given:
        first = {key: value for key, value in first.items() if key != "ob_parts"}
    return [first | given, *others]


def _character(name: str, as_pattern: bool, roster: Roster, where: str) -> Sheet:
    """The sheet of a character of the roster, with its condition unless it is only a pattern."""
    with at_place(where):
        member = roster.named(name)
    sheet = sheet_of(member.written, roster.options)
    if as_pattern:
        return sheet
    if member.gone:
        state = "retired" if member.retired else "dead"
        raise InputError(f'{where}: {member.name} is {state}. With a "count", copies can join.')
    return replace(sheet, carried=Carried(member.id, member.condition))
