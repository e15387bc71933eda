"""Rest and healing between fights."""

from msgspec.structs import replace

from ...events.campaign.characters import Options
from ...events.campaign.commands import Treat
from ...events.combat import Status
from ...events.condition import DAMAGED, DAY, Condition, LastingWound
from ...events.errors import InputError
from ...events.systems import Sheet
from ..kernel.combatant import Combatant
from ..registry import RULEBOOK


def rested(condition: Condition, sheet: Sheet, hours: int, options: Options) -> Condition:
    """The condition after a rest, which binds every wound and wakes the knocked out."""
    older = (
        replace(wound, bleed=0, unconscious=False, rested=wound.rested + hours)
        for wound in condition.wounds
    )
    condition = replace(condition, wounds=tuple(w for w in older if not _has_mended(w, options)))
    return RULEBOOK.system_of(sheet).rested(condition, sheet, hours, options)


def healed(condition: Condition, sheet: Sheet, command: Treat) -> Condition:
    """The condition after the GM's healing. Raises InputError for a wound that it has not."""
    known = {wound.id for wound in condition.wounds}
    if unknown := [id for id in command.wounds if id not in known]:
        raise InputError(f"{sheet.name} has no wound {unknown[0]}.")
    dead = condition.dead if command.dead is None else command.dead
    wounds = tuple(
        replace(wound, bleed=0) if command.bind else wound
        for wound in condition.wounds
        if wound.id not in command.wounds and (dead or wound.dies_in != 0)
    )
    condition = replace(condition, wounds=wounds, dead=dead)
    condition = RULEBOOK.system_of(sheet).treated(condition, sheet, command.hits, command.power)
    return restocked(condition) if command.restock else condition


def status_of(condition: Condition, sheet: Sheet) -> Status:
    """The status that a character would have if it joined a fight now."""
    if condition.dead:
        return "dead"
    combatant = Combatant(
        id="", place=0, sheet=sheet, weapons={}, damage=condition.damage, marks=condition.marks
    )
    by_hits = RULEBOOK.system_of(sheet).status_by_hits(combatant)
    if by_hits in ("dying", "dead") or dying_of(condition, sheet):
        return "dying"  # between fights, only the GM records a death
    return "unconscious" if any(wound.unconscious for wound in condition.wounds) else by_hits


def dying_of(condition: Condition, sheet: Sheet) -> str | None:
    """What a character is dying of, if rest will not save it, or else None."""
    if fatal := next((wound for wound in condition.wounds if wound.dies_in is not None), None):
        return f"a wound: {fatal.label}"
    is_too_hurt = RULEBOOK.system_of(sheet).is_too_hurt_to_rest(condition, sheet)
    return "loss of hits" if is_too_hurt else None


def restocked(condition: Condition) -> Condition:
    """The condition with full ammunition and no broken or damaged gear."""
    marks = {key: value for key, value in condition.marks.items() if not key.startswith(DAMAGED)}
    return replace(condition, marks=marks, ammo_used={}, broken=())


def days_to_mend(wound: LastingWound, options: Options) -> int | None:
    """The days of rest in all that mend this wound, or None if rest never will."""
    days = {
        "light": options.light_days,
        "moderate": options.moderate_days,
        "serious": options.serious_days,
    }
    return days.get(wound.grade) if wound.dies_in is None else None


def _has_mended(wound: LastingWound, options: Options) -> bool:
    days = days_to_mend(wound, options)
    return days is not None and wound.rested >= days * DAY
