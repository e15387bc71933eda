"""The figures of a sheet of finished totals, which its player states anew at each level."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from ...events.errors import InputError, name_key
from ...events.reading import one_of, read
from ...events.systems import Sheet
from ..combat.casting import spells_of
from ..registry import RULEBOOK

Path = tuple[str | int, ...]


class GrowingFigure(Struct, frozen=True):
    """A number that a level may change, and where a stored sheet has it."""

    value: int
    path: Path


def growing_figures(sheet: Sheet) -> dict[str, GrowingFigure]:
    """The figures that a level may change, each under a label of its own."""
    figures: dict[str, GrowingFigure] = {}
    for label, value, path in _figures_of(sheet):
        while any(name_key(label) == name_key(other) for other in figures):
            label = f"{label} ({path[0]})"
        figures[label] = GrowingFigure(value, path)
    return figures


def changed_figures(sheet: Sheet, stated: Mapping[str, int]) -> dict[str, tuple[int, int]]:
    """Each stated figure that differs, with its old and its new value. Raises InputError."""
    figures = growing_figures(sheet)
    by_key = {str(f.path[0]): label for label, f in figures.items() if len(f.path) == 1}
    changes: dict[str, tuple[int, int]] = {}
    for written, value in stated.items():
        label = by_key.get(written) or one_of(written, list(figures), "The figure")
        if label in changes:
            raise InputError(f"{label} is given twice.")
        changes[label] = figures[label].value, value
    return {label: (old, new) for label, (old, new) in changes.items() if old != new}


def with_figures(sheet: Sheet, changes: Mapping[str, tuple[int, int]]) -> Sheet:
    """The sheet with the new figures. Raises InputError for one that is out of bounds."""
    stored, figures = msgspec.json.decode(msgspec.json.encode(sheet)), growing_figures(sheet)
    for label, (_, value) in changes.items():
        *outer, key = figures[label].path
        holder: Any = stored
        for step in outer:
            holder = holder[step]
        holder[key] = value
        holder.pop(f"{key}_parts", None)  # they would no longer add up to it
    return read(stored, type(sheet), "The new figures")


def _figures_of(sheet: Sheet) -> Iterator[tuple[str, int, Path]]:
    for key, label in RULEBOOK.system_of(sheet).growing_keys.items():
        yield label, getattr(sheet, key), (key,)
    for place, line in enumerate(sheet.attacks):
        ob = next(field for field in msgspec.structs.fields(line) if field.name == "ob")
        yield line.name, line.ob, ("attack", place, ob.encode_name)
    for place, spell in enumerate(spells_of(sheet)):
        if spell.weapon:
            yield spell.name, spell.ob, ("spell", place, "ob")
        if "casting" in spell.traits:
            path = ("spell", place, "traits", "casting")
            yield f"{spell.name} casting", spell.traits["casting"], path
        elif (casting := getattr(spell, "casting", None)) is not None:
            yield f"{spell.name} casting", casting, ("spell", place, "casting")
    for skill, bonus in sheet.skills.items():
        yield skill, bonus, ("skills", skill)
