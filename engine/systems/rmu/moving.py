"""The actions that need no roll: moving, changing posture, deciding later, and anything else."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from ....events.actions import Action, Order
from ...combat.acting import take
from ...combat.changes import change_posture
from ...combat.common_actions import NOTE, OnItsLegs, Other
from ...combat.distance import DISTANCE, feet_between, move_along, move_toward
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, Option, choice_among, choice_of
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from .rounds import POINTS_A_ROUND
from .sheets import rmu
from .timed import Timed, When

PACES = {  # times the base move, and the points that it costs
    "creep": (Fraction(1, 2), 0),
    "walk": (Fraction(1), 1),
    "jog": (Fraction(2), 2),
    "run": (Fraction(3), 3),
    "sprint": (Fraction(4), 4),
    "dash": (Fraction(5), 4),
}
GAITS = {pace: f"{pace}es" if pace == "dash" else f"{pace}s" for pace in PACES}
FREE_PACE, _USUAL_PACE = "creep", "walk"
_BASE_MOVE = 20  # feet


def feet_moved(combatant: Combatant, pace: str) -> int:
    """How far the combatant goes in a round at a pace."""
    sheet = rmu(combatant)
    return max(0, int((_BASE_MOVE + Fraction(sheet.qu, 2) + sheet.stride) * PACES[pace][0]))


def pace_of(action: Action) -> str:
    """The pace of a move."""
    return str(action.options.get("pace", _USUAL_PACE))


class Move(Timed, OnItsLegs):
    """A round's movement, paid for with points."""

    name = "move"
    label = "Move"

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        actor = outlook.actor
        options = (Option(p, p.capitalize(), f"{feet_moved(actor, p)} ft") for p in PACES)
        pace = replace(choice_among("pace", "Pace", options), default=_USUAL_PACE)
        if not DISTANCE.of(outlook.rules):
            return pace, Field(key="note", label="Where to", kind="text")
        way = choice_of("way", "Way", ("toward", "back") if outlook.targets else ("back",), "back")
        toward = choice_among("target", "Toward", outlook.targets, when={"way": ("toward",)})
        return pace, replace(way, default=way.options[0].value), toward

    def variants(self, outlook: Outlook) -> Iterator[tuple[When, Action]]:
        return (({"pace": (p,)}, Action(kind=self.name, options={"pace": p})) for p in PACES)

    def span(self, actor: Combatant, action: Action) -> tuple[int, int]:
        _, points = PACES[pace_of(action)]
        return points, points

    def is_instantaneous(self, actor: Combatant, action: Action) -> bool:
        return pace_of(action) == "dash"

    def describe(self, sight: Sight, action: Action) -> str:
        toward = f" toward {sight.name(action.target)}" if action.target else ""
        return pace_of(action).capitalize() + toward

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        pace, who = pace_of(order.action), order.action.target
        if not DISTANCE.of(play.rules):
            return take(play, actor, order, f"moves at a {pace}")
        take(play, actor, order)
        if who is None:
            return move_along(play, actor, -feet_moved(actor, pace), GAITS[pace])
        feet = min(feet_moved(actor, pace), feet_between(play.rules, actor, play[who]))
        return move_toward(play, actor, play[who], feet, GAITS[pace])


class DropProne(Timed):
    """Lies down, which makes one harder to shoot and easier to strike."""

    name = "drop"
    label = "Drop prone"
    points = (2, 2)

    def offered(self, outlook: Outlook) -> bool:
        return outlook.actor.posture != "prone" or not outlook.scene.moment.round

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, "drops prone")
        change_posture(play, actor.id, "prone")


class _OfAnyLength(Timed):
    """An action that takes as many points as its owner says, at no penalty."""

    def early(self, actor: Combatant, action: Action) -> int:
        return 0


class DecideLater(_OfAnyLength):
    """Lets some points go by, and declares on its own turn with the next."""

    name = "hold"
    label = "Decide later"

    def span(self, actor: Combatant, action: Action) -> tuple[int, int]:
        return int(actor.holding), POINTS_A_ROUND - 1

    def usual_points(self, actor: Combatant, action: Action) -> int:
        return int(actor.holding)

    def describe(self, sight: Sight, action: Action) -> str:
        return "Declare again"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        take(play, actor, order, reopens=True)


class SomethingElse(_OfAnyLength, Other):
    """Anything that the engine does not know. With no points, it is instantaneous."""

    points = (0, POINTS_A_ROUND)

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        help_ = "Picking a thing up takes 3 AP, and mounting 4. With 0 it is instantaneous."
        return (replace(NOTE, help=help_),)

    def is_instantaneous(self, actor: Combatant, action: Action) -> bool:
        return not self.points_given(actor, action)
