"""Reads a d20 sheet from a `[[combatant]]`, and fills out a half-made one."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from ....events.errors import InputError, name_key
from ....events.limits import LONGEST_LIST
from ....events.reading import as_list, as_table, keys_of, read, tidy_keys
from ....events.systems.d20 import D20Line, D20Sheet, PreparedSpell
from ....tables.places import at_place
from ...kernel.combatant import Combatant
from .lines import line_in_full, read_line
from .notation import reduction_of

DEFAULT_WEAPON = "longsword"
_SHORTHAND = ("weapon", "bonus", "damage")  # one attack, written without the list
_OTHER_SPELLINGS = {
    "hp": "hits",
    "armor": "armour",
    "armorspell": "armour_spell",
    "init": "initiative",
    "spells": "spell",
}
_ASSUMPTIONS = {
    "ac": "AC 10",
    "initiative": "initiative +0",
    "bab": "base attack +0",
    "armour": "no armour",
    "size": "medium size",
}


def d20(combatant: Combatant) -> D20Sheet:
    """The sheet of a combatant that is known to be of the d20 system."""
    assert isinstance(combatant.sheet, D20Sheet)
    return combatant.sheet


def line_of(combatant: Combatant, attack: str | None) -> D20Line | None:
    """The combatant's attack with this name, or None."""
    return next((line for line in d20(combatant).attacks if line.name == attack), None)


def read_sheet(entry: dict[str, Any], where: str) -> D20Sheet:
    """The d20 sheet that a `[[combatant]]` gives. Raises InputError, naming `where`."""
    given = tidy_keys(_respelled(entry, where), [*keys_of(D20Sheet), *_SHORTHAND], where)
    assumed = [words for key, words in _ASSUMPTIONS.items() if key not in given]
    attacks = as_list(given.pop("attack", []))
    if shorthand := {key: given.pop(key) for key in _SHORTHAND if key in given}:
        if attacks:
            raise InputError(f'{where}: give "{next(iter(shorthand))}" or "attack", but not both.')
        assumed += [] if "weapon" in shorthand else [DEFAULT_WEAPON]
        attacks = [{"weapon": DEFAULT_WEAPON} | shorthand]
    if len(attacks) > LONGEST_LIST // 4:
        raise InputError(f"{where}: a sheet holds at most {LONGEST_LIST // 4} attacks.")
    sheet = read(given | _in_full(given), D20Sheet, where)
    lines = [read_line(raw, sheet, f"{where}, attack {n}") for n, raw in enumerate(attacks, 1)]
    assumed += (guess for _, guesses in lines for guess in guesses)
    with at_place(where):
        sheet = replace(
            sheet,
            attacks=tuple(line for line, _ in lines),
            dr=str(reduction_of(sheet.dr)),
            spells=_merged(sheet.spells),
            assumed=sheet.assumed if "assumed" in given else tuple(assumed),
        )
        _check(sheet)
    return sheet


def spelled_out(entry: dict[str, Any], where: str) -> dict[str, Any]:
    """A copy of a `[[combatant]]` with its keys and shorthand written as the forms have them."""
    given = _respelled(entry, where)
    in_full = _in_full({name_key(key): value for key, value in given.items()})
    if lines := next((given[key] for key in given if name_key(key) == "attack"), None):
        in_full["attack"] = [_line_for_a_form(raw) for raw in as_list(lines)]
    return {key: in_full.get(name_key(key), value) for key, value in given.items()}


def _line_for_a_form(raw: object) -> object:
    """An attack spelled out for a form. A faulty one stays as written, for the GM to mend."""
    try:
        return line_in_full(raw, "")
    except InputError:
        return raw


def _respelled(entry: dict[str, Any], where: str) -> dict[str, Any]:
    given = as_table(entry, where)
    respelled = {_OTHER_SPELLINGS.get(name_key(key), key): value for key, value in given.items()}
    if len(respelled) < len(given):
        twice = next(key for key in given if name_key(key) in _OTHER_SPELLINGS)
        raise InputError(
            f'{where}: "{twice}" and "{_OTHER_SPELLINGS[name_key(twice)]}" are the same.'
        )
    return respelled


def _in_full(given: dict[str, Any]) -> dict[str, Any]:
    """The keys `dr` and `spell` in full, where a bare number or a bare name stood for them."""
    spells = as_list(given.get("spell", []))
    dr = given.get("dr", "")
    return {
        "spell": [{"name": spell} if isinstance(spell, str) else spell for spell in spells],
        "dr": str(dr) if type(dr) is int and abs(dr) < 10**6 else dr,
    }


def _merged(spells: tuple[PreparedSpell, ...]) -> tuple[PreparedSpell, ...]:
    """The spells with each listed once. One that was listed twice is prepared twice."""
    counts: dict[Any, int] = Counter()
    for spell in spells:
        counts[spell.name] += spell.count
    return tuple(
        read({"name": name, "count": count}, PreparedSpell, "spell")
        for name, count in counts.items()
    )


def _check(sheet: D20Sheet) -> None:
    if "improved combat expertise" in sheet.feats and "combat expertise" not in sheet.feats:
        raise InputError('feats: "improved combat expertise" requires "combat expertise".')
    keys = [name_key(line.name) or line.name for line in sheet.attacks]
    alike = (a.name for a, key in zip(sheet.attacks, keys, strict=True) if keys.count(key) > 1)
    if twice := next(alike, None):
        raise InputError(f'Two attacks are called "{twice}". Give one a "name", or use "count".')
