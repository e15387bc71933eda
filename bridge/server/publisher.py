"""Brings each client of one fight up to date with what its seat may know."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import to_builtins

from ...engine.audience import sees
from ...engine.state import Fight, Record
from ...engine.view.build import Viewer
from ...engine.view.types import View
from ...events.event import Event
from ...events.log import Log, Stored
from ...events.rulings import Revealed
from ...events.seats import Seat
from ...replays.export import line_for
from ...replays.narrator import Narrator
from ...replays.patches import Document, view_patch
from ...replays.story import Entry
from ...tables.library import Library
from .client import Client, encode
from .protocol import Update
from .trouble import report_bug


class _Story:
    """One seat's story so far."""

    def __init__(self, seat: Seat, record: Record) -> None:
        self.seq = 0
        self._seat = seat
        self._narrator = Narrator(record)
        self._entries: list[Entry] = []

    def extend(self, events: Iterable[Stored], record: Record) -> None:
        for stored in events:
            self.seq = stored.seq
            if sees(self._seat, stored.event, stored.seq, record):
                self._tell(stored)

    def after(self, seq: int) -> tuple[Entry, ...]:
        return tuple(self._entries[bisect_right(self._entries, seq, key=attrgetter("seq")) :])

    def _tell(self, stored: Stored) -> None:
        try:
            if entry := self._narrator.tell(stored.seq, stored.event):
                self._entries.append(entry)
        except Exception:  # a fight can go on without one line of its story
            report_bug("telling an event", fight=stored.fight, seq=stored.seq)


class Publisher:
    def __init__(self, log: Log, fight: int) -> None:
        self._log = log
        self._fight = fight
        self._viewer = Viewer()
        self._stories: dict[Seat, _Story] = {}
        self._last_reveal = 0
        self._fresh: list[Stored] = []  # committed since the last publishing

    def note(self, seq: int, event: Event) -> None:
        if isinstance(event, Revealed):
            self._last_reveal = seq
            self._stories.clear()

    def keep(self, committed: Sequence[Stored]) -> None:
        """Spares the next publishing a read of the file."""
        self._fresh.extend(committed)

    def publish(self, clients: Iterable[Client], state: Fight, tables: Library) -> None:
        behind = [c for c in clients if c.seq != state.seq or c.view is None or c.asked]
        try:
            if behind:
                seats = dict.fromkeys(client.seat for client in behind)
                self._send(behind, state, self._viewer.views(state, seats, tables))
        finally:
            self._fresh.clear()

    def _send(self, clients: list[Client], state: Fight, views: dict[Seat, View]) -> None:
        """Seats often share a view, and a seat's clients often stand at the same point."""
        patches: dict[tuple[int, int], Document] = {}
        frames: dict[object, bytes] = {}
        for client, before in [(client, client.view) for client in clients]:  # which keeps the ids
            view = views[client.seat]
            if (change := (id(before), id(view))) not in patches:
                patches[change] = view_patch(before, view) if before else to_builtins(view)
            if (point := (client.seat, client.seq, change, *client.asked)) not in frames:
                frames[point] = encode(self._update(client, state, patches[change]))
            client.outlet.send(frames[point])
            client.seq, client.view, client.asked = state.seq, view, []

    def _update(self, client: Client, state: Fight, view: Document) -> Update:
        seat, record = client.seat, state.record
        after = client.seq if self._last_reveal <= client.seq <= state.seq else 0
        if seat not in self._stories:
            self._stories[seat] = _Story(seat, record)
        story = self._stories[seat]
        story.extend(self._between(story.seq, state.seq), record)
        return Update(
            fight=self._fight,
            after=after,
            seq=state.seq,
            lines=tuple(line_for(each, seat, record) for each in self._between(after, state.seq)),
            story=story.after(after),
            view=view,
            whole=client.view is None,
            asked=tuple(client.asked),
        )

    def _between(self, after: int, newest: int) -> list[Stored]:
        before_fresh = newest - len(self._fresh)
        if after >= before_fresh:
            return self._fresh[after - before_fresh :]
        return self._log.read(self._fight, after)
