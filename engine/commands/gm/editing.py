"""The GM changes a sheet in the middle of a fight."""

from typing import Any

from msgspec.structs import replace

from ....events.combat import ConditionChanged
from ....events.errors import InputError, name_key
from ....events.event import GM_ONLY
from ....events.fight import NotesSet
from ....events.rulings import AutopilotSet
from ....events.systems import Sheet
from ...campaign.entrants import Entrants
from ...combat.joining import appearance, keep_up_appearances, log_sheet
from ...kernel.combatant import Combatant
from ...kernel.play import Play
from ...kernel.sheet_entries import as_entry
from ...sheets.rearming import rearmed


def edit_sheet(play: Play, combatant: Combatant, changes: dict[str, Any]) -> None:
    """Logs a change to some keys of a combatant's sheet. Raises InputError."""
    if (sheet := _edited(play, combatant, changes)) == combatant.sheet:
        return
    if (apart := replace(sheet, notes=combatant.sheet.notes)) != combatant.sheet:
        weapons = play.rules.system.weapons(apart, play.tables)
        changed = tuple(changes_between(combatant.sheet, apart))
        change_sheet(play, replace(combatant, sheet=apart, weapons=weapons), changed)
    if sheet.notes != combatant.sheet.notes:
        play.emit(NotesSet(who=combatant.id, notes=sheet.notes, audience=GM_ONLY))


def change_sheet(play: Play, edited: Combatant, changed: tuple[str, ...]) -> None:
    """Logs a combatant's new sheet and weapons, and what follows from them. Raises InputError."""
    who, old, new = edited.id, play[edited.id].sheet, edited.sheet
    if new.hidden and not old.hidden and who in play.record.shown:
        raise InputError(f"The players have seen {new.name}, so it can't be hidden again.")
    if who not in play.record.shown and old.hidden and not new.hidden:
        play.emit(appearance(who, new, new.alias or new.name))
    else:
        keep_up_appearances(play, who, old, new)
    log_sheet(play, edited, changed)
    if new.auto != old.auto:
        play.emit(AutopilotSet(who=(who,), on=new.auto, audience=GM_ONLY))
    if new.surprised != old.surprised:
        play.emit(ConditionChanged(who=who, surprised=new.surprised, audience=play.onlookers(who)))


def changes_between(old: Sheet, new: Sheet) -> dict[str, Any]:
    """The `changes` of the edit that makes one sheet of the other."""
    before, after = as_entry(old), as_entry(new)
    return {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}


def _edited(play: Play, combatant: Combatant, changes: dict[str, Any]) -> Sheet:
    others = (other.sheet for other in play.scene.combatants.values() if other is not combatant)
    entry = _with_changes(as_entry(combatant.sheet), {"assumed": None, "count": None} | changes)
    entry = rearmed(entry, combatant.sheet, play.tables)
    sheet, *copies = Entrants(play.rules.system, play.tables, others).add(entry, "The sheet")
    if copies:
        raise InputError('A sheet in play has no "count". Add the copies as new combatants.')
    if sheet.carried:
        raise InputError("A sheet in play can't become a character of the roster. Enlist it.")
    if sheet.hits_lost:
        raise InputError('A sheet in play has no "hits_lost". Change its hits instead.')
    still_assumed = tuple(guess for guess in sheet.assumed if guess in combatant.sheet.assumed)
    return replace(sheet, assumed=still_assumed)


def _with_changes(entry: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """An entry with some keys replaced. None returns one to its default."""
    changed = {name_key(key) for key in changes}
    kept = {key: value for key, value in entry.items() if name_key(key) not in changed}
    return kept | {key: value for key, value in changes.items() if value is not None}
