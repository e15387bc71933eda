"""The public rule that names a roll's witness. The dealer follows it, and anyone can check it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from .event import Event
from .fight import Appeared
from .rolls import RollMade, RollRequested, SeatConnected, SeatLeft
from .world_dice import DiceAsked


def witness_for(
    roll: int,
    concerned: Sequence[str | None],
    players: Mapping[str, str | None],
    connected: Sequence[str],
    silent: Collection[str] = (),
) -> str | None:
    """A roll's witness: the player of the roller, else of the target, else each in turn.

    `concerned` is the roller and the target, or nothing for a secret roll, so that the witness's
    name tells nothing of it. `connected` is in order of arrival. None leaves it to the house.
    """
    ready = [seat for seat in connected if seat not in silent]
    for who in concerned:
        if who is not None and (seat := players.get(who)) in ready:
            return seat
    return ready[roll % len(ready)] if ready else None


class Attendance:
    """Folds events into what `witness_for` needs.

    Only events that were public from the first count, so every seat gets the same answer, before
    and after a reveal. An undo changes nothing here.
    """

    def __init__(self) -> None:
        self.connected: list[str] = []
        self._players: dict[str, str | None] = {}
        self._concerned: dict[int, tuple[str | None, str | None]] = {}

    def note(self, event: Event) -> None:
        if event.audience is not None:
            return
        match event:
            case SeatConnected(seat=seat) if seat not in self.connected:
                self.connected.append(seat)
            case SeatLeft(seat=seat) if seat in self.connected:
                self.connected.remove(seat)
            case Appeared():
                self._players[event.who] = event.player
            case RollRequested():
                self._concerned[event.roll] = (event.who, event.target)
            case DiceAsked():
                self._players[event.user] = event.seat
                self._concerned[event.roll] = (event.user, None)
            case RollMade():
                self._concerned.pop(event.roll, None)
            case _:
                pass

    def after(self, events: Iterable[Event]) -> "Attendance":
        """A copy that has noted these events too."""
        later = Attendance()
        later.connected, later._players = self.connected.copy(), self._players.copy()
        later._concerned = self._concerned.copy()
        for event in events:
            later.note(event)
        return later

    def witness(self, roll: int, silent: Collection[str] = ()) -> str | None:
        """The witness due for a roll that is called now, or passed on from `silent`."""
        concerned = self._concerned.get(roll, ())
        return witness_for(roll, concerned, self._players, self.connected, silent)
