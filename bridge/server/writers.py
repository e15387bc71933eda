"""Chooses the one connection that writes to each Foundry world. Foundry can only choose a user."""

from .client import encode
from .ports import Outlet
from .protocol import Done


class Writers:
    """A queue for each Foundry world. Its first connection writes until that closes."""

    def __init__(self) -> None:
        self._queues: dict[str, dict[Outlet, str]] = {}  # by world: who waits, with which request
        self._worlds: dict[Outlet, str] = {}

    def line_up(self, world: str, outlet: Outlet, request: str) -> None:
        """Queues a connection for one world. It keeps its place if it asks again."""
        if self._worlds.get(outlet) != world:
            self.leave(outlet)
        self._worlds[outlet] = world
        queue = self._queues.setdefault(world, {})
        queue[outlet] = request
        if next(iter(queue)) is outlet:
            self._appoint(queue)

    def leave(self, outlet: Outlet) -> None:
        """Takes a connection from its queue, and appoints the next if it was writing."""
        if (world := self._worlds.pop(outlet, None)) is None:
            return
        queue = self._queues[world]
        was_writing = next(iter(queue)) is outlet
        del queue[outlet]
        if not queue:
            del self._queues[world]
        elif was_writing:
            self._appoint(queue)

    def _appoint(self, queue: dict[Outlet, str]) -> None:
        """Tells the first in the queue that it is now the writer."""
        outlet, request = next(iter(queue.items()))
        outlet.send(encode(Done(id=request)))
