"""Experience ledgers. A player gets their own accounts, once confirmed, less what is sealed."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from ....events.campaign.ledgers import LedgerLine
from ....events.errors import InputError
from ....events.seats import Seat
from ...kernel.words import counted
from ..decide import is_own
from ..state import Roster, RosterFight
from .tools import ledger_tools
from .types import Account, Ledger, LedgerCard, ShownLine


def ledgers_for(roster: Roster, seat: Seat) -> tuple[LedgerCard, ...]:
    """The ledgers that a seat may open, the newest first."""
    shown = (fought for fought in roster.fights.values() if _accounts(roster, fought, seat))
    newest_first = sorted(shown, key=lambda fought: -fought.id)
    return tuple(LedgerCard(o.id, o.name, o.confirmed) for o in newest_first)


def ledger_for(roster: Roster, fight: int, seat: Seat) -> Ledger:
    """A fight's ledger as a seat may see it. Raises InputError if the seat has no such ledger."""
    as_gm = seat.role == "gm"
    fought = roster.ledger(fight) if as_gm else roster.fights.get(fight)
    if fought is None or not (characters := _accounts(roster, fought, seat)):
        raise InputError(f"You have no ledger for fight {fight}.")
    by_character: defaultdict[int, list[LedgerLine]] = defaultdict(list)
    for line in fought.lines:
        by_character[line.character].append(line)
    accounts: list[Account] = []
    for id in characters:
        lines = tuple(
            (_lines_for_the_gm if as_gm else _lines_for_a_player)(by_character[id], fought)
        )
        total = sum(line.points or 0 for line in lines)
        accounts.append(Account(id, roster.members[id].name, total, lines))
    tools, lapsed = (ledger_tools(roster, fought), _lapsed(roster, fought)) if as_gm else ((), ())
    return Ledger(fight, fought.name, fought.confirmed, tuple(accounts), tools, lapsed)


def _lapsed(roster: Roster, fought: RosterFight) -> tuple[str, ...]:
    """A message for each change by the GM whose line is in the ledger no longer."""
    standing = {key for line in fought.lines for key in (line.deed, line.id)}
    return tuple(
        f"You gave {roster.members[each.line.character].name} {counted(each.points, 'point')}"
        f' for "{each.line.what}". That was undone and not played again, so it does not count.'
        for key, each in fought.amendments.items()
        if key not in standing
    )


def _accounts(roster: Roster, fought: RosterFight, seat: Seat) -> list[int]:
    """The ids of the characters whose accounts in this ledger the seat may see."""
    if fought.drawn is None or not (fought.confirmed or seat.role == "gm"):
        return []
    characters = dict.fromkeys((*fought.participants, *(line.character for line in fought.awards)))
    return [id for id in characters if is_own(roster.members[id], seat)]


def _lines_for_the_gm(lines: list[LedgerLine], fought: RosterFight) -> Iterator[ShownLine]:
    for line in lines:
        points = fought.points_of(line)
        yield ShownLine(
            id=line.id,
            what=line.what,
            points=points,
            working=line.working,
            drawn=None if points == line.points else line.points,
            seq=line.seq,
            secret=line.secrecy != "none" and not fought.unsealed,
        )


def _lines_for_a_player(lines: list[LedgerLine], fought: RosterFight) -> Iterator[ShownLine]:
    for line in (line for line in lines if line.secrecy != "all"):
        shown = ShownLine(id=line.id, what=line.what, points=fought.points_of(line), seq=line.seq)
        if line.secrecy == "points" and not fought.unsealed:
            yield replace(shown, points=None)
        else:
            is_own_worth = shown.points == line.points
            yield replace(shown, working=line.working if is_own_worth else "set by the GM")
    unseen = sum(fought.points_of(line) for line in lines if line.secrecy == "all")
    if unseen and fought.unsealed:
        yield ShownLine(id="unseen", what="For what you did not see", points=unseen)
