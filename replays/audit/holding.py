"""Holds a log to a receipt. Only a receipt can show a rewrite in which every hash was mended."""

from collections.abc import Iterable, Iterator, Sequence

from .calls import CallTrail
from .findings import Finding, failed, noted, unchecked
from .interruptions import answered_calls, patterns_in, unused_answer
from .reading import LogSoFar
from .receipts import Head, Receipt, SentNonce


def hold_to(receipts: Sequence[Receipt], reading: LogSoFar) -> Iterator[Finding]:
    """All that the receipts show about the log, and the events that none of them covers."""
    for receipt in receipts:
        yield from _history_findings(receipt, reading)
        yield from _nonce_findings(receipt, reading)
        yield from _absences(receipt)
        yield from patterns_in(receipt, reading)
    kept = (head.seq for r in receipts for head in r.heads if is_kept(head, reading))
    if (covered := max(kept, default=0)) < (last := len(reading.lines)):
        words = (
            f"No receipt covers events {covered + 1} to {last}: they could have been rewritten"
            " with every hash mended, or more could have followed."
        )
        yield unchecked("no_receipt", covered + 1, words)


def is_kept(head: Head, reading: LogSoFar) -> bool:
    """Whether the log still has this hash at its place."""
    return head.seq < reading.seq and reading.lines[head.seq - 1].hash.hex() == head.hash


def swapped_nonce(seat: str, answer: SentNonce, call: CallTrail) -> Finding | None:
    """The failure, if a roll bears the seat's name with a nonce that none of its devices sent."""
    made = call.made
    if not made or made.by != seat or made.nonce == answer.nonce or call.asked_again:
        return None
    words = f"Roll #{call.roll} names {seat} as its witness, but has another nonce than theirs."
    return failed("nonce_swapped", call.ended_at, words, call.roll)


def answered_elsewhere(receipt: Receipt, reading: LogSoFar) -> Iterator[CallTrail]:
    """The calls whose rolls name the seat as their witness, with a nonce from another device."""
    sent = {answer.commitment: answer.nonce for answer in receipt.nonces}
    for call in reading.commitments.values():
        if call.made and call.made.by == receipt.seat and call.seq > reading.forked_at:
            nonce = sent.get(call.commitment)
            if nonce is None or (call.asked_again and nonce != call.made.nonce):
                yield call


def false_absence(seat: str, seq: int, roll: int | None) -> Finding:
    """The failure of a roll that was called without a seat whom the host had just answered."""
    words = f"The log has {seat} away for roll #{roll}, though the host had heard from them."
    return failed("false_absence", seq, words, roll)


def restored(seat: str, lost: Sequence[Head]) -> Finding:
    """The note on heads that were lost in an announced return to a backup."""
    first, last = min(head.seq for head in lost), max(head.seq for head in lost)
    words = f"The GM went back to a backup. {seat} had seen play up to event {last} that is gone."
    return noted("restored", first, words, seat=seat)


def _history_findings(receipt: Receipt, reading: LogSoFar) -> Iterator[Finding]:
    heads = sorted([*receipt.heads, *receipt.disowned], key=lambda head: head.seq)
    broken = [head for head in heads if not is_kept(head, reading)]
    if unexplained := [head for head in broken if not head.rolled_back]:
        yield rewritten(receipt.seat, unexplained[0], heads, reading)
    elif broken:
        yield restored(receipt.seat, broken)


def rewritten(seat: str, broken: Head, heads: Iterable[Head], reading: LogSoFar) -> Finding:
    """The failure of a `broken` head, placed after the last of `heads` that still holds."""
    if broken.seq >= reading.seq:
        words = (
            f"The log ends at event {reading.seq - 1}, but {seat} saw event {broken.seq}."
            " It was cut short, or this copy was saved before the receipt was."
        )
        return failed("rewritten", reading.seq, words)
    sound = max((h.seq for h in heads if h.seq < broken.seq and is_kept(h, reading)), default=0)
    words = f"Something in events {sound + 1} to {broken.seq} is not as {seat} saw it."
    doubt = "" if sound else " Or the receipt is another fight's."
    return failed("rewritten", broken.seq, words + doubt)


def _nonce_findings(receipt: Receipt, reading: LogSoFar) -> Iterator[Finding]:
    seat = receipt.seat
    for answer, call in answered_calls(receipt, reading):
        if swapped := swapped_nonce(seat, answer, call):
            yield swapped
        elif unused := unused_answer(seat, answer, call, reading):
            faces = ", ".join(map(str, unused.faces))
            given = f" It would have given {faces}." if faces else ""
            words = f"{seat} answered roll #{call.roll}, but the answer was not used.{given}"
            yield noted("nonce_unused", call.ended_at, words, call.roll, seat)
    newest = max((head.seq for head in receipt.heads), default=0)
    for call in answered_elsewhere(receipt, reading):
        if call.ended_at <= newest:
            words = (
                f"Roll #{call.roll} names {seat} as its witness, but this receipt lacks its nonce."
                " Another device of theirs answered, or the host made the nonce up."
            )
            yield noted("elsewhere", call.ended_at, words, call.roll, seat)


def _absences(receipt: Receipt) -> Iterator[Finding]:
    seat, older = receipt.seat, (a for a in receipt.warnings if a.kind == "passed_over")
    for absence in (*receipt.absences, *older):
        words = f"Roll #{absence.roll} was called without {seat}, who was connected at the time."
        yield noted("passed_over", absence.seq, words, absence.roll, seat)
    for alarm in receipt.warnings:
        if alarm.kind == "false_absence":
            yield false_absence(seat, alarm.seq, alarm.roll)
