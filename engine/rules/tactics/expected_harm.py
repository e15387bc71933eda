"""The harm to expect of an attack, read from its tables once and then found in a few steps."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ....events.effects import Critical, Effects
from ....events.errors import InputError
from ....events.sheets import CriticalClass
from ....tables.attack import AttackResult, AttackTable
from ....tables.library import Library
from ...combat.critical_reading import column_of
from ...combat.severity import as_felt, class_of, element_of, element_of_hits, moved
from ..traits.extra_critical import Extra
from ..traits.regenerates import Regeneration

A_ROUND = 0.15
"""The share of a combatant's part in a fight that one round is."""
ROUNDS_OF_BLEEDING = 3
ROUNDS_AHEAD = 4
"""The rounds that something which lasts is taken to count for."""

_LOWEST_ROLL, _HIGHEST_ROLL = 4, 95  # lower ones fumble, and higher ones are open-ended
_OPEN_ENDED = (110, 130, 150, 170, 190)  # one for each roll of 96-100
_EACH_OPEN = len(_OPEN_ENDED) / 100**2  # the chance of each value from 101 to 200
_BOUNDS = ((_HIGHEST_ROLL, 0.01), (_LOWEST_ROLL - 1, -0.01), (200, _EACH_OPEN), (100, -_EACH_OPEN))
_HITS_A_ROUND = 15  # that a foe is taken to lose, and that regeneration must make up for
_LEAST_LASTING = 0.3
_ROLLS = {"normal": range(1, 101), "large": (*range(1, _HIGHEST_ROLL + 1), *_OPEN_ENDED)}


class MeanHarm(NamedTuple):
    """Harm in two parts: hits, and the share of the victim's fighting that wounds take away."""

    hits: float = 0
    share: float = 0

    def share_of(self, hits_left: float) -> float:
        """The share of a victim with so many hits left that both parts take away, at most 1."""
        return min(1.0, self.share + self.hits / max(1, hits_left))


class ArmourFacts(NamedTuple):
    """What of a target decides which cell and which criticals it takes."""

    at: int
    felt_as: CriticalClass = "normal"
    softened: int = 0
    immune: frozenset[str] = frozenset()
    regenerates: Regeneration | None = None

    def lasting(self, element: str) -> float:
        """The share of an element's hits that this target takes, and does not regain in time."""
        if element in self.immune:
            return 0
        if self.regenerates is None or element in self.regenerates.but_not:
            return 1
        return max(_LEAST_LASTING, 1 - self.regenerates.hits / _HITS_A_ROUND)


class Edge(NamedTuple):
    """What of an attack decides its harm, apart from its bonus."""

    table: str
    cap: int | None = None  # the highest total that counts
    steps: int = 0  # of severity
    quality: str = "normal"
    slays: bool = False  # it is made for the target's kind
    extra: Extra | None = None


def expected_toll(tables: Library, edge: Edge, armour: ArmourFacts, bonus: int) -> MeanHarm:
    """The mean harm of one roll, where `bonus` is the attacker's sum less the target's."""
    hits, shares, _ = _running_sums(tables, edge, armour)
    return MeanHarm(_mean(hits, bonus), _mean(shares, bonus))


def chance_of_critical(tables: Library, edge: Edge, armour: ArmourFacts, bonus: int) -> float:
    """The chance that one roll scores a critical, where `bonus` is as for `expected_toll`."""
    return _mean(_running_sums(tables, edge, armour)[-1], bonus)


