"""Who is at the table."""

from typing import Literal

from msgspec import Struct

Role = Literal["gm", "player", "spectator", "host"]


class Seat(Struct, frozen=True):
    """A point of view and a right to act. A player's name is the `player` of their sheets."""

    role: Role
    name: str


GM = Seat("gm", "GM")
SPECTATOR = Seat("spectator", "spectator")
HOST = Seat("host", "host")  # the program itself: it deals dice and notes who is connected
TACTICS = "tactics"  # stands in `by` where the built-in tactics answered
RESERVED_NAMES = frozenset({GM.name.casefold(), SPECTATOR.name, HOST.name, TACTICS})


def player(name: str) -> Seat:
    return Seat("player", name)
