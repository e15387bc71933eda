"""What a house rule or a clock can add to a fight."""

from typing import ClassVar

from ...events.actions import Action, Guard, Order
from ...events.combat import DefenceSet, OffenceSet
from ...events.parts import Parts
from ..combatant import Combatant
from ..forms.fields import Field
from ..odds.chances import Chances
from ..outlook import Outlook, Sight
from ..play import Play
from ..state import Scene, Task
from ..view.types import Badge
from .blows import Blow, Harm, Strike
from .settings import Setting


class Rule:
    """Adds fields to a declaration, parts to a number, or steps to an attack."""

    name: ClassVar[str]  # as written under `[rules]`
    title: ClassVar[str]
    summary: ClassVar[str]
    settings: ClassVar[tuple[Setting, ...]] = ()

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        """Further fields for each row of a declaration. Their values land in `Action.options`."""
        return ()

    def amend_fields(self, outlook: Outlook, fields: tuple[Field, ...]) -> tuple[Field, ...]:
        """Takes out or changes fields of a declaration that others put there."""
        return fields

    def situation(self, outlook: Outlook) -> str:
        """What one who declares now should know, in a sentence or two."""
        return ""

    def order_fields(self, outlook: Outlook) -> tuple[Field, ...]:
        """The fields of its own prompts that an `[[order]]` answers, with a script's defaults."""
        return ()

    def suggest(self, outlook: Outlook, action: Action) -> Action:
        """Amends what the built-in tactics would do."""
        return action

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        """Why this declaration is against the rule."""
        return None

    def guard(self, scene: Scene, actor: Combatant, declared: Guard | None) -> Guard | None:
        """Amends the defence that a declaration sets up. `actor` still has its old one."""
        return declared

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        """What it adds to a card, for those who may know that combatant's numbers.

        It may depend on the combatant, the rules and the moment.
        """
        return ()

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        """Follows an action that was carried out, before its attacks. It may not wait."""
        return

    def ob_spent(self, combatant: Combatant) -> int:
        """OB that this rule has taken for the round, and that can no longer parry."""
        return 0

    def offence(self, scene: Scene, strike: Strike) -> Parts:
        return ()

    def defence(self, scene: Scene, strike: Strike) -> Parts:
        return ()

    def before_attack(self, play: Play, strike: Strike) -> Strike | None:
        """May roll and ask, and then change the attack, or with None prevent it."""
        return strike

    def after_roll(self, play: Play, task: Task, blow: Blow) -> Blow:
        """May roll and ask, and then change what the attack of `task` does."""
        return blow

    def foresee(self, play: Play, task: Task, blow: Blow) -> Chances[Blow]:
        """What `after_roll` may make of a blow, for the odds. It may not roll or ask."""
        return {blow: 1.0}

    @property
    def foreseeable(self) -> bool:
        """False for a rule with `after_roll` and no `foresee`: the odds name it as left out."""
        own = type(self)
        return own.after_roll is Rule.after_roll or own.foresee is not Rule.foresee


class HouseRule(Rule):
    """A switch under `[rules]`. One file in engine/house/ that names an instance `RULE`."""

    systems: ClassVar[tuple[str, ...]] = ("d100",)

    def amend_harm(self, harm: Harm, offence: OffenceSet, defence: DefenceSet) -> Harm:
        """Changes what a d100 table's cell gives. It has only events, so an audit can redo it."""
        return harm
