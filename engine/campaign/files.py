"""Characters from a user's file: `[[character]]` entries in TOML, or a list of NPCs."""

from pathlib import PurePath

import tomli_w
from msgspec import Struct

from ...events.campaign.characters import comparable_name
from ...events.campaign.commands import MOST_CHARACTERS
from ...events.errors import InputError, name_key
from ...events.reading import as_list, as_table, quoted
from ...tables.importing.options import SavedChoices
from ...tables.library import Library
from ...tables.limits import check_size
from ...tables.places import at_place
from ...tables.reading import decode_text, parse_toml
from ..kernel.sheet_entries import Entry
from .npc_lists.reading import ListOptions, read_npcs
from .reading import as_written, read_character
from .state import Member

_MOST_PROBLEMS = 10
_NO_CHOICES = SavedChoices()


class FoundCharacters(Struct, frozen=True):
    """The characters in a file, each as a `[[character]]`."""

    entries: list[Entry]
    names: list[str]
    notes: list[str]  # what was left out, assumed, or put elsewhere


def is_toml(filename: str) -> bool:
    """Whether a file holds `[[character]]` entries, and not a list of NPCs."""
    return PurePath(filename).suffix.lower() == ".toml"


def characters_in(
    filename: str, data: bytes, tables: Library, saved: SavedChoices = _NO_CHOICES
) -> FoundCharacters:
    """All the characters of a TOML file, or the sound rows of a list.

    Raises InputError, naming the file and its first few faults.
    """
    with at_place(filename):
        if not is_toml(filename):
            report = read_npcs(filename, data, tables, ListOptions(), saved)
            report.require_any()
            names = [entry["name"] for entry in report.entries]
            notes = [*report.faults(), *report.list_notes(), *report.remarks()]
            return FoundCharacters(report.entries, names, notes)
        check_size(data)
        entries = _in_toml(decode_text(data))
        if not 0 < len(entries) <= MOST_CHARACTERS:
            raise InputError(
                f"It holds {len(entries):,} characters, and may hold 1 to {MOST_CHARACTERS:,}."
            )
        return FoundCharacters(entries, _names(entries, tables), [])


def as_toml(members: list[Member]) -> str:
    """The text of a TOML file that loads as these characters, unhurt."""
    entries = [as_written(m.written) | {"experience": m.experience} for m in members]
    return tomli_w.dumps({"character": entries})


def _in_toml(text: str) -> list[Entry]:
    """The entries of a TOML file, which may also be one character's keys alone."""
    document = parse_toml(text)
    sections = {name_key(key).removesuffix("s"): key for key in document}
    if "combatant" in sections:
        raise InputError(
            "This is an encounter. Characters go under [[character]]."
            " To keep a fight's combatants, enlist them."
        )
    if "character" not in sections:
        return [document] if document else []
    if strays := [key for key in document if key != sections["character"]]:
        raise InputError(f"The key {quoted(strays[0])} stands outside any [[character]].")
    listed = enumerate(as_list(document[sections["character"]]), start=1)
    return [as_table(entry, f"Character {number}") for number, entry in listed]


def _names(entries: list[Entry], tables: Library) -> list[str]:
    """The name of each entry. Raises InputError with the first few faults among them."""
    problems: list[str] = []
    names: dict[str, str] = {}
    for number, entry in enumerate(entries, start=1):
        try:
            name = read_character(entry, tables, f"Character {number}").character.sheet.name
            if comparable_name(name) in names:
                raise InputError(f"Character {number}: the name {quoted(name)} is given twice.")
            names[comparable_name(name)] = name
        except InputError as error:
            problems.append(str(error))
        if len(problems) == _MOST_PROBLEMS:
            break
    if problems:
        raise InputError("\n".join(problems))
    return [*names.values()]
