"""Chooses the one connection that writes to each Foundry world. Foundry can only choose a user."""

from .client import encode
from .ports import Outlet
from .protocol import Done


class Writers:
    """The first to ask writes until its socket closes. The rest wait in line for their answer."""

    def __init__(self) -> None:
        self._lines: dict[str, dict[Outlet, str]] = {}  # by world: who waits, with which request
        self._worlds: dict[Outlet, str] = {}

    def line_up(self, world: str, outlet: Outlet, request: str) -> None:
        """A connection stands in one line only, and keeps its place if it asks again."""
        if self._worlds.get(outlet) != world:
            self.leave(outlet)
        self._worlds[outlet] = world
        line = self._lines.setdefault(world, {})
        line[outlet] = request
        if next(iter(line)) is outlet:
            self._appoint(line)

    def leave(self, outlet: Outlet) -> None:
        if (world := self._worlds.pop(outlet, None)) is None:
            return
        line = self._lines[world]
        was_writing = next(iter(line)) is outlet
        del line[outlet]
        if not line:
            del self._lines[world]
        elif was_writing:
            self._appoint(line)

    def _appoint(self, line: dict[Outlet, str]) -> None:
        outlet, request = next(iter(line.items()))
        outlet.send(encode(Done(id=request)))
