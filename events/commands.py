"""What a seat can ask of a fight. Players have only `answer`, `choose_dice` and `dispute`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from .actions import Values
from .combat import Status
from .command import Command, Override
from .effects import Effects
from .limits import MOST_COMBATANTS, SHORT_LIST, Bonus, Count, Label, Name, Seq, Text
from .rolls import RollAbandoned, RollCalled, RollMade, SeatConnected, SeatLeft, WitnessPassed
from .rules import Rules
from .rulings import Verdict
from .systems import Sheet, SystemCommand

Ids = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_COMBATANTS)]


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


class RemoveNote(Command, frozen=True, kw_only=True):
    note: Seq


class EndFight(Command, frozen=True, kw_only=True):
    told_as = "left a critical unresolved"  # heads what it must settle first, if anything


class AddCombatants(Override, frozen=True, kw_only=True):
    """`entry` is a `[[combatant]]` of an encounter file."""

    told_as = "brought in arrivals"

    entry: dict[str, Any]


class EditSheet(Override, frozen=True, kw_only=True):
    """`changes` has keys of a `[[combatant]]`; null returns one to its default."""

    told_as = "changed the sheet"

    who: Name
    changes: dict[str, Any]


class AdjustHits(Override, frozen=True, kw_only=True):
    told_as = "changed the hits"

    who: Name
    change: Bonus


class AdjustSupplies(Override, frozen=True, kw_only=True):
    """Gives or takes power points, or with `attack` its ammunition."""

    told_as = "changed the supplies"

    who: Name
    change: Bonus
    attack: Label | None = None


class DealWound(Override, frozen=True, kw_only=True, tag="wound"):
    told_as = "dealt a wound"

    who: Name
    effects: Effects = Effects()
    label: Label = ""


class Heal(Override, frozen=True, kw_only=True):
    """Mends one wound or ends one boost. With `bleeding`, only stops that much of its bleeding."""

    told_as = "healed a wound"

    who: Name
    wound: Seq
    bleeding: Count | None = None


class GiveBoost(Override, frozen=True, kw_only=True, tag="boost"):
    told_as = "gave a modifier"

    who: Name
    label: Name
    value: Bonus
    to: Literal["rolls", "db"] = "rolls"
    rounds: Annotated[int, Meta(ge=1, le=10_000)] | None = None


class SetCondition(Override, frozen=True, kw_only=True):
    told_as = "set the condition"

    who: Name
    status: Status | None = None
    posture: Literal["standing", "downed", "prone"] | None = None
    surprised: bool | None = None
    stun: Count | None = None
    no_parry: Count | None = None
    must_parry: Count | None = None


class SetInitiative(Override, frozen=True, kw_only=True):
    told_as = "set the initiative"

    who: Name
    initiative: Bonus


class Hazard(Override, frozen=True, kw_only=True):
    """An attack with no owner, rolled once for each target.

    `attack` is as on a sheet, unless `prepared` names one of the encounter's hazards.
    """

    told_as = "sprang a hazard"

    targets: Ids
    attack: dict[str, Any] = {}
    prepared: Name | None = None


class DealCritical(Override, frozen=True, kw_only=True):
    told_as = "dealt a critical"

    who: Name
    table: Name
    severity: Name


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
    | RemoveNote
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
    | SystemCommand
)
"""What may arrive over a socket."""
