"""The dice of a Foundry world: rolling, witnessing and showing them, and their audit."""

from hmac import compare_digest
from typing import Annotated, Any, Literal

from msgspec import Meta

from ....events.dice import Dice
from ....events.errors import InputError
from ....events.limits import LONGEST_TEXT, SHORT_LIST, Label, Name, Text
from ....events.log import Log
from ....events.rolls import RollMade
from ....events.seats import GM, Seat
from ....events.world_dice import log_of
from ....replays.audit.lines import Hash
from ....replays.audit.report import Report
from ....replays.audit.roll_story import RollStory
from ....replays.audit.world_dice import audit_dice_logs, read_dice_logs, world_report, world_story
from ....replays.world_dice import export_dice_logs
from ..protocol import Nonce
from ..world_dice import DiceUser
from .topic import ANY_SEAT, Arguments, Asking, Later, Slow, Topic

_RECENT_LOGS = 10
Number = Annotated[int, Meta(ge=1, le=2**53)]


class Joining(Arguments, frozen=True):
    user: Name
    name: Name
    key: Label = ""  # the GM's own connection needs none


class OneLog(Arguments, frozen=True):
    log: Number


class Wanted(Arguments, frozen=True):
    sides: Annotated[int, Meta(ge=2, le=256)]
    count: Annotated[int, Meta(ge=1, le=999)]
    label: Label


class Nonces(Arguments, frozen=True):
    nonces: Annotated[tuple[Nonce, ...], SHORT_LIST] = ()


class Citation(Arguments, frozen=True):
    roll: Number
    secret: Hash


class Showing(Arguments, frozen=True):
    message: Name
    author: Name
    rolls: Annotated[tuple[Citation, ...], SHORT_LIST]
    private: bool


class OneRoll(Arguments, frozen=True):
    roll: Number


class Complaint(OneRoll, frozen=True):
    reason: Annotated[str, Meta(min_length=1, max_length=LONGEST_TEXT)]


class Ruling(OneRoll, frozen=True):
    verdict: Literal["uphold", "reroll"]
    why: Text = ""


class WhichLogs(Arguments, frozen=True):
    whole: bool = False  # every log, and not only the recent ones


def dice_key(asking: Asking, _: Arguments) -> str:
    """Returns the key with which the GM's relay vouches for users, until the server stops."""
    return asking.campaign.world_dice.key


def join_dice(asking: Asking, arguments: Joining) -> Later:
    """Joins as a Foundry user. Answers with the user's seat, and then sends the newest log."""
    dice, is_gm = asking.campaign.world_dice, asking.seat == GM
    if not (is_gm or compare_digest(arguments.key.encode(), dice.key.encode())):
        raise InputError("Only the GM's Foundry can say who a user is.")
    dice.join(asking.client.outlet, arguments.user, None if is_gm else arguments.name, asking.id)
    return Later()


def dice_log(asking: Asking, arguments: OneLog) -> None:
    """Sends a whole log as a `dice_update`, and returns nothing."""
    asking.campaign.world_dice.send_log(_member(asking), arguments.log)


def roll_dice(asking: Asking, arguments: Wanted) -> Later:
    """Answers with the `roll_made`, once its witness has answered."""
    dice = Dice(arguments.sides, arguments.count)
    asking.campaign.world_dice.roll(_member(asking), dice, arguments.label, asking.id)
    return Later()


def witness_dice(asking: Asking, arguments: Nonces) -> None:
    """Takes a witness's nonces. Even with none, a witness that fell silent is asked again."""
    asking.campaign.world_dice.take_nonces(_member(asking), arguments.nonces)


def show_dice(asking: Asking, showing: Showing) -> None:
    """Logs that a chat message shows those of the cited rolls that are its own to show."""
    for cited in showing.rolls:
        with asking.campaign.world_dice.using(log_of(cited.roll)) as log:
            log.show(cited.roll, cited.secret, showing.author, showing.message, showing.private)


def reveal_dice(asking: Asking, arguments: OneRoll) -> None:
    """Opens a sealed roll to everyone."""
    with asking.campaign.world_dice.using(log_of(arguments.roll)) as log:
        log.reveal(arguments.roll)


def dispute_dice(asking: Asking, complaint: Complaint) -> None:
    """Logs a member's dispute of a roll."""
    seat = _member(asking).client.seat
    with asking.campaign.world_dice.using(log_of(complaint.roll)) as log:
        log.dispute(complaint.roll, seat, complaint.reason)


def rule_on_dice(asking: Asking, ruling: Ruling) -> None:
    """Logs the GM's ruling on a roll's open disputes."""
    with asking.campaign.world_dice.using(log_of(ruling.roll)) as log:
        log.rule(ruling.roll, ruling.verdict, ruling.why)


def audit_dice(asking: Asking, span: WhichLogs) -> Slow:
    """The report on the seat's own lines of the dice logs."""
    numbers = _logs_in(asking, span)

    def work(log: Log) -> Report:
        return world_report(audit_dice_logs(read_dice_logs(log, numbers, asking.seat)))

    return Slow(asking.with_own_log(work))


def dice_story(asking: Asking, arguments: OneRoll) -> Slow:
    """The story of one roll, as the seat may know it."""

    def work(log: Log) -> RollStory:
        logs = read_dice_logs(log, [log_of(arguments.roll)], asking.seat)
        return world_story(arguments.roll, audit_dice_logs(logs))

    return Slow(asking.with_own_log(work))


def export_dice(asking: Asking, span: WhichLogs) -> Slow:
    """The lines of the seat's export of the dice logs."""
    numbers = _logs_in(asking, span)
    return Slow(asking.with_own_log(lambda log: [*export_dice_logs(log, numbers, asking.seat)]))


def _member(asking: Asking) -> DiceUser:
    return asking.campaign.world_dice.member(asking.client.outlet)


def _logs_in(asking: Asking, span: WhichLogs) -> range:
    numbers = range(1, asking.campaign.world_dice.newest + 1)
    return numbers if span.whole else numbers[-_RECENT_LOGS:]


TOPICS = (
    Topic("dice_key", Arguments, str, dice_key),
    Topic("join_dice", Joining, Seat, join_dice, ANY_SEAT),
    Topic("dice_log", OneLog, None, dice_log, ANY_SEAT),
    Topic("roll_dice", Wanted, RollMade, roll_dice, ANY_SEAT),
    Topic("witness_dice", Nonces, None, witness_dice, ANY_SEAT),
    Topic("show_dice", Showing, None, show_dice),
    Topic("reveal_dice", OneRoll, None, reveal_dice),
    Topic("dispute_dice", Complaint, None, dispute_dice, ANY_SEAT),
    Topic("rule_on_dice", Ruling, None, rule_on_dice),
    Topic("audit_dice", WhichLogs, Report, audit_dice, ANY_SEAT),
    Topic("dice_story", OneRoll, RollStory, dice_story, ANY_SEAT),
    Topic("export_dice", WhichLogs, list[dict[str, Any]], export_dice, ANY_SEAT),
)
