"""The JSON of the updates that take a fight's clients to one state."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec import Raw
from msgspec.structs import asdict

from ...engine.kernel.audience import after_reveals, is_among, sees
from ...engine.kernel.state import Fight
from ...engine.views.patches import Patcher
from ...engine.views.types import View
from ...events.event import EVERYONE, Audience
from ...events.log import BATCH, Stored
from ...events.seats import Seat
from ...replays.export import line_of
from .client import Client, encode
from .protocol import Update
from .stories import Reader, Stories


class Updates:
    """Encodes once what several seats share, which is most of their lines and of their views."""

    def __init__(self, fight: int, state: Fight, read: Reader, stories: Stories) -> None:
        self._fight = fight
        self._state = state
        self._read = read
        self._stories = stories
        self._patcher = Patcher()
        self._news: dict[int, list[tuple[Stored, Audience]]] = {}  # by the seq that they follow
        self._audiences: dict[int, set[Audience]] = {}  # those of the secret ones among them
        self._lines: dict[tuple[int | Audience, ...], Raw] = {}

    def whole(self, client: Client, after: int, view: View) -> bytes | None:
        """A client's update since event `after`, or None if that is too much work for one go."""
        if self._state.seq - after > BATCH:
            return None
        if (story := self._stories.latest(client.seat, after, self._state)) is None:
            return None
        return self._encoded(client, after, view, self._few_lines(client.seat, after), Raw(story))

    def in_parts(self, client: Client, after: int, view: View) -> Iterator[bytes]:
        """A client's update, made as it is sent. It tells of this state, even if play goes on."""
        head, tail = self._encoded(client, after, view, (), ()).split(b'],"story":[', 1)
        lines = self._many_lines(client.seat, after)
        story = self._stories.entries(client.seat, after, self._state)
        return chain([head], lines, [b'],"story":['], story, [tail])

    def _encoded(self, client: Client, after: int, view: View, lines: Any, story: Any) -> bytes:
        update = Update(
            fight=self._fight,
            after=after,
            seq=self._state.seq,
            lines=lines,
            story=story,
            view=self._patcher.patch(client.view, view) if client.view else asdict(view),
            whole=client.view is None,
            asked=tuple(client.asked),
        )
        return encode(update)

    def _few_lines(self, seat: Seat, after: int) -> Raw:
        """An update's `lines`. Two seats' differ only where an event is kept from someone."""
        if after not in self._news:
            news, record = self._read(after, self._state.seq), self._state.record
            self._news[after] = [(s, after_reveals(s.event, s.seq, record)) for s in news]
            self._audiences[after] = {seen_by for _, seen_by in self._news[after]} - {EVERYONE}
        unseen = [seen_by for seen_by in self._audiences[after] if not is_among(seat, seen_by)]
        if (key := (after, *unseen)) not in self._lines:
            lines = [line_of(s, seen_by not in unseen) for s, seen_by in self._news[after]]
            self._lines[key] = Raw(encode(lines))
        return self._lines[key]

    def _many_lines(self, seat: Seat, after: int) -> Iterator[bytes]:
        """Yields in parts the items of an update's `lines`."""
        end, record = self._state.seq, self._state.record
        for start in range(after, end, BATCH):
            batch = self._read(start, min(start + BATCH, end))
            items = encode([line_of(s, sees(seat, s.event, s.seq, record)) for s in batch])[1:-1]
            yield items if start == after else b"," + items
