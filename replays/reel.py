"""A fight as frames to scrub through: the story and one seat's view, line by line."""

from collections.abc import Iterator

from msgspec import Struct, json

from ..engine.audience import sees
from ..engine.evolve import evolve
from ..engine.state import Fight, Record, initial_state
from ..events.event import Event
from ..events.log import Log
from ..events.seats import Seat
from .fold import fold_events
from .hindsight import view_in_hindsight
from .narrator import Narrator
from .patches import Document, merge_patch
from .story import Entry

FRAMES_PER_KEYFRAME = 32
_EVENTS_PER_READ = 100
# A view costs as much as its board is long, so a crowd's frames hold several lines each.
_COMBATANTS_PER_LINE = 40


class Frame(Struct, frozen=True, omit_defaults=True):
    """The fight after event `seq`. `view` is a merge patch of the last frame's, unless `whole`."""

    seq: int
    story: tuple[Entry, ...]
    view: Document
    whole: bool = False


class Reel(Struct, frozen=True):
    fight: int
    name: str
    seat: Seat
    frames: list[Frame]


class Filming:
    """Builds a reel in small pieces, so that a server can serve live fights in between."""

    def __init__(self, log: Log, fight: int, seat: Seat) -> None:
        self.reel = Reel(fight, log.fight(fight).name, seat, [])
        self._log = log
        self._view: Document = {}

    def pieces(self) -> Iterator[None]:
        """Does the work. `reel` is whole once this is exhausted."""
        events: list[Event] = []
        newest = initial_state
        last, _ = self._log.head(self.reel.fight)
        for after in range(0, last, _EVENTS_PER_READ):
            upto = min(after + _EVENTS_PER_READ, last)
            events += self._log.events(self.reel.fight, after, upto)
            newest = fold_events(events[after:], newest)
            yield
        yield from self._film(events, newest.record)

    def _film(self, events: list[Event], record: Record) -> Iterator[None]:
        narrator, fight = Narrator(record), initial_state
        lines_per_frame = 1 + record.joined // _COMBATANTS_PER_LINE
        told: list[Entry] = []
        for seq, event in enumerate(events, 1):
            fight = evolve(fight, event)
            if sees(self.reel.seat, event, seq, record) and (entry := narrator.tell(seq, event)):
                told.append(entry)
            if len(told) == lines_per_frame or seq == len(events):
                self._add_frame(fight, tuple(told), record)
                told.clear()
            yield

    def _add_frame(self, fight: Fight, story: tuple[Entry, ...], record: Record) -> None:
        view = json.decode(json.encode(view_in_hindsight(fight, self.reel.seat, record)))
        whole = len(self.reel.frames) % FRAMES_PER_KEYFRAME == 0
        change = view if whole else merge_patch(self._view, view)
        self.reel.frames.append(Frame(fight.seq, story, change, whole))
        self._view = view


def build_reel(log: Log, fight: int, seat: Seat) -> Reel:
    filming = Filming(log, fight, seat)
    for _ in filming.pieces():
        pass
    return filming.reel
