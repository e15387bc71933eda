"""All that the server's core needs of the outside. `sockets` supplies it, and so do tests."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

T = TypeVar("T")


class Outlet(Protocol):
    """The way to one client. Neither method waits, raises or calls back into the core."""

    def send(self, message: bytes) -> None: ...

    def close(self) -> None: ...


class Timer(Protocol):
    def cancel(self) -> None: ...


class Scheduler(Protocol):
    """Calls back into the core one call at a time, so the core needs no locks."""

    def now(self) -> float: ...

    def later(self, seconds: float, call: Callable[[], None]) -> Timer: ...

    def in_background(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> None: ...
