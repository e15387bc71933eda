"""What all events share: a `type` tag and an audience."""

import re
from typing import ClassVar, Literal

from msgspec import Struct

Audience = tuple[str, ...] | None
"""The players who see an event, besides the GM. None is everyone, spectators too."""

EVERYONE: Audience = None
GM_ONLY: Audience = ()
Cause = Literal["engine", "seat", "host"]
"""Who may choose to log a type of event. The engine's only ever follow from a step or a command.

A seat's or the host's may begin a command, which the audit then redoes.
"""


def snake_case(class_name: str) -> str:
    """A class's name as its tag in JSON, such as `roll_made` for `RollMade`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=snake_case, gc=False):
    """A fact of a fight, shown to a seat whole or not at all.

    Events name combatants by id alone, so a disguise holds wherever they are shown. Defaults are
    left out of the stored JSON: changing one changes what old logs mean.
    """

    caused_by: ClassVar[Cause] = "engine"

    audience: Audience = EVERYONE

    @property
    def holds_notes(self) -> bool:
        """Whether it has the GM's notes, which no audience and no reveal opens to another seat."""
        return False
