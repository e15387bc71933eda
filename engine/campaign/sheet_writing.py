"""The commands that write sheets: adding, replacing and editing them, and renaming a player."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ...events.campaign import commands as c
from ...events.campaign import events as e
from ...events.campaign.characters import comparable_name
from ...events.errors import InputError
from ...events.reading import quoted
from ...events.seats import spelling_key
from ...tables.library import Library
from ..sheets.rearming import rearmed
from .evolve import with_player
from .experience import needed_for
from .reading import ParsedCharacter, read_character
from .replacing import experience_with, replacement, require_same_system
from .state import Member, Roster

Events = Iterator[e.RosterEvent]


def write_sheets(
    roster: Roster,
    command: c.AddCharacters | c.EditCharacter | c.RenamePlayer,
    tables: Library,
    players: Sequence[str],
) -> Events:
    """The command's events. Raises InputError for a faulty sheet, or a name that is taken."""
    match command:
        case c.AddCharacters():
            yield from _add(roster, command, tables, players)
        case c.EditCharacter():
            yield from _edit(roster, command, tables, players)
        case c.RenamePlayer(player=player, to=to):
            if player in roster.players:
                yield e.PlayerRenamed(player=player, to=to)


def added(parsed: ParsedCharacter) -> e.CharacterAdded:
    """The event that adds a character, by default with the experience that its level takes."""
    least = needed_for(parsed.character.sheet.level)
    experience = least if parsed.experience is None else parsed.experience
    return e.CharacterAdded(written=parsed.character, experience=experience)


def _add(
    roster: Roster, command: c.AddCharacters, tables: Library, players: Sequence[str]
) -> Events:
    known, seen, spellings = roster.by_name(), set[str](), _spellings((*players, *roster.players))
    for number, entry in enumerate(command.entries, start=1):
        where = f"Character {number}" if len(command.entries) > 1 else "The character"
        parsed = _with_known_player(read_character(entry, tables, where), spellings)
        name = parsed.character.sheet.name
        if (key := comparable_name(name)) in seen:
            raise InputError(f"{where}: the name {quoted(name)} is given twice.")
        seen.add(key)
        if (old := known.get(key)) is None:
            yield added(parsed)
        elif command.replace:
            new, _ = replacement(old, parsed, tables)
            yield from _changed(old, new)
        elif old.written != parsed.character:
            raise InputError(
                f"{old.name} is on the roster already, with another sheet."
                " Replace it, or give the new one another name."
            )
    if len(seen | known.keys()) > c.MOST_CHARACTERS:
        raise InputError(f"A roster holds at most {c.MOST_CHARACTERS:,} characters.")


def _edit(
    roster: Roster, command: c.EditCharacter, tables: Library, players: Sequence[str]
) -> Events:
    old = roster.member(command.character)
    if command.revision != old.revision:
        raise InputError(f"{old.name} has changed since you opened the sheet. Open it again.")
    entry = rearmed(command.entry, old.written.sheet, tables)
    parsed = read_character(entry, tables, "The character")
    require_same_system(old, parsed)
    others = (member.player for member in roster.members.values() if member is not old)
    parsed = _with_known_player(parsed, _spellings((*players, *others)))
    name = parsed.character.sheet.name
    if roster.by_name().get(comparable_name(name), old) is not old:
        raise InputError(f"The name {quoted(name)} is taken.")
    yield from _changed(old, parsed)


def _changed(old: Member, parsed: ParsedCharacter) -> Events:
    """The event that changes a character to this sheet, unless it is the same."""
    new, experience = parsed.character, experience_with(old, parsed)
    if (new, experience) != (old.written, old.experience):
        yield e.CharacterChanged(character=old.id, written=new, experience=experience)


def _spellings(players: Iterable[str | None]) -> dict[str, str]:
    return {spelling_key(player): player for player in players if player}


def _with_known_player(parsed: ParsedCharacter, spellings: dict[str, str]) -> ParsedCharacter:
    """The character, with its player spelled as a known one who differs only in case or spacing."""
    player = parsed.character.sheet.player
    player = player and spellings.setdefault(spelling_key(player), player)
    return replace(parsed, character=with_player(parsed.character, player))
