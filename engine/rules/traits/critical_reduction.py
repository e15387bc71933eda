"""The trait `critical_reduction`: a tough creature takes criticals one or two steps milder."""

from msgspec.structs import replace

from ....events.combat import DefenceSet, OffenceSet
from ...kernel.forms.fields import number
from ...kernel.hooks import Harm, Key, Trait
from . import ROLEMASTER

_FIELD = number("critical_reduction", "Lowers severity by", 0, 2)
REDUCTION = Key("critical_reduction", int, 0, (_FIELD,))


class CriticalReduction(Trait):
    name = "critical_reduction"
    title = "Critical reduction"
    systems = ROLEMASTER
    keys = (REDUCTION,)

    def amend_harm(self, harm: Harm, offence: OffenceSet, defence: DefenceSet) -> Harm:
        if harm.steps is None or not (steps := harm.target and REDUCTION.of(harm.target)):
            return harm
        note = f"severity {-steps:+d} for toughness"
        return replace(harm, softened=harm.softened + steps, notes=(*harm.notes, note))
