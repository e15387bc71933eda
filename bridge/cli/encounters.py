"""Encounter files on the command line."""

from pathlib import Path

from ...engine.campaign.state import EMPTY, Roster
from ...engine.encounters import Encounter, parse_encounter
from ...tables.library import Library
from ...tables.limits import read_limited
from ...tables.places import at_place

DEMO = Path(__file__).parents[2] / "replays" / "examples" / "kukiav.toml"


def load_encounter(path: Path, tables: Library, roster: Roster = EMPTY) -> Encounter:
    """Raises InputError, naming the file."""
    with at_place(path):
        data = read_limited(path)
    return parse_encounter(data, str(path), tables, roster)
