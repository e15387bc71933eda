"""Reads a d100 sheet from a `[[combatant]]`, and fills out a half-made one."""

from typing import Any

from ....events.errors import InputError
from ....events.sheets import BaseSheet
from ....events.systems.d100 import D100Sheet
from ....tables.library import Library
from ...combat.attack_lines import read_table_sheet
from ...combat.tempo import tempo
from ...kernel.combatant import Combatant
from ...kernel.entry_keys import spelling_in

_ASSUMPTIONS = {
    "level": "level 1",
    "at": "AT 1",
    "db": "DB 0",
    "qu": "Quickness +0",
    "co": "Constitution 50",
}


def d100(combatant: Combatant) -> D100Sheet:
    """The sheet of a combatant that is known to be of the d100 system."""
    sheet: BaseSheet = combatant.sheet
    assert isinstance(sheet, D100Sheet)
    return sheet


def activity_budget(combatant: Combatant) -> int:
    """The activity that a combatant has in a round: 100%, 200% with haste, or 50% if slowed."""
    return tempo(combatant)


def read_sheet(entry: dict[str, Any], tables: Library, where: str) -> D100Sheet:
    """The d100 sheet that a `[[combatant]]` gives. Raises InputError, naming `where`."""
    entry = spelled_out(entry, where)
    return read_table_sheet(entry, D100Sheet, _ASSUMPTIONS, tables.of_edition("d100"), where)


def spelled_out(entry: dict[str, Any], where: str) -> dict[str, Any]:
    """The entry with an `rr` that goes by threat moved to `resistances`. Raises InputError."""
    written = spelling_in(entry, "rr")
    if not isinstance(entry.get(written), dict):
        return entry
    if spelling_in(entry, "resistances") in entry:
        raise InputError(f'{where}: give the threats under "rr" or "resistances", but not both.')
    return {"resistances" if key == written else key: value for key, value in entry.items()}
