"""Reads `[[combatant]]` entries into sheets: copies, sides, players and unique names."""

from collections.abc import Iterable
from itertools import count, islice

from msgspec.structs import replace

from ...events.errors import InputError, name_key
from ...events.limits import LONGEST_NAME, MOST_COMBATANTS
from ...events.reading import as_table, quoted, whole_number
from ...events.seats import RESERVED_NAMES, spelling_key
from ...events.systems import Sheet
from ...tables.library import Library
from ..kernel.hooks import System
from ..registry import read_sheet

_LONGEST_NUMBERED = LONGEST_NAME - len(f" {MOST_COMBATANTS}0")


class SheetReader:
    """The sheets so far, against which each new entry is read."""

    def __init__(self, system: System, tables: Library, sheets: Iterable[Sheet] = ()) -> None:
        self._system, self._tables = system, tables
        self._names: set[str] = set()
        self._sides: dict[str, str] = {}
        self._players: dict[str, str] = {}
        self._in_the_fight = [self._admit(sheet, "") for sheet in sheets]

    def add(self, raw: object, where: str) -> list[Sheet]:
        """The sheets of one entry. Raises InputError."""
        entry = dict(as_table(raw, where))
        keys = {name_key(key): key for key in entry}
        if isinstance(name := entry.get(keys.get("name", "")), str):
            where = f"{where} ({quoted(name)})"
        copies = whole_number(entry.pop(keys.get("count", ""), 1), f"{where}, count", 1)
        if len(self._names) + copies > MOST_COMBATANTS:
            raise InputError(f"{where}: a fight holds at most {MOST_COMBATANTS} combatants.")
        if "side" not in keys:
            entry["side"] = self._side_for(entry.get(keys.get("player", "")))
        sheet = read_sheet(self._system, entry, self._tables, where)
        joins_a_group = f"{sheet.name} 1".casefold() in self._names and "count" in keys
        sheets = self._numbered(sheet, copies, where) if copies > 1 or joins_a_group else [sheet]
        return [self._admit(sheet, where) for sheet in sheets]

    def _side_for(self, player: object) -> str:
        """The side of an arrival that names none: the only one that it could be on, if any."""
        seen = [sheet for sheet in self._in_the_fight if not sheet.hidden]
        players_sides = {sheet.side for sheet in seen if sheet.player}
        sides = players_sides if player else {sheet.side for sheet in seen} - players_sides
        return sides.pop() if len(sides) == 1 else default_side(player)

    def _numbered(self, sheet: Sheet, copies: int, where: str) -> list[Sheet]:
        if max(len(sheet.name), len(sheet.alias or "")) > _LONGEST_NUMBERED:
            raise InputError(f"{where}: the name is too long to be numbered.")
        free = (n for n in count(1) if f"{sheet.name} {n}".casefold() not in self._names)
        return [
            replace(
                sheet,
                name=f"{sheet.name} {number}",
                alias=sheet.alias and f"{sheet.alias} {number}",
                group=sheet.group or sheet.name,
            )
            for number in islice(free, copies)
        ]

    def _admit(self, sheet: Sheet, where: str) -> Sheet:
        """The sheet with its side and player spelled as before. Raises if its name is taken."""
        if sheet.name.casefold() in self._names:
            raise InputError(f'{where}: the name "{sheet.name}" is taken. Use "count" for copies.')
        if sheet.player and sheet.player.casefold() in RESERVED_NAMES:
            raise InputError(
                f'{where}: a player can\'t be called "{sheet.player}".'
                ' Leave "player" out for a combatant of the GM\'s.'
            )
        self._names.add(sheet.name.casefold())
        return replace(
            sheet,
            side=self._sides.setdefault(spelling_key(sheet.side), sheet.side),
            player=sheet.player
            and self._players.setdefault(spelling_key(sheet.player), sheet.player),
        )


def default_side(player: object) -> str:
    """The side of a combatant that names none: "party" with a player, and else "foes"."""
    return "party" if player else "foes"
