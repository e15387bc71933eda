"""The campaign file by itself is the campaign, whatever is done to it and to its `-wal`."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from critlog.events import write_ahead
from critlog.events.log import Log
from critlog.events.rulings import NoteAdded
from critlog.events.storage import StorageError, beside
from support.server import TIMEOUT

NOTE = NoteAdded(text="x" * 500, by="GM")
FORMAT_1 = Path(__file__).parents[1] / "formats" / "format-1.db"


@pytest.fixture
def path(tmp_path):
    with Log.create_or_open(tmp_path / "campaign.db") as log:
        log.append(None, [NOTE] * 10)
    return log.path


@pytest.fixture
def no_checkpoints(monkeypatch):
    monkeypatch.setattr(write_ahead, "CHECKPOINT_DELAY", 3600)


def events_in(path, opening=Log.read_only):
    with opening(path) as log:
        assert log._db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return len(log.read(1))


@pytest.fixture(autouse=True)
def short_lull(monkeypatch):
    monkeypatch.setattr(write_ahead, "_LULL", 0.4)


def await_checkpoint(path):
    give_up = time.monotonic() + TIMEOUT
    while beside(path, "wal").stat().st_size:
        assert time.monotonic() < give_up
        time.sleep(0.01)


def crash_after_adding(path, count):
    """The files as a kill leaves them, in a folder of their own."""
    crashed = path.parent / "crashed" / path.name
    crashed.parent.mkdir()
    with Log.create_or_open(path) as log:
        log.append(1, [NOTE] * count)
        for name in (path.name, f"{path.name}-wal", f"{path.name}-shm"):
            shutil.copy(path.with_name(name), crashed.parent)
    return crashed


def test_each_commit_reaches_the_file_itself_while_its_writer_stays_open(path, tmp_path):
    assert write_ahead.CHECKPOINT_DELAY < 1
    with Log.create_or_open(path) as log:
        for count in (11, 12):
            log.append(1, [NOTE])
            await_checkpoint(path)
            assert events_in(Path(shutil.copy(path, tmp_path / f"{count}.db"))) == count


def test_a_crash_in_steady_play_loses_nothing_and_a_backup_over_it_is_whole(path, monkeypatch):
    """The `-wal` is then written over, and holds stale frames behind the new ones."""
    monkeypatch.setattr(write_ahead, "CHECKPOINT_DELAY", 3600)
    monkeypatch.setattr(write_ahead, "_LULL", 3600)
    crashed = path.with_name("crashed.db")
    with Log.create_or_open(path) as log:
        for count in (200, 50):
            log.append(1, [NOTE] * count)
            log._atomic.__self__._checkpoint_or_retry()
        log.append(1, [NOTE])
        log.copy_to(path.with_name("backup.db"))
        alone, wal = path.read_bytes(), beside(path, "wal").read_bytes()
    for file in (alone, path.with_name("backup.db").read_bytes()):
        crashed.write_bytes(file)
        beside(crashed, "wal").write_bytes(wal)
        assert events_in(crashed, Log.create_or_open) == 261
        assert beside(crashed, "orphaned-wal").exists() == (file != alone)


def test_a_copy_from_steady_play_is_whole_over_a_later_crash(path, monkeypatch, no_checkpoints):
    """Stale frames of the `-wal` may name the copy, though the `-wal` does not continue it."""
    monkeypatch.setattr(write_ahead, "_LULL", 3600)
    with Log.create_or_open(path) as log:
        copy = path.read_bytes()
        log.append(1, [NOTE] * 200)
        with log.transaction():  # which writes the stamp's page again, far into the `-wal`
            log._db.execute("UPDATE stamp SET value = value || ' '")
            log._db.execute("UPDATE stamp SET value = trim(value)")
        log._atomic.__self__._checkpoint_or_retry()
        log.append(1, [NOTE])
        wal = beside(path, "wal").read_bytes()
    crashed = path.with_name("crashed.db")
    crashed.write_bytes(copy)
    beside(crashed, "wal").write_bytes(wal)
    assert events_in(crashed, Log.create_or_open) == 10
    assert beside(crashed, "orphaned-wal").read_bytes() == wal


def test_a_reader_only_puts_the_checkpoint_off(path, tmp_path):
    with Log.create_or_open(path) as log, closing(sqlite3.connect(path)) as reader:
        rows = reader.execute("SELECT * FROM events")
        log.append(1, [NOTE])
        time.sleep(write_ahead.CHECKPOINT_DELAY * 1.5)
        log.append(1, [NOTE])
        assert len(rows.fetchall()) == 10
        await_checkpoint(path)
        assert events_in(Path(shutil.copy(path, tmp_path / "copy.db"))) == 12


@pytest.mark.usefixtures("no_checkpoints")
class TestBeforeTheCheckpoint:
    def test_closing_beside_an_idle_reader_leaves_all_in_the_file(self, path, tmp_path):
        with Log.read_only(path):
            with Log.create_or_open(path) as log:
                log.append(1, [NOTE])
            assert events_in(Path(shutil.copy(path, tmp_path / "copy.db"))) == 11

    def test_a_checkpoint_that_a_reader_cuts_short_is_not_taken_for_overwriting(self, path):
        with Log.create_or_open(path) as log, closing(sqlite3.connect(path)) as reader:
            checkpointer, torn = log._atomic.__self__, 0
            for count in range(5, 25):
                log.append(1, [NOTE] * count)
                rows = reader.execute("SELECT * FROM events")
                log.append(1, [NOTE])
                checkpointer._checkpoint_or_retry()
                checkpointer._timer.cancel()
                torn += write_ahead._stamp_of_file_alone(path) is None
                log.append(1, [NOTE])
                rows.close()
        assert torn
        assert events_in(path) == 10 + sum(range(7, 27))

    def test_a_crash_loses_nothing(self, path):
        crashed = crash_after_adding(path, 300)
        assert events_in(crashed) == events_in(crashed, Log.create_or_open) == 310
        assert not beside(crashed, "wal").exists()

    def test_a_crash_halfway_through_a_checkpoint_loses_nothing(self, path):
        crashed = crash_after_adding(path, 300)
        before, after = crashed.read_bytes(), path.read_bytes()
        wal = beside(crashed, "wal").read_bytes()
        for written in range(4096, len(after), 3 * 4096):
            crashed.write_bytes(after[:written] + before[written:])
            beside(crashed, "wal").write_bytes(wal)
            assert events_in(crashed, Log.create_or_open) == 310

    @pytest.mark.parametrize("left", ["nothing", "an empty file"])
    def test_no_campaign_starts_over_the_wal_of_one_that_was_moved(self, path, left):
        crashed = crash_after_adding(path, 5)
        moved = crashed.rename(crashed.with_name("moved.db"))
        if left == "an empty file":
            crashed.touch()
        with pytest.raises(StorageError, match="-wal holds the last commands"):
            Log.create_or_open(crashed)
        beside(crashed, "wal").rename(beside(moved, "wal"))
        assert events_in(moved, Log.create_or_open) == 15

    @pytest.mark.parametrize("kind", ["a backup", "an older copy", "a file of format 1"])
    def test_a_file_copied_over_a_crashed_one_is_whole_and_the_wal_is_kept(self, path, kind):
        other = path.with_name("other.db")
        if kind != "a backup":
            shutil.copy(path if kind == "an older copy" else FORMAT_1, other)
        with Log.create_or_open(path) as log:
            log.append(1, [NOTE] * 50)
            if kind == "a backup":
                log.copy_to(other)
        expected = events_in(other)
        crashed = crash_after_adding(path, 300)
        wal = beside(crashed, "wal").read_bytes()
        shutil.copyfile(other, crashed)
        assert events_in(crashed) == events_in(crashed, Log.create_or_open) == expected
        assert beside(crashed, "orphaned-wal").read_bytes() == wal

    def test_a_file_that_is_renamed_keeps_all_and_takes_no_more(self, path):
        with Log.create_or_open(path) as log:
            log.append(1, [NOTE])
            moved = path.rename(path.with_name("moved.db"))
            with pytest.raises(StorageError, match="was moved, renamed or deleted"):
                log.append(1, [NOTE])
            moved.rename(path)
            log.append(1, [NOTE])
            path.rename(moved)
        assert events_in(moved) == 12


def test_a_file_that_is_overwritten_in_use_takes_no_more_but_a_touched_one_does(path, tmp_path):
    with Log.create_or_open(path) as log:
        log.copy_to(tmp_path / "backup.db")
        path.touch()
        log.append(1, [NOTE] * 100)
        await_checkpoint(path)
        shutil.copyfile(tmp_path / "backup.db", path)
        with pytest.raises(StorageError, match="was overwritten while in use"):
            log.append(1, [NOTE])
    assert events_in(path, Log.create_or_open) == 10
