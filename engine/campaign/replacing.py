"""Replacing a character's sheet from a file, which never takes back what it has gained since."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from msgspec import Struct

from ...events.campaign.characters import comparable_name
from ...events.errors import InputError
from ...events.reading import quoted
from ...events.seats import spelling_key
from ...tables.library import Library
from ..kernel.sheet_entries import Entry
from .experience import needed_for
from .reading import ParsedCharacter, as_written, read_character
from .state import Member, Roster
from .totals import build_rules

_GM_TEXTS = ("notes", "description")
_LONGEST_SHOWN = 60  # characters of one value


class ReplacementPreview(Struct, frozen=True):
    """What replacing would do to one character, in words for the GM."""

    name: str
    changes: tuple[str, ...]  # such as "at: 15 → 20"
    kept: tuple[str, ...]  # such as "level 4, where the file has 3"


def replacement(
    old: Member, new: ParsedCharacter, tables: Library
) -> tuple[ParsedCharacter, tuple[str, ...]]:
    """`new`, with no less experience, level or ranks than `old`, and words for what it keeps.

    It keeps notes and a description that `new` lacks, and the player unless it names a new one.
    Raises InputError if the two together are no sound character.
    """
    require_same_system(old, new)
    was, entry = as_written(old.written), as_written(new.character)
    kept = _keep_player(old, entry)
    for key in (key for key in _GM_TEXTS if key in was and key not in entry):
        entry[key] = was[key]
        kept.append(f"its {key}, where the file has none")
    if (level := old.written.sheet.level) > (given := new.character.sheet.level):
        entry["level"] = level
        kept.append(f"level {level}, where the file has {given}")
    if new.experience is not None:
        entry["experience"] = max(old.experience, new.experience)
        if old.experience > new.experience:
            kept.append(f"{old.experience:,} experience, where the file has {new.experience:,}")
    if old.written.build and not new.character.build:
        entry |= {key: was[key] for key in build_rules(old.written).keys if key in was}
        kept.append("its stats and ranks, under the file's finished totals")
    elif old.written.build:
        kept += _keep_ranks(was.get("skill", []), entry.setdefault("skill", []))
    return read_character(entry, tables, "With what it keeps, the character"), tuple(kept)


def require_same_system(old: Member, new: ParsedCharacter) -> None:
    """Raises InputError if the new sheet is of another system, which has other wounds."""
    if type(new.character.sheet) is not type(old.written.sheet):
        raise InputError(f"{old.name} can't change systems. Add a new character instead.")


def experience_with(old: Member, new: ParsedCharacter) -> int:
    """The character's experience under a new sheet. A level never touches what it has earned."""
    if new.experience is not None:
        return new.experience
    return needed_for(new.character.sheet.level) if old.experience_follows_level else old.experience


def previews(roster: Roster, entries: Iterable[Entry], tables: Library) -> list[ReplacementPreview]:
    """What replacing would do to each of the roster's characters that `entries` name."""
    known, found = roster.by_name(), list[ReplacementPreview]()
    for entry in entries:
        given = read_character(entry, tables, "The character")
        if old := known.get(comparable_name(given.character.sheet.name)):
            new, kept = replacement(old, given, tables)
            before = as_written(old.written) | {"experience": old.experience}
            after = as_written(new.character) | {"experience": experience_with(old, new)}
            found.append(ReplacementPreview(old.name, _differences(before, after), kept))
    return found


def _differences(old: Entry, new: Entry) -> tuple[str, ...]:
    before, after = dict(_leaves(old, ())), dict(_leaves(new, ()))
    return tuple(
        f"{' '.join(path)}: {_shown(before.get(path))} → {_shown(after.get(path))}"
        for path in before | after
        if before.get(path) != after.get(path)
    )


def _keep_player(old: Member, entry: Entry) -> list[str]:
    """Gives `entry` the present player unless it names a new one. Gives a line if that differs."""
    given: str | None = entry.get("player")
    known = {spelling_key(name) for name in (old.player, *old.former_players) if name}
    if given and spelling_key(given) not in known:
        return []
    entry.pop("player", None)
    entry |= {"player": old.player} if old.player else {}
    if spelling_key(given or "") == spelling_key(old.player or ""):
        return []
    present = f"the player {quoted(old.player)}" if old.player else "the GM as its player"
    return [f"{present}, where the file has {quoted(given) if given else 'none'}"]


def _keep_ranks(old_skills: list[Entry], new_skills: list[Entry]) -> list[str]:
    """Raises `new_skills`, in place, to the old ranks. Gives a line for each that it raised."""
    by_name = {comparable_name(skill["name"]): skill for skill in new_skills}
    kept: list[str] = []
    for old in old_skills:
        new = by_name.get(comparable_name(old["name"]))
        ranks, given = old.get("ranks", 0), (new or {}).get("ranks", 0)
        if ranks <= given:
            continue
        kept.append(f"rank {ranks} in {old['name']}, where the file has {given or 'none'}")
        if new is None:
            new_skills.append(old)
        else:
            new["ranks"] = ranks
    return kept


def _leaves(value: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], object]]:
    """Each plain value in an entry, with its path. An attack, a spell or a skill goes by name."""
    if isinstance(value, dict):
        for key, inner in cast(Entry, value).items():
            yield from _leaves(inner, (*path, key))
    elif isinstance(value, list | tuple) and len(path) == 1 and _are_tables(cast(Any, value)):
        for item in cast(list[Entry], value):
            key = "name" if "name" in item else "weapon"
            rest = {other: inner for other, inner in item.items() if other != key}
            yield from _leaves(rest or "listed", (*path, item[key]))
    else:
        yield path, cast(object, value)


def _are_tables(items: list[object]) -> bool:
    return bool(items) and all(isinstance(item, dict) for item in items)


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        value = ", ".join(map(str, cast(list[object], value))) or "none"
    text = "not given" if value is None else str(value).lower() if value is True else str(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
