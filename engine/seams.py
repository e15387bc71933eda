"""The three seams of the engine: clocks, house rules and systems, and the actions of a system."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from msgspec import Struct

from ..events.actions import Action, Guard, Order, Values
from ..events.combat import CriticalBegun, Mode, Status
from ..events.commands import Override
from ..events.effects import Critical, Effects, Gear
from ..events.event import EVERYONE, Audience
from ..events.parts import Parts
from ..events.rules import Rules
from ..events.sheets import AttackLine, Sheet
from ..events.weapons import Weapon
from ..tables.library import Library
from .forms import Field, Tool
from .odds.chances import Chances
from .outlook import Outlook, Sight
from .play import Play
from .readiness import readying
from .state import Combatant, Scene, Task
from .view.types import Badge, Figure, Stop


class Setting(Struct, frozen=True):
    """A number under `[rules]`, declared beside the rule that reads it."""

    key: str
    label: str
    default: int
    least: int = 0
    most: int = 1000

    def of(self, rules: Rules) -> int:
        return rules.settings.get(self.key, self.default)


class Strike(Struct, frozen=True, kw_only=True):
    """An attack about to be made. A hazard has no attacker."""

    attacker: Combatant | None
    target: Combatant
    line: AttackLine
    weapon: Weapon
    mode: Mode
    order: Order
    offence: Parts = ()
    defence: Parts = ()
    defence_known_to: Audience = EVERYONE  # narrower if it holds the attacker's numbers too
    shielded: bool = False
    options: Values = {}  # kept in the event, for rules that act after the roll

    @property
    def who(self) -> str | None:
        return self.attacker.id if self.attacker else None


class Blow(Struct, frozen=True, kw_only=True):
    """What an attack roll comes to."""

    result: Literal["miss", "hit", "fumble"]
    total: int
    capped: int
    row: str = ""
    cell: str = ""
    notes: tuple[str, ...] = ()
    hits: int = 0
    criticals: tuple[Critical, ...] = ()
    shift: Parts = ()  # how far the attacker may move a critical's roll, and why
    shift_ceiling: int | None = None
    spoiled: str = ""


class Prospect(Struct, frozen=True):
    """One way that an attack may go, up to the rolls of its criticals."""

    chance: float
    blow: Blow
    victim: Combatant  # with any marks that the blow leaves, but not yet its hits
    criticals: tuple[CriticalBegun, ...]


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
        """What it adds to a card, for those who may know that combatant's numbers."""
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


class Clock(Rule, ABC):
    """Who declares, whose action is due and when upkeep falls.

    One file in engine/clocks/ that names an instance `CLOCK`.
    """

    system: ClassVar["System"]
    most_actions: ClassVar[int] = 1  # in one declaration
    declares_each_round: ClassVar[bool] = True  # if not, a scripted order waits for its chance
    prepares_spells: ClassVar[bool] = True  # False if an action's cost covers the preparation

    @abstractmethod
    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        """Asked only of those standing. The fight waits until all have declared."""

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

    def cost_to_ready(self, actor: Combatant, attack: str) -> str:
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


class Need(Struct, frozen=True):
    """The activity that an action takes, in percent of a round."""

    least: int
    most: int
    rounds: int = 1  # a spell's, preparation included


class ActionKind(ABC):
    """Something that a combatant can declare."""

    name: ClassVar[str]
    label: ClassVar[str]
    activity: ClassVar[int] = 100
    allowed_stunned: ClassVar[bool] = False
    allowed_pressed: ClassVar[bool] = False  # while it must parry
    once_a_round: ClassVar[str] = ""  # kinds with the same word share the one use

    def offered(self, outlook: Outlook) -> bool:
        """Whether it makes any sense now, by the rules or against them."""
        return True

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        return ()

    def need(self, actor: Combatant, action: Action) -> Need:
        return Need(self.activity, self.activity)

    def objection(self, actor: Combatant, action: Action) -> str | None:
        """Why it can't be declared as it is stated, whatever happens meanwhile."""
        return None

    def expected_after(self, actor: Combatant, action: Action) -> Combatant:
        """The actor as this will leave it, so that a later action does not pay for its draw."""
        return actor

    def stun_hindrance(self, actor: Combatant) -> str | None:
        if actor.stunned:
            return None if self.allowed_stunned else "stunned"
        return "must parry" if actor.must_parry and not self.allowed_pressed else None

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        """What else stands in the way. Asked when it is declared, and again when it comes up."""
        return None

    def describe(self, sight: Sight, action: Action) -> str:
        return f"{self.label}: {sight.name(action.target)}" if action.target else self.label

    @abstractmethod
    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        """Must close the task, with `take` or `lose` from engine/acting.py."""


