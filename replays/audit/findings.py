"""What an audit has to say. Its three outcomes never mix."""

from typing import Literal

from msgspec import Struct

Outcome = Literal["failed", "noted", "unchecked"]


class Finding(Struct, frozen=True, omit_defaults=True):
    """`kind` is a stable name for scripts. `seat` is whose doing it is, where that is known."""

    outcome: Outcome
    kind: str
    seq: int
    message: str
    roll: int | None = None
    seat: str | None = None


def failed(kind: str, seq: int, message: str, roll: int | None = None) -> Finding:
    """No honest host writes this."""
    return Finding("failed", kind, seq, message, roll)


def noted(
    kind: str, seq: int, message: str, roll: int | None = None, seat: str | None = None
) -> Finding:
    """Honest play causes this too, but a cheat could hide behind it."""
    return Finding("noted", kind, seq, message, roll, seat)


def unchecked(kind: str, seq: int, message: str, roll: int | None = None) -> Finding:
    """The reader lacks what it would take to tell."""
    return Finding("unchecked", kind, seq, message, roll)
