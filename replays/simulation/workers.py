"""Shares the runs of a study among processes."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Self, cast

import psutil

from ...events.errors import InputError
from ...tables.library import Library
from ..plugins import load_plugins, loaded_folders
from .study import Study
from .tally import Tally, tally_of

MOST_JOBS = 60  # Windows waits on at most 63 pipes at once
_SECONDS_BETWEEN_REPORTS = 0.2
_LOWEST_PRIORITY = psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19
# A fork would copy a server's sockets and locks, and Windows has none.
_PROCESSES = multiprocessing.get_context("spawn")


class Workers:
    """The processes of a study. They start at once, and end when done, stopped or orphaned."""

    def __init__(self, study: Study, tables: Library, runs: int, jobs: int, polite: bool) -> None:
        """`polite` workers take only the processor time that nothing else wants."""
        self.study, self.runs, self.tally = study, runs, Tally()
        self._working: dict[Connection, BaseProcess] = {}
        tables = tables.with_tables(())  # a copy that no other thread adds to while it is pickled
        jobs = min(jobs, runs, MOST_JOBS)
        try:
            for first in range(1, jobs + 1):
                self._start(tables, range(first, runs + 1, jobs), polite)
        except BaseException:
            self.stop()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def busy(self) -> bool:
        return bool(self._working)

    def collect(self, patience: float | None = None) -> None:
        """Adds what they have sent to `tally`. Raises InputError if a run or a worker failed."""
        for pipe in cast(list[Connection], wait(list(self._working), patience)):
            try:
                while pipe in self._working and pipe.poll():
                    self._take(pipe, pipe.recv())
            except (EOFError, OSError) as error:
                self.stop()
                raise InputError("A process of the simulation ended early.") from error

    def stop(self) -> None:
        for pipe in list(self._working):
            self._dismiss(pipe)

    def _start(self, tables: Library, runs: range, polite: bool) -> None:
        pipe, far_end = _PROCESSES.Pipe(duplex=False)
        process = _PROCESSES.Process(
            target=_work, args=(self.study, tables, loaded_folders, runs, far_end), daemon=True
        )
        with far_end:
            process.start()
        self._working[pipe] = process
        if polite:
            with suppress(psutil.NoSuchProcess):
                psutil.Process(process.pid).nice(_LOWEST_PRIORITY)

    def _take(self, pipe: Connection, message: Tally | str | None) -> None:
        if isinstance(message, Tally):
            self.tally.add(message)
        elif message is None:
            self._dismiss(pipe)
        else:
            self.stop()
            raise InputError(message)

    def _dismiss(self, pipe: Connection) -> None:
        """Ends a worker without waiting: a polite process may be slow to get its turn to die."""
        self._working.pop(pipe).terminate()
        pipe.close()


def cores() -> int:
    """The number of processor cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _work(
    study: Study, tables: Library, plugins: list[Path], runs: range, pipe: Connection
) -> None:
    """Sends tallies and then None, or the words of an InputError."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches all, and is the parent's
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    for folder in plugins:
        load_plugins(folder)
    tally, report_at = Tally(), 0.0
    with suppress(BrokenPipeError):
        for run in runs:
            try:
                tally.add(tally_of(study, run, tables))
            except InputError as error:
                return pipe.send(f"Run {run}: {error}")
            if run == runs[-1] or time.monotonic() >= report_at:
                pipe.send(tally)
                tally, report_at = Tally(), time.monotonic() + _SECONDS_BETWEEN_REPORTS
        pipe.send(None)
    return None


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
