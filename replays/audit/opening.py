"""A fight's opening. The encounter is taken as logged, and who appears follows from it."""

from collections import deque

from ...engine.combat.joining import appearance
from ...events.combat import WoundCarried
from ...events.event import Event
from ...events.fight import Appeared, HazardPrepared, Joined, NotesSet


class Opening:
    """Follows the events with which a fight is set up."""

    def __init__(self) -> None:
        self._to_appear: deque[Appeared] = deque()
        self._subjects: set[tuple[type[Event], str]] = set()

    def takes(self, event: Event) -> bool:
        """Whether an encounter could have given this event next. If so, it is noted."""
        if isinstance(event, Appeared):
            if is_due := event == self.due:
                self._to_appear.popleft()
            return is_due
        if event.caused_by != "setup" and not isinstance(event, NotesSet):
            return False
        about = event.name if isinstance(event, HazardPrepared) else getattr(event, "who", "")
        if (type(event), about) in self._subjects and not isinstance(event, WoundCarried):
            return False
        self._subjects.add((type(event), about))
        if isinstance(event, Joined) and not (sheet := event.sheet).hidden:
            self._to_appear.append(appearance(event.who, sheet, sheet.alias or sheet.name))
        return True

    @property
    def due(self) -> Appeared | None:
        """The next appearance that the opening still owes, if any."""
        return self._to_appear[0] if self._to_appear else None
