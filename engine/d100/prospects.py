"""All that a d100 attack may come to, before its die is rolled."""

from collections.abc import Iterator

from ...events.parts import total
from ..combat.attacks import as_the_rules_may_have_it, terms_of
from ..combat.criticals import criticals_earned
from ..odds.chances import merged, throws
from ..play import Play
from ..seams import Prospect
from ..state import Task
from .attack import with_ambush
from .outcome import judge


def foresee_attack(play: Play, task: Task) -> Iterator[Prospect]:
    begun, offence, defence = terms_of(task)
    table = play.tables.attack(begun.table)
    reaches_the_top = table.top - total(offence.parts) + total(defence.parts)
    blows = merged(
        (with_ambush(judge(play.rules, begun, offence, defence, table, faces), offence), chance)
        for faces, chance in throws(begun.dice, alike_from=reaches_the_top)
    )
    for blow, chance in as_the_rules_may_have_it(play, task, blows).items():
        yield Prospect(chance, blow, play[begun.target], criticals_earned(play.rules, task, blow))
