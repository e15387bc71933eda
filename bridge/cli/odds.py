"""`critlog odds`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from ...engine.commands.matchup import Matchup, matchup
from ...engine.kernel.words import signed
from ...engine.odds.blows import Odds
from ...engine.odds.totals import Total
from ...events.actions import Values
from .encounters import load_encounter, require_campaign, tables_for
from .figures import figures, percent
from .options import AsJson, EncounterFile, TablesDir, pairs_of
from .terminal import print_json, print_lines, styled

Attacker = Annotated[str, typer.Argument(metavar="ATTACKER", help="A combatant's name.")]
Target = Annotated[str, typer.Argument(metavar="TARGET", help="Another's.")]
Attack = Annotated[
    str | None, typer.Option(metavar="NAME", help="An attack or a spell. Default: its best.")
]
Parry = Annotated[
    int | None,
    typer.Option(metavar="N", help="Only this parry. Default: a row for each of several."),
]
TargetParry = Annotated[int, typer.Option(metavar="N", help="What the target parries with.")]
Further = Annotated[
    list[str] | None,
    typer.Option(
        "--with", metavar="KEY=VALUE", help="A further key of an order, such as position=rear."
    ),
]
Db = Annotated[
    Path | None, typer.Option("--db", metavar="DB", help="The campaign: its roster and its tables.")
]

_HEADINGS = ("Parry", "Attack", "Net", "Hit", "Critical", "Stun", "Drop", "Kill", "At once", "Hits")


def odds(
    encounter: EncounterFile,
    attacker: Attacker,
    target: Target,
    attack: Attack = None,
    parry: Parry = None,
    target_parry: TargetParry = 0,
    further: Further = None,
    db: Db = None,
    tables: TablesDir = None,
    as_json: AsJson = False,
) -> None:
    """Print the odds of an attack, and of the attack that comes back."""
    require_campaign(db)
    library = tables_for(db, tables)
    given: Values = {**pairs_of(further or [], "--with"), "attack": attack}
    found = matchup(
        load_encounter(encounter, library, db),
        library,
        attacker,
        target,
        given=given,
        parry=parry,
        target_parry=target_parry,
    )
    if as_json:
        print_json(found)
    else:
        _print(found)


def _print(found: Matchup) -> None:
    out = [(split.parry, split.blows, split.total) for split in found.by_parry]
    back = [(split.parry, split.blows_back, split.total_back) for split in found.by_parry]
    for title, splits in (
        (f"{found.attacker} attacks {found.target}", out),
        (f"{found.target} strikes back against that parry", back),
    ):
        rows = [
            _row(parry, each)
            for parry, blows, total in splits
            for each in (*blows, *filter(None, [total]))
        ]
        if rows:
            print_lines(styled(title, "bold"), *figures(_HEADINGS, rows, names=1), Text())
            _print_outcomes({parry: total for parry, _, total in splits})
    key = "Drop: out of the fight. Kill: dead or dying. At once: dead. Hits: the mean."
    print_lines(*(styled(note, "dim") for note in (*found.notes, key)))


def _row(parry: int, odds: Odds | Total) -> tuple[str, ...]:
    name = (odds.attack, signed(odds.bonus)) if isinstance(odds, Odds) else ("In all", "")
    chances = (odds.hit, odds.critical, odds.stun, odds.drop, odds.kill, odds.kill_at_once)
    return str(parry), *name, *map(percent, chances), f"{odds.mean_hits:.1f}"


def _print_outcomes(totals: dict[int, Total | None]) -> None:
    """Prints a row for each outcome, with a column for each parry."""
    columns = [
        {o.what: o.chance for o in each.outcomes} if each else {} for each in totals.values()
    ]
    rows = [
        (what, *(percent(column.get(what, 0)) for column in columns))
        for what in dict.fromkeys(what for column in columns for what in column)
    ]
    if rows:
        print_lines(*figures(("At parry", *map(str, totals)), rows), Text())
