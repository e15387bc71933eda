"""`critlog roster`: the characters between fights, and their experience."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from ...engine.campaign.decide import decide, left_out
from ...engine.campaign.files import as_toml
from ...engine.campaign.new_figures import growing_figures
from ...engine.campaign.state import Member, Roster
from ...engine.campaign.undoing import describe_change
from ...engine.campaign.view.characters import creatures, overview, profile
from ...engine.campaign.view.ledgers import ledger_for
from ...events.campaign import commands as c
from ...events.campaign.characters import comparable_name
from ...events.errors import InputError
from ...events.log import Log
from ...events.reading import one_of, read, whole_number
from ...events.seats import GM, Seat, player
from ...tables.library import Library, load_library
from ..imported_tables import take_in_folder
from ..recording.roster_repository import RosterRepository, read_roster, roster_in
from . import roster_views as views
from .options import AsJson, AsPlayer, Campaign, Faces, FightId, pairs_of, parse_faces
from .plugins import give_plugins_to_all
from .roster_import import codes, load
from .terminal import mention, one_line, print_json, print_toml, say

app = typer.Typer(help="Keep characters between fights.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="A character's name.")]
Names = Annotated[list[str] | None, typer.Argument(help="Default: the players' characters.")]
Restock = Annotated[bool, typer.Option("--restock", help="Refill ammunition, replace weapons.")]


@app.command("list")
def list_(db: Campaign, seat: AsPlayer = None, as_json: AsJson = False) -> None:
    """List the characters, and the ledgers that wait to be confirmed."""
    roster = read_roster(db)
    seen = overview(roster, _seat(roster, seat))
    print_json(seen.characters) if as_json else views.print_overview(seen)


@app.command()
def show(db: Campaign, name: Name, as_json: AsJson = False) -> None:
    """Show a character: each total with its parts, its wounds and its past."""
    roster = read_roster(db)
    seen = profile(roster, roster.named(name).id, GM)
    print_json(seen) if as_json else views.print_profile(seen)


app.command()(load)
app.command("import", help="Add a list of NPCs: a spreadsheet, JSON or stat lines.")(load)
app.command()(codes)


@app.command()
def export(db: Campaign, names: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Print characters as a TOML file that `load` reads. Default: all."""
    roster = read_roster(db)
    print_toml(as_toml([*map(roster.named, names)] if names else [*roster.members.values()]))


@app.command()
def bestiary(
    as_json: AsJson = False,
    rmu: Annotated[bool, typer.Option("--rmu", help="Give their figures for RMU.")] = False,
) -> None:
    """List the creatures that an encounter can name."""
    found = creatures(load_library(), ["rmu" if rmu else "d100"])
    print_json(found) if as_json else views.print_bestiary(found)


@app.command()
def rules(
    db: Campaign,
    changes: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...")] = None,
) -> None:
    """Show the campaign's options, or set some: atrophy=true atrophy_rates.combat=5."""
    if changes:
        given: dict[str, object] = {}
        rates: dict[str, object] = {}
        for key, value in pairs_of(changes, "The options").items():
            outer, dot, inner = key.partition(".")
            rates |= {inner: value} if dot else {}
            given[outer] = rates if dot else value
        command = c.SetOptions(changes=given)
        decide(roster_in(db), command, Library(), GM)  # so that a refusal creates no file
        _change(db, command)
    views.print_options(read_roster(db).options)


@app.command()
def enlist(db: Campaign, names: Names = None, fight: FightId = None) -> None:
    """Put a fight's combatants on the roster as they stand, with a ledger once it has ended."""
    _change(db, c.Enlist(fight=_fight(db, fight), who=tuple(names or ())))


@app.command()
def recall(db: Campaign, name: Name) -> None:
    """Take a character back, as it stands, from a fight that has not ended."""
    _change(db, c.Recall(character=read_roster(db).named(name).id))


@app.command()
def rest(
    db: Campaign,
    names: Names = None,
    days: Annotated[int, typer.Option(min=0, max=1000)] = 0,
    hours: Annotated[int | None, typer.Option(min=0, max=1000, help="Default: a night.")] = None,
    restock: Restock = False,
    dice: Faces = None,
) -> None:
    """Rest. Without levels, each skill that was used rolls to improve."""
    roster = read_roster(db)
    hours = (0 if days else roster.options.sleep_hours) if hours is None else hours
    command = c.Rest(characters=_ids(roster, names), days=days, hours=hours, restock=restock)
    _change(db, command, dice)


