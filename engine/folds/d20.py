"""Folds of the d20 system's own events."""

from ...events.d20 import ArmourSet, CureRolled, DamageSet, RollCounted, TurnBegun
from ..state import Fight
from .registry import CLOCK_TASK, Folds, with_combatant, with_note

folds = Folds()
folds.only_told(RollCounted, CureRolled)


@folds.of(TurnBegun)
def turn_begun(fight: Fight, event: TurnBegun) -> Fight:
    """The clock's notes last a round: they hold the turn in hand, and each one's latest."""
    for key in ("turn", f"turn {event.who}"):
        fight = with_note(fight, CLOCK_TASK, key, event)
    return with_combatant(fight, event.who, declared=None, begun=())


@folds.of(DamageSet)
def damage_set(fight: Fight, event: DamageSet) -> Fight:
    return with_note(fight, event.task, "damage", event)


@folds.of(ArmourSet)
def armour_set(fight: Fight, event: ArmourSet) -> Fight:
    return with_note(fight, event.task, "armour", event)