class System(ABC):
    """The sheet, the attack, death and healing."""

    name: ClassVar[str]
    sheet_type: ClassVar[type[Sheet]]
    settings: ClassVar[tuple[Setting, ...]]
    actions: ClassVar[dict[str, ActionKind]]

    @abstractmethod
    def read_sheet(self, entry: dict[str, Any], tables: Library, where: str) -> Sheet:
        """A `[[combatant]]` as a sheet, filled out with defaults. Raises InputError."""

    def spelled_out(self, entry: dict[str, Any], where: str) -> dict[str, Any]:
        """A `[[combatant]]` without this system's other spellings, which a form would not know."""
        return entry

    @abstractmethod
    def weapons(self, sheet: Sheet, tables: Library) -> dict[str, Weapon]:
        """The weapon of each attack and spell, by name."""

    @abstractmethod
    def sheet_fields(self, tables: Library) -> dict[str, tuple[Field, ...]]:
        """A form for a sheet under "", and one for an item of each of its lists under that key."""

    @abstractmethod
    def suggest(self, outlook: Outlook) -> Action:
        """The built-in tactics. They use nothing that the actor's player could not know."""

    @abstractmethod
    def guard(self, actor: Combatant, orders: tuple[Order, ...]) -> Guard | None: ...

    def when_pressed(self, actor: Combatant, order: Order) -> Order | None:
        """What an order becomes if it comes up while its owner must parry. None: it is lost."""
        return None

    @abstractmethod
    def resolve_attack(self, play: Play, task: Task) -> None: ...

    @abstractmethod
    def foresee_attack(self, play: Play, task: Task) -> Iterator[Prospect]:
        """Each way that `resolve_attack` may go, for the odds."""

    @abstractmethod
    def begin_hazard(self, play: Play, target: Combatant, entry: dict[str, Any]) -> None:
        """An attack with no owner. `entry` is an attack as on a sheet. Raises InputError."""

    @abstractmethod
    def bare_critical(self, play: Play, target: Combatant, critical: Critical) -> CriticalBegun: ...

    def override(self, play: Play, command: Override) -> bool:
        """Carries out a GM's command that only this system knows, and says whether it did."""
        return False

    def convert(
        self, rules: Rules, victim: Combatant, effects: Effects, attacker: Combatant | None
    ) -> Effects:
        """A table's effects in this system's terms. A fumble has no attacker."""
        return effects

    @abstractmethod
    def wears(self, combatant: Combatant, gear: Gear) -> tuple[bool, bool]:
        """Whether it wears this, and whether that is certain."""

    @abstractmethod
    def status_by_hits(self, combatant: Combatant) -> Status: ...

    def after_harm(self, play: Play, combatant: Combatant) -> None:
        """Follows any change of hits or wounds, before the status is settled. It may not wait."""
        return

    def after_healing(self, play: Play, combatant: Combatant, hits: int) -> None:
        """Follows the GM's restoring of hits. It may not wait."""
        return

    def lasting_marks(self, combatant: Combatant) -> dict[str, int]:
        """Those of its marks that it takes into the next fight."""
        return {}

    def needs_upkeep(self, combatant: Combatant) -> bool:
        """Whether `upkeep` has work even if no wound does."""
        return False

    def upkeep(self, play: Play, combatant: Combatant, bleeding: int) -> None:
        """Comes before it loses `bleeding` hits to its wounds. It may roll."""
        return

    @abstractmethod
    def figures(self, scene: Scene, combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
        """The numbers that count now, for those who may know them."""

    def badges(self, combatant: Combatant) -> tuple[Badge, ...]:
        """Conditions that follow from its numbers, for those who may know them."""
        return ()

    @abstractmethod
    def tools(self, who: Field, tables: Library) -> tuple[Tool, ...]:
        """The GM's tools of this system. `who` is the field that picks a combatant."""
