"""The state of the roster: immutable, and only ever a fold of its events."""

from msgspec import Struct

from ...events.campaign.characters import Character, Options, comparable_name
from ...events.campaign.events import RosterEvent
from ...events.campaign.ledgers import LedgerLine
from ...events.condition import Condition
from ...events.errors import InputError, did_you_mean
from ...events.reading import quoted


class Member(Struct, frozen=True, kw_only=True):
    """A character on the roster, and what has become of it."""

    id: int
    written: Character
    revision: int  # the event that last changed `written` or `experience`
    experience: int
    experience_follows_level: bool = False  # it has never had more or less than its level takes
    condition: Condition = Condition()
    fight: int | None = None  # the one that it is in
    last_activity: int = 0  # the event at which it last rested, healed, levelled or joined a fight
    used: frozenset[str] = frozenset()  # skills, since its last level or roll to improve
    trained: frozenset[str] = frozenset()
    points_left: int = 0  # development points kept from earlier levels
    sealed: dict[int, int] = {}  # by fight: experience that its player may not know of yet
    former_players: frozenset[str] = frozenset()
    retired: bool = False
    history: tuple[RosterEvent, ...] = ()  # its latest events, the newest last

    @property
    def name(self) -> str:
        return self.written.sheet.name

    @property
    def player(self) -> str | None:
        return self.written.sheet.player

    @property
    def gone(self) -> bool:
        return self.retired or self.condition.dead


class Participant(Struct, frozen=True):
    """A character's part in one fight."""

    who: str  # its combatant's id
    before: Member  # as it entered, which is what an undo returns it to
    returned: int | None = None  # the roster's event that brought it back
    recalled: bool = False
    recalled_at: int | None = None  # the fight's last event that counts for it


class Amendment(Struct, frozen=True):
    """The points that the GM gave a ledger's line in place of its own."""

    line: LedgerLine
    points: int


class RosterFight(Struct, frozen=True, kw_only=True):
    """A fight that characters of the roster are or were in, and its ledger."""

    id: int
    name: str
    participants: dict[int, Participant] = {}  # by character
    drawn: tuple[LedgerLine, ...] | None = None  # the lines from the log; None until the fight ends
    amendments: dict[str, Amendment] = {}  # by the line's deed, or its id if it has none
    awards: tuple[LedgerLine, ...] = ()
    confirmed: bool = False
    unsealed: bool = False

    @property
    def lines(self) -> tuple[LedgerLine, ...]:
        return (*(self.drawn or ()), *self.awards)

    @property
    def away(self) -> list[int]:
        """The ids of the characters who have not come back from it."""
        return [id for id, each in self.participants.items() if each.returned is None]

    @property
    def awaits_results(self) -> bool:
        """Whether its end has yet to bring someone back, or to draw the ledger."""
        return self.drawn is None or bool(self.away)

    def amendment_of(self, line: LedgerLine) -> Amendment | None:
        """The GM's change to this line, or to the same deed before it was undone and replayed."""
        return self.amendments.get(line.deed) or self.amendments.get(line.id)

    def points_of(self, line: LedgerLine) -> int:
        """What the line is worth, after any change by the GM."""
        return (self.amendment_of(line) or line).points


class Change(Struct, frozen=True):
    """One command's events, from `first` to `last`, which an undo takes back together."""

    first: int
    last: int


class Roster(Struct, frozen=True):
    """The characters, their fights and the campaign's options, as `events` leave them."""

    events: tuple[RosterEvent, ...]  # undone ones too, so event N is at N - 1
    options: Options
    members: dict[int, Member]
    fights: dict[int, RosterFight]
    changes: tuple[Change, ...]  # those not undone, the newest last

    @property
    def seq(self) -> int:
        return len(self.events)

    @property
    def players(self) -> tuple[str, ...]:
        """The name of each player who has a character, in the order of joining."""
        return tuple(dict.fromkeys(m.player for m in self.members.values() if m.player))

    def member(self, id: int) -> Member:
        """The character with this id. Raises InputError if there is none."""
        if (member := self.members.get(id)) is None:
            raise InputError(f"The roster has no character {id}.")
        return member

    def chosen(self, ids: tuple[int, ...]) -> list[Member]:
        """The characters with these ids, each once. Raises InputError for none, or a wrong id."""
        if not ids:
            raise InputError("Choose at least one character.")
        return [self.member(id) for id in dict.fromkeys(ids)]

    def named(self, name: str) -> Member:
        """The character of this name. Its InputError may name any other, so it is for the GM."""
        if (member := self.by_name().get(comparable_name(name))) is None:
            hint = did_you_mean(name, (member.name for member in self.members.values()))
            hint = hint if self.members else " It is empty."
            raise InputError(f"The campaign's roster has no character {quoted(name)}.{hint}")
        return member

    def by_name(self) -> dict[str, Member]:
        """All the characters, by `comparable_name`."""
        return {comparable_name(member.name): member for member in self.members.values()}

    def ledger(self, fight: int) -> RosterFight:
        """The fight with this id. Raises InputError unless it has ended and has a ledger."""
        fought = self.fights.get(fight)
        if fought is None or not (fought.participants or fought.awards):
            raise InputError(
                f"Fight {fight} has no ledger, since nobody in it is on the roster."
                " Enlist them first."
            )
        if fought.drawn is None:
            raise InputError(f"Fight {fight} has no ledger until it ends.")
        return fought


EMPTY = Roster((), Options(), {}, {}, ())
