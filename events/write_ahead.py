"""Keeps the campaign file whole by itself, and safe from a `-wal` that is not its own.

SQLite commits to a companion file, the `-wal`, and a checkpoint moves that into the campaign file.
It would lay any `-wal` over any file of the same name. So the first commit after each checkpoint
changes a stamp, from one random value to the next. A `-wal` thus names the file that it continues.
"""

import os
import re
import secrets
import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock, Timer
from time import monotonic

from sqlite_utils import Database

from .storage import StorageError, beside, connect, explained, real_path, unused_name

CHECKPOINT_DELAY = 0.5
"""Seconds from a commit to the checkpoint that puts it into the campaign file."""

_RETRY_DELAY = 0.05
_LULL = 30.0  # seconds without a commit
_WAL_HEADER, _FRAME_HEADER = 32, 24  # bytes
_STAMPS = re.compile(rb"critlog stamp ([0-9a-f]{32}|) to ([0-9a-f]{32})")


class Checkpointer:
    """Guards a writer's transactions, and checkpoints each in the background soon after it."""

    def __init__(self, path: Path, writer: Database) -> None:
        self._path, self._real_path, self._writer = path, real_path(path), writer
        # Before SQLite 3.51.3, a checkpoint during another connection's write can corrupt a file.
        self._lock = Lock()
        self._timer: Timer | None = None
        self._is_stamped = False  # since the last try at a checkpoint
        self._last_commit = float("-inf")
        self._closed = False
        with explained(path):
            newest = _stamp_in(writer)
            self._last_seen = self._real_path.stat()
            self._db = connect(path, "mode=rw", any_thread=True)
            for setting in ("busy_timeout = 0", "synchronous = FULL", "fullfsync = ON"):
                self._db.conn.execute(f"PRAGMA {setting}")
            self._stamps = (_stamp_of_file_alone(path), newest)  # the file by itself bears one
        self._checkpoint_or_retry()

    @contextmanager
    def atomic(self) -> Generator[None]:
        """A transaction of the writer's. Raises StorageError if the file was moved or replaced."""
        with self._lock:
            self._check_file()
            with self._writer.conn as connection:
                connection.execute("BEGIN")
                stamp = None if self._is_stamped else restamp(self._writer)
                yield
            self._last_commit = monotonic()
            if stamp:
                self._stamps, self._is_stamped = (*self._stamps, stamp), True
            if self._timer is None:
                self._checkpoint_in(CHECKPOINT_DELAY)

    def close(self) -> None:
        """Checkpoints once more, as SQLite does not if the file was moved or is open elsewhere."""
        with self._lock, closing(self._db):
            self._closed = True
            if self._timer:
                self._timer.cancel()
            self._db.conn.execute("PRAGMA busy_timeout = 2000")
            self._checkpoint("TRUNCATE")

    def _check_file(self) -> None:
        if (found := self._file_in_place()) is None:
            raise StorageError(
                f"{self._path} was moved, renamed or deleted while in use, so nothing more can be "
                "saved. Put it back, or stop critlog and start it on the file's new name."
            )
        if not self._is_ours(found):
            raise StorageError(
                f"{self._path} was overwritten while in use, so nothing more can be saved. "
                "Stop critlog and start it again."
            )

    def _file_in_place(self) -> os.stat_result | None:
        """The file's status, or None if the path no longer leads to the file that was opened."""
        try:
            found = self._real_path.stat()
        except OSError:
            return None
        return found if os.path.samestat(found, self._last_seen) else None

    def _is_ours(self, found: os.stat_result) -> bool:
        """Whether the file is unchanged since it was last seen, or bears one of our stamps."""
        is_changed = found.st_mtime_ns != self._last_seen.st_mtime_ns
        if is_changed and _stamp_of_file_alone(self._real_path) not in self._stamps:
            return False
        self._last_seen = found
        return True

    def _checkpoint_in(self, seconds: float) -> None:
        self._timer = Timer(seconds, self._checkpoint_or_retry)
        self._timer.daemon = True
        self._timer.start()

    def _checkpoint_or_retry(self) -> None:
        with self._lock:
            self._timer, self._is_stamped = None, False
            if self._closed:
                return
            # Writing over the `-wal` syncs faster than growing it, so it is emptied only in a lull.
            is_lull = monotonic() - self._last_commit > _LULL
            was_ours = (found := self._file_in_place()) and self._is_ours(found)
            if not self._checkpoint("TRUNCATE" if is_lull else "RESTART"):
                if was_ours:  # the file may be half written now, with no stamp to be read
                    self._last_seen = self._file_in_place() or self._last_seen
                self._checkpoint_in(_RETRY_DELAY)
            elif not is_lull:
                self._checkpoint_in(CHECKPOINT_DELAY)

    def _checkpoint(self, mode: str) -> bool:
        """Whether the file now has every commit. A reader or a full disk can put that off."""
        with suppress(sqlite3.Error):
            is_busy, *_ = self._db.conn.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
            if not is_busy:
                self._stamps = self._stamps[-1:]  # not read back, as the file may be another's now
                return True
        return False