def toll_of(effects: Effects, immune: frozenset[str]) -> MeanHarm:
    """The harm of some effects to one with these immunities. Only the living faint."""
    lives = "unliving" not in immune
    if effects.dies_in == 0 or (lives and effects.unconscious):
        return MeanHarm(effects.hits, 1)
    stun = max(effects.stun, effects.no_parry) + effects.no_parry / 3
    stun += (effects.stun_25 + 2 * effects.stun_50 + 3 * effects.stun_75) / 4
    rounds = (0 if "stun" in immune else stun) + effects.must_parry / 2 + effects.stagger / 4
    rounds += effects.prone + (effects.downed + effects.disarmed) / 2
    penalty_lasts = min(1, A_ROUND * effects.penalty_rounds) if effects.penalty_rounds else 1
    share = A_ROUND * rounds - penalty_lasts * effects.penalty / 100 + effects.grapple / 200
    share += (bool(effects.useless) + bool(lives and effects.dies_in)) / 3
    bleeding = 0 if "bleeding" in immune else ROUNDS_OF_BLEEDING * effects.bleed
    return MeanHarm(effects.hits + bleeding, min(1, share))


def _mean(sums: list[float], bonus: int) -> float:
    """The mean over a d100 of the values that `sums` adds up, the last of which repeats."""
    top = len(sums) - 1
    last, mean = sums[top] - sums[top - 1], 0.0
    for roll, weight in _BOUNDS:
        if (total := bonus + roll) > 0:
            mean += weight * (sums[total] if total <= top else sums[top] + last * (total - top))
    return mean


@lru_cache(maxsize=2048)
def _running_sums(tables: Library, edge: Edge, armour: ArmourFacts) -> list[list[float]]:
    """For each total from 0 up: the hits, the shares and the criticals of all totals up to it."""
    try:
        table = tables.attack(edge.table)
        at, top = min(armour.at, len(table.armour_types)), min(table.top, edge.cap or table.top)
        cells = [table.lookup(total, at) for total in range(1, max(1, top) + 1)]
        distinct = {cell.cell: cell for cell in cells}.items()
        tolls = {text: _toll_of_cell(tables, table, cell, edge, armour) for text, cell in distinct}
    except InputError:  # the attack itself will tell the GM which table is wanting
        return [[0, 0]] * 3
    columns = zip(*(tolls[cell.cell] for cell in cells), strict=True)
    return [list(accumulate(column, initial=0.0)) for column in columns]


def _toll_of_cell(
    tables: Library, table: AttackTable, cell: AttackResult, edge: Edge, armour: ArmourFacts
) -> tuple[float, float, float]:
    """A cell's hits and share, and 1 if it scores a critical."""
    hits, spared = cell.hits * armour.lasting(element_of_hits(table, cell.criticals)), 1.0
    for critical in (criticals := _criticals(table, cell, edge, armour)):
        if lasting := armour.lasting(element_of(critical)):
            toll = _toll_of_critical(tables, critical, edge.quality, armour.immune)
            hits, spared = hits + toll.hits * lasting, spared * (1 - toll.share)
    return hits, 1 - spared, bool(criticals)


def _criticals(
    table: AttackTable, cell: AttackResult, edge: Edge, armour: ArmourFacts
) -> tuple[Critical, ...]:
    if not (shifted := cell.severity and moved(column_of(cell.severity), edge.steps)):
        return ()
    severity, _ = moved(shifted[0], 0, armour.softened) or shifted
    earned = list(table.criticals_for(severity, cell))
    if edge.extra and (milder := moved(earned[0].severity, edge.extra.steps)):
        earned.append(Critical(milder[0], edge.extra.table))
    if edge.slays and armour.felt_as == "normal":
        earned.append(Critical(severity, "large"))
    return as_felt(earned, armour.felt_as)


@lru_cache(maxsize=2048)
def _toll_of_critical(
    tables: Library, critical: Critical, quality: str, immune: frozenset[str]
) -> MeanHarm:
    table, is_normal = tables.critical(critical.table), class_of(critical) == "normal"
    by_quality = quality if quality in table.columns else table.columns[0]
    column = critical.severity if is_normal else by_quality
    entries = (table.lookup(roll, column) for roll in _ROLLS["normal" if is_normal else "large"])
    effects = [entry.branch.bare.effects if entry.branch else entry.effects for entry in entries]
    tolls = {each: toll_of(each, immune) for each in set(effects)}
    hits, shares = zip(*map(tolls.__getitem__, effects), strict=True)
    return MeanHarm(sum(hits) / len(effects), sum(shares) / len(effects))
