"""Turns, for clocks with no declaration phase: each declares when it is up, and acts at once."""

from itertools import takewhile

from ...events.fight import Marked
from ..combatant import Combatant
from ..play import Play
from ..state import Scene
from .timekeeping import begin_due_action

TURN = "turn"  # a mark


def turn_of(combatant: Combatant) -> int:
    """The tick of the latest turn that it has been given."""
    return combatant.marks.get(TURN, -1)


def give_turn(play: Play, combatant: Combatant, tick: int) -> None:
    play.emit(Marked(who=combatant.id, key=TURN, value=tick, audience=play.onlookers(combatant.id)))


def owes_turn(scene: Scene, combatant: Combatant) -> bool:
    """Whether it has been given a turn, and has yet to say what it does with it."""
    turn = turn_of(combatant)
    used = combatant.orders or (combatant.begun and combatant.begun[-1].due >= turn)
    return turn >= scene.moment.tick and not used


def take_turns(play: Play, in_order: list[Combatant], up: list[Combatant]) -> bool:
    """Moves this step's turns on by one thing, and says whether there was one.

    Those who are `up` get a turn each. Held actions come after them all.
    """
    now = play.scene.moment.tick
    if begin_due_action(play, (c for c in in_order if not _holds(c))):
        return True
    if waiting := [c for c in up if c.standing and turn_of(c) < now]:
        first, *others = waiting
        for combatant in (first, *takewhile(lambda c: _declare_together(first, c), others)):
            give_turn(play, combatant, now)
        return True
    return begin_due_action(play, in_order)


def _holds(combatant: Combatant) -> bool:
    return any(order.action.kind == "hold" for order in combatant.orders)


def _declare_together(first: Combatant, second: Combatant) -> bool:
    """The GM answers for a run of allies at once, so that a group order serves them all."""
    players = first.sheet.player or second.sheet.player
    return not players and first.sheet.side == second.sheet.side
