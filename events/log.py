"""A campaign's log: append-only chains of events in one SQLite file."""

import itertools
import secrets
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from io import BytesIO

from msgspec import Struct, json

from .campaign.codec import decode_roster_event
from .campaign_file import NO_TABLES
from .chain import BLIND_BYTES, GENESIS, digest, link
from .codec import UNREADABLE, decode, decode_batches, encode
from .event import Event
from .fight import ClockStepped, FightEnded, FightStarted, Forked, Joined, SheetChanged
from .fight_index import SIMULATED, FightIndex, FightRow
from .rulings import Undone
from .schema import UNFINISHED
from .seats import Seat
from .storage import DamagedChainError
from .world_dice import decode_world_event

__all__ = ["BATCH", "ROSTER", "SIMULATED", "FightRow", "Log", "Stored", "chain_name"]

ROSTER = 0
"""The chain of the campaign itself. Fights count from 1, and dice logs down from -1."""
BATCH = 128
"""How many events are handled in one go where other work is waiting. That takes milliseconds."""

_LAST_SEQ = 2**63 - 1
_RANGE = "FROM events WHERE fight = ? AND seq > ? AND seq <= ? ORDER BY seq"


class Stored(Struct, frozen=True, gc=False):
    """An event in its place in a chain. `body` is the very JSON that was hashed."""

    fight: int
    seq: int
    hash: bytes
    blind: bytes
    body: bytes
    event: Event


