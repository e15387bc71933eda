"""Events of the d20 system: its turns, and what its attacks have besides the common steps."""

from typing import Literal

from .dice import Dice
from .event import Event
from .parts import Parts


class TurnBegun(Event, frozen=True, kw_only=True):
    """One combatant's place in the round comes up, whether or not it can act."""

    who: str
    how: Literal["as usual", "delayed", "surprised", "down"] = "as usual"


class DamageSet(Event, frozen=True, kw_only=True):
    """What the attacker's weapon does on a hit, fixed before the roll is called."""

    task: int
    first_critical: int  # the margin that gives an A
    table: str
    dice: tuple[Dice, ...] = ()  # none in a contest
    parts: Parts = ()
    nonlethal: bool = False


class ArmourSet(Event, frozen=True, kw_only=True):
    """What protects the target from a hit, fixed before the roll is called."""

    task: int
    steps: Parts = ()  # columns that a critical moves to the left
    reduction: int = 0  # damage reduction that this attack does not bypass


class RollCounted(Event, frozen=True, kw_only=True):
    """A further roll of an attack: its damage, or the defender's die in a contest."""

    task: int
    who: str | None
    roll: int
    towards: Literal["damage", "defence"]


class CureRolled(Event, frozen=True, kw_only=True):
    """The hits that a healing spell restores, or the number of wounds that it mends."""

    task: int
    who: str
    roll: int
    spell: str
    parts: Parts
    total: int
