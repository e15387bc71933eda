"""Brings each client of one fight up to date with what its seat may know."""

from collections.abc import Iterable, Sequence

from ...engine.combat.declaring import gm_owes_any
from ...engine.kernel.state import Fight
from ...engine.views.build import Viewer
from ...engine.views.types import View
from ...events.combat import Declared
from ...events.event import Event
from ...events.log import Log, Stored
from ...events.rulings import Overridden, Revealed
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
        self._last_news = 0  # the seq of the latest event that is no declaration of the GM's
        self._fresh: list[Stored] = []  # committed since the last publishing

    def note(self, seq: int, event: Event) -> None:
        """Takes note of each of the fight's events, in order."""
        if not (isinstance(event, (Declared, Overridden)) and event.by == GM.name):
            self._last_news = seq
        if isinstance(event, Revealed) and (event.events or event.everything):
            self._last_opening = seq
            outdated, self._stories = self._stories, self._new_stories()
            self._stories.take_over(outdated)

    def keep(self, committed: Sequence[Stored]) -> None:
        """Spares the next publishing a read of the file."""
        self._fresh.extend(committed)

    def publish(self, clients: Iterable[Client], state: Fight, tables: Library) -> None:
        """Sends an update to each client that is behind, or is asked for nonces."""
        behind = [c for c in clients if c.seq != state.seq or c.view is None or c.asked]
        try:
            if behind:
                seats = dict.fromkeys(client.seat for client in behind)
                views = self._viewer.views(state, seats, tables)
                if self._last_news < state.seq and gm_owes_any(state.scene):
                    behind = [c for c in behind if not self._can_wait(c, state, views[c.seat])]
                self._send(behind, state, views)
        finally:
            self._fresh.clear()

    def _can_wait(self, client: Client, state: Fight, view: View) -> bool:
        """Whether a player lacks only declarations of the GM's that change nothing in its view.

        An update for each would let it count the GM's combatants, the hidden ones too.
        """
        lacks_no_news = self._last_news <= client.seq < state.seq and not client.asked
        return client.seat.role != "gm" and lacks_no_news and client.view == view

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
