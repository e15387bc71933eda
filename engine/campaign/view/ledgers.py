"""Experience ledgers. A player gets their own accounts, once confirmed, less what is sealed."""

from collections import defaultdict
from collections.abc import Iterator

from ....events.campaign.ledgers import Line
from ....events.errors import InputError
from ....events.seats import Seat
from ..decide import is_own
from ..state import Outing, Roster
from .tools import ledger_tools
from .types import Account, Ledger, LedgerCard, ShownLine


def ledgers_for(roster: Roster, seat: Seat) -> tuple[LedgerCard, ...]:
    shown = (outing for outing in roster.outings.values() if _accounts(roster, outing, seat))
    newest_first = sorted(shown, key=lambda outing: -outing.fight)
    return tuple(LedgerCard(o.fight, o.name, o.confirmed) for o in newest_first)


def ledger_for(roster: Roster, fight: int, seat: Seat) -> Ledger:
    """Raises InputError. A player is told nothing of a ledger that is not theirs to see."""
    as_gm = seat.role == "gm"
    outing = roster.ledger(fight) if as_gm else roster.outings.get(fight)
    if outing is None or not (characters := _accounts(roster, outing, seat)):
        raise InputError(f"You have no ledger for fight {fight}.")
    by_character: defaultdict[int, list[Line]] = defaultdict(list)
    for line in outing.lines:
        by_character[line.character].append(line)
    accounts: list[Account] = []
    for id in characters:
        lines = tuple((_for_the_gm if as_gm else _for_a_player)(by_character[id], outing))
        total = sum(line.points or 0 for line in lines)
        accounts.append(Account(id, roster.members[id].name, total, lines))
    tools = ledger_tools(roster, outing) if as_gm else ()
    return Ledger(fight, outing.name, outing.confirmed, tuple(accounts), tools)


def _accounts(roster: Roster, outing: Outing, seat: Seat) -> list[int]:
    if outing.drawn is None or not (outing.confirmed or seat.role == "gm"):
        return []
    characters = dict.fromkeys((*outing.ties, *(award.character for award in outing.awards)))
    return [id for id in characters if is_own(roster.members[id], seat)]


def _for_the_gm(lines: list[Line], outing: Outing) -> Iterator[ShownLine]:
    for line in lines:
        points = outing.points_of(line)
        yield ShownLine(
            id=line.id,
            what=line.what,
            points=points,
            working=line.working,
            drawn=None if points == line.points else line.points,
            seq=line.seq,
            secret=line.secrecy != "none" and not outing.unsealed,
        )


def _for_a_player(lines: list[Line], outing: Outing) -> Iterator[ShownLine]:
    for line in (line for line in lines if line.secrecy != "all"):
        points = outing.points_of(line)
        if line.secrecy == "points" and not outing.unsealed:
            yield ShownLine(id=line.id, what=line.what, points=None, seq=line.seq)
        else:
            working = line.working if points == line.points else "set by the GM"
            yield ShownLine(
                id=line.id, what=line.what, points=points, working=working, seq=line.seq
            )
    unseen = sum(outing.points_of(line) for line in lines if line.secrecy == "all")
    if unseen and outing.unsealed:
        yield ShownLine(id="unseen", what="For what you did not see", points=unseen)
