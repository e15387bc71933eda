"""The stories of one live fight. Seats that have seen the same events share one."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence

from ...engine.kernel.audience import after_reveals, is_among
from ...engine.kernel.state import Fight, Record
from ...events.event import EVERYONE, Audience
from ...events.log import BATCH, Stored
from ...events.seats import Seat
from ...replays.narrator.narrator import STANDALONE, UNTOLD, Narrator
from .client import encode
from .errors import report_bug

_FREED_AT_ONCE = 16 * BATCH  # events' worth
_SENT_AT_ONCE = 4 * BATCH

Reader = Callable[[int, int], Sequence[Stored]]
"""Returns a fight's events after one seq, up to another."""


class Stories:
    """Narrates on demand. It holds until the next reveal, which changes what was seen before."""

    def __init__(self, read: Reader, seats: Iterable[Seat]) -> None:
        """`seats` are those that are expected to ask. Others may, but share no story."""
        self._read = read
        self._seats = tuple(seats)
        self._stories: list[_Story] = []
        self._outdated: list[_Story] = []

    def take_over(self, outdated: "Stories") -> None:
        """Takes on the freeing of earlier stories, which for a long fight is too much at once."""
        stories = (*outdated._outdated, *outdated._stories)
        self._outdated = [story for story in stories if story.seq > _FREED_AT_ONCE]
        outdated._outdated, outdated._stories = [], []

    def latest(self, seat: Seat, after: int, state: Fight) -> bytes | None:
        """A seat's entries since event `after` as a JSON array, or None if much is yet untold."""
        if not self._stories and state.seq <= BATCH:
            self._begin_all(state)
        story = self._story_of(seat, state.record)
        if 0 < state.seq - story.seq <= BATCH:
            story.extend(self._read(story.seq, state.seq), state.record)
        if story.seq < state.seq or seat not in story.seats:
            return None
        return b"[%b]" % story.between(seat, after, state.seq)

    def entries(self, seat: Seat, after: int, state: Fight) -> Iterator[bytes]:
        """Yields in parts a seat's entries since event `after`, as the items of a JSON array.

        Each part is little work. One is empty if that work went into narrating.
        """
        while (story := self._story_of(seat, state.record)).seq < state.seq:
            story.extend(self._read(story.seq, min(story.seq + BATCH, state.seq)), state.record)
            if self._outdated and not self._outdated[-1].shrink():
                self._outdated.pop()
            yield b""
        separator = b""
        for start in range(after, state.seq, _SENT_AT_ONCE):
            if items := story.between(seat, start, min(start + _SENT_AT_ONCE, state.seq)):
                yield separator + items
                separator = b","

    def _begin_all(self, state: Fight) -> None:
        """Begins every story from one reading, so that they hold one copy of each sheet."""
        events = self._read(0, state.seq)
        for seat in self._seats:
            if (story := self._story_of(seat, state.record)).seq == 0:
                story.extend(events, state.record)

    def _story_of(self, seat: Seat, record: Record) -> "_Story":
        """The story that has been this seat's so far, or else a new one."""
        for story in self._stories:
            if seat in story.seats:
                return story
        served = {seat, *(other for story in self._stories for other in story.seats)}
        story = _Story([seat, *(other for other in self._seats if other not in served)], record)
        self._stories.append(story)
        return story


class _Story:
    """The first seat's story up to event `seq`, and the others' as long as they see the same."""

    def __init__(self, seats: list[Seat], record: Record) -> None:
        self.seats = seats
        self.seq = 0
        self._narrator = Narrator(record)
        self._json = bytearray()  # the entries, each after a comma
        self._seqs = array("I")
        self._offsets = array("I", [0])  # where each entry's comma is, and where the last ends
        self._unseen: dict[Seat, array[int]] = {}  # the seqs of the entries that a seat is not sent

    def extend(self, events: Sequence[Stored], record: Record) -> None:
        for stored in events:
            if type(event := stored.event) in UNTOLD:
                continue
            seen_by = after_reveals(event, stored.seq, record)
            if seen_by is EVERYONE or self._split_seats(stored, seen_by):
                self._tell(stored)
        self.seq = events[-1].seq

    def shrink(self) -> bool:
        """Frees a part of a story that will not go on. Returns whether more is left."""
        self.seq -= _FREED_AT_ONCE
        self._narrator.forget_after(self.seq)
        return self.seq > 0

    def between(self, seat: Seat, after: int, upto: int) -> bytearray:
        """A seat's entries after one event and up to another, as the items of a JSON array."""
        unseen, items = self._unseen.get(seat, ()), bytearray()
        for seq in unseen[bisect_right(unseen, after) : bisect_right(unseen, upto)]:
            items += self._json[self._offset_after(after) : self._offset_after(seq - 1)]
            after = seq
        items += self._json[self._offset_after(after) : self._offset_after(upto)]
        return items[1:]

    def _offset_after(self, seq: int) -> int:
        return self._offsets[bisect_right(self._seqs, seq)]

    def _split_seats(self, stored: Stored, seen_by: Audience) -> bool:
        """Parts the seats that see a secret event from the others. Returns whether to tell it."""
        kept_out = [seat for seat in self.seats if not is_among(seat, seen_by)]
        if len(kept_out) in (0, len(self.seats)):
            return not kept_out
        if type(stored.event) in STANDALONE:  # so they need only leave out its line
            for seat in kept_out:
                self._unseen.setdefault(seat, array("I")).append(stored.seq)
            return True
        is_seen = self.seats[0] not in kept_out
        self.seats = [seat for seat in self.seats if seat not in kept_out] if is_seen else kept_out
        return is_seen

    def _tell(self, stored: Stored) -> None:
        try:
            if entry := self._narrator.tell(stored.seq, stored.event):
                self._json += b"," + encode(entry)
                self._offsets.append(len(self._json))
                self._seqs.append(entry.seq)
        except Exception:  # a fight can go on without one line of its story
            report_bug("telling an event", fight=stored.fight, seq=stored.seq)
