"""Counts how runs end. Tallies add up in any order, so no count depends on who played which run."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from ...engine.commands.decide import Step
from ...engine.kernel.combatant import Combatant
from ...tables.library import Library
from .study import MOST_ROUNDS, Study

Fate = Literal["dead", "dying", "bleeding", "down"]
Fact = tuple[Literal["wins", "draw", "unfinished", "dies", Fate], str]
"""Something that is true of a run or not, and the side or the combatant that it is about."""


class RunEnding(Struct, frozen=True):
    facts: frozenset[Fact]
    rounds: int


@dataclass
class Tally:
    """Counts over runs. A key starts with the version: 0 as written, 1 under the other rules."""

    runs: int = 0
    facts: Counter[tuple[int, Fact]] = field(default_factory=Counter[tuple[int, Fact]])
    lengths: Counter[tuple[int, int]] = field(default_factory=Counter[tuple[int, int]])
    first_runs: dict[tuple[int, Fact], int] = field(default_factory=dict[tuple[int, Fact], int])
    in_both: Counter[Fact] = field(default_factory=Counter[Fact])
    longer_by: Counter[int] = field(default_factory=Counter[int])  # rounds, in version 1

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.facts.update(other.facts)
        self.lengths.update(other.lengths)
        self.in_both.update(other.in_both)
        self.longer_by.update(other.longer_by)
        for key, run in other.first_runs.items():
            self.first_runs[key] = min(run, self.first_runs.get(key, run))


def tally_of(study: Study, run: int, tables: Library) -> Tally:
    """Plays one run under each of a study's sets of rules, and returns its counts."""
    endings = [_ending(study, version, run, tables) for version in range(len(study.versions))]
    facts = [(version, fact) for version, ending in enumerate(endings) for fact in ending.facts]
    lengths = Counter(enumerate(ending.rounds for ending in endings))
    tally = Tally(1, Counter(facts), lengths, dict.fromkeys(facts, run))
    if len(endings) == 2:
        tally.in_both.update(endings[0].facts & endings[1].facts)
        tally.longer_by[endings[1].rounds - endings[0].rounds] = 1
    return tally


def _ending(study: Study, version: int, run: int, tables: Library) -> RunEnding:
    """Plays one run, and gives the facts of how it ended."""
    decided_in = MOST_ROUNDS

    def watch(step: Step) -> None:
        nonlocal decided_in
        if step.fight.scene.decided:
            decided_in = min(decided_in, step.fight.scene.moment.round)

    scene = study.play(version, run, tables, watch).scene
    facts: set[Fact] = {("wins", scene.winner) if scene.winner else ("draw", "")}
    if not scene.decided:
        facts.add(("unfinished", ""))
    for combatant in scene.combatants.values():
        if fate := _fate(combatant):
            facts.add((fate, combatant.sheet.name))
        if fate in ("dead", "dying"):
            facts.add(("dies", combatant.sheet.name))
    return RunEnding(frozenset(facts), decided_in)


def _fate(combatant: Combatant) -> Fate | None:
    """The worst fate that is true of a combatant."""
    if combatant.status == "dead":
        return "dead"
    if combatant.status == "dying" or combatant.dies_in is not None:
        return "dying"
    if combatant.bleeding:
        return "bleeding"
    return None if combatant.standing else "down"
