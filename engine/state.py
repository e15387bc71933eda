"""The state of a fight: immutable, and only ever a fold of its events.

What can't change can't form a cycle, so the garbage collector is told to pass it over. `Link` is
the exception: freeing a long one would otherwise overflow the stack.
"""

from collections.abc import Collection, Iterator
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..events.actions import Guard, Moment, Order, Values
from ..events.combat import ActionBegun, AttackBegun, CriticalBegun, Status, UpkeepBegun
from ..events.dice import Dice
from ..events.effects import Gear, Grade, Limb
from ..events.event import Audience, Event
from ..events.fight import FightDecided
from ..events.rolls import RollRequested
from ..events.rules import Rules
from ..events.rulings import Disputed
from ..events.sheets import AttackLine, Sheet
from ..events.weapons import Weapon

T = TypeVar("T")


class Link(Struct, Generic[T], frozen=True):
    """A list that grows at its head, so that every older state shares its tail."""

    item: T
    earlier: "Link[T] | None"


def newest_first(link: Link[T] | None) -> Iterator[T]:
    while link is not None:
        yield link.item
        link = link.earlier


class Wound(Struct, frozen=True, kw_only=True, gc=False):
    """What lasts of one critical. Its id is the seq of the event that dealt it."""

    id: int
    label: str
    dealt: Moment
    grade: Grade
    bleed: int = 0
    penalty: int = 0
    penalty_rounds: int | None = None
    dies_in: int | None = None
    useless: Limb | None = None
    unconscious: bool = False
    from_hits: bool = False
    rested: int = 0  # hours, between earlier fights


class Boost(Struct, frozen=True, kw_only=True, gc=False):
    id: int
    label: str
    dealt: Moment
    value: int
    to: Literal["rolls", "db"] = "rolls"
    rounds: int | None = None


