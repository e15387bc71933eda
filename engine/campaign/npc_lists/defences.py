"""Reads Rolemaster's shorthand for armour, DB, shields, size and criticals."""

import re

from ....events.errors import InputError, name_key
from ....events.reading import quoted
from ...kernel.hooks import System
from .cells import NO, YES, NpcDraft, is_nothing, number_in, with_plain_dashes
from .codes import TOUGHNESS, Codes
from .meanings import at_scales

_AT_AND_DB = re.compile(r"([^()]{1,40}?) ?\(([^()]{1,20})\)?([s* ]{0,4})", re.IGNORECASE)
_AT_SLASH_DB = re.compile(r"(\d{1,2}) ?/ ?([-+]?\d[^/]{0,8})()")
_NUMBER_AND_WORDS = re.compile(r"(\D*?)[ /:-]*(\d{1,3})[ /:-]*(\D*)")
_DB = re.compile(r"(.*?\d|-*)([s* ]*)", re.IGNORECASE)
_SHIELD_AND_BONUS = re.compile(r"(\D*?)[ (]*([-+]?\d{1,3})\)?(\D*)")
_CRITICAL_CODES = re.compile(r"[#@]|[^#@/,;()+]+")
_BETWEEN_IMMUNITIES = re.compile(r"[,;&]| and |(?=[#@])|(?<=[#@])")
_CRITICALS_BY_SIZE = {"large": "large"} | dict.fromkeys(
    ("huge", "gigantic", "enormous"), "super-large"
)
_SIZES_BY_CRITICALS = {"large": "large", "super-large": "huge"}
_TYPES_OF_AN_ARMOUR = 4
_USUAL_SHIELD = "normal"
_MOST_MAGIC = 15  # a larger figure with no sign is a shield's whole worth


def split_armour(heading: str, cell: str, codes: Codes) -> tuple[str, str]:
    """The armour and the DB in a cell such as `13(35s)`, `Ch/14` or `chain (14)`. No DB is ""."""
    cell = with_plain_dashes(cell)
    if not (both := _AT_AND_DB.fullmatch(cell) or _AT_SLASH_DB.fullmatch(cell)):
        return cell, ""
    if not any(map(str.isdigit, both[2])) and not is_nothing(both[2]):
        return f"{both[1]} {both[2]}", ""
    if "db" not in name_key(heading) and _is_at_of(codes.armour(both[1]), number_in(both[2])):
        return both[2], ""  # as in "chain (14)"
    return both[1], both[2] + both[3]


def listed_at(armour: str) -> int | None:
    """The number in armour such as `14` or `Ch/14`, or None if it has only words."""
    found = _NUMBER_AND_WORDS.fullmatch(armour)
    return number_in(armour) if found is None or armour[0] == "-" else int(found[2])


def read_armour(
    npc: NpcDraft, heading: str, cell: str, scale: System, system: System, codes: Codes
) -> None:
    """Sets on `npc` the armour of a cell with `scale`'s armour types. Raises InputError."""
    armour, db = split_armour(heading, cell, codes)
    at = listed_at(armour := armour.rstrip("* "))
    if db:
        read_db(npc, heading, db)
    elif re.search(r"\(\d", cell):
        npc.assumed.append(f"that {quoted(cell)} gives the AT, and no DB")
    if "*" in cell and "*" not in db:
        _note_star(npc, heading, cell)
    if at is None:
        _read_armour_words(npc, armour, system, codes)
    elif not 1 <= at <= scale.list_format.highest_at:
        raise InputError(f"{quoted(cell)} is not an AT of 1-{scale.list_format.highest_at}.")
    elif scale is system:
        npc.entry["at"] = at
    else:
        kinds = scale.list_format.armour_types
        kind = max((each for each in kinds if kinds[each] <= at), key=kinds.__getitem__)
        npc.entry["at"] = own = system.list_format.armour_types[kind]
        npc.assumed.append(f"AT {own} ({kind}) for {scale.list_format.title}'s AT {at}")


def read_db(npc: NpcDraft, heading: str, cell: str) -> None:
    """Sets on `npc` the DB of a cell, in which `s` means a shield. Raises InputError."""
    found = _DB.fullmatch(with_plain_dashes(cell))
    if not found or (db := 0 if is_nothing(found[1]) else number_in(found[1])) is None:
        raise InputError(f"{quoted(cell)} is not a DB.")
    if npc.entry.setdefault("db", db) != db:
        raise InputError(f"The row gives a DB of both {npc.entry['db']} and {db}.")
    if "s" in found[2].casefold():
        npc.entry.setdefault("shield", _USUAL_SHIELD)
        npc.shield_in_db = True
        npc.assumed.append("that the s after its DB is a shield, which the DB holds")
    if "*" in found[2]:
        _note_star(npc, heading, cell)


def read_shield(npc: NpcDraft, heading: str, cell: str, system: System, *, in_db: bool) -> None:
    """Sets on `npc` the shield of a cell such as `Y`, `Y10`, `full` or `25`."""
    sizes = system.list_format.shields
    words, figure = re.sub(r"shield|[*()]", "", cell.casefold()).strip(), ""
    if words in NO:
        return
    if words not in YES and (found := _SHIELD_AND_BONUS.fullmatch(words)):
        words, figure = (found[1] + found[3]).strip(), found[2]
    if words and words not in YES and words not in sizes:
        npc.set_aside(heading, cell)
        return
    size, bonus = words if words in sizes else _USUAL_SHIELD, int(figure or 0)
    if figure.isdigit() and bonus > _MOST_MAGIC and words not in YES:
        fitting = (each for each in (size, *sizes) if sizes[each] == bonus)
        size = size if words else next(fitting, size)
        bonus -= sizes[size]
    npc.entry |= {"shield": size} | ({"shield_bonus": bonus} if bonus else {})
    npc.shield_in_db |= in_db


