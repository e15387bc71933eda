"""How a module of checks says which events it looks at."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ....events.event import Event
from ..findings import Finding
from ..reading import Reading

Check = Callable[[Reading, Any], Iterable[Finding]]
C = TypeVar("C", bound=Check)


class Checks:
    """A check takes the reading so far and the next event, and yields what it finds."""

    def __init__(self) -> None:
        self.by_type: defaultdict[type[Event], list[Check]] = defaultdict(list)

    def on(self, *kinds: type[Event]) -> Callable[[C], C]:
        def register(check: C) -> C:
            for kind in kinds:
                self.by_type[kind].append(check)
            return check

        return register
