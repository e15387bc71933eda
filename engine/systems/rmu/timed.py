"""The base of RMU's kinds of action, whose cost is in action points."""

from collections.abc import Iterator
from math import ceil

from ....events.actions import Action, Value
from ....events.parts import Part, Parts, nonzero
from ...kernel.combatant import Combatant
from ...kernel.hooks import ActionKind, Need
from ...kernel.outlook import Outlook
from ...rules.traits.items import Use
from .rounds import PERCENT_A_POINT

AP = "ap"  # the key in a declaration
EARLY = -25  # for each point that an action goes without
_A_DOSE = 2  # points, whatever is in one's hands

When = dict[str, tuple[Value, ...]]


class Timed(ActionKind):
    """An action that takes some number of points, and may go early once its least is paid."""

    points: tuple[int, int] = (4, 4)  # the least, and the most

    def span(self, actor: Combatant, action: Action) -> tuple[int, int]:
        """The least and the most points that this action takes."""
        return self.points

    def readying(self, actor: Combatant, action: Action) -> int:
        """The points that go to drawing and loading before the action."""
        return 0

    def usual_points(self, actor: Combatant, action: Action) -> int:
        """The points that the action gets if the declaration does not say."""
        return self.span(actor, action)[1]

    def points_given(self, actor: Combatant, action: Action) -> int:
        """The points that the declaration gives to the action itself."""
        return action.number(AP, self.usual_points(actor, action))

    def early(self, actor: Combatant, action: Action) -> int:
        """The penalty for giving the action fewer than its full points."""
        return EARLY * max(0, self.span(actor, action)[1] - self.points_given(actor, action))

    def early_parts(self, actor: Combatant, action: Action) -> Parts:
        """The penalty of `early`, as a part of a sum."""
        return nonzero(Part(f"{self.points_given(actor, action)} AP", self.early(actor, action)))

    def is_instantaneous(self, actor: Combatant, action: Action) -> bool:
        """Whether it takes the round's one free instantaneous action, or else a further point."""
        return False

    def variants(self, outlook: Outlook) -> Iterator[tuple[When, Action]]:
        """Each way to fill in the action's fields that has its own cost, with an example."""
        yield {}, Action(kind=self.name)

    def need(self, actor: Combatant, action: Action) -> Need:
        share = (self.readying(actor, action) + self.points_given(actor, action)) * PERCENT_A_POINT
        return Need(share, share)

    def objection(self, actor: Combatant, action: Action) -> str | None:
        (least, most), given = self.span(actor, action), self.points_given(actor, action)
        takes = f"{least} to {most}" if least < most else most
        return None if least <= given <= most else f"that takes {takes} AP, not {given}"


def cost_of(kind: ActionKind, actor: Combatant, action: Action) -> int:
    """The points of any kind of action. One that is written in percent of a round is rounded up."""
    if kind.name == Use.name:
        return _A_DOSE
    return ceil(kind.need(actor, action).most / PERCENT_A_POINT)
