"""A simulation's report, for a terminal."""

from collections.abc import Iterator

from rich.text import Text

from ...replays.simulation.intervals import Estimate
from ...replays.simulation.report import Compared, Frequency, Results, SimulationReport
from ...replays.simulation.study import MOST_ROUNDS
from .figures import figures, percent
from .terminal import print_lines, styled


def print_report(report: SimulationReport) -> None:
    """Prints a simulation's results, beside those under the other rules if it compared any."""
    print_lines(styled(f"{report.name}: {report.runs:,} runs, seed {report.seed}", "bold"))
    if other := report.compared:
        rules = (f"{key} = {str(value).lower()}" for key, value in other.rules.items())
        print_lines(styled(f"The other rules: {', '.join(rules)}"))
    for table in _side_by_side(report, other) if other else _tables_of_one_report(report):
        print_lines(Text(), *table)
    print_lines(Text(), *(styled(note, "dim") for note in _notes(report)))


def _tables_of_one_report(report: SimulationReport) -> Iterator[list[Text]]:
    wins = [(name, _chance(chance), _example_run(chance)) for name, chance in _outcomes(report)]
    yield figures(("Side", "Wins", "See run"), wins)
    fates = (
        (c.name, _chance(c.dies), *(percent(n / report.runs) for n in counts), _example_run(c.dies))
        for c in report.combatants
        for counts in [(c.dead, c.dying, c.bleeding, c.down)]
    )
    yield figures(("Combatant", "Dies", "Dead", "Dying", "Bleeding", "Down", "See run"), fates)
    length = report.rounds
    words = (
        f"Rounds: mean {_mean(length.mean)}, median {length.median},"
        f" shortest {length.shortest}, longest {length.longest}."
    )
    yield [styled(words)]


def _side_by_side(report: SimulationReport, other: Compared) -> Iterator[list[Text]]:
    difference, headings = other.difference, ("As written", "Other rules", "Difference")
    changes = (*difference.wins.values(), difference.draw)
    outcomes = zip(_outcomes(report), _outcomes(other), changes, strict=True)
    wins = [
        (name, _chance(a), _chance(b), _change_in_points(d)) for (name, a), (_, b), d in outcomes
    ]
    yield figures(("Wins", *headings), wins)
    deaths = (
        (a.name, _chance(a.dies), _chance(b.dies), _change_in_points(difference.dies[a.name]))
        for a, b in zip(report.combatants, other.combatants, strict=True)
    )
    yield figures(("Dies", *headings), deaths)
    means = (_mean(report.rounds.mean), _mean(other.rounds.mean), _change(difference.rounds, 1))
    yield figures(("Rounds", *headings), [("mean", *means)])


def _notes(report: SimulationReport) -> Iterator[str]:
    yield "In brackets: 95% intervals. Dies: dead, or left dying when the fight ends."
    if report.compared:
        yield "Differences are in points. *: the interval does not hold 0."
    else:
        yield "Bleeding: alive, but will bleed to death untended. Down: otherwise out of the fight."
    for results, which in ((report, ""), (report.compared, " under the other rules")):
        if results and results.unfinished:
            yield f"Undecided after {MOST_ROUNDS} rounds{which}, and drawn: {results.unfinished}."
    yield f"To watch a run: --seed {report.seed} --record RUN --db DB"


def _outcomes(results: Results) -> list[tuple[str, Frequency]]:
    return [*((side.name, side.wins) for side in results.sides), ("(draw)", results.draw)]


def _chance(chance: Estimate) -> str:
    return f"{percent(chance.value)} ({100 * chance.low:.1f}-{100 * chance.high:.1f})"


def _mean(mean: Estimate) -> str:
    return f"{mean.value:.1f} ({mean.low:.1f}-{mean.high:.1f})"


def _change_in_points(change: Estimate) -> str:
    return _change(change, 100)


def _change(change: Estimate, scale: int) -> str:
    value, low, high = (scale * each for each in (change.value, change.low, change.high))
    return f"{'' if low <= 0 <= high else '* '}{value:+.1f} ({low:+.1f} to {high:+.1f})"


def _example_run(chance: Frequency) -> str:
    return str(chance.example or "")
