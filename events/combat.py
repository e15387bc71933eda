"""Events of combat: actions, attacks, criticals, wounds and upkeep.

An event named `...Begun` opens a task, whose id is that event's seq. The task stays in the state
until its closing event, so a fight can stop and go on at any point.
"""

from typing import Literal

from .actions import Guard, Order, Values
from .condition import LastingWound
from .dice import Dice
from .effects import Critical, CriticalReading, Effects, Gear, Shape
from .event import Event
from .parts import Parts
from .sheets import AttackLine, CriticalClass, Size, Traits
from .weapons import Weapon

Status = Literal["active", "disabled", "unconscious", "dying", "dead", "fled", "surrendered"]
Mode = Literal["melee", "missile", "bolt", "ball"]
DESTROYED = "destroyed"  # the cause of death of what never lived
BoostKind = Literal["rolls", "db", "ob", "rr", "shield", "deflect", "hits"]
Stun = Literal["no_parry", "stun", "must_parry"]


class Declared(Event, frozen=True, kw_only=True):
    caused_by = "seat"

    who: str
    orders: tuple[Order, ...]
    by: str
    guard: Guard | None = None
    rows: tuple[Values, ...] = ()  # the form as it was filled in, for "same as last round"
    change: bool = False  # it replaces what was left of the last declaration
    hampered: bool = False  # made while stunned, which uses up a round of the stun


class GuardChanged(Event, frozen=True, kw_only=True):
    """A parry is set, turned to another foe or dropped between declarations."""

    who: str
    guard: Guard | None
    anew: bool = False  # its round starts here, so its shield and its activity are free again


class ActionBegun(Event, frozen=True, kw_only=True):
    who: str
    order: Order
    interrupts: bool = False  # it goes before the action in hand


class ActionTaken(Event, frozen=True, kw_only=True):
    """Closes an action. Attacks that it leads to follow as tasks of their own."""

    task: int
    who: str
    kind: str
    told: str = ""  # such as "draws the dagger"; `{target}` stands for the target's name
    note: str = ""  # the player's own words
    target: str | None = None
    reopens: bool = False  # the combatant held its action, and declares now
    hampered: bool = False  # stun cut it down to this, which uses up a round of the stun


class ActionLost(Event, frozen=True, kw_only=True):
    """Closes an action that could not be carried out when it came up."""

    task: int
    who: str
    reason: str
    hampered: bool = False  # stun took it, which uses up a round of the stun


class Moved(Event, frozen=True, kw_only=True):
    """A combatant covers some ground, on the line between the sides."""

    who: str
    gait: str  # its verb in the story, such as "runs"
    feet: int
    forward: int  # toward its foes' start; 0 in a fight with no distance
    toward: str | None = None
    feet_left: int | None = None  # to that combatant


class Readied(Event, frozen=True, kw_only=True):
    """The state of one weapon after it is drawn, used or reloaded."""

    who: str
    attack: str
    in_hand: bool = True
    used: int = 0  # ammunition
    unloaded: int = 0  # percent of a round that reloading still needs


class AmmoChanged(Event, frozen=True, kw_only=True):
    who: str
    attack: str
    change: int


class DoseUsed(Event, frozen=True, kw_only=True):
    who: str
    item: str
    left: int


class SpellPrepared(Event, frozen=True, kw_only=True):
    """`rounds` of preparation stand. None for the spell: the preparation is over."""

    who: str
    spell: str | None
    rounds: int = 0
    cast: bool = False  # it is over because the spell went off, and not because it was broken


class PowerChanged(Event, frozen=True, kw_only=True):
    who: str
    change: int
    spell: str = ""
    level: int = 0


class AttackBegun(Event, frozen=True, kw_only=True):
    who: str | None  # None for a trap, a fall or another hazard
    target: str
    name: str
    mode: Mode
    weapon: Weapon
    table: str
    dice: Dice
    volley: int | None = None  # attacks with the same number share one roll


class OffenceSet(Event, frozen=True, kw_only=True):
    """The attacker's side of the sum, fixed before the roll is called."""

    task: int
    parts: Parts
    line: AttackLine
    options: Values = {}


class DefenceSet(Event, frozen=True, kw_only=True):
    """The target's side of the sum, fixed before the roll is called. The parts are subtracted."""

    task: int
    parts: Parts
    at: int = 1
    size: Size = "medium"
    criticals: CriticalClass = "normal"
    critical_reduction: int = 0  # only in edition 1
    shielded: bool = False
    unused: tuple[str, ...] = ()  # why a shield or a parry that the target has doesn't count


class AttackTotalled(Event, frozen=True, kw_only=True):
    """The sum and the cell, for those who may know the numbers of both sides."""

    task: int
    total: int
    capped: int
    row: str
    cell: str
    notes: tuple[str, ...] = ()  # how the cell became the result, such as "hits x4"
    changed_by: tuple[str, ...] = ()  # the rules that made the result differ from the cell


class AttackResolved(Event, frozen=True, kw_only=True):
    """Closes an attack, and takes its hits from the target."""

    task: int
    who: str | None
    target: str
    roll: int
    result: Literal["miss", "hit", "fumble"]
    hits: int = 0
    criticals: tuple[Critical, ...] = ()
    spoiled: str = ""  # why a rule changed the result, as from a hit to a miss


