"""Gives the shipped criticals their words for a victim without hands, from one list of phrases."""

import re
from typing import TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from .critical import CriticalEntry, CriticalTable, Outcome

_Told = TypeVar("_Told", CriticalEntry, Outcome)


class Phrases(Struct, frozen=True, forbid_unknown_fields=True):
    """The phrases that stay as they are, and what replaces each of the others."""

    kept: tuple[str, ...]
    words: dict[str, str]


class Rewording:
    """Derives the words `handless` and `unliving_handless`, where an entry has none of its own."""

    def __init__(self, phrases: Phrases) -> None:
        self._words = phrases.words
        longest_first = sorted((*phrases.kept, *phrases.words), key=len, reverse=True)
        phrase = "|".join(map(re.escape, longest_first))
        self._pattern = re.compile(rf"\b(?:your (?:\w+ )?)?(?:{phrase})\b", re.IGNORECASE)

    def table(self, table: CriticalTable) -> CriticalTable:
        return replace(table, rows=tuple(tuple(map(self._entry, row)) for row in table.rows))

    def _entry(self, entry: CriticalEntry) -> CriticalEntry:
        if branch := entry.branch:
            branch = replace(branch, worn=self._told(branch.worn), bare=self._told(branch.bare))
        return replace(self._told(entry), branch=branch)

    def _told(self, told: _Told) -> _Told:
        return replace(
            told,
            handless=told.handless or self._reworded(told.unarmed or told.text),
            unliving_handless=told.unliving_handless or self._reworded(told.unliving or ""),
        )

    def _reworded(self, text: str) -> str | UnsetType:
        reworded = self._pattern.sub(self._replacement, text)
        return UNSET if reworded == text else reworded

    def _replacement(self, found: re.Match[str]) -> str:
        if (words := self._words.get(found[0].lower())) is None:
            return found[0]
        return words.capitalize() if found[0][0].isupper() else words
