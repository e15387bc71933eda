"""The state of the roster: immutable, and only ever a fold of its events."""

from functools import lru_cache

from msgspec import Struct

from ...events.campaign.characters import Character, Options
from ...events.campaign.commands import MOST_CHARACTERS
from ...events.campaign.events import RosterEvent
from ...events.campaign.ledgers import Line
from ...events.condition import Condition
from ...events.errors import InputError, did_you_mean, name_key
from ...events.reading import quoted


class Member(Struct, frozen=True, kw_only=True):
    """A character, and what has become of it."""

    id: int
    written: Character
    revision: int  # the event that last changed `written` or `experience`
    experience: int
    condition: Condition = Condition()
    fight: int | None = None  # that it is in
    moved: int = 0  # the last event that built on how it came back from a fight
    used: frozenset[str] = frozenset()  # skills, since its last level or roll to improve
    trained: frozenset[str] = frozenset()
    points_left: int = 0  # development points
    sealed: dict[int, int] = {}  # by fight: experience that its player may not know of yet
    retired: bool = False
    lately: tuple[RosterEvent, ...] = ()  # the newest last

    @property
    def name(self) -> str:
        return self.written.sheet.name

    @property
    def player(self) -> str | None:
        return self.written.sheet.player


class Tie(Struct, frozen=True):
    """A character's part in a fight."""

    who: str
    used_before: frozenset[str]
    returned: int | None = None  # the event
    early: bool = False


class Outing(Struct, frozen=True, kw_only=True):
    """A fight that characters of the roster are or were in, and its ledger."""

    fight: int
    name: str
    ties: dict[int, Tie] = {}  # by character
    drawn: tuple[Line, ...] | None = None  # None until it ends
    amended: dict[str, int] = {}
    awards: tuple[Line, ...] = ()
    confirmed: bool = False
    unsealed: bool = False

    @property
    def lines(self) -> tuple[Line, ...]:
        return (*(self.drawn or ()), *self.awards)

    def points_of(self, line: Line) -> int:
        return self.amended.get(line.id, line.points)


class Roster(Struct, frozen=True):
    seq: int
    options: Options
    members: dict[int, Member]
    outings: dict[int, Outing]  # by fight

    def member(self, id: int) -> Member:
        if (member := self.members.get(id)) is None:
            raise InputError(f"The roster has no character {id}.")
        return member

    def named(self, name: str) -> Member:
        """For the GM only: its error names them all."""
        if (member := self.by_name().get(key_of(name))) is None:
            hint = did_you_mean(name, (member.name for member in self.members.values()))
            hint = hint if self.members else " It is empty."
            raise InputError(f"The campaign's roster has no character {quoted(name)}.{hint}")
        return member

    def by_name(self) -> dict[str, Member]:
        return {key_of(member.name): member for member in self.members.values()}

    def ledger(self, fight: int) -> Outing:
        outing = self.outings.get(fight)
        if outing is None or not (outing.ties or outing.awards):
            raise InputError(
                f"Fight {fight} has no ledger, since nobody in it is on the roster."
                " Enlist them first."
            )
        if outing.drawn is None:
            raise InputError(f"Fight {fight} has no ledger until it ends.")
        return outing


@lru_cache(maxsize=2 * MOST_CHARACTERS)
def key_of(name: str) -> str:
    """What characters and skills are told apart by. A name may be all symbols."""
    return name_key(name) or name


EMPTY = Roster(0, Options(), {}, {})
