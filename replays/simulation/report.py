"""A tally as chances with their intervals. This is the document that `--json` prints."""

from itertools import accumulate
from typing import get_args

from msgspec import Struct
from msgspec.structs import asdict

from .intervals import Estimate, mean, paired_difference, proportion
from .study import Study, differences
from .tally import Fact, Fate, Tally


class Frequency(Estimate, frozen=True):
    count: int
    example: int | None  # the first run in which it happened


class Side(Struct, frozen=True):
    name: str
    wins: Frequency


class Fates(Struct, frozen=True, kw_only=True):
    """How often a combatant meets each fate. A run counts under the worst that it left it in."""

    name: str
    side: str
    dies: Frequency  # dead or dying
    dead: int
    dying: int
    bleeding: int
    down: int


class Length(Struct, frozen=True, kw_only=True):
    """Rounds until one side was left."""

    mean: Estimate
    median: int
    shortest: int
    longest: int
    counts: dict[int, int]


class Results(Struct, frozen=True, kw_only=True):
    wins: dict[str, int]
    draws: int
    unfinished: int  # draws in which two sides still stood after the last round
    sides: tuple[Side, ...]
    draw: Frequency
    combatants: tuple[Fates, ...]
    rounds: Length


class Difference(Struct, frozen=True, kw_only=True):
    """What the other rules add."""

    wins: dict[str, Estimate]
    draw: Estimate
    dies: dict[str, Estimate]
    rounds: Estimate


class Compared(Results, frozen=True, kw_only=True):
    rules: dict[str, str | bool | int]  # those that differ
    difference: Difference


class SimulationReport(Results, frozen=True, kw_only=True):
    name: str
    runs: int
    seed: int
    compared: Compared | None


def report_of(study: Study, tally: Tally) -> SimulationReport:
    """The report of a study's runs so far, of which `tally` must hold one at least."""
    first, *others = study.versions
    results, compared = _results(study, tally, 0), None
    if others:
        compared = Compared(
            **asdict(_results(study, tally, 1)),
            rules=differences(first.rules, others[0].rules),
            difference=_difference(tally, results),
        )
    return SimulationReport(
        **asdict(results), name=first.name, runs=tally.runs, seed=study.seed, compared=compared
    )


def _results(study: Study, tally: Tally, version: int) -> Results:
    def chance(fact: Fact) -> Frequency:
        count, example = tally.facts[version, fact], tally.first_runs.get((version, fact))
        return Frequency(**asdict(proportion(count, tally.runs)), count=count, example=example)

    sheets, draw = study.versions[version].sheets, chance(("draw", ""))
    names = dict.fromkeys(sheet.side for sheet in sheets)
    sides = tuple(Side(name, chance(("wins", name))) for name in names)
    combatants = tuple(
        Fates(
            name=sheet.name,
            side=sheet.side,
            dies=chance(("dies", sheet.name)),
            **{fate: tally.facts[version, (fate, sheet.name)] for fate in get_args(Fate)},
        )
        for sheet in sheets
    )
    return Results(
        wins={side.name: side.wins.count for side in sides},
        draws=draw.count,
        unfinished=tally.facts[version, ("unfinished", "")],
        sides=sides,
        draw=draw,
        combatants=combatants,
        rounds=_length_figures(tally, version),
    )


def _length_figures(tally: Tally, version: int) -> Length:
    counts = {rounds: n for (of, rounds), n in sorted(tally.lengths.items()) if of == version}
    so_far = zip(counts, accumulate(counts.values()), strict=True)
    return Length(
        mean=mean(counts),
        median=next(rounds for rounds, runs in so_far if 2 * runs >= tally.runs),
        shortest=min(counts),
        longest=max(counts),
        counts=counts,
    )


def _difference(tally: Tally, results: Results) -> Difference:
    def change(fact: Fact) -> Estimate:
        lost, gained = (tally.facts[version, fact] - tally.in_both[fact] for version in (0, 1))
        return paired_difference(gained, lost, tally.runs)

    return Difference(
        wins={side: change(("wins", side)) for side in results.wins},
        draw=change(("draw", "")),
        dies={each.name: change(("dies", each.name)) for each in results.combatants},
        rounds=mean(tally.longer_by),
    )
