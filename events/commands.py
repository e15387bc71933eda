"""What a seat can ask of a fight. Players have only `answer`, `choose_dice` and `dispute`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from .actions import Values
from .combat import Status
from .effects import Effects
from .event import snake_case
from .limits import MOST_COMBATANTS, SHORT_LIST, Bonus, Count, Label, Name, Seq, Text
from .rolls import RollAbandoned, RollCalled, RollMade, SeatConnected, SeatLeft, WitnessPassed
from .rules import Rules
from .rulings import Verdict
from .sheets import HealingSpell, Level, Sheet

Ids = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_COMBATANTS)]


class Command(Struct, frozen=True, kw_only=True, tag=snake_case, forbid_unknown_fields=True):
    """A wish, which the engine turns into events or refuses."""


class StartFight(Command, frozen=True, kw_only=True):
    """Made by the host from an encounter."""

    name: str
    rules: Rules
    sheets: tuple[Sheet, ...]
    hazards: dict[str, dict[str, Any]] = {}


Fact = RollCalled | WitnessPassed | RollAbandoned | RollMade | SeatConnected | SeatLeft


class Attest(Command, frozen=True, kw_only=True):
    """The host's word on what the engine cannot know: dice, and who is connected."""

    facts: tuple[Fact, ...]


class Reply(Struct, frozen=True, forbid_unknown_fields=True):
    """One form's answer. No rows takes the defaults, and so does a field left out."""

    prompt: Name
    rows: Annotated[tuple[Values, ...], SHORT_LIST] = ()


class Answer(Command, frozen=True, kw_only=True):
    """Answers prompts, all or none. With `force` the GM goes against a rule, on the record."""

    replies: Annotated[tuple[Reply, ...], Meta(min_length=1, max_length=MOST_COMBATANTS)]
    force: bool = False


class ChooseDice(Command, frozen=True, kw_only=True):
    physical: bool


class Dispute(Command, frozen=True, kw_only=True):
    roll: Seq
    reason: Text


class RuleOn(Command, frozen=True, kw_only=True, tag="rule"):
    dispute: Seq
    verdict: Verdict
    why: Text = ""


class Undo(Command, frozen=True, kw_only=True):
    """Takes back the step that event `seq` belongs to, and all after it. None: the last step."""

    seq: Seq | None = None
    why: Text = ""


class Pause(Command, frozen=True, kw_only=True):
    pass


class SetPace(Command, frozen=True, kw_only=True):
    stepwise: bool


class SetAutopilot(Command, frozen=True, kw_only=True):
    who: Ids
    on: bool


class AllowPhysicalDice(Command, frozen=True, kw_only=True):
    seat: Name
    allowed: bool


class Reveal(Command, frozen=True, kw_only=True):
    """Reveals something of a combatant, some events, a roll, or after the fight everything."""

    what: Literal["presence", "name", "numbers", "events", "roll", "everything"]
    who: Name | None = None
    events: Annotated[tuple[Seq, ...], SHORT_LIST] = ()
    roll: Seq | None = None


class Reword(Command, frozen=True, kw_only=True):
    critical: Seq
    text: Text


class AddNote(Command, frozen=True, kw_only=True):
    text: Text
    secret: bool = False


class EndFight(Command, frozen=True, kw_only=True):
    pass


class Override(Command, frozen=True, kw_only=True):
    """A change by the GM's word. The reason is the GM's alone unless it concerns a known sheet."""

    why: Text = ""


class AddCombatants(Override, frozen=True, kw_only=True):
    """`entry` is a `[[combatant]]` of an encounter file."""

    entry: dict[str, Any]


class EditSheet(Override, frozen=True, kw_only=True):
    """`changes` has keys of a `[[combatant]]`; null returns one to its default."""

    who: Name
    changes: dict[str, Any]


class AdjustHits(Override, frozen=True, kw_only=True):
    who: Name
    change: Bonus


class AdjustSupplies(Override, frozen=True, kw_only=True):
    """Gives or takes power points, or with `attack` its ammunition."""

    who: Name
    change: Bonus
    attack: Label | None = None


class DealWound(Override, frozen=True, kw_only=True, tag="wound"):
    who: Name
    effects: Effects = Effects()
    label: Label = ""


class Heal(Override, frozen=True, kw_only=True):
    """Mends one wound or ends one boost. With `bleeding`, only stops that much of its bleeding."""

    who: Name
    wound: Seq
    bleeding: Count | None = None


class GiveBoost(Override, frozen=True, kw_only=True, tag="boost"):
    who: Name
    label: Name
    value: Bonus
    to: Literal["rolls", "db"] = "rolls"
    rounds: Annotated[int, Meta(ge=1, le=10_000)] | None = None


class SetCondition(Override, frozen=True, kw_only=True):
    who: Name
    status: Status | None = None
    posture: Literal["standing", "downed", "prone"] | None = None
    surprised: bool | None = None
    stun: Count | None = None
    no_parry: Count | None = None
    must_parry: Count | None = None


class SetInitiative(Override, frozen=True, kw_only=True):
    who: Name
    initiative: Bonus


class Hazard(Override, frozen=True, kw_only=True):
    """An attack with no owner, rolled once for each target.

    `attack` is as on a sheet, unless `prepared` names one of the encounter's hazards.
    """

    targets: Ids
    attack: dict[str, Any] = {}
    prepared: Name | None = None


class DealCritical(Override, frozen=True, kw_only=True):
    who: Name
    table: Name
    severity: Name


class CallManeuver(Override, frozen=True, kw_only=True):
    who: Name
    skill: Label = ""
    difficulty: Name = "medium"
    modifier: Bonus = 0
    secret: bool = False


class CallResistance(Override, frozen=True, kw_only=True):
    who: Name
    level: Level
    modifier: Bonus = 0
    secret: bool = False


class CallCheck(Override, frozen=True, kw_only=True):
    """A d20 skill check or saving throw."""

    who: Name
    dc: Bonus
    skill: Label = ""
    modifier: Bonus = 0
    secret: bool = False


class Cure(Override, frozen=True, kw_only=True):
    """A d20 healing spell from no combatant, as of a potion. With `wounds`, a cure mends those."""

    who: Name
    spell: HealingSpell
    level: Level = 1
    wounds: bool = False


class Tend(Override, frozen=True, kw_only=True):
    """A d20 Heal check on `who`, by no combatant."""

    who: Name
    modifier: Bonus = 0


SeatCommand = (
    Answer
    | ChooseDice
    | Dispute
    | RuleOn
    | Undo
    | Pause
    | SetPace
    | SetAutopilot
    | AllowPhysicalDice
    | Reveal
    | Reword
    | AddNote
    | EndFight
    | AddCombatants
    | EditSheet
    | AdjustHits
    | AdjustSupplies
    | DealWound
    | Heal
    | GiveBoost
    | SetCondition
    | SetInitiative
    | Hazard
    | DealCritical
    | CallManeuver
    | CallResistance
    | CallCheck
    | Cure
    | Tend
)
"""What may arrive over a socket."""
