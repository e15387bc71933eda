"""Deals the dice that a Foundry world's users roll outside any fight."""

import secrets
from collections import defaultdict
from collections.abc import Generator, Iterable
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from ...events.dice import Dice
from ...events.errors import InputError
from ...events.log import Log
from ...events.seats import GM, RESERVED_NAMES, player
from ...events.storage import StorageError
from ...events.world_dice import log_of
from .client import Client
from .dice_log import DiceLog
from .errors import refusal, report
from .limits import Allowance
from .ports import Outlet, Scheduler, Timer
from .protocol import Done, Nonce

_ROLLS_AT_ONCE, _ROLLS_PER_SECOND = 200, 10  # for each user, so that none can fill the disk
_COST_OF_READING = 4  # in rolls, for a whole log


@dataclass(frozen=True)
class DiceUser:
    """A tab of a Foundry user. Its client's seat is the user's name, whatever link it came by."""

    user: str
    client: Client


class WorldDice:
    """The dice logs in use and the connections that have joined them. Members hear of all."""

    def __init__(self, log: Log, scheduler: Scheduler) -> None:
        self.key = secrets.token_hex(16)  # with it, the GM's relay vouches for who a user is
        self.newest = log.dice_logs()  # the number of the newest log, or 0
        self._log = log
        self._scheduler = scheduler
        self._members: dict[Outlet, DiceUser] = {}
        self._loaded: dict[int, DiceLog] = {}  # the newest, and any that has an open roll
        self._waiting: dict[int, tuple[Client, str]] = {}  # by roll: who asked, in which request
        self._allowances: defaultdict[str, Allowance] = defaultdict(
            lambda: Allowance(_ROLLS_AT_ONCE, _ROLLS_PER_SECOND, scheduler.now)
        )
        self._timer: Timer | None = None

    def join(self, outlet: Outlet, user: str, name: str | None, request: str) -> None:
        """Adds a member, and sends it its seat and the newest log. The GM has no `name`."""
        if name is None:
            seat = GM
        else:
            seat = player(f"{name} (player)" if name.casefold() in RESERVED_NAMES else name)
        member = DiceUser(user, Client(outlet, seat, witness=seat != GM))
        self._spend(member, _COST_OF_READING)
        with self.using(max(1, self.newest)) as dice_log:
            self._members[outlet] = member
            member.client.send(Done(id=request, result=seat))
            member.client.send(dice_log.update_for(seat))

    def leave(self, outlet: Outlet) -> None:
        """Forgets a connection, and passes on the calls that waited for it."""
        if self._members.pop(outlet, None) and self._waiting:
            self._advance()

    def member(self, outlet: Outlet) -> DiceUser:
        """The member on a connection that has just spoken. Raises InputError if it is none."""
        if (member := self._members.get(outlet)) is None:
            raise InputError("This connection has not joined the dice of a Foundry world.")
        member.client.silent = False
        return member

    def send_log(self, member: DiceUser, number: int) -> None:
        """Sends a member one whole log, which is empty if the campaign has no such log."""
        self._spend(member, _COST_OF_READING)
        with self.using(number) as dice_log:
            member.client.send(dice_log.update_for(member.client.seat))

    def roll(self, member: DiceUser, dice: Dice, label: str, request: str) -> None:
        """Begins a roll, whose `roll_made` will answer the request."""
        self._spend(member, 1)
        # The tab that rolls is awake, so it is the one to answer for its user.
        outlet = member.client.outlet
        self._members[outlet] = self._members.pop(outlet)
        with self.using(log_of(self._load(max(1, self.newest)).next_roll)) as dice_log:
            roll = dice_log.ask(member.user, member.client.seat, dice, label)
            self.newest, self._waiting[roll] = dice_log.number, (member.client, request)

    def take_nonces(self, member: DiceUser, nonces: Iterable[Nonce]) -> None:
        """Makes the rolls that these nonces answer."""
        for nonce in nonces:
            if dice_log := self._loaded.get(log_of(nonce.roll)):
                dice_log.dealer.take_nonce(member.client, nonce)
        self._advance()

    @contextmanager
    def using(self, number: int) -> Generator[DiceLog]:
        """Lends a log. Afterwards its open rolls are dealt, and the members hear what changed."""
        try:
            yield self._load(number)
        finally:
            self._advance()

    def stop(self) -> None:
        """Deals no more, ahead of a shutdown."""
        self._members.clear()
        self._loaded.clear()
        self._waiting.clear()

    def _spend(self, member: DiceUser, cost: int) -> None:
        if not self._allowances[member.user].spend(cost):
            raise InputError("Too many rolls, too fast.")

    def _load(self, number: int) -> DiceLog:
        if number not in self._loaded:
            self._loaded[number] = DiceLog(self._log, number)
        return self._loaded[number]

    def _advance(self) -> None:
        """Deals what can be dealt for now, tells the members, and plans when to look again."""
        now, clients = self._scheduler.now(), [member.client for member in self._members.values()]
        witnesses = {c.seat.name: c for c in clients if c.witness and not c.silent}
        for dice_log in list(self._loaded.values()):
            try:
                dice_log.deal(witnesses, now)
            except StorageError as error:
                self._give_up(dice_log, error)
            _publish(dice_log, clients)
            self._answer_rollers(dice_log)
        in_use = {self.newest, *map(log_of, self._waiting)}
        self._loaded = {n: each for n, each in self._loaded.items() if n in in_use}
        self._wake_at_next_deadline()

    def _answer_rollers(self, dice_log: DiceLog) -> None:
        """Sends each roll that is now made to the client that asked for it."""
        for roll in self._awaited_in(dice_log):
            if made := dice_log.roll(roll).made:
                client, request = self._waiting.pop(roll)
                client.send(Done(id=request, result=made))

    def _give_up(self, dice_log: DiceLog, error: StorageError) -> None:
        """Refuses a log's open rolls, which are abandoned when it is next loaded."""
        report(error, "dealing the world's dice")
        del self._loaded[dice_log.number]
        for roll in self._awaited_in(dice_log):
            client, request = self._waiting.pop(roll)
            client.send(refusal(request, error, client.seat))

    def _awaited_in(self, dice_log: DiceLog) -> list[int]:
        return [roll for roll in self._waiting if log_of(roll) == dice_log.number]

    def _wake_at_next_deadline(self) -> None:
        if self._timer:
            self._timer.cancel()
        deadlines = (dice_log.dealer.next_deadline() for dice_log in self._loaded.values())
        due, now = min((d for d in deadlines if d is not None), default=None), self._scheduler.now()
        self._timer = None if due is None else self._scheduler.later(max(0, due - now), self._wake)

    def _wake(self) -> None:
        for dice_log in self._loaded.values():
            dice_log.dealer.expire(self._scheduler.now())
        self._advance()


def _publish(dice_log: DiceLog, clients: Iterable[Client]) -> None:
    """Sends the members a log's new and newly opened lines, and each the calls it is to answer."""
    if (after := dice_log.take_news()) is not None:
        for client in clients:
            update = dice_log.update_for(client.seat, after)
            client.send(replace(update, asked=tuple(client.asked)))
            client.asked.clear()
