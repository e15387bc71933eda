"""Events of the roster. A character's id is the seq of the event that added it."""

from typing import Literal

from msgspec import Struct

from ..condition import Condition
from ..event import GM_ONLY, Audience, Event
from ..systems import Sheet
from .characters import Character, Options, Skill
from .ledgers import LedgerLine


class RosterEvent(Event, frozen=True, kw_only=True):
    """An event of the roster. Players are sent views of the roster, and never these."""

    audience: Audience = GM_ONLY


class OptionsSet(RosterEvent, frozen=True, kw_only=True):
    options: Options


class CharacterAdded(RosterEvent, frozen=True, kw_only=True):
    written: Character
    experience: int


class CharacterChanged(RosterEvent, frozen=True, kw_only=True):
    character: int
    written: Character
    experience: int


class RetirementSet(RosterEvent, frozen=True, kw_only=True):
    character: int
    retired: bool


class PlayerRenamed(RosterEvent, frozen=True, kw_only=True):
    """All of a player's characters go to the player `to`, or with None to the GM."""

    player: str
    to: str | None


class ChangeMade(RosterEvent, frozen=True, kw_only=True):
    """Closes one command, which is the `events` before this one, so that it can be undone."""

    events: int


class ChangeUndone(RosterEvent, frozen=True, kw_only=True):
    """The events from `first` to `last` count no longer."""

    first: int
    last: int


class Entered(RosterEvent, frozen=True, kw_only=True):
    """A character joins a fight, where its condition is that of combatant `who`."""

    character: int
    fight: int
    name: str  # the fight's
    who: str


class Withdrawn(RosterEvent, frozen=True, kw_only=True):
    """The character's joining was undone, so the fight has left no mark on it."""

    character: int
    fight: int


class Returned(RosterEvent, frozen=True, kw_only=True):
    """The character is back: the fight has ended, or with `early` the GM has recalled it."""

    character: int
    fight: int
    condition: Condition
    used: tuple[str, ...] = ()  # skills
    early: bool = False
    at: int | None = None  # with `early`: the fight's last event that counts for the character


class LedgerDrawn(RosterEvent, frozen=True, kw_only=True):
    """A fight's ledger, as read from its events up to `at`, whose hash is `hash`."""

    fight: int
    at: int
    hash: str
    lines: tuple[LedgerLine, ...]


class FightReopened(RosterEvent, frozen=True, kw_only=True):
    """A fight's ending was undone: those who returned from it are in it again."""

    fight: int


class LineAmended(RosterEvent, frozen=True, kw_only=True):
    fight: int
    line: str
    points: int


class AwardAdded(RosterEvent, frozen=True, kw_only=True):
    fight: int
    line: LedgerLine


class LedgerConfirmed(RosterEvent, frozen=True, kw_only=True):
    fight: int
    points: dict[int, int]  # by character


class LedgerUnsealed(RosterEvent, frozen=True, kw_only=True):
    """A ledger's players may know all their points, whatever those tell of a foe."""

    fight: int


class Awarded(RosterEvent, frozen=True, kw_only=True):
    """Experience from outside any fight."""

    character: int
    what: str
    points: int


class Rested(RosterEvent, frozen=True, kw_only=True):
    character: int
    hours: int
    condition: Condition


class RemedyUse(Struct, frozen=True, kw_only=True):
    """A healer's use of a spell or an item, with all that an audit needs to work it out again."""

    healer: int
    remedy: str
    patients: tuple[int, ...]
    times: int
    faces: tuple[int, ...]
    source: Literal["house", "entered"]


class Healed(RosterEvent, frozen=True, kw_only=True):
    character: int
    condition: Condition
    why: str = ""
    use: RemedyUse | None = None  # on the first of its events; None if the GM healed outright


class Trained(RosterEvent, frozen=True, kw_only=True):
    character: int
    skills: tuple[str, ...]


class StatGain(Struct, frozen=True, kw_only=True):
    """One stat's roll at a level."""

    stat: str
    face: int
    before: int
    after: int
    potential: int


class LevelGained(RosterEvent, frozen=True, kw_only=True):
    character: int
    level: int
    by: str
    bought: dict[str, int] = {}  # ranks, by skill
    lost: dict[str, int] = {}
    maintained: tuple[str, ...] = ()
    points_left: int = 0
    learned: tuple[Skill, ...] = ()  # new skills, without the ranks that `bought` gives them
    stat_gains: tuple[StatGain, ...] = ()
    source: Literal["house", "entered"] = "house"  # of their dice
    figures: dict[str, tuple[int, int]] = {}  # finished totals that change, from and to
    sheet: Sheet | None = None  # with those figures


class ImprovementRolled(RosterEvent, frozen=True, kw_only=True):
    character: int
    skill: str
    bonus: int
    face: int
    source: Literal["house", "entered"]
    gained: bool
