"""Turns, for clocks with no declaration phase: each declares when it is up, and acts at once."""

from collections.abc import Collection, Iterable
from itertools import takewhile

from ....events.fight import Marked
from ...kernel.combatant import Combatant
from ...kernel.hooks import Clock
from ...kernel.lineup import Chosen
from ...kernel.play import Play
from ...kernel.state import Scene
from .timekeeping import begin_due_action

TURN = "turn"  # a mark


class TakenInTurns(Clock):
    """The base of a clock that asks for a declaration from those whom it has given a turn."""

    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        return owes_turn(scene, combatant)

    def may_owe(self, scene: Scene) -> Chosen:
        return scene.combatants.where(_owes_turn, scene.moment.tick)


def turn_of(combatant: Combatant) -> int:
    """The tick of the latest turn that a combatant has been given, or -1."""
    return combatant.marks.get(TURN, -1)


def give_turn(play: Play, combatant: Combatant, tick: int) -> None:
    """Marks a combatant as having been given its turn at `tick`."""
    play.emit(Marked(who=combatant.id, key=TURN, value=tick, audience=play.onlookers(combatant.id)))


def owes_turn(scene: Scene, combatant: Combatant) -> bool:
    """Whether a combatant has been given a turn, and has yet to say what it does with it."""
    return _owes_turn(combatant, scene.moment.tick)


def awaits_turn(combatant: Combatant, tick: int) -> bool:
    """Whether a combatant is standing and has not yet been given a turn at `tick`."""
    return combatant.standing and turn_of(combatant) < tick


def take_turns(play: Play, in_order: Collection[Combatant], up: Iterable[Combatant]) -> bool:
    """Moves this step's turns on by one thing, and says whether there was one.

    Those who are `up` get a turn each. Held actions come after them all. `in_order` may leave out
    those with no action due, and `up` those who have had their turn.
    """
    now = play.scene.moment.tick
    if begin_due_action(play, (c for c in in_order if not _holds_its_action(c))):
        return True
    waiting = (c for c in up if awaits_turn(c, now))
    if first := next(waiting, None):
        for combatant in (first, *takewhile(lambda c: _declare_together(first, c), waiting)):
            give_turn(play, combatant, now)
        return True
    return begin_due_action(play, in_order)


def _owes_turn(combatant: Combatant, tick: int) -> bool:
    turn = turn_of(combatant)
    used = combatant.orders or (combatant.begun and combatant.begun[-1].due >= turn)
    return turn >= tick and not used


def _holds_its_action(combatant: Combatant) -> bool:
    return any(order.action.kind == "hold" for order in combatant.orders)


def _declare_together(first: Combatant, second: Combatant) -> bool:
    """Whether two get their turns at once, as the GM's allies do so that one order serves them."""
    players = first.sheet.player or second.sheet.player
    return not players and first.sheet.side == second.sheet.side
