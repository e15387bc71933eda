"""Reading an encounter file against all that its campaign holds."""

from pathlib import Path

from msgspec.structs import replace

from ...engine.campaign.state import EMPTY
from ...engine.commands.setup.encounters import Encounter, parse_encounter
from ...events.log import Log
from ...tables.editions import Edition
from ...tables.library import Library, load_library
from ...tables.limits import read_limited
from ...tables.places import at_place
from ..imported_tables import campaign_library
from ..recording.players import players_in, sheets_with_known_players
from ..recording.roster_repository import roster_in

DEMO = Path(__file__).parents[2] / "replays" / "examples" / "kukiav.toml"
DEMOS: dict[Edition, Path] = {"d100": DEMO, "rmu": DEMO.with_name("gate.toml")}


def require_campaign(db: Path | None) -> None:
    """Raises InputError for a mistyped name, which would pass for a campaign with no imports."""
    if db:
        Log.read_only(db).close()


def tables_for(db: Path | None, folder: Path | None) -> Library:
    """The shipped tables, under those of `--tables`, under those that the campaign imported."""
    library = load_library(folder)
    return campaign_library(db, library) if db else library


def load_encounter(path: Path, tables: Library, db: Path | None) -> Encounter:
    """The encounter in a file. Raises InputError, naming the file. `db` need not exist yet."""
    with at_place(path):
        data = read_limited(path)
    roster = roster_in(db) if db else EMPTY
    encounter = parse_encounter(data, str(path), tables, roster)
    known = (*(players_in(db) if db else ()), *roster.players)
    return replace(encounter, sheets=sheets_with_known_players(encounter.sheets, known))
