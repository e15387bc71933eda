"""A seat's audit of a fight, the story of one roll, and the seat's export to check elsewhere."""

from collections.abc import Callable
from typing import Any

from ....events.errors import InputError
from ....events.limits import Seq
from ....events.log import Log
from ....replays.audit.lines import from_log
from ....replays.audit.report import Report, audit, dice_of_other_fights, report_on
from ....replays.audit.roll_story import RollStory, story_of
from ....replays.campaign.audit import audit_roster
from ....replays.export import export_lines
from ....tables.library import Library
from .topic import ANY_SEAT, Arguments, Asking, Slow, Topic


class OfFight(Arguments, frozen=True):
    fight: Seq | None = None  # None: the one that the connection has turned to


class OfAudit(OfFight, frozen=True):
    campaign: bool = False  # test the dice of all fights together


class OfRoll(OfFight, frozen=True, kw_only=True):
    roll: Seq


def audit_report(asking: Asking, arguments: OfAudit) -> Slow:
    """It reads the seat's export and no more, so it says what the seat would find offline."""

    def work(log: Log, fight: int) -> Report:
        more = [*dice_of_other_fights(log, fight, asking.seat)] if arguments.campaign else []
        done = audit(from_log(log, fight, asking.seat), Library())
        done.findings.extend(audit_roster(log) if asking.seat.role == "gm" else ())
        return report_on(done, more)

    return _in_background(asking, arguments, work)


def roll_story(asking: Asking, arguments: OfRoll) -> Slow:
    def work(log: Log, fight: int) -> RollStory:
        return story_of(arguments.roll, audit(from_log(log, fight, asking.seat), Library()))

    return _in_background(asking, arguments, work)


def export(asking: Asking, arguments: OfFight) -> Slow:
    def work(log: Log, fight: int) -> list[dict[str, Any]]:
        return [*export_lines(log, fight, asking.seat)]

    return _in_background(asking, arguments, work)


def _in_background(asking: Asking, arguments: OfFight, work: Callable[[Log, int], object]) -> Slow:
    if (fight := arguments.fight or (asking.fight and asking.fight.id)) is None:
        raise InputError("There is no fight yet.")
    known = asking.known_fight(fight)
    return Slow(asking.with_own_log(lambda log: work(log, known)))


TOPICS = (
    Topic("audit", OfAudit, audit_report, ANY_SEAT),
    Topic("roll", OfRoll, roll_story, ANY_SEAT),
    Topic("export", OfFight, export, ANY_SEAT),
)
