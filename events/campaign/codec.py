"""The roster's events from the JSON that the log stores."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from .events import RosterEvent

ROSTER_EVENT_TYPES: tuple[type[RosterEvent], ...] = tuple(RosterEvent.__subclasses__())
_ANY_EVENT: Any = reduce(or_, ROSTER_EVENT_TYPES)
_decoder: msgspec.json.Decoder[RosterEvent] = msgspec.json.Decoder(_ANY_EVENT)


def decode_roster_event(body: bytes | str) -> RosterEvent:
    """Raises msgspec.DecodeError for anything but a known, well-formed event."""
    return _decoder.decode(body)
