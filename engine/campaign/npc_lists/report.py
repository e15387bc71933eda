"""What reading a list comes to: each NPC as it will come in, or the cause that keeps it out."""

from typing import Any

from msgspec import Struct

from ....events.campaign.characters import Character, Options
from ....events.errors import InputError
from ....tables.importing.report import Column
from ...kernel.sheet_entries import Entry
from ...kernel.words import signed
from ...registry import RULEBOOK
from ..reading import as_written
from ..totals import figures_of
from .columns import ListNote

_OF_THE_DEFENCE = ("AT", "DB", "AC")
_SHOWN_ELSEWHERE = ("system", "name", "level", "hits", "at", "db", "ac", "attack", "notes")
_OF_ANY_ATTACK = ("weapon", "name", "ob", "bonus")
_RANKS = {1: "small", 2: "medium", 3: "large", 4: "huge"}
_WORDS = {"qu": "Qu", "sd": "SD", "co": "Co", "pp": "PP", "rr": "RR", "immune": "immune to"}
_BONUSES = ("qu", "sd", "intuition", "rr", "shield_bonus", "initiative")
_MOST_NAMED = 12


class NpcFigures(Struct, frozen=True):
    """An NPC's sheet in words, with every figure that the list gave it."""

    level: int
    hits: int
    defence: str
    attacks: list[str]
    others: list[str]


class ListedNpc(Struct, frozen=True, kw_only=True):
    """One row. It has an `entry` and `figures`, or else a `fault`."""

    name: str
    entry: Entry | None = None
    figures: NpcFigures | None = None
    fault: str = ""
    cells: dict[str, str] = {}  # by heading, to be mended, if it has a fault or was mended
    on_roster: bool = False  # a character of that name is
    assumed: list[str] = []
    warnings: list[str] = []


class NpcList(Struct, frozen=True):
    """The NPCs under one header."""

    header: str  # by which the GM's choices for it are remembered
    columns: list[Column]
    notes: list[ListNote]
    npcs: list[ListedNpc]


class NpcReport(Struct, frozen=True):
    """The lists in one file, or in pasted text."""

    system: str
    lists: list[NpcList]
    notes: list[str]
    unknown_codes: list[str]

    @property
    def npcs(self) -> list[ListedNpc]:
        """The rows of all the lists."""
        return [npc for each in self.lists for npc in each.npcs]

    @property
    def entries(self) -> list[Entry]:
        """The entry of each sound row."""
        return [npc.entry for npc in self.npcs if npc.entry]

    def require_any(self) -> None:
        """Raises InputError, with the first few causes, unless some row is sound."""
        if not self.entries:
            causes = (self.faults() or self.list_notes())[:_MOST_NAMED]
            raise InputError("\n".join(("No NPC can come in.", *causes)))

    def faults(self) -> list[str]:
        """A line for each row that is left out, with its cause."""
        return [f"{npc.name} is left out. {npc.fault}" for npc in self.npcs if npc.fault]

    def list_notes(self) -> list[str]:
        """The lines about the file and its columns."""
        return [*(note.message for each in self.lists for note in each.notes), *self.notes]

    def remarks(self) -> list[str]:
        """A line for each warning and each assumption, with the NPCs that it is about."""
        warned: dict[str, list[str]] = {}
        assumed: dict[str, list[str]] = {}
        for npc in self.npcs:
            for groups, lines in ((warned, npc.warnings), (assumed, npc.assumed)):
                for words in lines:
                    groups.setdefault(words, []).append(npc.name)
        return [
            *(f"{', '.join(names)}: {words}." for words, names in warned.items()),
            *(f"Assumed {words}: {_some_of(names)}." for words, names in assumed.items()),
        ]


def figures_in_words(character: Character, entry: Entry) -> NpcFigures:
    """The figures of a character that was read from `entry`."""
    sheet, written = character.sheet, as_written(character)
    defence = (f for f in figures_of(character, Options()) if f.label in _OF_THE_DEFENCE)
    attacks = [
        f"{_RANKS.get(line.rank or 0, '')} {line.name} {signed(line.ob)}".strip()
        + _in_brackets(_keys_in_words(given, (*_OF_ANY_ATTACK, "rank")), line.size)
        for line, given in zip(sheet.attacks, entry["attack"], strict=True)
    ]
    others = {key: written.get(key, value) for key, value in entry.items()}
    shields = RULEBOOK.system_of(sheet).list_format.shields
    worth = shields.get(entry.get("shield", ""))
    shield = "" if worth is None else f" + {worth + entry.get('shield_bonus', 0)} for the shield"
    return NpcFigures(
        sheet.level,
        sheet.hits,
        ", ".join(f"{figure.label} {figure.value}" for figure in defence) + shield,
        attacks,
        _keys_in_words(others, (*_SHOWN_ELSEWHERE, "count")),
    )


def _in_brackets(words: list[str], size: str | None) -> str:
    words = [*words, size] if size else words
    return f" ({', '.join(words)})" if words else ""


def _keys_in_words(keys: Entry, leave_out: tuple[str, ...]) -> list[str]:
    return [
        f"{_WORDS.get(key, key.replace('_', ' '))} {_value_in_words(key, value)}".strip()
        for key, value in keys.items()
        if key not in leave_out
    ]


def _value_in_words(key: str, value: Any) -> str:
    match value:
        case True:
            return ""
        case int() if key in _BONUSES:
            return signed(value)
        case [*items]:
            return ", ".join(map(str, items))
        case {**parts}:
            return ", ".join(f"{part} {figure}" for part, figure in parts.items())
        case _:
            return str(value)[:80]


def _some_of(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