def restamp(db: Database) -> str:
    """Gives the campaign a new stamp that also names the old one, and returns the new one."""
    stamp = secrets.token_hex(16)
    db.conn.execute("UPDATE stamp SET value = ?", [f"critlog stamp {_stamp_in(db)} to {stamp}"])
    return stamp


def has_foreign_wal(path: Path) -> bool:
    """Whether the `-wal` beside a campaign file continues another, as one that it replaced."""
    if not (_wal_size(path) and path.is_file()):
        return False
    # A file that can't be read alone is halfway through a checkpoint, and needs its `-wal`.
    if (stamp := _stamp_of_file_alone(path)) is None:
        return False
    try:
        changes = _STAMPS.findall(_current_frames(beside(path, "wal").read_bytes()))
    except FileNotFoundError:  # its writer has just closed
        return False
    is_named = any(stamp.encode() in change for change in changes)
    # A writer may be at work, and then the stamp moves on.
    return bool(changes) and not is_named and _stamp_of_file_alone(path) == stamp


def set_wal_aside(path: Path) -> None:
    """Renames a foreign `-wal`, which may hold the last commands of the file that it continues."""
    wal = beside(path, "wal")
    wal.rename(unused_name(beside(path, "orphaned-wal")))
    beside(path, "shm").unlink(missing_ok=True)


def refuse_orphaned_wal(path: Path) -> None:
    """Raises StorageError if a new campaign here would wipe the `-wal` of one that was moved."""
    if _wal_size(path) and not (path.exists() and path.stat().st_size):
        wal = beside(path, "wal")
        raise StorageError(
            f"{path} is missing or empty, but {wal} holds the last commands of the campaign that "
            'was here. Put that file back, or move this one beside it as its name plus "-wal". '
            "To go back to a backup instead, use `critlog restore`."
        )


def _current_frames(wal: bytes) -> bytes:
    """The frames that bear the header's salt. The others are from before it was written over."""
    size, salt = _FRAME_HEADER + int.from_bytes(wal[8:12]), wal[16:24]
    frames = (wal[start : start + size] for start in range(_WAL_HEADER, len(wal), size))
    return b"".join(frame for frame in frames if frame[8:16] == salt)


def _wal_size(path: Path) -> int:
    try:
        return beside(path, "wal").stat().st_size
    except FileNotFoundError:
        return 0


def _stamp_in(db: Database) -> str:
    """The campaign's present stamp, or "" if it has never had one."""
    if not db["stamp"].exists():
        return ""
    return db.conn.execute("SELECT substr(max(value), -32) FROM stamp").fetchone()[0] or ""


def _stamp_of_file_alone(path: Path) -> str | None:
    """The stamp that the file bears without its `-wal`, or None if it can't be read so."""
    with suppress(sqlite3.Error), closing(connect(path, "immutable=1")) as db:
        return _stamp_in(db)
    return None
