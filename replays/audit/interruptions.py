"""A witness's interrupted calls, and the patterns in them. web/witness/ has the twin of this.

A host that has seen a nonce knows the dice, and can drop them by faking an interruption. One proves
nothing, since a sleeping phone causes the same. So they are counted, and only a pattern is raised.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import sqrt
from operator import itemgetter

from ...events.dice import faces_from
from ...events.seats import GM
from .calls import CallTrail
from .findings import Finding, noted
from .reading import LogSoFar
from .receipts import Receipt, SentNonce

_RECENT_TURNS, _TOO_MANY_RECENT = 10, 5
_TOO_MANY_UNOPENED = 3
_TOO_FAR = 3.75  # standard deviations
_MOST_FACES = 100


@dataclass(frozen=True)
class UnusedAnswer:
    """A nonce that was sent for a call, and that made no roll."""

    call: CallTrail
    late: bool
    faces: tuple[int, ...]  # that it would have given; none if the secret or the dice are unknown


@dataclass
class Interruption:
    """One sleep, lag or reload, with all the answers that it cost. It ended at event `seq`."""

    seq: int
    answers: list[UnusedAnswer] = field(default_factory=list[UnusedAnswer])

    @property
    def was_asleep(self) -> bool:
        """Whether the witness knows that the fault was its own."""
        return any(answer.late for answer in self.answers)


def answered_calls(receipt: Receipt, reading: LogSoFar) -> Iterator[tuple[SentNonce, CallTrail]]:
    """The receipt's nonces, each with the call of this log that it was sent for."""
    for answer in receipt.nonces:
        if (call := reading.commitments.get(answer.commitment)) and is_for(answer, call, reading):
            yield answer, call


def is_for(answer: SentNonce, call: CallTrail, reading: LogSoFar) -> bool:
    """Whether this very call, after this very history, is the one that the nonce was sent for."""
    return reading.lines[call.seq - 1].hash.hex() == answer.call


def unused_answer(
    seat: str, answer: SentNonce, call: CallTrail, reading: LogSoFar
) -> UnusedAnswer | None:
    """What a nonce would have given, or None if it was used or may still be."""
    outrun = call.made and call.asked_again and call.made.nonce != answer.nonce
    if not (call.passed or call.abandoned or seat in call.silent or outrun):
        return None
    return UnusedAnswer(call, answer.late, _faces(answer, call, reading))


def turns_of(receipt: Receipt, reading: LogSoFar) -> list[Interruption | None]:
    """The seat's turns as a witness, in order: each an interruption, or None for a used answer."""
    spans: list[tuple[int, Interruption | None]] = []
    for answer, call in answered_calls(receipt, reading):
        unused = unused_answer(receipt.seat, answer, call, reading)
        spans.append((call.seq, unused and Interruption(call.ended_at, [unused])))
    spans += ((absence.seq, Interruption(absence.seq)) for absence in receipt.absences)
    turns: list[Interruption | None] = []
    latest = Interruption(0)
    for began, turn in sorted(spans, key=itemgetter(0)):
        if turn and began <= latest.seq:
            latest.seq, latest.answers = max(latest.seq, turn.seq), latest.answers + turn.answers
        else:
            turns.append(turn)
            latest = turn or latest
    return turns


def patterns_in(receipt: Receipt, reading: LogSoFar) -> Iterator[Finding]:
    """A finding for each pattern that a seat's interruptions form."""
    seat, turns = receipt.seat, turns_of(receipt, reading)
    if seq := _first_too_often(turns):
        words = (
            f"{seat} was interrupted as a witness again and again. Their connection is poor,"
            " or the host keeps rolling without them."
        )
        yield noted("often_interrupted", seq, words, seat=seat)
    unused = [answer for turn in turns if turn for answer in turn.answers]
    if seq := _first_lopsided(unused, reading):
        words = (
            f"The dice that the unused answers of {seat} would have given are far too high or too"
            " low to be chance. The host may be dropping the rolls that it dislikes."
        )
        yield noted("dropped_dice", seq, words, seat=seat)


def _first_too_often(turns: Sequence[Interruption | None]) -> int | None:
    """The event by which too many turns were interrupted, or too many secrets left unopened."""
    recent, unopened = deque[bool](maxlen=_RECENT_TURNS), 0
    for turn in turns:
        if turn is None:
            recent.append(False)
        elif not turn.was_asleep:
            recent.append(True)
            unopened += any(answer.call.secret is None for answer in turn.answers)
            if sum(recent) >= _TOO_MANY_RECENT or unopened >= _TOO_MANY_UNOPENED:
                return turn.seq
    return None


def _first_lopsided(unused: Sequence[UnusedAnswer], reading: LogSoFar) -> int | None:
    """The event by which the dropped dice stray too far from a fair mean.

    A cheat drops the players' good rolls and the foes' bad ones, so the two are tested apart.
    """
    strays: dict[bool, list[float]] = {True: [], False: []}
    for answer in unused:
        if answer.faces and (request := reading.rolls[answer.call.roll].request):
            group = strays[reading.seat_of(request.event.who) == GM.name]
            group.append((answer.faces[0] - 0.5) / request.event.dice.sides - 0.5)
            if abs(sum(group)) > _TOO_FAR * sqrt(len(group) / 12):
                return answer.call.ended_at
    return None


def _faces(answer: SentNonce, call: CallTrail, reading: LogSoFar) -> tuple[int, ...]:
    """The faces that an answer would have given, or none for dice that no honest host asks for."""
    request, secret = reading.rolls[call.roll].request, call.secret
    if request is None or secret is None or not 0 < (dice := request.event.dice).sides <= 256:
        return ()
    source = faces_from(secret, bytes.fromhex(answer.nonce), dice.sides)
    faces = tuple(islice(source, _MOST_FACES))
    wholes = (faces[:n] for n in range(1, _MOST_FACES) if not dice.needs_more(faces[:n]))
    return next(wholes, ())
