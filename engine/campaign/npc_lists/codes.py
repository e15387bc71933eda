"""Looks up the books' shorthand: the shipped codes, under the GM's own."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, get_args

from ....events.errors import InputError, name_key
from ....events.reading import quoted
from ....events.sheets import CriticalClass, Immunity, Size
from ....tables.editions import EDITIONS
from ....tables.importing.word_list import WordList
from ....tables.library import Library
from ....tables.npc_codes import shipped_codes
from ....tables.weapon_names import RANKED_GRIPS, match_other_name
from ...registry import RULEBOOK

ANY_WEAPON = "any weapon"
# The keys of a sheet that each meaning of a critical or immunity code gives.
TOUGHNESS: dict[str, dict[str, Any]] = {
    **{f"{kind} criticals": {"criticals": kind} for kind in get_args(CriticalClass)},
    **{f"critical reduction {steps}": {"critical_reduction": steps} for steps in (1, 2)},
    **{f"immune to {threat}": {"immune": [threat]} for threat in get_args(Immunity)},
    "immune to stun and bleeding": {"immune": ["stun", "bleeding"]},
}

_RANKS = {"tiny": 1, "small": 1, "medium": 2, "big": 3, "large": 3, "huge": 4, "gigantic": 4}
_MOST_WORDS = 5
_LONGEST_CODE = 3
_SIZE_FIRST = (re.compile(r"(\w+)[ .]+(.+)"), re.compile(r"(\w)(\w\w+)"))
_SIZE_LAST = re.compile(r"(.+?)[ (]+(\w+)\)?")
_ARMOUR_WORD = re.compile(r" armou?r$", re.IGNORECASE)


class ListedWeapon(NamedTuple):
    """The weapon that a list's words stand for."""

    name: str  # one that the library knows, or ANY_WEAPON
    rank: int | None = None
    is_missile: bool = False
    doubt: str = ""  # words for what had to be assumed


