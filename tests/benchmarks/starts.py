"""How soon things begin: the GM's first update of a crowd, and a command that only lists."""

import subprocess
import sys
from pathlib import Path
from statistics import median

from msgspec import json

from critlog.engine.commands.decide import decide
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.engine.registry import initial_state
from critlog.engine.views.build import view_for
from critlog.events.seats import GM, HOST
from support.core import kukiav
from support.server import KUKIAV
from support.table import PACK

from .timing import in_turn

CROWDS = (50, 500)
_TURNS = 9


def first_view():
    """For each crowd, the seconds to build and encode the GM's view, and its bytes."""
    # A new fight for each turn, since one that has been looked at keeps the tactics' defaults.
    fights = {size: [_declaring(size) for _ in range(_TURNS + 1)] for size in CROWDS}
    jobs = {n: lambda n=n: json.encode(view_for(fights[n].pop(), GM, PACK)) for n in CROWDS}
    seconds = in_turn(jobs, _TURNS)
    return [(median(seconds[size]), len(jobs[size]())) for size in CROWDS]


def listing(folder):
    """The seconds of a Python that does nothing, and of `critlog fights`."""
    critlog, db = Path(sys.executable).with_name("critlog"), folder / "listed.db"
    _run(critlog, "run", KUKIAV, "--db", db, "--seed", "1")
    jobs = {
        "python": lambda: _run(sys.executable, "-c", "pass"),
        "critlog": lambda: _run(critlog, "fights", db),
    }
    return [median(seconds) for seconds in in_turn(jobs, _TURNS).values()]


def _declaring(size):
    """Half are copies of the reference fight's first adventurer, and half of its last orc."""
    first, *_, last = kukiav()["combatant"]
    raw = {"combatant": [entry | {"count": size // 2} for entry in (first, last)]}
    return decide(initial_state, read_encounter(raw, PACK).start, PACK, HOST).fight


def _run(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
