"""A seat's choices. What it chose is taken as logged, and the rest of the event is worked out."""

from contextlib import suppress

from msgspec.structs import replace

from ...engine.combat.declaring import as_the_rules_give
from ...engine.combat.joining import appearance, masked
from ...engine.combat.next_step import awaited
from ...engine.combat.pausing import who_sees_task
from ...engine.kernel.evolve import evolve
from ...engine.kernel.play import Play, Response
from ...engine.kernel.state import Fight
from ...events.combat import Declared
from ...events.errors import InputError
from ...events.event import Event
from ...events.fight import Answered, Appeared, NumbersShown, Padding
from ...events.rulings import Overridden, Skipped
from ...events.seats import GM, HOST, TACTICS
from ...tables.library import Library

Choice = Answered | Appeared | Declared | NumbersShown | Skipped
_MAY_ALWAYS_ANSWER = (GM.name, HOST.name, TACTICS)


class Choices:
    """Follows a log, and gives each choice as the engine would have logged it."""

    def __init__(self, tables: Library) -> None:
        self._tables = tables
        self._appearances: dict[str, Appeared] = {}
        # One command may change a declaration, and then answer a prompt that was open before it.
        self._before_declaring: Fight | None = None

    def note(self, before: Fight, event: Event) -> None:
        """Takes in any event, with the fight before it."""
        earlier = self._before_declaring
        if isinstance(event, Appeared):
            self._appearances[event.who] = event
        if isinstance(event, Declared | Overridden):
            self._before_declaring = earlier or before
        elif not isinstance(event, Padding):
            is_a_reply = isinstance(event, Answered)
            self._before_declaring = evolve(earlier, event) if earlier and is_a_reply else None

    def expected(self, fight: Fight, logged: Choice) -> Event | None:
        """The event that the logged choice gives in this fight, or None if it was not open."""
        scene = fight.scene
        match logged:
            case Answered():
                given, earlier = self._answer(fight, logged), self._before_declaring
                return (given != logged and earlier and self._answer(earlier, logged)) or given
            case Declared():
                may_declare = (*_MAY_ALWAYS_ANSWER, scene.combatants[logged.who].sheet.player)
                return as_the_rules_give(scene, logged) if logged.by in may_declare else None
            case Appeared():
                sheet = scene.combatants[logged.who].sheet
                name = sheet.name if logged.name == sheet.name else sheet.alias or sheet.name
                looks = appearance(logged.who, sheet, name)
                return None if looks == self._appearances.get(logged.who) else looks
            case NumbersShown():
                sheet = masked(scene.combatants[logged.who].sheet, fight.record.shown[logged.who])
                return replace(logged, sheet=sheet, changed=())
            case Skipped():
                seen_by = who_sees_task(Play(fight, self._tables), scene.tasks[0].begun)
                return replace(logged, task=scene.tasks[0].id, audience=seen_by)

    def _answer(self, fight: Fight, logged: Answered) -> Event | None:
        for question in awaited(fight, self._tables):
            if question.key == logged.key and logged.by in (*_MAY_ALWAYS_ANSWER, question.seat):
                left_empty = dict.fromkeys((field.key for field in question.form().fields), None)
                response = Response(
                    logged.by, (left_empty | logged.values,), as_gm=logged.by != question.seat
                )
                with suppress(InputError):
                    question.accept(play := Play(fight, self._tables), response)
                    return play.events[0]
        return None
