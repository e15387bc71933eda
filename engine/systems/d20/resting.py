"""Hits and spells between fights."""

from msgspec.structs import replace

from ....events.campaign.characters import Options
from ....events.condition import DAY, Condition
from .marks import CAST, NONLETHAL, STABLE


def rested(condition: Condition, level: int, hours: int, options: Options) -> Condition:
    """The condition after a rest: a hit a level each night, or each hour if it is non-lethal."""
    nights = (hours + DAY - min(DAY, options.sleep_hours)) // DAY
    level, nonlethal = max(1, level), condition.marks.get(NONLETHAL, 0)
    shaken_off = min(nonlethal, hours * level)
    marks = {k: v for k, v in condition.marks.items() if not (nights and k.startswith(CAST))}
    # One who has come through a rest is no longer dying.
    marks |= {NONLETHAL: nonlethal - shaken_off, STABLE: condition.damage}
    return _with_hits(replace(condition, marks=marks), shaken_off + nights * level)


def healed(condition: Condition, most_hits: int, hits: int) -> Condition:
    """The condition after healing, in which each point stops 1 of bleeding and any stabilises."""
    wounds, left = list(condition.wounds), max(0, hits)
    for place, wound in sorted(enumerate(wounds), key=lambda pair: -pair[1].bleed):
        stopped = min(left, wound.bleed)
        wounds[place], left = replace(wound, bleed=wound.bleed - stopped), left - stopped
    condition = _with_hits(replace(condition, wounds=tuple(wounds)), hits)
    if hits > 0 and condition.damage > most_hits:
        return replace(condition, marks=condition.marks | {STABLE: condition.damage})
    return condition


def _with_hits(condition: Condition, hits: int) -> Condition:
    damage = max(0, condition.damage - hits)
    marks = {
        key: min(value, damage) if key in (NONLETHAL, STABLE) else value
        for key, value in condition.marks.items()
    }
    return replace(condition, damage=damage, marks={k: v for k, v in marks.items() if v})
