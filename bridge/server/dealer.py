"""Deals one fight's dice: commits to a secret, waits for the witness's nonce, makes the roll."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...engine.combat.rolling import rolls_to_deal
from ...engine.commands.decide import Step
from ...engine.kernel.state import Fight, OpenRoll
from ...events.commands import Fact
from ...events.dice import SECRET_BYTES, commitment
from ...events.event import Event
from ...events.rolls import (
    RollAbandoned,
    RollCalled,
    RollMade,
    SeatConnected,
    SeatLeft,
    WitnessPassed,
    roll_from,
)
from ...events.witnessing import Attendance
from .client import Client
from .protocol import Nonce

PATIENCE = 2.0
"""Seconds that a witness has to answer, and that the dice wait for players after a restart."""
PATIENCE_AFTER_RESTART = 10.0
"""Seconds that a call from before a restart waits for its witness, whose page must dial again."""


class CallId(NamedTuple):
    """Which call a secret is for. `attempt` counts the roll's earlier commitments."""

    fight: int
    roll: int
    attempt: int


SecretSource = Callable[[CallId], bytes]


def random_secret(_: CallId) -> bytes:
    """A secret that nobody can foresee. It is the only source that ships."""
    return secrets.token_bytes(SECRET_BYTES)


@dataclass
class _OpenCall:
    """A commitment that waits for its witness's nonce."""

    secret: bytes
    witness: str | None
    due: bool = True  # the log allows one more connection to be asked
    asked: list[Client] = field(default_factory=list[Client])
    deadline: float | None = None
    lapsed: bool = False
    nonce: bytes | None = None

    @property
    def waiting(self) -> bool:
        return self.nonce is None and not self.lapsed


