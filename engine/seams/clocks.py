"""What a clock must say, besides all that any rule may."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Literal

from ...events.actions import Action, Order
from ...events.rules import Rules
from ..combat.readiness import readying
from ..combatant import Combatant
from ..outlook import Sight
from ..play import Play
from ..state import Scene
from ..view.types import Stop
from .rules import Rule
from .systems import System


class Clock(Rule, ABC):
    """Who declares, whose action is due and when upkeep falls.

    One file in engine/clocks/ that names an instance `CLOCK`.
    """

    system: ClassVar[System]
    most_actions: ClassVar[int] = 1  # in one declaration
    declares_each_round: ClassVar[bool] = True  # if not, a scripted order waits for its chance
    declares_at_rest: ClassVar[bool] = False  # True if no blow falls while a declaration is owed
    ranks_by_initiative: ClassVar[bool] = False  # True if that and the sheets settle `turn_order`
    prepares_spells: ClassVar[bool] = True  # False if an action's cost covers the preparation

    @abstractmethod
    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        """Asked only of those standing. The fight waits until all have declared."""

    def takes_declarations(self, scene: Scene) -> bool:
        """False if nobody can owe one now, which spares asking it of each."""
        return True

    def may_owe(self, scene: Scene) -> Iterable[Combatant]:
        """Those who are worth asking, if the clock can tell without looking at each."""
        return scene.combatants.values()

    def may_change(self, scene: Scene, combatant: Combatant) -> bool:
        """Whether its player may still change a declaration. The GM always may."""
        return False

    @abstractmethod
    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        """Gives declared actions their places on the clock."""

    @abstractmethod
    def advance(self, play: Play) -> None:
        """Does the next one thing: rolls initiative, begins an action or an upkeep, or steps."""

    def cost_to_ready(self, rules: Rules, actor: Combatant, attack: str) -> str:
        """What drawing and reloading would cost an attack or a parry, in words for its form."""
        return f"{activity}% to ready" if (activity := readying(actor, attack)) else ""

    def targeting(self, order: Order) -> Literal["free", "fixed", "late"]:
        """Whether a fallen target may be swapped, may not be, or is only named when it comes up."""
        return "free"

    def fallback(self, scene: Scene, actor: Combatant, action: Action) -> Order | None:
        """The order for a melee attack in place of a cancelled action, if there may be one."""
        return None

    @abstractmethod
    def turn_order(self, scene: Scene) -> list[Combatant]: ...

    @abstractmethod
    def track(self, sight: Sight) -> tuple[Stop, ...]:
        """The clock as a track. It must mark only what `sight` knows."""
