"""Other names for the shipped weapons: `cutlass`, `bite_large`, `martial_arts_strikes_grade_2`."""

from functools import cache
from typing import NamedTuple

from ..events.errors import name_key
from .shipped import pack_document, shipped_weapons

RANKED_GRIPS = ("natural", "unarmed")


class WeaponMatch(NamedTuple):
    """The weapon that a name stands for."""

    name: str
    rank: int | None = None  # 1-4, if the name gives an attack's size or grade
    near: bool = False  # critlog lacks the very weapon, and this one stands in


def match_other_name(name: str) -> WeaponMatch | None:
    """The shipped weapon that is also known by `name`, or None if there is none."""
    return _other_names().get(name_key(name))


@cache
def _other_names() -> dict[str, WeaponMatch]:
    document = pack_document("weapon-names.toml")
    others = {other: WeaponMatch(name) for other, name in document["same"].items()}
    others |= {other: WeaponMatch(name, near=True) for other, name in document["near"].items()}
    ranked = {w.name: WeaponMatch(w.name) for w in shipped_weapons() if w.grip in RANKED_GRIPS}
    ranked |= {other: match for other, match in others.items() if match.name in ranked}
    for name, match in ranked.items():
        for words, rank in document["ranks"].items():
            others[f"{name} {words}"] = match._replace(rank=rank)
    return {name_key(other): match for other, match in others.items()}
