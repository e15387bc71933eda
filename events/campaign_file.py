"""An open campaign file: its transactions, and what it keeps besides fights and chains."""

import sqlite3
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from msgspec import Struct

from .backups import mark_as_backup
from .opening import open_reader, open_writer
from .storage import StorageError, explain, explained
from .write_ahead import Checkpointer

NO_TABLES: Mapping[str, str] = MappingProxyType({})


class Restore(Struct, frozen=True):
    """A return to a backup. Both times are UTC, ISO 8601."""

    backed_up: str  # the last change that the backup has
    restored: str


class CampaignFile:
    """The base of `Log`. A method that the file fails raises StorageError and changes nothing."""

    def __init__(self, path: Path, *, writable: bool) -> None:
        self.path = path
        self._heads: dict[int, tuple[int, bytes]] = {}  # each chain's last seq and hash
        with ExitStack() as stack:
            if writable:
                self._db = open_writer(path, stack)
                self._atomic = stack.enter_context(closing(Checkpointer(path, self._db))).atomic
            else:
                self._db = open_reader(path, stack)
                self._atomic = self._db.atomic
            self.campaign: str = (self._first("SELECT id FROM campaign") or ("",))[0]
            self._resources = stack.pop_all()

    @classmethod
    def create_or_open(cls, path: Path) -> Self:
        """Opens a campaign as its one writer. Raises StorageError while there is another."""
        return cls(path, writable=True)

    @classmethod
    def read_only(cls, path: Path) -> Self:
        """Opens a campaign to read it, which is safe beside a running server."""
        return cls(path, writable=False)

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def transaction(self) -> Generator[None]:
        """Makes several changes, to any chains, count all together or not at all.

        One inside another is a part of it, so its error must be let out of both.
        """
        if self._db.conn.in_transaction:
            yield
            return
        try:
            with self._atomic():
                yield
        except BaseException as error:
            self._heads.clear()
            if isinstance(error, sqlite3.Error):
                raise explain(self.path, error) from error
            raise

    def imported_tables(self) -> dict[str, str]:
        """The content of each table that the GM has imported, by digest, oldest first."""
        return dict(self._rows("SELECT digest, content FROM imported_tables ORDER BY rowid"))

    def change_imported_tables(
        self, add: Mapping[str, str] = NO_TABLES, remove: Iterable[str] = ()
    ) -> None:
        """Removes imported tables by digest and adds others' content, in one transaction."""
        with self.transaction():
            conn = self._db.conn
            conn.executemany("DELETE FROM imported_tables WHERE digest = ?", zip(remove))
            conn.executemany("INSERT OR IGNORE INTO imported_tables VALUES (?, ?)", add.items())

    def setting(self, name: str) -> str | None:
        """The text that the campaign keeps under this name, or None."""
        row = self._first("SELECT value FROM settings WHERE name = ?", name)
        return row and row[0]

    def set_setting(self, name: str, value: str) -> None:
        with self.transaction():
            self._db.conn.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def call_secrets(self, fight: int) -> list[bytes]:
        """The secrets behind a fight's open calls. A backup and a fork have none."""
        query = "SELECT CAST(secret AS BLOB) FROM call_secrets WHERE fight = ?"
        return [secret for (secret,) in self._rows(query, fight)]

    def set_call_secrets(self, fight: int, open_secrets: Iterable[bytes]) -> None:
        """Replaces a fight's `call_secrets`, in the transaction that opens or closes a call."""
        with self.transaction():
            self._db.conn.execute("DELETE FROM call_secrets WHERE fight = ?", (fight,))
            rows = ((fight, secret) for secret in open_secrets)
            self._db.conn.executemany("INSERT INTO call_secrets VALUES (?, ?)", rows)

    def is_backup(self) -> bool:
        """Whether this file is a backup that has not taken its campaign's place."""
        return self._first("SELECT 1 FROM restores WHERE restored IS NULL") is not None

    def last_restore(self) -> Restore | None:
        """The latest time that this campaign went back to a backup, or None if it never did."""
        query = (
            "SELECT backed_up, restored FROM restores WHERE restored NOTNULL ORDER BY rowid DESC"
        )
        row = self._first(query)
        return row and Restore(*row)

    def copy_to(self, target: Path) -> None:
        """Writes the campaign as it stands to a new file, as a backup that needs no companions."""
        with explained(self.path):
            if (verdict := self._db.conn.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise StorageError(f"{self.path} is damaged ({verdict}). Go on from a backup.")
            last_change = self.path.stat().st_mtime
        with explained(target):
            self._db.conn.execute("VACUUM INTO ?", [str(target.resolve())])
            mark_as_backup(target, last_change)

    def _rows(self, query: str, *parameters: object) -> Iterator[Any]:
        with explained(self.path):
            # Not `yield from`, which would close the cursor of a reader dropped after the log.
            for row in self._db.conn.execute(query, parameters):  # noqa: UP028
                yield row

    def _first(self, query: str, *parameters: object) -> Any:
        try:
            return self._db.conn.execute(f"{query} LIMIT 1", parameters).fetchone()
        except sqlite3.Error as error:
            raise explain(self.path, error) from error
