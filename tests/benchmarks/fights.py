"""The fights that are measured: the reference fight, played through the server's core."""

from itertools import cycle, islice
from typing import NamedTuple

from support.core import Core, kukiav, play
from support.encounters import on_every_clock


class Commit(NamedTuple):
    """One transaction of live play."""

    events: tuple
    tables: dict
    command: tuple | None


def with_players(count):
    """The reference fight, with as many adventurers as there are players."""
    encounter = kukiav()
    party = [entry for entry in encounter["combatant"] if "player" in entry]
    foes = [entry for entry in encounter["combatant"] if "player" not in entry]
    party = [
        entry | {"name": f"{entry['name']} {n}", "player": f"player {n}"}
        for n, entry in enumerate(islice(cycle(party), count), 1)
    ]
    return encounter | {"combatant": party + foes}


def endless(encounter):
    """Nobody can fall, so that the last round is as busy as the first."""
    armour = {"ac": 1000} if encounter["rules"]["clock"] == "d20" else {"db": 1000}
    entries = encounter["combatant"]
    return encounter | {"combatant": [e | armour | {"hits": 100_000} for e in entries]}


def played_live(folder, count):
    """The commits of `count` fights in which the players witness every roll."""
    encounters = islice(cycle(on_every_clock()), count)
    return [_commits(folder / f"played-{n}.db", each) for n, each in enumerate(encounters)]


def _commits(db, encounter):
    commits = []
    with Core(db) as core:
        append = core.log.append

        def noting(fight, events, *, tables, command):
            commits.append(Commit(tuple(events), tables, command))
            return append(fight, events, tables=tables, command=command)

        core.log.append = noting
        gm = core.connect("GM")
        gm.hello(gm.ask("start_fight", encounter=encounter)["fight"])
        players = [core.connect(name, witness=True) for name in core.log.players()]
        play([gm, *players])
    return commits
