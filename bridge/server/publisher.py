"""Brings each client of one fight up to date with what its seat may know."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ...engine.combat.sealed_declarations import released_upto
from ...engine.kernel.state import Fight
from ...engine.views.build import Viewer
from ...engine.views.types import View
from ...events.event import Event
from ...events.log import Log, Stored
from ...events.rulings import Revealed
from ...events.seats import GM, SPECTATOR, Seat, player
from ...tables.library import Library
from .client import Client
from .stories import Stories
from .updates import Updates


class Publisher:
    """Sends a short update at once, and a long one in parts that are made as they are sent."""

    def __init__(self, log: Log, fight: int) -> None:
        self._log = log
        self._fight = fight
        self._viewer = Viewer()
        self._stories = self._new_stories()
        self._last_opening = 0  # the seq of the latest reveal that opened earlier events
        self._fresh: list[Stored] = []  # committed since the last publishing

    def note(self, seq: int, event: Event) -> None:
        """Takes note of each of the fight's events, in order."""
        if isinstance(event, Revealed) and (event.events or event.everything):
            self._last_opening = seq
            outdated, self._stories = self._stories, self._new_stories()
            self._stories.take_over(outdated)

    def keep(self, committed: Sequence[Stored]) -> None:
        """Spares the next publishing a read of the file."""
        self._fresh.extend(committed)

    def publish(self, clients: Iterable[Client], state: Fight, tables: Library) -> None:
        """Sends an update to each client that is behind, or is asked for nonces."""
        released = released_upto(state, SPECTATOR)
        behind = [
            client
            for client in clients
            if client.seq != (state.seq if client.seat.role == "gm" else released)
            or client.view is None
            or client.asked
        ]
        try:
            if behind:
                views = self._viewer.views(state, dict.fromkeys(c.seat for c in behind), tables)
                if released < state.seq:
                    others = [client for client in behind if client.seat.role != "gm"]
                    self._send(others, replace(state, seq=released), views)
                    behind = [client for client in behind if client.seat.role == "gm"]
                self._send(behind, state, views)
        finally:
            self._fresh.clear()

    def _send(self, clients: list[Client], state: Fight, views: dict[Seat, View]) -> None:
        updates = Updates(self._fight, state, self._between, self._stories)
        for client in clients:
            view = views[client.seat]
            after = client.seq if self._last_opening <= client.seq <= state.seq else 0
            if update := updates.whole(client, after, view):
                client.outlet.send(update)
            else:
                client.outlet.send_parts(updates.in_parts(client, after, view))
            client.seq, client.view, client.asked = state.seq, view, []

    def _between(self, after: int, upto: int) -> list[Stored]:
        if self._fresh and after >= (before := self._fresh[0].seq - 1):
            return self._fresh[after - before : upto - before]
        return self._log.read(self._fight, after, upto)

    def _new_stories(self) -> Stories:
        players = map(player, self._log.players(self._fight))
        return Stories(self._between, (GM, *players, SPECTATOR))
