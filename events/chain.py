"""The chain format: each event's hash vouches for it and for all before it."""

from hashlib import sha256

GENESIS = bytes(32)
BLIND_BYTES = 16


def digest(blind: bytes, body: bytes) -> bytes:
    """What stands for an event before a reader who may not see it. The blind stops guessing."""
    return sha256(blind + body).digest()


def link(previous: bytes, digest: bytes) -> bytes:
    """An event's hash, from the hash before it."""
    return sha256(previous + digest).digest()