@app.command()
def heal(
    db: Campaign,
    name: Name,
    hits: Annotated[int, typer.Option(min=-100_000, max=100_000)] = 0,
    power: Annotated[int, typer.Option(min=-100_000, max=100_000)] = 0,
    wound: Annotated[list[int] | None, typer.Option(help="Its number in `show`.")] = None,
    restock: Restock = False,
    dead: Annotated[bool | None, typer.Option("--dead/--alive")] = None,
    item: Annotated[str, typer.Option(help="The item that --doses are of.")] = "",
    doses: Annotated[int, typer.Option(min=-100_000, max=100_000, help="Found or lost.")] = 0,
) -> None:
    """Restore hits or power points, mend wounds, or record a death."""
    id, wounds = read_roster(db).named(name).id, tuple(wound or ())
    treat = c.Treat(character=id, hits=hits, power=power, wounds=wounds, restock=restock, dead=dead)
    _change(db, msgspec.structs.replace(treat, item=item, doses=doses))


@app.command()
def use(
    db: Campaign,
    healer: Name,
    remedy: Annotated[str, typer.Argument(help="One of its spells or items.")],
    names: Annotated[list[str] | None, typer.Argument(help="Default: the healer.")] = None,
    times: Annotated[int, typer.Option(min=1, max=100, help="At most, while it helps.")] = 1,
    dice: Faces = None,
) -> None:
    """Heal with a character's spell or item, at the cost of its power points or doses."""
    roster = read_roster(db)
    id, patients = roster.named(healer).id, _ids(roster, names or [healer])
    command = c.UseRemedy(healer=id, remedy=remedy, characters=patients, times=times)
    _change(db, command, dice)


@app.command()
def ledger(
    db: Campaign, fight: FightId = None, seat: AsPlayer = None, as_json: AsJson = False
) -> None:
    """Show a fight's experience ledger."""
    roster = read_roster(db)
    seen = ledger_for(roster, _fight(db, fight), _seat(roster, seat))
    print_json(seen) if as_json else views.print_ledger(seen)


@app.command(context_settings={"ignore_unknown_options": True})
def amend(
    db: Campaign,
    line: Annotated[str, typer.Argument(help="As `ledger` names it.")],
    points: Annotated[int, typer.Argument(min=-100_000, max=100_000)],
    fight: FightId = None,
) -> None:
    """Set the points of one line of a ledger."""
    _change(db, c.AmendLine(fight=(fight := _fight(db, fight)), line=line, points=points))
    ledger(db, fight)


@app.command(context_settings={"ignore_unknown_options": True})
def award(
    db: Campaign,
    points: Annotated[int, typer.Argument(min=-100_000, max=100_000)],
    what: Annotated[str, typer.Argument(metavar="FOR")],
    names: Names = None,
    fight: Annotated[int | None, typer.Option(metavar="ID", help="Add it to this ledger.")] = None,
) -> None:
    """Award experience to each: at once, or as a line of a fight's ledger."""
    _change(
        db, c.Award(characters=_ids(read_roster(db), names), what=what, points=points, fight=fight)
    )
    if fight is not None:
        ledger(db, fight)


@app.command()
def confirm(
    db: Campaign,
    fight: FightId = None,
    unseal: Annotated[bool, typer.Option("--unseal", help="Show players all points.")] = False,
) -> None:
    """Give out a ledger's experience, once."""
    _change(db, c.ConfirmLedger(fight=(fight := _fight(db, fight)), unseal=unseal))
    ledger(db, fight)