class CriticalBegun(Event, frozen=True, kw_only=True):
    """A critical or a fumble is to be rolled. A fumble's target is the fumbler."""

    who: str | None
    target: str
    table: str
    column: str
    dice: Dice
    severity: str = ""  # as earned, which for a large creature is not the column
    fumble: bool = False
    attack: int | None = None  # the task that earned it
    reading: CriticalReading | None = None
    early_roll: int | None = None  # the number of its roll, if that was made before the attack
    element: str = ""  # what it harms by, where a large creature's table hides that
    modifier: int = 0  # to its roll


class ShiftEarned(Event, frozen=True, kw_only=True):
    """The attacker may move this critical's roll, after seeing it."""

    task: int
    most: int
    label: str
    ceiling: int | None = None  # it can't be moved up past this


class CriticalResolved(Event, frozen=True, kw_only=True):
    """Closes a critical or a fumble, and deals its effects."""

    task: int
    who: str | None
    target: str
    roll: int
    row: str
    text: str
    effects: Effects
    listed: Effects | None = None  # the table's, where immunity, the system or the GM changed them
    shift: int = 0
    worn: bool | None = None  # which way an entry that branches on gear went
    handless: bool = False  # the victim has no hands
    shape: Shape | None = None  # given only where `handless` does not say it all

    @property
    def victim_shape(self) -> Shape | None:
        """The shape of the victim's body, or None if it has a person's limbs."""
        return self.shape or ("handless" if self.handless else None)


class GearNoted(Event, frozen=True, kw_only=True):
    who: str
    gear: Gear
    worn: bool


class CheckSet(Event, frozen=True, kw_only=True):
    """The modifiers of a maneuver, a resistance roll or the like, fixed before its roll."""

    task: int
    key: str
    who: str
    parts: Parts
    needs: Parts  # what the total must reach
    under: bool = False  # the total must not pass `needs` instead
    unmodified: tuple[int, ...] = ()  # first dice that settle it whatever the total


class Checked(Event, frozen=True, kw_only=True):
    task: int
    key: str
    who: str
    label: str
    roll: int
    passed: bool
    verdict: str
    difficulty: str = ""


class Wounded(Event, frozen=True, kw_only=True):
    """Effects that come from no table: a spell's, the GM's, or sinking past all hits."""

    who: str
    label: str
    effects: Effects
    attacker: str | None = None
    from_hits: bool = False  # restoring hits mends this one
    shape: Shape | None = None  # the victim's, if the effects name a limb


class CarriedIn(Event, frozen=True, kw_only=True):
    """The combatant is a character of the roster, who comes with this much spent."""

    who: str
    character: int
    power_used: int = 0
    ammo_used: dict[str, int] = {}
    doses_used: dict[str, int] = {}
    broken: tuple[str, ...] = ()
    marks: dict[str, int] = {}


class WoundCarried(Event, frozen=True, kw_only=True):
    """A wound from an earlier fight. In this one, its id is this event's seq."""

    who: str
    wound: LastingWound


class HitsChanged(Event, frozen=True, kw_only=True):
    who: str
    change: int
    cause: str


class HealingRolled(Event, frozen=True, kw_only=True):
    """The hits that a spell or an item can restore to each of its targets."""

    task: int
    who: str
    roll: int
    label: str
    parts: Parts
    total: int


class DeathDelayed(Event, frozen=True, kw_only=True):
    """A fatal wound takes `rounds` longer to kill."""

    who: str
    wound: int
    rounds: int


class WoundHealed(Event, frozen=True, kw_only=True):
    who: str
    wound: int


class BleedingSlowed(Event, frozen=True, kw_only=True):
    who: str
    wound: int
    amount: int


class Boosted(Event, frozen=True, kw_only=True):
    """A bonus or penalty that is no wound. None for `rounds`: until it is removed."""

    who: str
    label: str
    value: int
    to: BoostKind = "rolls"
    rounds: int | None = None
    traits: Traits = {}  # the keys that the combatant has while it lasts


class BoostEnded(Event, frozen=True, kw_only=True):
    """A timed effect is used up, or with `renewed` gives way to a new casting of it."""

    who: str
    boost: int
    renewed: bool = False


class ConditionChanged(Event, frozen=True, kw_only=True):
    """Sets what is given and leaves the rest."""

    who: str
    posture: Literal["standing", "downed", "prone"] | None = None
    surprised: bool | None = None
    stun: int | None = None
    no_parry: int | None = None
    must_parry: int | None = None


class StatusChanged(Event, frozen=True, kw_only=True):
    who: str
    status: Status
    cause: str = ""
    held: bool = False  # by the GM's word, whatever the hits say


class UpkeepBegun(Event, frozen=True, kw_only=True):
    who: str
    wounds: tuple[int, ...] = ()  # those that a round passes for
    recovers: bool = True  # whether stun and surprise may wear off too


class BoostsDue(Event, frozen=True, kw_only=True):
    """The boosts that a round passes for in an upkeep. They stand apart, as they may be secret."""

    task: int
    boosts: tuple[int, ...]


class RuleApplied(Event, frozen=True, kw_only=True):
    """A rule has done its part of a task that a later rule still waits in."""

    task: int
    rule: str


class UpkeepDone(Event, frozen=True, kw_only=True):
    """Closes an upkeep: takes the bleeding, counts the timers down and wears off one stun."""

    task: int
    who: str
    bled: int = 0
    wore_off: Stun | None = None
