"""What clocks have in common: stepping, rolling initiative and finding the action that is due."""

from collections.abc import Callable, Iterable
from functools import partial

from ....events.actions import Moment, Values
from ....events.dice import Dice
from ....events.fight import ClockStepped, FightEnded, InitiativeRolled
from ....events.parts import Parts, total
from ....events.seats import GM
from ...kernel.combatant import Combatant
from ...kernel.folds.updates import AFTERMATH
from ...kernel.forms.fields import Field, Option, choice_among
from ...kernel.hooks import Clock
from ...kernel.lineup import Chosen, Rank
from ...kernel.play import Call, Form, Play
from ...kernel.state import Scene
from ..acting import begin_action
from ..decoys import decoy_calls, decoys_in, pad_round
from ..first_aid import gives_first_aid
from ..sealed_declarations import pad_declarations

PLAY_ON, END = "play on", "end"


class DeclaredRounds(Clock):
    """The base of a clock whose rounds each begin with the steps "declare" and "initiative"."""

    hidden_lines = 1
    declares_together = ranks_by_initiative = True

    def takes_declarations(self, scene: Scene) -> bool:
        return scene.moment.step == "declare"

    def may_change(self, scene: Scene, combatant: Combatant) -> bool:
        return scene.moment.step == "declare"


def step_to(play: Play, moment: Moment) -> None:
    """Moves the clock. Once the fight is decided, each new round needs the GM's word."""
    scene = play.scene
    pad_declarations(play)
    if moment.round > scene.moment.round:
        pad_round(play)
    if scene.decided and moment.round > scene.moment.round:
        answer = play.ask(AFTERMATH, "end the fight or play on", lambda: _aftermath_form(scene))
        if answer["next"] == END:
            play.emit(FightEnded(by=GM.name))
            return
    play.emit(ClockStepped(to=moment))


def step_on(play: Play, steps: tuple[str, ...]) -> None:
    """Moves to the next step, on a clock whose rounds all have the same ones.

    Round 0 is the start.
    """
    tick = max(play.scene.moment.tick + 1, len(steps))
    step_to(play, Moment(tick // len(steps), steps[tick % len(steps)], tick))


def await_start(play: Play, fields: Callable[[], tuple[Field, ...]] = tuple) -> Values:
    """Lets the players connect, and so witness the first rolls, before the clock runs."""
    detail = "Players who are connected by then witness the rolls."
    return play.ask(
        "begin", "begin the fight", lambda: Form("Begin the fight", fields(), detail, verb="Begin")
    )


def roll_initiative(
    play: Play, combatants: list[Combatant], dice: Dice, parts_of: Callable[[Combatant], Parts]
) -> None:
    """Rolls initiative for these together: those in the open, then the hidden, then decoys."""
    hidden = {c.id for c in combatants if c.id not in play.record.shown and decoys_in(play.rules)}
    combatants = sorted(combatants, key=lambda c: c.id in hidden)
    call = partial(Call, dice=dice, label="initiative")
    calls = [call(key=f"initiative {c.id}", who=c.id, unseen=c.id in hidden) for c in combatants]
    rolls = play.rolls(calls + decoy_calls(play.rules, dice, len(hidden)))
    for combatant, roll in zip(combatants, rolls, strict=False):
        parts = parts_of(combatant)
        play.emit(
            InitiativeRolled(
                who=combatant.id,
                roll=roll.number,
                parts=parts,
                total=roll.value + total(parts),
                audience=play.numbers(combatant.id),
            )
        )


def due_now(scene: Scene, by: Rank) -> Chosen:
    """The combatants whose next action is due, in the order that `by` gives."""
    return scene.combatants.where(_is_due, scene.moment.tick, by=by)


def begin_due_action(play: Play, in_order: Iterable[Combatant]) -> bool:
    """Begins the first action that is due, and says whether there was one."""
    now = play.scene.moment.tick
    for actor in in_order:
        if _is_due(actor, now):
            begin_action(play, actor, actor.orders[0])
            return True
    return False


def _is_due(actor: Combatant, tick: int) -> bool:
    return bool(actor.orders) and actor.orders[0].due <= tick


def in_danger(scene: Scene) -> list[Combatant]:
    """The combatants who bleed or are dying, for whom more rounds would matter."""
    combatants = scene.combatants.values()
    return [
        c for c in combatants if not c.gone and (c.bleeding or c.dies_in or c.status == "dying")
    ]


def _is_worth_waiting_for(scene: Scene, at_risk: Combatant) -> bool:
    """Whether a combatant is a winner whose fate is open. Untended bleeding may never end."""
    if at_risk.sheet.side != scene.winner:
        return False
    standing = (c for c in scene.combatants.values() if c.standing)
    return bool(at_risk.dies_in) or any(gives_first_aid(scene.rules, c) for c in standing)


def _aftermath_form(scene: Scene) -> Form:
    at_risk = in_danger(scene)
    options = (Option(END, "End the fight"), Option(PLAY_ON, "Play another round"))
    if any(_is_worth_waiting_for(scene, combatant) for combatant in at_risk):
        options = options[::-1]
    names = ", ".join(combatant.sheet.name for combatant in at_risk)
    detail = f"Still bleeding or dying: {names}." if names else "Nobody is bleeding or dying."
    title = f"Won by {scene.winner}" if scene.winner else "Nobody is left standing"
    return Form(title, (choice_among("next", "What now?", options),), detail, verb="Confirm")
