"""Holds a log to a receipt. Only a receipt can show a rewrite in which every hash was mended."""

from collections.abc import Iterable, Iterator, Sequence

from .findings import Finding, failed, noted, unchecked
from .reading import Call, Reading
from .receipts import Answer, Head, Receipt


def hold_to(receipts: Sequence[Receipt], reading: Reading) -> Iterator[Finding]:
    for receipt in receipts:
        yield from _history(receipt, reading)
        yield from _nonces(receipt, reading)
    kept = (head.seq for r in receipts for head in r.heads if is_kept(head, reading))
    if (covered := max(kept, default=0)) < (last := len(reading.lines)):
        words = (
            f"No receipt covers events {covered + 1} to {last}: they could have been rewritten"
            " with every hash mended, or more could have followed."
        )
        yield unchecked("no_receipt", covered + 1, words)


def is_kept(head: Head, reading: Reading) -> bool:
    return head.seq < reading.seq and reading.lines[head.seq - 1].hash.hex() == head.hash


def answers(answer: Answer, call: Call, reading: Reading) -> bool:
    """Whether this very call, after this very history, is the one that the nonce was sent for."""
    return reading.lines[call.seq - 1].hash.hex() == answer.call


def nonce_fate(seat: str, answer: Answer, call: Call, seq: int) -> Finding | None:
    """What is amiss with the use made of a nonce that `seat` sent."""
    roll, made = call.called.roll, call.made
    if made and made.by == seat and made.nonce != answer.nonce:
        words = f"Roll #{roll} names {seat} as its witness, but has another nonce than theirs."
        return failed("nonce_swapped", seq, words, roll)
    if call.abandoned or seat in call.silent or (made and made.by != seat):
        words = (
            f"{seat} answered roll #{roll}, but the answer was not used. It may have come too late,"
            " or the host may have seen the dice that it gave, and rolled again."
        )
        return noted("nonce_unused", seq, words, roll, seat)
    return None


def _history(receipt: Receipt, reading: Reading) -> Iterator[Finding]:
    heads = sorted([*receipt.heads, *receipt.disowned], key=lambda head: head.seq)
    if broken := next((head for head in heads if not is_kept(head, reading)), None):
        yield rewritten(receipt.seat, broken, heads, reading)


def rewritten(seat: str, broken: Head, heads: Iterable[Head], reading: Reading) -> Finding:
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


def _nonces(receipt: Receipt, reading: Reading) -> Iterator[Finding]:
    seat, sent = receipt.seat, {answer.commitment: answer for answer in receipt.nonces}
    newest = max((head.seq for head in receipt.heads), default=0)
    for commitment, call in reading.commitments.items():
        roll = call.called.roll
        made = reading.rolls[roll].made
        seq = made.seq if made and call.made else call.seq
        if answer := sent.get(commitment):
            if answers(answer, call, reading) and (fate := nonce_fate(seat, answer, call, seq)):
                yield fate
        elif call.made and call.made.by == seat and reading.forked_at < seq <= newest:
            words = (
                f"Roll #{roll} names {seat} as its witness, but this receipt has no nonce for it."
                " Another device of theirs answered, or the host made the nonce up."
            )
            yield noted("elsewhere", seq, words, roll, seat)
    for alarm in receipt.warnings:
        if alarm.kind == "passed_over":
            yield passed_over(seat, alarm.seq, alarm.roll)


def passed_over(seat: str, seq: int, roll: int | None) -> Finding:
    words = f"Roll #{roll} was called without {seat}, who was connected at the time."
    return noted("passed_over", seq, words, roll, seat)