@app.command()
def level_up(
    db: Campaign,
    name: Name,
    pairs: Annotated[
        list[str] | None, typer.Argument(metavar="[SKILL=RANKS or FIGURE=VALUE]...")
    ] = None,
    new: Annotated[
        list[str] | None, typer.Option(metavar="SKILL=COST[:CATEGORY]", help="Take up a skill.")
    ] = None,
    maintain: Annotated[list[str] | None, typer.Option(metavar="SKILL")] = None,
    stat_gains: Annotated[bool, typer.Option("--stat-gains", help="Roll for each stat.")] = False,
    early: Annotated[bool, typer.Option("--early", help="Without the experience.")] = False,
    dice: Faces = None,
) -> None:
    """Gain a level, and buy ranks. A character of finished totals is asked for its new figures."""
    member = (roster := read_roster(db)).named(name)
    skills = tuple(_new_skill(*pair) for pair in pairs_of(new or [], "--new").items())
    command = c.LevelUp(
        character=member.id,
        level=member.written.sheet.level + 1,
        ranks=_ranks(pairs or [], skills) if member.written.build else {},
        maintain=tuple(maintain or ()),
        new_skills=skills,
        stat_gains=stat_gains,
        early=early,
    )
    if member.written.build is None:
        decide(roster, command, Library(), GM)  # so that nothing is asked for in vain
        command = msgspec.structs.replace(command, figures=_figures(member, pairs or []))
    _change(db, command, dice)


@app.command()
def undo(db: Campaign) -> None:
    """Take back the roster's last change. Again, it takes back the one before."""
    before = read_roster(db)
    _change(db, c.UndoChange())
    say(f"Undid {describe_change(before, before.changes[-1])}.")


def _new_skill(name: str, terms: str) -> c.NewSkill:
    cost, _, category = terms.partition(":")
    return read({"name": name, "cost": cost, "category": category or None}, c.NewSkill, "--new")


def _ranks(pairs: list[str], new: tuple[c.NewSkill, ...]) -> dict[str, int]:
    """The ranks to buy, by skill. A new skill that is not among them gets one."""
    bought: dict[str, int] = {}
    for skill, _, count in (each.partition("=") for each in pairs):
        bought[skill] = bought.get(skill, 0) + whole_number(count or 1, skill, 0, 1000)
    named = set(map(comparable_name, bought))
    return bought | {skill.name: 1 for skill in new if comparable_name(skill.name) not in named}


def _figures(member: Member, pairs: list[str]) -> dict[str, int]:
    """The new figures of finished totals: as given, or else as typed at a terminal."""
    if pairs:
        return {k: whole_number(v, k) for k, v in pairs_of(pairs, "The figures").items()}
    now = {label: each.value for label, each in growing_figures(member.written.sheet).items()}
    if not sys.stdin.isatty():
        figures = ", ".join(f"{label}={value}" for label, value in now.items())
        mention(f"No new figures were given, so these stay: {figures}")
        return {}
    say(f"Type each of {member.name}'s new figures, or press Enter to keep it.")
    return {label: typer.prompt(one_line(label), value, type=int) for label, value in now.items()}


def _fight(db: Path, fight: int | None) -> int:
    with Log.read_only(db) as log:
        return log.fight(fight).id


def _change(db: Path, command: c.Command, dice: Faces = None) -> None:
    """Checks a command as one from a socket is, carries it out, and prints what came of it."""
    faces = None if dice is None else parse_faces(dice)
    try:
        command = read(
            msgspec.json.decode(msgspec.json.encode(command)), type(command), "The command"
        )
    except UnicodeEncodeError as error:
        raise InputError("An argument is not text in this terminal's encoding.") from error
    with Log.create_or_open(db) as log:
        take_in_folder(log)
        repository = RosterRepository(log)
        before = repository.roster
        events = repository.act(command, Library(), faces=faces)
        views.print_events(events, repository.roster)
    for notice in left_out(before, command):
        mention(notice)


def _ids(roster: Roster, names: list[str] | None) -> tuple[int, ...]:
    """The ids of the named characters, or with no names of the players' living ones."""
    if names:
        return tuple(roster.named(name).id for name in names)
    if not (party := tuple(m.id for m in roster.members.values() if m.player and not m.gone)):
        raise InputError("No player has a character on the roster. Name those whom you mean.")
    return party


def _seat(roster: Roster, name: str | None) -> Seat:
    return GM if name is None else player(one_of(name, list(roster.players), "--as"))


give_plugins_to_all(app)  # a character may have a plug-in's trait
