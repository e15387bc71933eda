"""A receipt: what one seat saw and sent while a fight was played, kept out of the host's reach."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from ...events.codec import UNREADABLE
from ...events.errors import InputError
from ...events.limits import Seq
from .lines import Hash


class Head(Struct, frozen=True):
    """A hash of the chain, which vouches for every event up to `seq`."""

    seq: Annotated[int, Meta(ge=1, le=2**53)]
    hash: Hash


class Answer(Struct, frozen=True):
    """A nonce that was sent. `call` is the hash of the `roll_called` that it answered."""

    roll: int
    call: Hash
    commitment: Hash
    nonce: Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)]


class Alarm(Struct, frozen=True, omit_defaults=True):
    """Something that the witness warned of at the time."""

    kind: str
    seq: Seq
    roll: int | None = None


class Receipt(Struct, kw_only=True):
    format: Literal["critlog-receipt/1"]
    campaign: str
    fight: int
    seat: str
    heads: list[Head] = []
    disowned: list[Head] = []  # heads that the host has since gone back on
    nonces: list[Answer] = []
    warnings: list[Alarm] = []


def blank_receipt(campaign: str, fight: int, seat: str) -> Receipt:
    return Receipt(format="critlog-receipt/1", campaign=campaign, fight=fight, seat=seat)


def parse_receipt(text: bytes | str, name: object) -> Receipt:
    """Raises InputError."""
    try:
        return msgspec.json.decode(text, type=Receipt)
    except UNREADABLE as error:
        raise InputError(f"{name} is not a critlog receipt: {error}.") from error
