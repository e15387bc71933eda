"""Holy and slaying attacks in RMU, which has no tables for large creatures to read them on."""

from msgspec.structs import replace

from ....events.combat import DefenceSet, OffenceSet
from ....events.sheets import AttackLine
from ....tables.library import Library
from ...kernel.hooks import Harm, Rule, Strike
from ...kernel.play import Play
from ...rules.traits import slaying
from ...rules.traits.kinds import is_of_kind

_MADE_FOR = "made for"  # the key, in a strike's options, of its quality and its kinds
_STEPS = {"holy": 1, "slaying": 2}


class Slaying(Rule):
    """Against its kinds, a holy attack's criticals are one step worse, and a slaying one's two."""

    name = slaying.Slaying.name
    title = slaying.Slaying.title
    keys = slaying.Slaying.keys

    def check_attack(self, line: AttackLine, tables: Library) -> None:
        slaying.Slaying().check_attack(line, tables)

    def before_attack(self, play: Play, strike: Strike) -> Strike:
        quality, kinds = slaying.made_for(strike.attacker, strike.line)
        made_for = {_MADE_FOR: (quality, *kinds)}
        return replace(strike, options=strike.options | made_for) if kinds else strike

    def amend_harm(self, harm: Harm, offence: OffenceSet, defence: DefenceSet) -> Harm:
        line = offence.line  # a hazard's has met no `before_attack`
        made_for = offence.options.get(_MADE_FOR) or (line.quality, *slaying.AGAINST.of(line))
        if harm.steps is None or harm.target is None or not isinstance(made_for, tuple):
            return harm
        quality, *kinds = made_for
        if not (kinds and is_of_kind(harm.target, *kinds)):
            return harm
        note = f"severity +{_STEPS[quality]} for a {quality} attack"
        return replace(harm, steps=harm.steps + _STEPS[quality], notes=(*harm.notes, note))