def take_shield_out_of_db(npc: NpcDraft, system: System) -> None:
    """Lowers a DB that holds the shield, since a sheet's DB is everything but the shield."""
    if npc.shield_in_db and "db" in npc.entry:
        worth = system.list_format.shields[npc.entry["shield"]]
        npc.entry["db"] -= worth + npc.entry.get("shield_bonus", 0)


def read_size_and_criticals(npc: NpcDraft, heading: str, cell: str, codes: Codes) -> None:
    """Sets on `npc` the size and criticals of a cell such as `L`, `huge`, `L/LA` or `M/II#`."""
    words, rest = re.split(r"/|(?=[#@(,;])|$", cell, maxsplit=1)
    if not codes.size(words) and " " in words and not codes.critical(words):
        words, rest = cell.split(" ", 1)
    if size := codes.size(words):
        npc.entry["size"] = size
    elif codes.critical(words):
        rest = cell
    elif not is_nothing(words):
        npc.set_aside(heading, words, words)
    read_criticals(npc, heading, rest, codes)


def read_criticals(npc: NpcDraft, heading: str, cell: str, codes: Codes) -> None:
    """Sets on `npc` the toughness of critical codes such as `LA#` or `I, @`."""
    for part in map(str.strip, _CRITICAL_CODES.findall(cell)):
        for code in [part] if codes.critical(part) else part.split():
            if meaning := codes.critical(code):
                _toughen(npc, meaning)
            elif not is_nothing(code):
                npc.set_aside(heading, code, code)


def read_immunities(npc: NpcDraft, heading: str, cell: str, codes: Codes) -> None:
    """Sets on `npc` the immunities of a cell such as `stunned;hits/rnd` or `stun/poison`."""
    for part in map(str.strip, _BETWEEN_IMMUNITIES.split(cell)):
        words = re.findall(r"hits ?/ ?\w+|[^/ ]+", part, re.IGNORECASE)
        is_several = "/" in part or all(map(codes.immunity, words))
        for code in words if is_several and not codes.immunity(part) else [part]:
            if meaning := codes.immunity(code):
                _toughen(npc, meaning)
            elif not is_nothing(code) and code.casefold() not in NO:
                npc.set_aside(heading, code, code)


def settle_criticals(npc: NpcDraft, *, by_size: bool, has_large_tables: bool) -> None:
    """Makes size and criticals agree, and says where a large creature takes a man's criticals."""
    entry = npc.entry
    if "size" not in entry and (size := _SIZES_BY_CRITICALS.get(entry.get("criticals", ""))):
        entry["size"] = size
        npc.assumed.append(f"{size} size, by its criticals")
    usual = _CRITICALS_BY_SIZE.get(entry.get("size", ""))
    if not has_large_tables:
        if (kind := entry.pop("criticals", "normal")) != "normal":
            npc.assumed.append(f"that its size does the work of {kind} criticals")
    elif usual and "criticals" not in entry and "critical_reduction" not in entry:
        entry |= {"criticals": usual} if by_size else {}
        words = f"{usual} criticals, by" if by_size else "man-sized criticals, despite"
        npc.assumed.append(f"{words} its size")


def _is_at_of(armour: str | None, number: int | None) -> bool:
    """Whether a number is one of the few armour types that this armour has in any edition."""
    lowest = (each.list_format.armour_types.get(armour or "") for each in at_scales().values())
    return any(number in range(at, at + _TYPES_OF_AN_ARMOUR) for at in lowest if at)


def _toughen(npc: NpcDraft, meaning: str) -> None:
    """Gives an NPC the keys that one meaning of `TOUGHNESS` stands for."""
    for key, value in TOUGHNESS[meaning].items():
        if key == "immune":
            npc.extend(key, value)
        else:
            npc.entry[key] = value


def _read_armour_words(npc: NpcDraft, words: str, system: System, codes: Codes) -> None:
    """Reads armour with no number. Raises InputError for unknown words."""
    kind = codes.armour(words)
    unshielded = re.sub(r"(?i)s\W*$", "", words)
    if kind is None and (kind := codes.armour(unshielded)):
        npc.assumed.append(f'that its DB holds the shield of "{words}", and adds none')
    if kind is None and is_nothing(words):
        return
    if kind is None:
        npc.unknown_codes.append(words)
        raise InputError(f"{quoted(words)} is neither an AT nor armour that critlog knows.")
    npc.entry["at"] = at = int(kind) if kind.isdecimal() else system.list_format.armour_types[kind]
    if at > 1 and not kind.isdecimal():
        npc.assumed.append(f"AT {at} for {kind}")


def _note_star(npc: NpcDraft, heading: str, cell: str) -> None:
    npc.remarks.append(f"{heading}: {cell} (see the book's note)")
    npc.warnings.append(f"The * under {heading} points to a note in its book, and changes nothing")