class Dealer:
    """`facts` only proposes. Nothing counts until it is committed and comes back through `note`."""

    def __init__(
        self,
        fight: int,
        stored: Iterable[bytes],
        new_secret: SecretSource,
        patience: float = PATIENCE,
    ) -> None:
        """`stored` are the secrets of the calls that were open when the fight was last served."""
        self._fight = fight
        self._new_secret = new_secret
        self._patience = patience
        self._attendance = Attendance()
        self._attempts = Counter[int]()
        self._calls: dict[int, _OpenCall] = {}
        self._drawn = {commitment(secret): secret for secret in stored}
        self._hold_until: float | None = None
        self._expected: set[str] = set()

    def note(self, event: Event) -> None:
        """Takes in an event that has been committed."""
        self._attendance.note(event)
        match event:
            case RollCalled() | WitnessPassed():
                self._attempts[event.roll] += 1
                if secret := self._drawn.pop(event.commitment or "", None):
                    self._calls[event.roll] = _OpenCall(secret, event.witness)
            case RollMade() | RollAbandoned():
                self._calls.pop(event.roll, None)
            case SeatConnected():
                for call in self._calls.values():
                    call.due = call.due or call.witness == event.seat
            case _:
                pass

    def secrets_after(self, events: Iterable[Event]) -> list[bytes] | None:
        """The secrets to store along with these new events, or None if they stay as they are."""
        before = {roll: call.secret for roll, call in self._calls.items()}
        after = before.copy()
        for event in events:
            if isinstance(event, RollCalled | WitnessPassed) and event.commitment:
                after[event.roll] = self._drawn[event.commitment]
            elif isinstance(event, RollMade | RollAbandoned):
                after.pop(event.roll, None)
        return None if after == before else [*after.values()]

    def await_return(self, now: float) -> None:
        """Holds the dice for those whom a restart cut off, lest the house roll in their stead."""
        if self._attendance.connected:
            self._hold_until = now + PATIENCE
        for call in self._calls.values():
            call.due, call.deadline = False, now + PATIENCE_AFTER_RESTART

    def await_arrival(self, players: Iterable[str], now: float) -> None:
        """Holds the dice of a new fight for the players whose clients have yet to turn to it."""
        self._expected, self._hold_until = set(players), now + PATIENCE

    def facts(self, fight: Fight, witnesses: Mapping[str, Client]) -> tuple[Fact, ...]:
        """What the host has to attest now, given each seat's answering connection."""
        if fight.scene.ended:
            self._hold_until = None
            return ()
        return self.facts_of(rolls_to_deal(fight), witnesses)

    def facts_of(
        self, rolls: Sequence[OpenRoll], witnesses: Mapping[str, Client]
    ) -> tuple[Fact, ...]:
        """The facts to log now about these open rolls, which need not be a fight's. See `facts`."""
        logged = self._attendance.connected
        left = [SeatLeft(seat=seat) for seat in logged if seat not in witnesses]
        again = self._to_ask_again(witnesses)
        came = [SeatConnected(seat=s) for s in witnesses if s not in logged or s in again]
        if not left and self._expected <= witnesses.keys():
            self._hold_until = None
        # At once, so that no client is shown a call that its nonce could no longer count for.
        if lost := [r for r in rolls if r.commitment and r.request.roll not in self._calls]:
            return (*came, *(RollAbandoned(roll=r.request.roll, reason="restart") for r in lost))
        if self._hold_until is not None:
            return tuple(came)
        if left or came:
            return (*left, *came)
        self._drawn.clear()
        return tuple(fact for roll in rolls for fact in self._deal(roll))

    def calls_after(self, step: Step, witnesses: Mapping[str, Client]) -> tuple[Fact, ...]:
        """The calls for the rolls that an uncommitted step leaves open, to share its commit.

        There are none if `facts` has something to settle first, or the house is to roll.
        """
        uncalled = [roll for roll in rolls_to_deal(step.fight) if roll.commitment is None]
        if not (uncalled and witnesses) or self._hold_until is not None:
            return ()
        attendance = self._attendance.after(step.events)
        if set(witnesses) != set(attendance.connected):
            return ()
        return tuple(fact for roll in uncalled for fact in self._call(roll, attendance))

    def hand_out(self, witnesses: Mapping[str, Client], now: float) -> None:
        """Gives each call to one connection, so that the host never has two nonces unannounced."""
        for roll, call in self._calls.items():
            if call.due and call.waiting and (client := witnesses.get(call.witness or "")):
                if not call.asked:  # or a player could stall the table by reconnecting
                    call.deadline = now + self._patience
                call.due = False
                call.asked.append(client)
                client.asked.append(roll)

    def take_nonce(self, client: Client, answer: Nonce) -> bool:
        """Whether the nonce counts: the first from a connection that was asked for this call."""
        call = self._calls.get(answer.roll)
        if call is None or client not in call.asked or call.nonce is not None:
            return False
        if answer.commitment not in (None, commitment(call.secret)):
            return False
        call.nonce, call.deadline = bytes.fromhex(answer.nonce), None
        return True

    def next_deadline(self) -> float | None:
        """When `expire` next has something to do, or None if nothing is awaited."""
        deadlines = (self._hold_until, *(call.deadline for call in self._calls.values()))
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def expire(self, now: float) -> None:
        """Stops waiting for all that is overdue. A connection that let a call lapse is silent."""
        if self._hold_until is not None and self._hold_until <= now:
            self._hold_until = None
        for call in self._calls.values():
            if call.deadline is not None and call.deadline <= now:
                call.deadline, call.lapsed = None, True
                for client in call.asked:
                    client.silent = True

    def _to_ask_again(self, witnesses: Mapping[str, Client]) -> list[str | None]:
        """The seats that have a call which waits on an earlier connection."""
        handed_out = (call for call in self._calls.values() if call.waiting and not call.due)
        return [c.witness for c in handed_out if witnesses.get(c.witness or "") not in c.asked]

    def _deal(self, roll: OpenRoll) -> Iterator[Fact]:
        """The next facts of one roll. There are none while its witness may still answer."""
        call = self._calls.get(roll.request.roll)
        if call is None:
            yield from self._call(roll, self._attendance)
        elif call.nonce is not None:
            yield roll_from(roll.request, call.secret, call.nonce, by=call.witness)
        elif call.witness:
            has_left = call.asked and call.witness not in self._attendance.connected
            if call.lapsed or has_left:
                yield from self._pass_on(roll, call.witness, call.secret)

    def _call(self, roll: OpenRoll, attendance: Attendance) -> Iterator[Fact]:
        number = roll.request.roll
        secret, witness = self._draw(number), attendance.witness(number)
        yield RollCalled(roll=number, commitment=commitment(secret), witness=witness)
        if witness is None:
            yield roll_from(roll.request, secret, reason="no player connected")

    def _pass_on(self, roll: OpenRoll, silent: str, unused: bytes) -> Iterator[Fact]:
        """The facts that pass a call to the next witness, under a new secret: the old is open."""
        number = roll.request.roll
        secret = self._draw(number)
        successor = self._attendance.witness(number, (*roll.silent, silent))
        yield WitnessPassed(
            roll=number,
            silent=silent,
            witness=successor,
            secret=unused.hex(),
            commitment=commitment(secret),
        )
        if successor is None:
            yield roll_from(roll.request, secret, reason="no player answered")

    def _draw(self, roll: int) -> bytes:
        secret = self._new_secret(CallId(self._fight, roll, self._attempts[roll]))
        self._drawn[commitment(secret)] = secret
        return secret
