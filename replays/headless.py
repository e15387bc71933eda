"""Plays an encounter with no server: by its script or the built-in tactics, with house dice."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ..engine.combat.next_step import awaited
from ..engine.combat.targets import CANCEL
from ..engine.combat.timing.timekeeping import END, PLAY_ON, in_danger
from ..engine.commands.decide import Step, decide
from ..engine.commands.setup.encounters import Encounter
from ..engine.commands.setup.scripts import ScriptedOrder, scripted_answer
from ..engine.kernel.combatant import Combatant
from ..engine.kernel.errors import RuleBroken
from ..engine.kernel.folds.updates import AFTERMATH
from ..engine.kernel.play import Question
from ..engine.kernel.state import Fight
from ..engine.registry import initial_state
from ..events.actions import Values
from ..events.combat import ActionBegun
from ..events.command import Command
from ..events.commands import Answer, Attest, Reply, StartFight
from ..events.errors import InputError
from ..events.seats import HOST
from ..tables.library import Library
from .headless_dice import Dealer, given_dice, house_dice, in_order_of_joining

MOST_ROUNDS = 1000


def play(
    encounter: Encounter,
    tables: Library,
    *,
    seed: int | str | None = None,
    dice: Sequence[int] | None = None,
    rounds: int | None = None,
    commit: Callable[[Step], object] | None = None,
    give_up_after: int = MOST_ROUNDS,
) -> Fight:
    """Plays an encounter to its end, or leaves it open after `rounds` or a script's last round.

    Raises InputError if an order breaks a rule, or if `dice` run out or do not fit.
    """
    sides = {sheet.side for sheet in encounter.start.sheets}
    if len(sides) == 1 and not (encounter.orders or rounds):
        raise InputError(f'Everyone is on the side "{sides.pop()}". Give the foes another "side".')
    dealer = house_dice(seed) if dice is None else given_dice(dice)
    players = _Players(encounter, tables, dealer, rounds, give_up_after)
    fight = initial_state
    try:
        while command := players.next_command(fight):
            step = decide(fight, command, tables, HOST)
            if commit is not None:
                commit(step)
            fight = step.fight
    except RuleBroken as error:
        raise InputError(f"An order breaks the rules. {error}") from error
    return fight


class _Players:
    """Answers for everyone at the table."""

    def __init__(
        self, encounter: Encounter, tables: Library, deal: Dealer, rounds: int | None, most: int
    ) -> None:
        self._most_rounds = most
        self._encounter, self._tables, self._deal = encounter, tables, deal
        self._rounds = rounds or max((order.round for order in encounter.orders), default=None)
        self._may_run_over = bool(encounter.orders) and rounds is None
        self._declared: dict[str, ScriptedOrder] = {}
        self._script: defaultdict[str, deque[ScriptedOrder]] = defaultdict(deque)
        for order in sorted(encounter.orders, key=lambda order: order.round):
            self._script[order.who].append(order)

    def next_command(self, fight: Fight) -> Command | None:
        """The command that the fight waits for, or None once it is played out."""
        if fight.seq == 0:
            return self._start()
        if fight.scene.ended or self._is_played_out(fight):
            return None
        if open_rolls := in_order_of_joining(fight.scene):
            return Attest(facts=tuple(fact for roll in open_rolls for fact in self._deal(roll)))
        questions = awaited(fight, self._tables)
        return Answer(replies=tuple(Reply(q.id, self._rows(fight, q)) for q in questions))

    def _start(self) -> StartFight:
        """The command that starts the fight. A script leaves nobody to the built-in tactics."""
        start = self._encounter.start
        if not self._encounter.orders:
            return start
        return replace(start, sheets=tuple(replace(sheet, auto=False) for sheet in start.sheets))

    def _is_played_out(self, fight: Fight) -> bool:
        """Whether to stop.

        Where actions take time, a script's last may land after its last round.
        """
        scene = fight.scene
        if scene.moment.round <= (self._rounds or self._most_rounds):
            return False
        if not self._may_run_over or scene.rules.clock.declares_each_round:
            return True
        standing = (c for c in scene.combatants.values() if c.standing)
        return not (scene.tasks or any(self._script[c.id] or _is_busy(c) for c in standing))

    def _rows(self, fight: Fight, question: Question) -> tuple[Values, ...]:
        if question.key == AFTERMATH and self._rounds:
            return ({"next": PLAY_ON if self._has_more_to_show(fight) else END},)
        if not self._encounter.orders:
            return ()
        if question.kind == "declare" and question.who:
            return self._scripted(fight, question.who)
        if question.key == "target" and fight.scene.tasks:
            return _scripted_target(fight)
        if question.who:
            order = self._order_in_force(fight, question.who)
            return (scripted_answer(fight, question.who, question.form(), order),)
        return ()

    def _order_in_force(self, fight: Fight, who: str) -> ScriptedOrder | None:
        """The order that a combatant is carrying out, or else its next of this round."""
        now, last = max(fight.scene.moment.round, 1), self._declared.get(who)
        if last and (last.round == now or _is_busy(fight.scene.combatants[who])):
            return last
        return next((order for order in self._script[who] if order.round == now), None)

    def _has_more_to_show(self, fight: Fight) -> bool:
        scene = fight.scene
        to_come = any(
            orders and scene.combatants[who].standing for who, orders in self._script.items()
        )
        return scene.moment.round < (self._rounds or 0) and bool(to_come or in_danger(scene))

    def _scripted(self, fight: Fight, who: str) -> tuple[Values, ...]:
        """The orders that are due. One whose round passed while its owner was down is dropped."""
        script, now = self._script[who], fight.scene.moment.round
        clock = fight.scene.rules.clock
        while script and script[0].round < now and clock.declares_each_round:
            script.popleft()
        rows: list[Values] = []
        while script and script[0].round <= max(now, 1) and len(rows) < clock.most_actions:
            self._declared[who] = script.popleft()
            rows.append(self._declared[who].values)
        declares_again = not clock.declares_each_round or any(r["kind"] == "hold" for r in rows)
        if script and script[0].round == now and not declares_again:
            name = fight.scene.combatants[who].sheet.name
            raise InputError(f"Order {script[0].place}: {name} has too many orders in round {now}.")
        return tuple(rows) or ({"kind": "wait"},)


def _is_busy(combatant: Combatant) -> bool:
    return any(order.action.kind != "wait" for order in combatant.orders)


def _scripted_target(fight: Fight) -> tuple[Values, ...]:
    """A script's answer when a target is asked for: whom it names, or nobody."""
    begun = fight.scene.tasks[0].begun
    named = begun.order.action.target if isinstance(begun, ActionBegun) else None
    return ({"target": named if named and fight.scene.combatants[named].standing else CANCEL},)
