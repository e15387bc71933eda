"""Who is at the table."""

from collections.abc import Collection
from typing import Literal
from unicodedata import normalize

from msgspec import Struct

Role = Literal["gm", "player", "spectator", "host"]


class Seat(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A point of view and a right to act. A player's name is the `player` of their sheets."""

    role: Role
    name: str
    formerly: frozenset[str] = frozenset()  # its other names in one fight, if it was renamed


GM = Seat("gm", "GM")
SPECTATOR = Seat("spectator", "spectator")
HOST = Seat("host", "host")  # the program itself: it deals dice and notes who is connected
TACTICS = "tactics"  # stands in `by` where the built-in tactics answered
RESERVED_NAMES = frozenset({GM.name.casefold(), SPECTATOR.name, HOST.name, TACTICS})


def player(name: str) -> Seat:
    """The seat of the player with this name."""
    return Seat("player", name)


def known_spelling(name: str, known: Collection[str]) -> str:
    """The known name that differs from `name` at most in case and spacing, or else `name`."""
    if name in known:
        return name
    return next((other for other in known if spelling_key(other) == spelling_key(name)), name)


def spelling_key(name: str) -> str:
    """A side or a player without case or spacing. `name_key` would make one of "A+" and "A-"."""
    return " ".join(normalize("NFKC", name).casefold().rstrip(".").split())
