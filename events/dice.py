"""The dice format: what a roll asks for, what its faces are worth, and how a secret gives them."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal

from msgspec import Struct

SECRET_BYTES = 32
NONCE_BYTES = 16
_DOMAIN = b"critlog/dice/1"


class Dice(Struct, frozen=True, omit_defaults=True, gc=False):
    """`count` dice summed, or one open-ended die that rolls on from `again_from` up."""

    sides: int
    count: int = 1
    open_ended: Literal["up", "both"] | None = None
    again_from: int = 96

    @property
    def label(self) -> str:
        if self.open_ended:
            return f"open-ended d{self.sides}"
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    def goes_down(self, first: int) -> bool:
        """Whether this first die rolls on downward, as 01-05 does where 96-100 rolls upward."""
        return self.open_ended == "both" and first <= self.sides + 1 - self.again_from

    def needs_more(self, faces: Sequence[int]) -> bool:
        if len(faces) < self.count:
            return True
        if self.open_ended is None:
            return False
        return faces[-1] >= self.again_from or (len(faces) == 1 and self.goes_down(faces[0]))

    def is_whole_roll(self, faces: Sequence[int]) -> bool:
        """Whether these are faces of these dice, with none missing and none to spare."""
        return (
            all(1 <= face <= self.sides for face in faces)
            and all(self.needs_more(faces[:taken]) for taken in range(len(faces)))
            and not self.needs_more(faces)
        )

    def value(self, faces: Sequence[int]) -> int:
        return faces[0] - sum(faces[1:]) if self.goes_down(faces[0]) else sum(faces)

    def take(self, source: Iterator[int]) -> tuple[int, ...]:
        """One roll's faces. Raises StopIteration if the source runs dry."""
        faces: list[int] = []
        while self.needs_more(faces):
            faces.append(next(source))
        return tuple(faces)


D100 = Dice(100)


def commitment(secret: bytes) -> str:
    """The SHA-256 of a secret in hex, which the host logs before a roll."""
    return hashlib.sha256(secret).hexdigest()


def faces_from(secret: bytes, nonce: bytes, sides: int) -> Iterator[int]:
    """The endless faces that a secret and a nonce give. Bytes that would bias them are skipped."""
    unbiased_below = 256 - 256 % sides
    for block in count():
        for byte in hmac.digest(secret, _DOMAIN + nonce + block.to_bytes(4, "big"), "sha256"):
            if byte < unbiased_below:
                yield byte % sides + 1
