"""What a clock must say, besides all that any rule may."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec.structs import replace

from ....events.actions import Action, Order
from ..combatant import Combatant
from ..display import Stop
from ..outlook import Sight
from ..play import Play
from ..state import Scene
from .rules import Rule
from .systems import System

if TYPE_CHECKING:
    from ..ruleset import Ruleset


class Clock(Rule, ABC):
    """A rule that also says who declares, whose action is due and when upkeep falls."""

    system: ClassVar[System]
    most_actions: ClassVar[int] = 1  # in one declaration
    declares_each_round: ClassVar[bool] = True  # if not, a scripted order waits for its chance
    declares_at_rest: ClassVar[bool] = False  # True if no blow falls while a declaration is owed
    declares_together: ClassVar[bool] = False  # True if all do, in the step that takes declarations
    ranks_by_initiative: ClassVar[bool] = False  # True if that and the sheets settle `turn_order`
    hidden_lines: ClassVar[int] = 12  # the most that one who hides and waits logs before upkeep
    prepares_spells: ClassVar[bool] = True  # False if an action's cost covers the preparation
    times_by_activity: ClassVar[bool] = False  # True if a small action is over that much sooner

    @abstractmethod
    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        """Whether a standing combatant must declare now. The fight waits until all such have."""

    def takes_declarations(self, scene: Scene) -> bool:
        """Whether anyone can owe a declaration now. False spares asking it of each."""
        return True

    def may_owe(self, scene: Scene) -> Iterable[Combatant]:
        """The combatants who are worth asking `owes_declaration`, if the clock can tell at once."""
        return scene.combatants.values()

    def may_change(self, scene: Scene, combatant: Combatant) -> bool:
        """Whether a combatant's player may still change its declaration. The GM always may."""
        return False

    @abstractmethod
    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        """Gives declared actions their places on the clock."""

    @abstractmethod
    def advance(self, play: Play) -> None:
        """Does the next one thing: rolls initiative, begins an action or an upkeep, or steps."""

    def cost_to_ready(self, rules: "Ruleset", actor: Combatant, attack: str) -> str | None:
        """What drawing and reloading would cost, in words for a form. None: the system's words."""
        return None

    def targeting(self, order: Order) -> Literal["free", "fixed", "late"]:
        """Whether a fallen target may be swapped, may not be, or is only named when it comes up."""
        return "free"

    def once_more(self, attack: Action) -> Action | None:
        """The second attack that haste adds to this one. None where haste brings turns sooner."""
        return None

    def early(self, action: Action) -> Action | None:
        """An action as it is declared ahead of a usual one. None if a declaration has just one."""
        return None

    def actions_in_a_round(self, scene: Scene, actor: Combatant) -> int:
        """How many of its next actions would have an effect of one round that it gives itself."""
        return 1

    def stages_of_move(self, scene: Scene, move: Action) -> tuple[Action, ...]:
        """A move in its own step and in each later one of the round, with the most activity."""
        return (replace(move, activity=100),)

    def fallback(self, scene: Scene, actor: Combatant, action: Action) -> Order | None:
        """The order for a melee attack in place of a cancelled action, if there may be one."""
        return None

    @abstractmethod
    def turn_order(self, scene: Scene) -> list[Combatant]: ...

    @abstractmethod
    def track(self, sight: Sight) -> tuple[Stop, ...]:
        """The clock as a track. It must mark only what `sight` knows."""


class MissingClock(Clock):
    """Stands in for a plug-in's clock that isn't loaded, so that its fights can still be read."""

    name = "missing"
    title = "A plug-in's clock"

    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        return False

    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        return ()

    def advance(self, play: Play) -> None:
        play.rules.require_complete()

    def turn_order(self, scene: Scene) -> list[Combatant]:
        return scene.combatants.values()

    def track(self, sight: Sight) -> tuple[Stop, ...]:
        return ()
