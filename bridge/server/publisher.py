"""Brings each client of one fight up to date with what its seat may know."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import asdict

from ...engine.combat.declaring import gm_owes_any
from ...engine.kernel.audience import sees
from ...engine.kernel.state import Fight
from ...engine.views.build import Viewer
from ...engine.views.patches import Document, view_patch
from ...engine.views.types import View
from ...events.combat import Declared
from ...events.event import Event
from ...events.log import BATCH, Log, Stored
from ...events.rulings import Overridden, Revealed
from ...events.seats import GM, SPECTATOR, Seat, player
from ...replays.export import line_of
from ...tables.library import Library
from .client import Client, encode
from .protocol import Update
from .stories import Stories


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
        if not (isinstance(event, Declared | Overridden) and event.by == GM.name):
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
        # Seats often share a view and most lines, and a seat's clients often stand at one point.
        patches: dict[tuple[int, int], Document] = {}
        frames: dict[object, bytes] = {}
        lines: dict[tuple[int, bool], bytes] = {}
        for client, before in [(client, client.view) for client in clients]:  # which keeps the ids
            seat, view = client.seat, views[client.seat]
            if (change := (id(before), id(view))) not in patches:
                patches[change] = view_patch(before, view) if before else asdict(view)
            after = client.seq if self._last_opening <= client.seq <= state.seq else 0
            if (point := (seat, after, change, *client.asked)) in frames:
                client.outlet.send(frames[point])
            elif state.seq - after <= BATCH and self._stories.keep_up(seat, state):
                parts = self._update(client, after, state, patches[change], lines)
                client.outlet.send(frames.setdefault(point, b"".join(parts)))
            else:
                client.outlet.send_parts(self._update(client, after, state, patches[change]))
            client.seq, client.view, client.asked = state.seq, view, []

    def _update(
        self,
        client: Client,
        after: int,
        state: Fight,
        view: Document,
        encoded: dict[tuple[int, bool], bytes] | None = None,
    ) -> Iterator[bytes]:
        """An update's JSON in parts. They tell of `state`, however far play has gone on since."""
        hollow = Update(
            fight=self._fight,
            after=after,
            seq=state.seq,
            lines=(),
            story=(),
            view=view,
            whole=client.view is None,
            asked=tuple(client.asked),
        )
        head, tail = encode(hollow).split(b'],"story":[', 1)
        lines = self._lines(client.seat, after, state, encoded)
        story = self._stories.entries(client.seat, after, state)
        return chain([head], lines, [b'],"story":['], story, [tail])

    def _lines(
        self, seat: Seat, after: int, state: Fight, encoded: dict[tuple[int, bool], bytes] | None
    ) -> Iterator[bytes]:
        """Yields in parts the items of an update's `lines`. `encoded` is shared between seats."""
        for start in range(after, state.seq, BATCH):
            known = {} if encoded is None else encoded
            items = [] if start == after else [b""]
            for stored in self._between(start, min(start + BATCH, state.seq)):
                key = stored.seq, sees(seat, stored.event, stored.seq, state.record)
                if (line := known.get(key)) is None:
                    line = known[key] = encode(line_of(stored, is_seen=key[1]))
                items.append(line)
            yield b",".join(items)

    def _between(self, after: int, upto: int) -> list[Stored]:
        if self._fresh and after >= (before := self._fresh[0].seq - 1):
            return self._fresh[after - before : upto - before]
        return self._log.read(self._fight, after, upto)

    def _new_stories(self) -> Stories:
        players = map(player, self._log.players(self._fight))
        return Stories(self._between, (GM, *players, SPECTATOR))
