"""One seat's watch over one fight, with no I/O. bridge/web/witness/watch.js is its twin."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any, Literal

from msgspec.structs import replace

from ...events.codec import UNREADABLE
from ...events.dice import NONCE_BYTES
from ...events.event import Event
from ...events.rolls import RollAbandoned, RollCalled, RollMade, SeatLeft, WitnessPassed
from ...replays.audit.auditor import Auditor
from ...replays.audit.calls import CallTrail, is_hex
from ...replays.audit.findings import Finding, failed
from ...replays.audit.holding import (
    answered_elsewhere,
    false_absence,
    is_kept,
    restored,
    rewritten,
    swapped_nonce,
)
from ...replays.audit.interruptions import is_for, patterns_in, turns_of
from ...replays.audit.lines import line_from
from ...replays.audit.pins import Pins
from ...replays.audit.reading import LogSoFar
from ...replays.audit.receipts import Absence, Alarm, Head, Receipt, SentNonce
from ...tables.library import Library
from ..server.protocol import Nonce, Update

_HASH_BYTES = 32
_PATTERNS = ("often_interrupted", "dropped_dice")
_MOST_HEADS = 64


def random_nonce() -> str:
    """A nonce that nobody can foresee, in hex."""
    return secrets.token_hex(NONCE_BYTES)


class Watch:
    """Checks a fight's updates, answers its calls, and holds the host to the seat's receipt."""

    def __init__(self, receipt: Receipt, library: Library, *, witnessing: bool) -> None:
        """A spectator is not `witnessing`, and only checks."""
        self.receipt = receipt
        self.lines: list[Mapping[str, Any]] = []
        self._library = library
        self._witnessing = witnessing
        self._auditor = Auditor(Pins({}, library))
        self._sent = {answer.commitment: answer for answer in receipt.nonces}
        self._restore = ""
        self._caught_up = False
        self._left_at = 0
        self._presence: Literal["present", "pinged", "heard"] = "present"
        self._interrupted = False  # in the update in hand

    @property
    def reading(self) -> LogSoFar:
        return self._auditor.reading

    @property
    def absent(self) -> bool:
        """Whether the log says that this seat is away."""
        return self._witnessing and self.receipt.seat not in self.reading.attendance.connected

    @property
    def elsewhere(self) -> list[int]:
        """The rolls that bear this seat's name as witness, with a nonce from another device."""
        return [call.roll for call in answered_elsewhere(self.receipt, self.reading)]

    @property
    def interruptions(self) -> int:
        """How often this seat was interrupted as a witness."""
        return sum(turn is not None for turn in turns_of(self.receipt, self.reading))

    def welcomed(self, restore: str) -> None:
        """Notes a new connection, whose first update is a catch-up.

        `restore` is the time of the latest return to a backup.
        """
        self._restore, self._caught_up, self._presence = restore, False, "present"

    def receive(self, update: Update) -> tuple[list[Nonce], list[Finding]]:
        """The nonces to send, once the receipt is saved, and the warnings that are new."""
        known, lines = len(self.lines), update.lines
        if update.after != known:
            lines = (*self.lines[: update.after], *lines)
            self.lines, self._auditor = [], Auditor(Pins({}, self._library))
        self._interrupted = False
        found: list[Finding] = []
        for raw in lines:
            found += self._read(raw, live=self._caught_up and len(self.lines) >= known)
        found += self._compare_heads()
        if self._interrupted:
            found += patterns_in(self.receipt, self.reading)
        self._caught_up = True
        nonces = [*self._nonces_for(update.asked)] if self._witnessing else []
        return nonces, add_warnings(self.receipt, found)

    def needs_ping(self) -> bool:
        """True once for each absence: any message tells the host that this seat is still here."""
        if needed := self.absent and self._presence == "present":
            self._presence = "pinged"
        return needed

    def ping_answered(self) -> None:
        """Notes the answer to a ping, by which an honest host has logged the seat's return."""
        if self._presence == "pinged":
            self._presence = "heard"

    def _read(self, raw: Mapping[str, Any], *, live: bool) -> Iterator[Finding]:
        """Takes the next line, and yields its failures. A line is `live` if it is news."""
        self.lines.append(raw)
        try:
            line = line_from(raw)
        except UNREADABLE as error:
            yield failed("chain", len(self.lines), f"It can't be read: {error}.")
            return
        yield from (finding for finding in self._auditor.add(line) if finding.outcome == "failed")
        if self._witnessing and line.event:
            yield from self._check_own_nonce(line.event)
            if live:
                yield from self._check_presence(line.event, line.seq)

    def _check_own_nonce(self, event: Event) -> Iterator[Finding]:
        if isinstance(event, WitnessPassed | RollAbandoned):
            self._interrupted = True
        elif isinstance(event, RollMade):
            for call in self.reading.rolls[event.roll].calls[-1:]:
                self._interrupted |= call.asked_again
                if (sent := self._sent.get(call.commitment)) and is_for(sent, call, self.reading):
                    yield from filter(None, [swapped_nonce(self.receipt.seat, sent, call)])

    def _check_presence(self, event: Event, seq: int) -> Iterator[Finding]:
        receipt = self.receipt
        if not self.absent:
            self._presence, self._left_at = "present", 0
        elif isinstance(event, SeatLeft) and event.seat == receipt.seat:
            self._left_at = seq
        elif isinstance(event, RollCalled) and self._presence == "heard":
            yield false_absence(receipt.seat, seq, event.roll)
        elif isinstance(event, RollCalled) and self._left_at:
            receipt.absences.append(Absence(self._left_at, event.roll))
            self._left_at, self._interrupted = 0, True

    def _compare_heads(self) -> list[Finding]:
        """Moves the heads that the log has lost to `disowned`, and keeps the newest."""
        receipt, reading = self.receipt, self.reading
        broken = [head for head in receipt.heads if not is_kept(head, reading)]
        found: list[Finding] = []
        if broken and all(head.restore < self._restore for head in broken):
            found.append(restored(receipt.seat, broken))
            receipt.disowned += (replace(head, rolled_back=True) for head in broken)
        elif broken:
            found.append(rewritten(receipt.seat, broken[0], receipt.heads, reading))
            receipt.disowned += broken
        last = len(reading.lines)
        kept = [head for head in receipt.heads if head not in broken and head.seq != last]
        newest = [Head(last, reading.head.hex(), self._restore)] if last else []
        receipt.heads = _thinned([*kept, *newest])
        return found

    def _nonces_for(self, asked: Iterable[int]) -> Iterator[Nonce]:
        for roll in dict.fromkeys(asked):
            call = self.reading.rolls[roll].open_call
            if call and call.witness == self.receipt.seat and (answer := self._answer_to(call)):
                yield Nonce(roll, answer.nonce, answer.commitment)

    def _answer_to(self, call: CallTrail) -> SentNonce | None:
        """The one nonce that a commitment ever gets, or the host could choose between two.

        None if it was sent for another call, whose dice the host would know beforehand.
        """
        commitment, reading = call.commitment, self.reading
        # Anything but a hash would make the receipt unreadable.
        if reading.commitments[commitment] is not call or not is_hex(commitment, _HASH_BYTES):
            return None
        if commitment not in self._sent:
            place = reading.lines[call.seq - 1].hash.hex()
            self._sent[commitment] = SentNonce(call.roll, place, commitment, random_nonce())
            self.receipt.nonces.append(self._sent[commitment])
        answer = self._sent[commitment]
        return answer if is_for(answer, call, reading) else None


def add_warnings(receipt: Receipt, findings: Iterable[Finding]) -> list[Finding]:
    """Writes findings into a receipt as warnings. Returns those that it did not hold yet."""
    known, new = {_key(alarm) for alarm in receipt.warnings}, list[Finding]()
    for finding in findings:
        alarm = Alarm(finding.kind, finding.seq, finding.roll)
        if _key(alarm) not in known:
            known.add(_key(alarm))
            receipt.warnings.append(alarm)
            new.append(finding)
    return new


def _key(alarm: Alarm) -> tuple[str, int]:
    """What makes two warnings the same. A pattern is raised once in a fight."""
    if alarm.kind in _PATTERNS:
        return alarm.kind, 0
    return alarm.kind, alarm.seq if alarm.roll is None else alarm.roll


def _thinned(heads: list[Head]) -> list[Head]:
    """The heads, less one where they lie closest, if too many. Old ones only place a rewrite."""
    if len(heads) > _MOST_HEADS:
        steps = [later - earlier for earlier, later in pairwise([0, *(h.seq for h in heads)])]
        gaps_left = [before + after for before, after in pairwise(steps)]
        del heads[gaps_left.index(min(gaps_left))]
    return heads
