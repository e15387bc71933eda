"""The one pipeline of hooks, which clocks, house rules, traits and a system's own rules share."""

from typing import TYPE_CHECKING, Any, ClassVar

from ....events.actions import Action, Guard, Order
from ....events.combat import DefenceSet, OffenceSet, Status, UpkeepDone
from ....events.effects import Effects
from ....events.event import Event
from ....events.parts import Parts
from ....events.sheets import AttackLine
from ....events.systems import Sheet
from ....tables.critical import Victim
from ....tables.library import Library
from ..chances import Chances
from ..combatant import Boost, Combatant
from ..display import Badge
from ..forms.fields import Field
from ..outlook import Outlook, Sight
from ..play import Play
from ..state import Scene, Task
from .actions import ActionKind
from .blows import Blow, Harm, Injury, Strike
from .keys import Key
from .settings import Setting

if TYPE_CHECKING:
    from ..ruleset import Ruleset


class Rule:
    """Adds fields to a declaration, parts to a number, or steps to an attack."""

    name: ClassVar[str]  # as written under `[rules]`
    title: ClassVar[str]
    summary: ClassVar[str] = ""
    settings: ClassVar[tuple[Setting, ...]] = ()
    keys: ClassVar[tuple[Key[Any], ...]] = ()  # that it adds to sheets
    actions: ClassVar[tuple[ActionKind, ...]] = ()  # that it adds to declarations
    faces: ClassVar[tuple[int, ...]] = ()  # the attack dice that it looks for in `Blow.face`
    badges_are_local: ClassVar[bool] = False  # True spares a crowd's board asking for them all

    def check_sheet(self, sheet: Sheet, tables: Library) -> None:
        """Raises InputError if a trait's keys don't fit the rest of a sheet, or the tables."""

    def check_attack(self, line: AttackLine, tables: Library) -> None:
        """Raises InputError if a trait's keys don't fit one attack, a sheet's or a hazard's."""
        return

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

    def gives_first_aid(self, combatant: Combatant) -> bool:
        """Whether the built-in tactics may have this combatant bind wounds."""
        return True

    def amend_actions(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Action, ...]:
        """Changes the actions that a declaration's rows stand for, before they are judged."""
        return actions

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        """Why this declaration is against the rule."""
        return None

    def guard(self, scene: Scene, actor: Combatant, declared: Guard | None) -> Guard | None:
        """Amends the defence that a declaration sets up. `actor` still has its old one."""
        return declared

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        """The rule's badges on a card, for those who may know that combatant's numbers.

        With `badges_are_local`, it may depend on that combatant and the rules alone, and a clock's
        on the moment too.
        """
        return ()

    def visible_badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        """The rule's badges that anyone can see. They depend on the combatant and the rules."""
        return ()

    def before_action(self, play: Play, actor: Combatant, order: Order) -> Order | None:
        """May roll and ask when an action comes up, and then change it, even to another kind.

        With None, the rule has closed the action, or has begun one that interrupts it.
        """
        return order

    def rehearse(self, actor: Combatant, order: Order) -> tuple[Order, str]:
        """The order as the odds of one blow can try it without dice, and a sentence on that."""
        return order, ""

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        """Words for an event of a task whose chance the odds should show. They name nobody."""
        return ()

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        """Follows an action that was carried out, before its attacks. It may not wait."""

    def ob_spent(self, combatant: Combatant) -> int:
        """OB that this rule has taken for the round, and that can no longer parry."""
        return 0

    def modifiers(self, combatant: Combatant, line: AttackLine | None) -> Parts:
        """In d100, parts to add to an attack's OB before any parry, or with None to a maneuver."""
        return ()

    def offence(self, scene: Scene, strike: Strike) -> Parts:
        """Labelled parts to add to the attacker's side of the sum."""
        return ()

    def defence(self, scene: Scene, strike: Strike) -> Parts:
        """Labelled parts to add to the target's side of the sum."""
        return ()

    def before_attack(self, play: Play, strike: Strike) -> Strike | None:
        """May roll and ask, and then change the attack, or with None prevent it."""
        return strike

    def amend_harm(self, harm: Harm, offence: OffenceSet, defence: DefenceSet) -> Harm:
        """Changes the hits and severity of an attack table's cell, before it gives criticals."""
        return harm

    def after_roll(self, play: Play, task: Task, blow: Blow) -> Blow:
        """May roll and ask, and then change what the attack of `task` does."""
        return blow

    def foresee(self, play: Play, task: Task, blow: Blow) -> Chances[Blow] | None:
        """The chances of what `after_roll` may make of a blow. It may not roll or ask.

        With None the odds try `after_roll` out, which is enough if it waits only in `make_check`.
        """
        return None

    def after_attack(self, play: Play, task: Task, blow: Blow) -> None:
        """Follows an attack that is resolved, before its criticals are rolled. It may not wait."""

    def amend_effects(self, rules: "Ruleset", injury: Injury) -> Effects:
        """Changes what a critical, a fumble or a spell does to its victim. The odds use it too."""
        return injury.effects

    def described_as(self, victim: Combatant) -> Victim | None:
        """Which of an entry's other words suit this victim, or None for the usual ones."""
        return None

    def after_injury(self, play: Play, injury: Injury) -> None:
        """Follows the effects that a critical, a fumble or a spell has dealt. It may not wait."""

    def amend_status(self, combatant: Combatant, status: Status, cause: str) -> tuple[Status, str]:
        """Changes the status that hits and wounds give, and its cause."""
        return status, cause

    def after_harm(self, play: Play, combatant: Combatant) -> None:
        """Follows any change of hits or wounds, before the status is settled. It may not wait."""

    def needs_upkeep(self, combatant: Combatant) -> bool:
        """Whether `upkeep` has work for this combatant even if none of its wounds does."""
        return False

    def upkeep(self, play: Play, combatant: Combatant, bleeding: int) -> None:
        """Acts once a round, before the combatant loses `bleeding` hits. It may roll and ask."""

    def after_upkeep(
        self, play: Play, before: Combatant, done: UpkeepDone, boosts: tuple[Boost, ...]
    ) -> None:
        """Follows bleeding and timers. A round has passed for `boosts`. It may not wait."""


class _ForSystems(Rule):
    systems: ClassVar[tuple[str, ...]] = ()  # the names of those it is written for; none is all

    def suits(self, system: str) -> bool:
        return not self.systems or system in self.systems


class HouseRule(_ForSystems):
    """A rule that the GM switches on under `[rules]`."""


class Trait(_ForSystems):
    """A rule that is always in play, and acts on those whose sheet, attack or spell has its key."""
