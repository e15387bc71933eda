"""Handing out links, and taking them back."""

from ....events.errors import InputError, did_you_mean
from ....events.limits import Name
from ..campaign import SeatLink
from .topic import Arguments, Asking, Topic


class Revoke(Arguments, frozen=True):
    seat: Name


def links(asking: Asking, _: Arguments) -> list[SeatLink]:
    return asking.campaign.seat_links()


def revoke(asking: Asking, arguments: Revoke) -> list[SeatLink]:
    """A GM who revokes their own link stays connected, to learn the new one."""
    seats = {link.seat.name: link.seat for link in asking.campaign.seat_links()}
    if (name := arguments.seat) not in seats:
        raise InputError(f'There is no seat "{name}".{did_you_mean(name, seats)}')
    asking.campaign.revoke(seats[name], sparing=asking.client)
    return asking.campaign.seat_links()


TOPICS = (Topic("links", Arguments, links), Topic("revoke", Revoke, revoke))