class Combatant(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    place: int  # in the order of joining, which settles ties
    sheet: Sheet
    weapons: dict[str, Weapon]

    damage: int = 0
    status: Status = "active"
    status_held: bool = False
    status_seq: int = 0
    wounds: tuple[Wound, ...] = ()
    boosts: tuple[Boost, ...] = ()
    no_parry: int = 0  # rounds stunned without parry
    stun: int = 0  # further rounds stunned
    must_parry: int = 0
    must_parry_penalty: int = 0
    hampered: bool = False  # stun has cost it an action since its last upkeep
    posture: Literal["standing", "downed", "prone"] = "standing"
    surprised: bool = False

    wielding: str | None = None  # None: whatever it uses first; "": nothing
    disarmed_seq: int = 0
    unloaded: dict[str, int] = {}
    ammo_used: dict[str, int] = {}
    broken: frozenset[str] = frozenset()  # attack names
    gear_noted: dict[Gear, bool] = {}
    power_used: int = 0
    preparing: str | None = None
    prepared_rounds: int = 0

    initiative: int | None = None
    rolled: Moment | None = None  # when it rolled that
    declared: Moment | None = None
    declared_seq: int = 0
    holding: bool = False
    last_rows: tuple[Values, ...] = ()
    orders: tuple[Order, ...] = ()  # still to come
    begun: tuple[Order, ...] = ()  # of the same declaration
    reacted: int = 0  # activity spent out of turn since then
    guard: Guard | None = None
    shield_against: str | None = None
    attacked_by: str | None = None
    upkept: Moment | None = None
    marks: dict[str, int] = {}

    @property
    def hits(self) -> int:
        return self.sheet.hits - self.damage

    @property
    def standing(self) -> bool:
        """Whether it is still in the fight."""
        return self.status in ("active", "disabled")

    @property
    def gone(self) -> bool:
        """Whether nothing more can befall it."""
        return self.status in ("dead", "fled")

    @property
    def stunned(self) -> bool:
        return self.no_parry + self.stun > 0

    @property
    def pressed(self) -> bool:
        """Whether it must parry now. A stun is served first."""
        return self.must_parry > 0 and not self.stunned

    @property
    def reeling(self) -> bool:
        """Whether it is stunned or must parry."""
        return self.stunned or self.must_parry > 0

    @property
    def badly_hurt(self) -> bool:
        return self.hits * 2 < self.sheet.hits

    @property
    def bleeding(self) -> int:
        return sum(wound.bleed for wound in self.wounds)

    @property
    def dies_in(self) -> int | None:
        return min((w.dies_in for w in self.wounds if w.dies_in is not None), default=None)

    @property
    def in_hand(self) -> str | None:
        """Before its first blow, this gives away what it declared."""
        if self.wielding is not None:
            return self.wielding or None
        if self.guard and self.guard.attack:
            return self.guard.attack
        return self.sheet.attacks[0].name if self.sheet.attacks else None

    def undeclared(self) -> "Combatant":
        """As those see it who do not know its declaration."""
        return replace(self, guard=None, orders=()) if self.guard or self.orders else self

    def line(self, attack: str | None) -> AttackLine | None:
        return next((line for line in self.sheet.attacks if line.name == attack), None)

    def has_lost(self, limb: Limb) -> bool:
        return any(wound.useless == limb for wound in self.wounds)


class Roll(Struct, frozen=True, kw_only=True, gc=False):
    """A roll that has been made."""

    request: RollRequested
    faces: tuple[int, ...]
    moment: Moment
    seqs: tuple[int, ...]  # its request, any entered faces, and last its `roll_made`

    @property
    def number(self) -> int:
        return self.request.roll

    @property
    def dice(self) -> Dice:
        return self.request.dice

    @property
    def value(self) -> int:
        return self.dice.value(self.faces)


class OpenRoll(Struct, frozen=True, kw_only=True, gc=False):
    """A roll that the engine waits for."""

    request: RollRequested
    seqs: tuple[int, ...]
    commitment: str | None = None  # set once the host has called it
    witness: str | None = None
    silent: tuple[str, ...] = ()
    entered: tuple[int, ...] = ()


Begun = ActionBegun | AttackBegun | CriticalBegun | UpkeepBegun
Notes = dict[str, Event | Roll]


class Task(Struct, frozen=True, gc=False):
    """Work in progress, with the rolls and answers that it has had so far."""

    id: int
    begun: Begun
    notes: Notes = {}


class Scene(Struct, frozen=True, kw_only=True, gc=False):
    """All that an undo takes back."""

    name: str = ""
    rules: Rules = Rules(clock="", system="", house=(), settings={})
    moment: Moment = Moment(0, "start", 0)
    moment_seq: int = 0
    combatants: dict[str, Combatant] = {}
    hazards: dict[str, dict[str, Any]] = {}  # prepared, and not yet sprung
    tasks: tuple[Task, ...] = ()  # the first is in hand
    clock_notes: Notes = {}  # the clock's rolls and answers since its last step
    open_rolls: dict[int, OpenRoll] = {}
    paused: bool = False
    paused_seq: int = 0
    announced: FightDecided | None = None  # how it stands among those in the open
    ended: bool = False

    @property
    def decided(self) -> bool:
        """Whether it is, counting the hidden too."""
        return outcome_among(self.combatants.values()) is not None

    @property
    def winner(self) -> str | None:
        outcome = outcome_among(self.combatants.values())
        return outcome.winner if outcome else None


def outcome_among(combatants: Collection[Combatant]) -> FightDecided | None:
    """None while two sides stand, or while the only side that there is does."""
    standing = {combatant.sheet.side for combatant in combatants if combatant.standing}
    if len(standing) >= min(2, len({combatant.sheet.side for combatant in combatants})):
        return None
    return FightDecided(winner=next(iter(standing), None))


class Checkpoint(Struct, frozen=True, gc=False):
    """The scene after event `seq`, just before a step that can be undone."""

    seq: int
    scene: Scene
    until: int | None = None  # the last event of a step that was slipped into another


class Use(Struct, frozen=True, gc=False):
    """A roll, and the event at which it last came to count."""

    seq: int
    roll: Roll


class Record(Struct, frozen=True, kw_only=True, gc=False):
    """All that survives an undo."""

    edition: int = 0
    joined: int = 0
    pins: dict[tuple[str, str], str] = {}  # (kind, name) to digest
    pins_seen: frozenset[tuple[str, Audience]] = frozenset()  # each digest, and who has seen it
    shown: dict[str, str] = {}  # the name that everyone knows a combatant by; hidden ones have none
    numbers_known: frozenset[str] = frozenset()
    revealed: frozenset[int] = frozenset()
    all_revealed: bool = False
    connected: tuple[str, ...] = ()
    physical_allowed: frozenset[str] = frozenset()
    physical: frozenset[str] = frozenset()
    autopilot: frozenset[str] = frozenset()
    stepwise: bool = False
    disputes: dict[int, Disputed] = {}
    undos: Link[tuple[int, int]] | None = None  # the seq returned to, and the undo's own
    rolls_requested: int = 0
    rolls: Link[Roll] | None = None
    uses: Link[Use] | None = None  # those that count now
    spare: tuple[Roll, ...] = ()  # undone, and waiting for their action to be repeated
    discarded: tuple[Roll, ...] = ()  # undone, and to be rolled anew
    criticals: Link[tuple[int, Audience]] | None = None  # the seq of each, and who saw it
    checkpoints: Link[Checkpoint] | None = None

    @property
    def last_undo(self) -> int:
        """Its seq, or 0."""
        return self.undos.item[1] if self.undos else 0


class Fight(Struct, frozen=True, gc=False):
    seq: int
    scene: Scene
    record: Record


initial_state = Fight(0, Scene(), Record())
