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
    winged: dict[str, str]


class Rewording:
    """Derives the words for the winged, and for the handless where an entry has none of its own."""

    def __init__(self, phrases: Phrases) -> None:
        self._paws, self._wings = phrases.words, phrases.words | phrases.winged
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
        living, unliving = told.unarmed or told.text, told.unliving or ""
        paws, dry_paws = self._reworded(living, self._paws), self._reworded(unliving, self._paws)
        return replace(
            told,
            handless=told.handless or paws,
            unliving_handless=told.unliving_handless or dry_paws,
            winged=paws and self._reworded(living, self._wings),
            unliving_winged=dry_paws and self._reworded(unliving, self._wings),
        )

    def _reworded(self, text: str, words: dict[str, str]) -> str | UnsetType:
        reworded = self._pattern.sub(lambda found: _replacement(found[0], words), text)
        return UNSET if reworded == text else reworded


def _replacement(phrase: str, words: dict[str, str]) -> str:
    if (other := words.get(phrase.lower())) is None:
        return phrase
    return other.capitalize() if phrase[0].isupper() else other
