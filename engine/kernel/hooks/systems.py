"""What a game system implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from ....events.actions import Action, Guard, Order
from ....events.campaign.characters import Options
from ....events.combat import Status
from ....events.command import Override
from ....events.condition import Condition
from ....events.effects import Critical, Gear
from ....events.sheets import AttackLine
from ....events.systems import Sheet
from ....events.weapons import Weapon
from ....tables.attack import standard_split
from ....tables.editions import Edition
from ....tables.library import Library
from ..combatant import Combatant
from ..display import Badge, Figure
from ..folds.table import Folds
from ..forms.effect_fields import EFFECT_FIELDS
from ..forms.fields import Field, Tool
from ..outlook import Outlook
from ..play import Play
from ..state import Scene, Task
from .actions import ActionKind
from .blows import Prospect, Strike
from .characters import BuildRules, ListFormat
from .rules import Rule
from .settings import Setting

if TYPE_CHECKING:
    from ..ruleset import Ruleset


class System(ABC):
    """A game system: its sheet, its attack, death and healing."""

    name: ClassVar[str]
    sheet_type: ClassVar[type[Sheet]]
    table_edition: ClassVar[Edition] = "d100"  # whose tables and weapons it plays with
    settings: ClassVar[tuple[Setting, ...]]
    actions: ClassVar[dict[str, ActionKind]]
    rules: ClassVar[tuple[Rule, ...]]  # its own, which come first in the pipeline of hooks
    folds: ClassVar[Folds]  # of its own events, and of common ones that its slots follow
    effect_fields: ClassVar[tuple[Field, ...]] = EFFECT_FIELDS  # for the GM to state effects in
    stun_stops_actions: ClassVar[bool] = True  # False if it is only a penalty
    list_format: ClassVar[ListFormat]
    build_rules: ClassVar[BuildRules | None] = None  # None: its characters are finished totals
    # The keys of a sheet of finished totals that a level may change, with their labels.
    growing_keys: ClassVar[dict[str, str]] = {"hits": "Hits", "db": "DB", "pp": "Power points"}

    @abstractmethod
    def read_sheet(self, entry: dict[str, Any], tables: Library, where: str) -> Sheet:
        """A `[[combatant]]` as a sheet, filled out with defaults. Raises InputError."""

    @staticmethod
    def spelled_out(entry: dict[str, Any], where: str) -> dict[str, Any]:
        """A `[[combatant]]` without this system's other spellings, which a form would not know."""
        return entry

    @abstractmethod
    def weapons(self, sheet: Sheet, tables: Library) -> dict[str, Weapon]:
        """The weapon of each attack and spell, by name."""

    @abstractmethod
    def sheet_fields(self, tables: Library) -> dict[str, tuple[Field, ...]]:
        """A form for a sheet under "", and one for an item of each of its lists under that key."""

    @abstractmethod
    def suggest(self, outlook: Outlook, tables: Library) -> tuple[Action, ...]:
        """The tactics' main action, and then any small one that is worth its share of the round.

        They go by only what the actor's player could know.
        """

    def way_out(self, outlook: Outlook) -> Action:
        """The tactics' next step for one who is on its feet and means to leave the fight."""
        return Action(kind="flee")

    @staticmethod
    @abstractmethod
    def guard(actor: Combatant, orders: tuple[Order, ...]) -> Guard | None:
        """The defence that a declaration's orders set up, if any."""

    def bars(self, kind: ActionKind, actor: Combatant) -> str | None:
        """The condition, such as a stun, that keeps a combatant from a whole kind of action."""
        return kind.stun_hindrance(actor)

    def when_pressed(self, actor: Combatant, order: Order) -> Order | None:
        """What an order becomes if it comes up while its owner must parry. None: it is lost."""
        return None

    @staticmethod
    def aim(
        scene: Scene, attacker: Combatant, target: Combatant, order: Order, line: AttackLine
    ) -> Strike:
        """An attack as it would be made now. Only the traits that add blows need it."""
        raise NotImplementedError

    @staticmethod
    def begin_attacks(play: Play, strikes: list[Strike]) -> None:
        """Opens attacks that `aim` gave. Several share one roll."""
        raise NotImplementedError

    def resistance_margin(
        self, play: Play, target: Combatant, level: int, threat: str, against: str | None
    ) -> int:
        """Rolls to resist a threat, such as "poison", and says by how much the roll fell short."""
        raise NotImplementedError

    @staticmethod
    def criticals_dealt(
        rules: "Ruleset", target: Combatant, critical: Critical
    ) -> tuple[Critical, ...]:
        """What a critical of A to J that the GM deals comes to on this target."""
        return standard_split(critical.severity, critical.table)

    @staticmethod
    @abstractmethod
    def resolve_attack(play: Play, task: Task) -> None: ...

    @staticmethod
    @abstractmethod
    def foresee_attack(play: Play, task: Task) -> Iterator[Prospect]:
        """Each way that `resolve_attack` may go, for the odds."""

    @staticmethod
    @abstractmethod
    def begin_hazard(play: Play, target: Combatant, entry: dict[str, Any]) -> None:
        """Opens an attack with no owner. `entry` is an attack as on a sheet. Raises InputError."""

    @staticmethod
    def override(play: Play, combatant: Combatant, command: Override) -> bool:
        """Carries out a GM's command that only this system knows, and says whether it did."""
        return False

    @staticmethod
    @abstractmethod
    def comes_with_armour(combatant: Combatant, gear: Gear) -> tuple[bool, bool]:
        """Whether a combatant's armour and shield give it this gear, and if that is certain."""

    @staticmethod
    @abstractmethod
    def status_by_hits(combatant: Combatant) -> Status: ...

    def after_healing(self, play: Play, combatant: Combatant, hits: int) -> None:
        """Follows the GM's restoring of hits. It may not wait."""
        return

    @abstractmethod
    def sheet_figures(self, sheet: Sheet) -> tuple[Figure, ...]:
        """The numbers of a sheet that the roster shows, hits first."""

    def power_points(self, sheet: Sheet) -> int | None:
        """The most power points that a sheet has, or None in a system that has none."""
        return None

    @staticmethod
    def lasting_marks(combatant: Combatant) -> dict[str, int]:
        """The marks that a combatant takes into the next fight."""
        return {}

    @staticmethod
    def marks_in_words(marks: dict[str, int]) -> tuple[str, ...]:
        """The roster's badges for the marks that a character carries between fights."""
        return ()

    @abstractmethod
    def rested(self, condition: Condition, sheet: Sheet, hours: int, options: Options) -> Condition:
        """The condition after a rest between fights, apart from its wounds."""

    @abstractmethod
    def treated(self, condition: Condition, sheet: Sheet, hits: int, power: int) -> Condition:
        """The condition after the GM has given or taken hits and power points between fights."""

    def is_too_hurt_to_rest(self, condition: Condition, sheet: Sheet) -> bool:
        """Whether a character is dying from loss of hits."""
        return False

    @abstractmethod
    def figures(self, scene: Scene, combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
        """A combatant's numbers that count now, for those who may know them."""

    def visible_badges(self, combatant: Combatant, common: tuple[Badge, ...]) -> tuple[Badge, ...]:
        """The conditions that anyone can see, given those that every system has."""
        return common

    @staticmethod
    def badges(combatant: Combatant) -> tuple[Badge, ...]:
        """The conditions that follow from a combatant's numbers, for those who may know them."""
        return ()

    @abstractmethod
    def tools(self, who: Field, tables: Library) -> tuple[Tool, ...]:
        """The GM's tools of this system. `who` is the field that picks a combatant."""
