"""Effects as a form, for when the GM states or confirms them."""

from typing import get_args

import msgspec

from ....events.actions import Values
from ....events.effects import Breakable, Effects, Grade, Limb
from ....events.reading import read
from .fields import Field, advanced, choice_of, number, toggle

_MOST_ROUNDS = 1000

EFFECT_FIELDS = (
    Field(key="hits", label="Hits", kind="number", min=0),
    Field(key="stun", label="Rounds stunned", kind="number", min=0, max=_MOST_ROUNDS),
    Field(key="no_parry", label="Rounds without parry", kind="number", min=0, max=_MOST_ROUNDS),
    Field(key="must_parry", label="Rounds of must parry", kind="number", min=0, max=_MOST_ROUNDS),
    Field(key="bleed", label="Bleeding a round", kind="number", min=0),
    Field(key="penalty", label="Penalty", kind="number", min=-1000, max=0, help="Such as -20."),
    Field(key="unconscious", label="Unconscious", kind="toggle"),
    number("dies_in", "Dies in rounds", 0, _MOST_ROUNDS, help="0 is at once."),
    *advanced(
        number("penalty_rounds", "Rounds of the penalty", 1, _MOST_ROUNDS),
        number("must_parry_penalty", "Must parry at", -1000, 0),
        number("bonus", "Attacker's bonus", 0),
        number("bonus_rounds", "Rounds of the bonus", 1, _MOST_ROUNDS),
        toggle("downed", "Downed"),
        toggle("prone", "Prone"),
        toggle("disarmed", "Disarmed"),
        choice_of("useless", "Useless limb", get_args(Limb)),
        choice_of("breaks", "Broken gear", get_args(Breakable)),
        choice_of("grade", "Grade of the wound", get_args(Grade)),
    ),
)


def nested(fields: tuple[Field, ...]) -> tuple[Field, ...]:
    """The fields for a command or a spell, which holds them under the key `effects`."""
    return tuple(msgspec.structs.replace(field, key=f"effects.{field.key}") for field in fields)


NESTED_EFFECT_FIELDS = nested(EFFECT_FIELDS)


def effects_from(values: Values) -> Effects:
    """The effects that a filled-in form gives. Raises InputError if a value doesn't fit."""
    return read(values, Effects, "Effects")
