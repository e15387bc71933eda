"""The trait `severity_shift`: a weapon whose criticals are some steps worse, or milder."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ....events.combat import DefenceSet, OffenceSet
from ...kernel.forms.fields import number
from ...kernel.hooks import Harm, Key, Trait
from . import ROLEMASTER

_FIELD = number("severity_shift", "Raises severity by", -4, 4)
SHIFT = Key(
    "severity_shift", Annotated[int, Meta(ge=-4, le=4)], 0, (_FIELD,), on="attack", on_hazards=True
)


class SeverityShift(Trait):
    name = "severity_shift"
    title = "A shift of severity"
    systems = ROLEMASTER
    keys = (SHIFT,)

    def amend_harm(self, harm: Harm, offence: OffenceSet, defence: DefenceSet) -> Harm:
        if harm.steps is None or not (steps := SHIFT.of(offence.line)):
            return harm
        note = f"severity {steps:+d} for the weapon"
        return replace(harm, steps=harm.steps + steps, notes=(*harm.notes, note))
