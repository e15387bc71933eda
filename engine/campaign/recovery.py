"""Rest and healing between fights."""

from msgspec.structs import replace

from ...events.campaign.characters import Options
from ...events.campaign.commands import Treat
from ...events.condition import Condition, LastingWound
from ...events.errors import InputError
from ...events.sheets import D20Sheet, D100Sheet, Sheet
from ..d20.marks import CAST, NONLETHAL, STABLE

DAY = 24


def rested(condition: Condition, sheet: Sheet, hours: int, options: Options) -> Condition:
    """Rest binds every wound and wakes the knocked out. Raises InputError for the dying."""
    if cause := dying_of(condition, sheet):
        raise InputError(f"{sheet.name} is dying of {cause}. Heal that, or record the death.")
    older = (
        replace(wound, bleed=0, unconscious=False, rested=wound.rested + hours)
        for wound in condition.wounds
    )
    condition = replace(condition, wounds=tuple(w for w in older if not _has_mended(w, options)))
    if isinstance(sheet, D20Sheet):
        return _rested_in_d20(condition, sheet.level, hours, options)
    power = max(sheet.pp, condition.power_used) * hours // options.sleep_hours
    return _with_hits(_with_power(condition, power), hours * options.hits_per_hour)


def healed(condition: Condition, sheet: Sheet, command: Treat) -> Condition:
    """Raises InputError."""
    known = {wound.id for wound in condition.wounds}
    if unknown := [id for id in command.wounds if id not in known]:
        raise InputError(f"{sheet.name} has no wound {unknown[0]}.")
    dead = condition.dead if command.dead is None else command.dead
    wounds = tuple(
        replace(wound, bleed=0) if command.bind else wound
        for wound in condition.wounds
        if wound.id not in command.wounds and (dead or wound.dies_in != 0)
    )
    most = sheet.pp if isinstance(sheet, D100Sheet) else 0
    power = max(command.power, min(0, condition.power_used - most))
    condition = _with_power(replace(condition, wounds=wounds, dead=dead), power)
    condition = _with_hits(condition, command.hits)
    return restocked(condition) if command.restock else condition


def dying_of(condition: Condition, sheet: Sheet) -> str | None:
    if fatal := next((wound for wound in condition.wounds if wound.dies_in is not None), None):
        return f"a wound: {fatal.label}"
    sunk = isinstance(sheet, D100Sheet) and sheet.hits - condition.damage < -sheet.co
    return "loss of hits" if sunk else None


def restocked(condition: Condition) -> Condition:
    return replace(condition, ammo_used={}, broken=())


def days_to_mend(wound: LastingWound, options: Options) -> int | None:
    """None: rest will never do it."""
    days = {
        "light": options.light_days,
        "moderate": options.moderate_days,
        "serious": options.serious_days,
    }
    return days.get(wound.grade) if wound.dies_in is None else None


def _has_mended(wound: LastingWound, options: Options) -> bool:
    days = days_to_mend(wound, options)
    return days is not None and wound.rested >= days * DAY


def _rested_in_d20(condition: Condition, level: int, hours: int, options: Options) -> Condition:
    """A hit a level for each night, and as much of non-lethal damage for each hour."""
    nights = (hours + DAY - min(DAY, options.sleep_hours)) // DAY
    level, nonlethal = max(1, level), condition.marks.get(NONLETHAL, 0)
    shaken_off = min(nonlethal, hours * level)
    marks = {
        key: value
        for key, value in condition.marks.items()
        if not (nights and key.startswith(CAST))
    }
    # One who has come through a rest is no longer dying.
    marks |= {NONLETHAL: nonlethal - shaken_off, STABLE: condition.damage}
    return _with_hits(replace(condition, marks=marks), shaken_off + nights * level)


def _with_hits(condition: Condition, hits: int) -> Condition:
    damage = max(0, condition.damage - hits)
    marks = {
        key: min(value, damage) if key in (NONLETHAL, STABLE) else value
        for key, value in condition.marks.items()
    }
    return replace(condition, damage=damage, marks={k: v for k, v in marks.items() if v})


def _with_power(condition: Condition, power: int) -> Condition:
    return replace(
        condition, power_used=max(min(0, condition.power_used), condition.power_used - power)
    )
