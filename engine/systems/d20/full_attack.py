"""Which attacks a declared attack stands for: one, or all those of a full attack."""

from msgspec.structs import replace

from ....events.actions import Action
from ....events.systems.d20 import D20Line
from ...combat.readiness import drawing, mode_of
from ...kernel.combatant import Combatant
from .notation import steps_of
from .sheets import d20, line_of

_STEP = 5
_MOST_ITERATIVES = 3


def attacks_left(actor: Combatant, action: Action) -> tuple[Action, ...]:
    """The attacks left of this turn.

    The first has the declaration's details, the rest are "strike".
    """
    if (line := line_of(actor, action.attack)) is None:
        return (action,)
    routine = [(line, 0)] if _takes_the_move(actor, line, action) else routine_of(actor, line)
    actions: list[Action] = []
    for each, step in routine[len(actor.begun) :]:
        like = Action(kind="strike", target=action.target) if actions else action
        options = like.options | ({"iterative": step} if step else {})
        actions.append(replace(like, attack=each.name, options=options))
    return tuple(actions)


def routine_of(actor: Combatant, line: D20Line) -> list[tuple[D20Line, int]]:
    """The attacks of a full attack that starts with `line`, each with its step from the bonus."""
    sheet = d20(actor)
    if line.further:
        return [(line, step) for step in (0, *steps_of(line.further))]
    if line.use == "natural":
        others = (other for other in sheet.attacks if other.use == "natural" and other != line)
        return [(each, 0) for each in (line, *others) for _ in range(each.count)]
    if line.use == "thrown" or actor.weapons[line.name].reload:
        return [(line, 0)]
    iteratives = min(_MOST_ITERATIVES, max(0, sheet.bab - 1) // _STEP)
    return [(line, -_STEP * n) for n in range(iteratives + 1)]


def _takes_the_move(actor: Combatant, line: D20Line, action: Action) -> bool:
    """Whether an attack uses up the turn's move action, which rules out a full attack."""
    weapon = actor.weapons[line.name]
    return bool(
        action.options.get("single")
        or actor.status == "disabled"
        or actor.must_parry
        or actor.posture != "standing"
        or drawing(actor, line.name)
        or mode_of(weapon, action) != mode_of(weapon, Action(kind="attack"))
    )
