"""Every number in a fight is a list of labelled parts, so that it can always be explained."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct


class Part(Struct, frozen=True, array_like=True, gc=False):
    """One term of a sum, stored as `["snap", -20]`. A label never holds a combatant's name."""

    label: str
    value: int


Parts = tuple[Part, ...]
_value_of = attrgetter("value")


def total(parts: Iterable[Part]) -> int:
    """The sum of these parts."""
    return sum(map(_value_of, parts))


def nonzero(*parts: Part) -> Parts:
    """These parts, without those whose value is 0."""
    return tuple(filter(_value_of, parts))
