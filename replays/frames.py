"""A fight as frames to scrub through: the story and one seat's view, line by line."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from ..engine.combat.sealed_declarations import released_upto
from ..engine.kernel.audience import sees
from ..engine.kernel.evolve import evolve
from ..engine.kernel.state import Fight, Record
from ..engine.registry import initial_state
from ..engine.views.build import Viewer
from ..engine.views.patches import Document, Patcher
from ..events.event import Event
from ..events.log import Log
from ..events.seats import Seat
from .fold import event_number, fold_events
from .narrator.narrator import Narrator
from .story import Entry
from .view_at import with_later_reveals

FRAMES_PER_KEYFRAME = 32
# A view costs as much as its board is long, so a crowd's frames hold several lines each.
_COMBATANTS_PER_LINE = 40
# A replay pauses on a frame's last line, and these are read aloud.
_ENDS_A_FRAME = ("critical", "fumble")


class Frame(Struct, frozen=True, omit_defaults=True):
    """The fight after event `seq`. `view` is a merge patch of the last frame's, unless `whole`."""

    seq: int
    story: tuple[Entry, ...]
    view: Document
    whole: bool = False


class FightFrames(Struct, frozen=True):
    fight: int
    name: str
    seat: Seat
    frames: list[Frame]


def build_frames(log: Log, fight: int, seat: Seat, at: int | None = None) -> FightFrames:
    """The frames of a stored fight's replay, up to event `at`. Raises InputError for a bad one."""
    name, at = log.fight(fight).name, event_number(log, fight, at)
    return frames_of(list(log.events(fight)), fight, name, seat, at)


def frames_of(events: Sequence[Event], fight: int, name: str, seat: Seat, at: int) -> FightFrames:
    """The frames of a replay of these events up to event `at`, as a seat may know them."""
    newest = fold_events(events)
    record, at = newest.record, min(at, released_upto(newest, seat))
    frames: list[Frame] = []
    viewer, before = Viewer(), None
    for state, story in _moments(events[:at], seat, record):
        view = viewer.views(with_later_reveals(state, record), [seat])[seat]
        if before and len(frames) % FRAMES_PER_KEYFRAME:
            frames.append(Frame(state.seq, story, Patcher().patch(before, view)))
        else:
            frames.append(Frame(state.seq, story, asdict(view), whole=True))
        before = view
    return FightFrames(fight, name, seat, frames)


def _moments(
    events: Sequence[Event], seat: Seat, record: Record
) -> Iterator[tuple[Fight, tuple[Entry, ...]]]:
    """The fight at each line of the seat's story, and at its end."""
    narrator, fight = Narrator(record), initial_state
    lines_per_frame = 1 + record.joined // _COMBATANTS_PER_LINE
    told: list[Entry] = []
    for seq, event in enumerate(events, 1):
        fight = evolve(fight, event)
        if sees(seat, event, seq, record) and (entry := narrator.tell(seq, event)):
            told.append(entry)
        is_full = told and (len(told) == lines_per_frame or told[-1].kind in _ENDS_A_FRAME)
        if is_full or seq == len(events):
            yield fight, tuple(told)
            told.clear()
