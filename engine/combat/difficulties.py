"""The difficulties of a maneuver, which the editions of Rolemaster share."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from ..kernel.forms.fields import Field, Option, choice_among
from ..kernel.words import signed

DIFFICULTIES = {
    "routine": 30,
    "easy": 20,
    "light": 10,
    "medium": 0,
    "hard": -10,
    "very hard": -20,
    "extremely hard": -30,
    "sheer folly": -50,
    "absurd": -70,
}


def difficulty_field(modifiers: dict[str, int]) -> Field:
    """A form's choice among these difficulties, which is medium by default."""
    options = modifier_options(modifiers)
    return replace(choice_among("difficulty", "Difficulty", options), default="medium")


def modifier_options(modifiers: Mapping[Any, int]) -> tuple[Option, ...]:
    """An option for each name, which shows its modifier."""
    return tuple(Option(name, name.capitalize(), signed(n)) for name, n in modifiers.items())