class Codes:
    """The meanings of codes, with the weapons of one edition."""

    def __init__(self, own: Mapping[str, str], tables: Library) -> None:
        self._own = {_code_key(code): meaning for code, meaning in own.items()} | dict(own)
        self._tables = tables
        self._names = {name_key(weapon.name) for weapon in tables.weapons}
        self._weapons: dict[str, ListedWeapon | None] = {}

    def size(self, words: str) -> str | None:
        """The size that the words stand for, or None."""
        return self._meaning(words, "sizes", get_args(Size))

    def armour(self, words: str) -> str | None:
        """The kind of armour that the words stand for, or the GM's AT for them, or None."""
        if (own := self._own_meaning(words) or "").isdecimal():
            return own
        spellings = (words, _ARMOUR_WORD.sub("", words))
        return next(filter(None, (self._meaning(s, "armour", _armours()) for s in spellings)), None)

    def critical(self, words: str) -> str | None:
        """The key of `TOUGHNESS` that a critical code stands for, or None."""
        return self._meaning(words, "criticals", tuple(TOUGHNESS))

    def immunity(self, words: str) -> str | None:
        """The key of `TOUGHNESS` that an immunity stands for, or None."""
        spellings = (words, f"immune to {self._own_meaning(words) or words}")
        found = (self._meaning(each, "immunities", tuple(TOUGHNESS)) for each in spellings)
        return next(filter(None, found), None)

    def weapon(self, words: str) -> ListedWeapon | None:
        """The weapon of a name or code, such as `sp`, `MBi` or `large claws`, or None."""
        if words not in self._weapons:
            meant = self._own_meaning(words)
            self._weapons[words] = (meant and self._any_weapon(meant)) or self._any_weapon(words)
        return self._weapons[words]

    def weapon_among(self, words: str) -> ListedWeapon | None:
        """The weapon that is named in full among other words, as in "rusty scimitar", or None."""
        parts = re.findall(r"[^\W\d]+", words)[:_MOST_WORDS]
        for length in range(len(parts) - 1, 0, -1):
            for start in range(len(parts) - length, -1, -1):
                run = " ".join(parts[start : start + length])
                is_a_name = len(run) > _LONGEST_CODE or run.casefold() in ("axe", "bow")
                if is_a_name and (found := self.weapon(run)) and found.name != ANY_WEAPON:
                    return found._replace(doubt=f"{found.name} for {quoted(words)}")
        return None

    def _own_meaning(self, code: str) -> str | None:
        return self._own.get(code) or self._own.get(_code_key(code))

    def _meaning(self, words: str, code_list: str, meanings: tuple[str, ...]) -> str | None:
        """The one of `meanings` that the words are, or stand for by a code, or None."""
        spelled = _by_key(meanings)
        for each in filter(None, (self._own_meaning(words), words)):
            if found := _shipped(code_list, each) or spelled.get(name_key(each)):
                return found
        return None

    def _any_weapon(self, words: str) -> ListedWeapon | None:
        return self._unsized(words) or self._sized(words)

    def _unsized(self, words: str) -> ListedWeapon | None:
        """The weapon of a name or a code. Letter case settles a code that both lists have."""
        if found := self._named(words):
            return found
        made, natural = _shipped("weapons", words), _shipped("creature_attacks", words)
        if not (made and natural):
            return self._named(made or natural or "") or self._plural(words)
        name = natural if words in shipped_codes()["creature_attacks"] else made
        found = self._named(name)
        is_plain = words in shipped_codes()["weapons"]
        return found if is_plain or not found else found._replace(doubt=f"{name} for {words}")

    def _plural(self, words: str) -> ListedWeapon | None:
        is_plural = len(words) > len("axe") and words[-1] in "sS" and words[-2] not in "sS"
        return self._unsized(words[:-1]) if is_plural else None

    def _sized(self, words: str) -> ListedWeapon | None:
        """The creature's attack of words that also give its size."""
        splits = [found.groups() for each in _SIZE_FIRST if (found := each.fullmatch(words))]
        splits += [found.groups()[::-1] for found in [_SIZE_LAST.fullmatch(words)] if found]
        for size, attack in splits:
            if rank := _RANKS.get(self.size(size) or ""):
                attack = self._own_meaning(attack) or attack
                found = self._named(_shipped("creature_attacks", attack) or "")
                found = found or self._unsized(attack)
                if found and found.name == ANY_WEAPON:
                    return found
                if found and self._tables.weapon(found.name).grip in RANKED_GRIPS:
                    return found._replace(rank=rank)
        return None

    def _named(self, name: str) -> ListedWeapon | None:
        if name == ANY_WEAPON:
            return ListedWeapon(name)
        other = match_other_name(name)
        if self._names.isdisjoint(map(name_key, (name, other.name if other else name))):
            return None
        match, weapon = self._tables.match_weapon(name), self._tables.weapon(name)
        doubt = f"{match.name} for {name}" if match.near else ""
        is_missile = weapon.kind in ("missile", "thrown")
        return ListedWeapon(name if match.near else match.name, match.rank, is_missile, doubt)


def check_codes(own: Mapping[str, str], tables: Library) -> None:
    """Raises InputError for too many codes, or one that stands for nothing that critlog knows."""
    WordList(own)  # the same limits
    first, *_ = known = [Codes({}, tables.of_edition(edition)) for edition in EDITIONS]
    lookups = (first.size, first.armour, first.critical, first.immunity, str.isdecimal)
    for code, meaning in own.items():
        if not any(look_up(meaning) for look_up in (*lookups, *(each.weapon for each in known))):
            raise InputError(
                f"The code {quoted(code)} can't stand for {quoted(meaning)}. Give a weapon, a size,"
                ' a kind of armour, an AT, or words such as "large criticals" or "immune to stun".'
            )


def _code_key(code: str) -> str:
    """A code without letter case or punctuation, unless it is all symbols, as `#` is."""
    return name_key(code) or code.strip()


def _shipped(code_list: str, code: str) -> str | None:
    return _shipped_by_key(code_list).get(_code_key(code))


@cache
def _shipped_by_key(code_list: str) -> dict[str, str]:
    return {_code_key(code): meaning for code, meaning in shipped_codes()[code_list].items()}


@cache
def _by_key(meanings: tuple[str, ...]) -> dict[str, str]:
    return {name_key(meaning): meaning for meaning in meanings}


def _armours() -> tuple[str, ...]:
    formats = (system.list_format for system in RULEBOOK.systems.values())
    return tuple(armour for each in formats for armour in each.armour_types)
