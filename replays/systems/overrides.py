"""Reads back from an override's events what the GM asked of a system, for the audit to redo."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ...engine.combat.acting import begin_called_action
from ...engine.combat.table_attacks import ownerless
from ...engine.commands.gm.overrides import change_combatant
from ...engine.kernel.combatant import Combatant
from ...engine.kernel.hooks import Strike
from ...engine.kernel.play import Play
from ...events.actions import Action
from ...events.combat import ActionBegun, AttackBegun, OffenceSet
from ...events.command import Override
from ...events.event import Event

Change = Callable[[Play], None]
Changes = Iterator[tuple[type[Override], Change]]
"""What may have logged an override's events, each with the type of command that asks for it."""


def as_asked(subject: Combatant, command: Override) -> tuple[type[Override], Change]:
    """The change that a command makes to a combatant."""
    return type(command), partial(change_combatant, combatant=subject, command=command)


def called_actions(
    subject: Combatant, logged: list[Event], callers: Mapping[str, type[Override]]
) -> Changes:
    """The beginning of the first logged action, if it is of a kind that a command calls for."""
    begun = logged[0] if logged else None
    if isinstance(begun, ActionBegun) and (asked := begun.order.action).kind in callers:
        action = Action(
            kind=asked.kind, attack=asked.attack, modifier=asked.modifier, options=asked.options
        )
        yield callers[asked.kind], partial(begin_called_action, actor=subject, action=action)


def logged_hazard(play: Play, target: Combatant, logged: list[Event]) -> Strike | None:
    """A hazard's strike at a target, with the first logged weapon and attack, if there is one."""
    weapon = next((event.weapon for event in logged if isinstance(event, AttackBegun)), None)
    line = next((event.line for event in logged if isinstance(event, OffenceSet)), None)
    return ownerless(play.scene, target, line, weapon) if line and weapon else None
