"""How a critical is felt: its severity moved, its element, and the tables of large creatures."""

from collections.abc import Iterable
from typing import get_args

from ...events.combat import CriticalBegun
from ...events.effects import Critical
from ...events.errors import name_key
from ...events.sheets import CriticalClass, Element
from ...tables.attack import AttackTable
from ...tables.editions import plain_name

SEVERITIES = "ABCDEFGHIJ"  # `find` puts a Z one under A
STEP_UNDER_A = -25  # to the roll of an A, for each step of toughness that is left over
_IGNORED = {"large": "A", "super-large": "ABC"}
_CLASSES: dict[str, CriticalClass] = {
    name_key("large"): "large",
    name_key("large spell"): "large",
    name_key("super-large"): "super-large",
    name_key("super-large spell"): "super-large",
}


def moved(severity: str, steps: int, softened: int = 0) -> tuple[str, int] | None:
    """A severity moved up by `steps` and down by `softened`, and the modifier to its roll.

    None if `steps` take it under A. Softening never does: it lowers the roll of the A instead.
    """
    if (place := SEVERITIES.find(severity) + steps) < 0:
        return None
    place = min(place - softened, len(SEVERITIES) - 1)
    return SEVERITIES[max(place, 0)], STEP_UNDER_A * max(-place, 0)


def as_felt(criticals: Iterable[Critical], felt_as: CriticalClass) -> tuple[Critical, ...]:
    """The criticals that a creature of this class takes in place of a man-sized one's."""
    if felt_as == "normal":
        return tuple(criticals)
    felt = (critical for critical in criticals if critical.severity not in _IGNORED[felt_as])
    return tuple(
        Critical(critical.severity, f"{felt_as} spell", element=element)
        if (element := element_of(critical))
        else Critical(critical.severity, felt_as)
        for critical in felt
    )


def class_of(critical: Critical) -> CriticalClass:
    """The class of creature that a critical's table is for."""
    return _CLASSES.get(name_key(critical.table), "normal")


def element_of(critical: Critical | CriticalBegun) -> str:
    """The element that a critical harms by, such as "heat", or "" if it is a weapon's."""
    return critical.element or _element_of_table(critical.table)


def element_of_hits(table: AttackTable, criticals: tuple[Critical, ...]) -> str:
    """The element of an attack's own hits, or "". A flaming sword's hits are still a sword's."""
    if table.critical is None and criticals:
        return element_of(criticals[0])
    return _element_of_table(table.critical or "")


def _element_of_table(table: str) -> str:
    return name if (name := plain_name(table).casefold()) in get_args(Element) else ""