class Log(FightIndex):
    """A campaign file's chains of events, with the index that is kept in step with them."""

    def head(self, fight: int) -> tuple[int, bytes]:
        """The last seq of a chain and its hash, which are 0 and GENESIS if it is empty."""
        last = "SELECT seq, CAST(hash AS BLOB) FROM events WHERE fight = ? ORDER BY seq DESC"
        return self._first(last, fight) or (0, GENESIS)

    def dice_logs(self) -> int:
        """The number of the newest dice log of a Foundry world, or 0 if there is none."""
        return -min(0, self._first("SELECT min(fight) FROM events")[0] or 0)

    def read(
        self, fight: int, after: int = 0, upto: int | None = None, most: int | None = None
    ) -> list[Stored]:
        """A chain's events after one seq and up to another, or the first `most` of those."""
        return [
            Stored(fight, seq, hash, blind, body, self._decode(fight, seq, body))
            for seq, hash, blind, body in self.read_raw(fight, after, upto, most)
        ]

    def read_raw(
        self, fight: int, after: int = 0, upto: int | None = None, most: int | None = None
    ) -> Iterator[tuple[int, bytes, bytes, bytes]]:
        """Each seq, hash, blind and body as it lies in the file, whatever has been done to it."""
        columns = "seq, CAST(hash AS BLOB), CAST(blind AS BLOB), CAST(body AS BLOB)"
        query = f"SELECT {columns} {_RANGE} LIMIT ?"
        return self._rows(query, fight, after, _bounded(upto), _bounded(most))

    def events(self, fight: int, after: int = 0, upto: int | None = None) -> list[Event]:
        """A chain's events alone, without their places in it."""
        return list(self.stream(fight, after, upto))

    def stream(self, fight: int, after: int = 0, upto: int | None = None) -> Iterator[Event]:
        """A chain's events, read faster than `events` does. It may pass damage before it raises."""
        return itertools.chain.from_iterable(self._batches(fight, after, upto))

    def table(self, digest: str) -> str | None:
        """The content of the pinned table with this digest, or None if the file lacks it."""
        row = self._first("SELECT content FROM pinned_tables WHERE digest = ?", digest)
        return row and row[0]

    def fight_of(self, command: tuple[Seat, str], fight: int | None) -> int | None:
        """The fight that has had a command, or None. With no `fight`, the one that it started."""
        seat, id = command
        which, wanted = ("seq", 1) if fight is None else ("fight", fight)
        query = f"SELECT fight FROM commands WHERE seat = ? AND id = ? AND {which} = ?"
        row = self._first(query, seat.name, id, wanted)
        return row and row[0]

    def append(
        self,
        fight: int | None,
        events: Sequence[Event],
        *,
        tables: Mapping[str, str] = NO_TABLES,
        command: tuple[Seat, str] | None = None,
    ) -> list[Stored]:
        """Commits one command's events, with the content of the tables that they pin.

        None starts a fight. A `command` (who sent it, and its id) that was appended before
        appends nothing.
        """
        if not events or (fight is None and command and self.fight_of(command, None)):
            return []
        with self.transaction():
            conn = self._db.conn
            if fight is None:
                fight = self._add_fight(events[0])
            if command and not self._add_command(command, fight):
                return []
            stored = self._chain(fight, events)
            # sqlite3 binds a bytearray at once, but first seeks an adapter for bytes.
            rows = [
                (fight, s.seq, s.body.decode(), bytearray(s.blind), bytearray(s.hash))
                for s in stored
            ]
            conn.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", rows)
            if tables:
                pin = "INSERT OR IGNORE INTO pinned_tables VALUES (?, ?)"
                conn.executemany(pin, tables.items())
            self._index(fight, events)
        return stored

    def add_fight_in_parts(
        self, parts: Iterable[Sequence[Event]], origin: str | None, command: tuple[Seat, str] | None
    ) -> Generator[None, None, int]:
        """Stores a long fight, yielding after each part's commit, and returns its id.

        The fight counts only once it is whole. A repeated `command` returns the earlier fight.
        """
        fight = None
        for part in parts:
            with self.transaction():
                added = self.append(fight, part)[0].fight
                if fight is None:
                    self.set_origin(fight := added, UNFINISHED)
            yield
        assert fight is not None
        if command and (earlier := self.fight_of(command, None)):
            return earlier
        with self.transaction():
            self.set_origin(fight, origin)
            if command:
                row = (command[0].name, command[1], fight)
                self._db.conn.execute("INSERT INTO commands VALUES (?, ?, ?, 1)", row)
        return fight

    def _add_fight(self, first: Event) -> int:
        name = first.name if isinstance(first, FightStarted) else ""
        added = self._db.conn.execute("INSERT INTO fights (name) VALUES (?)", [name]).lastrowid
        assert added is not None
        return added

    def _head_to_append_to(self, fight: int) -> tuple[int, bytes]:
        """A chain's `head`, which the one writer reads from the file only once."""
        if fight not in self._heads:
            self._heads[fight] = self.head(fight)
        return self._heads[fight]

    def _add_command(self, command: tuple[Seat, str], fight: int) -> bool:
        """Notes a command at the chain's next seq. Returns False if the chain has had it."""
        last, _ = self._head_to_append_to(fight)
        row = (command[0].name, command[1], fight, last + 1)
        query = "INSERT OR IGNORE INTO commands VALUES (?, ?, ?, ?)"
        return self._db.conn.execute(query, row).rowcount == 1

    def _chain(self, fight: int, events: Sequence[Event]) -> list[Stored]:
        seq, hash = self._head_to_append_to(fight)
        stored: list[Stored] = []
        read_back = _decoder_of(fight)
        blinds = BytesIO(secrets.token_bytes(BLIND_BYTES * len(events)))  # in one system call
        for event in events:
            body = encode(event)
            blind = b"" if event.audience is None else blinds.read(BLIND_BYTES)
            seq, hash = seq + 1, link(hash, digest(blind, body))
            # Constructors don't validate, and an event that can't be read back must never go in.
            read_back(body)
            stored.append(Stored(fight, seq, hash, blind, body, event))
        self._heads[fight] = (seq, hash)
        return stored

    def _index(self, fight: int, events: Sequence[Event]) -> None:
        execute = self._db.conn.execute
        for event in events:
            if type(event) is ClockStepped:
                query = "UPDATE fights SET round = ?2 WHERE id = ?1 AND round != ?2"
                execute(query, (fight, event.to.round))
            elif type(event) is Joined or (
                type(event) is SheetChanged and "player" in event.changed
            ):
                if event.sheet.player:
                    self._index_player(fight, event.sheet.player)
            elif type(event) is FightEnded:
                execute("UPDATE fights SET ended = 1 WHERE id = ?", (fight,))
            elif type(event) is Forked:
                self._index_fork(fight, event.fight)
            elif type(event) is Undone:
                query = "UPDATE fights SET round = ?2, ended = 0 WHERE id = ?1"
                execute(query, (fight, self._round_after(fight, event.to)))

    def _round_after(self, fight: int, seq: int) -> int:
        latest = """SELECT seq, body FROM events WHERE fight = ? AND seq <= ?
            AND json_extract(body, '$.type') IN ('clock_stepped', 'undone') ORDER BY seq DESC"""
        while row := self._first(latest, fight, seq):
            match self._decode(fight, *row):
                case ClockStepped(to=moment):
                    return moment.round
                case Undone(to=earlier) if earlier < row[0]:
                    seq = earlier
                case _:
                    break
        return 0

    def _batches(self, fight: int, after: int, upto: int | None) -> Iterator[list[Event]]:
        # A literal separator, since SQLite would call `char(10)` for every row.
        query = """SELECT count(*), CAST(group_concat(seq) AS BLOB),
            CAST(group_concat(body, '\n') AS BLOB)
            FROM events WHERE fight = ? AND seq > ? AND seq <= ?"""
        count, seqs, bodies = self._first(query, fight, after, _bounded(upto))
        given = 0
        # One row is far quicker than many, but SQLite does not promise the order within it.
        if seqs == json.encode([*range(after + 1, after + 1 + count)])[1:-1]:
            with suppress(*UNREADABLE):
                for batch in decode_batches(bodies):
                    yield batch
                    given += len(batch)
        if given != count:  # this also reads the roster, and says which event is at fault
            yield [stored.event for stored in self.read(fight, after, upto)[given:]]

    def _decode(self, fight: int, seq: int, body: bytes) -> Event:
        try:
            return _decoder_of(fight)(body)
        except UNREADABLE as error:
            raise DamagedChainError(
                f"{self.path}: event {seq} of {chain_name(fight)} can't be read ({error}). "
                "The file is damaged, or was written by a newer critlog."
            ) from error


def chain_name(chain: int) -> str:
    """What messages call a chain: the roster, or a fight or a dice log by its number."""
    if chain < ROSTER:
        return f"dice log {-chain}"
    return "the roster" if chain == ROSTER else f"fight {chain}"


def _decoder_of(chain: int) -> Callable[[bytes], Event]:
    if chain < ROSTER:
        return decode_world_event
    return decode_roster_event if chain == ROSTER else decode


def _bounded(upto: int | None) -> int:
    return _LAST_SEQ if upto is None else min(upto, _LAST_SEQ)
