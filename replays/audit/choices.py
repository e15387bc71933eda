"""A seat's choices. What it chose is taken as logged, and the rest of the event is worked out."""

from msgspec.structs import replace

from ...engine.combat.declaring import as_the_rules_give
from ...engine.combat.joining import appearance, masked
from ...engine.combat.next_step import awaited
from ...engine.combat.pausing import who_sees_task
from ...engine.kernel.play import Play, Question, Response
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
        # One command may answer any prompts that were open before it, and declare between them.
        self._before_replies: Fight | None = None
        self._unanswered: dict[str, Question] | None = None  # of those, once they are needed

    def note(self, before: Fight, event: Event) -> None:
        """Takes in any event, with the fight before it."""
        if isinstance(event, Appeared):
            self._appearances[event.who] = event
        if isinstance(event, Answered | Declared | Overridden):
            self._before_replies = self._before_replies or before
        elif not isinstance(event, Padding):
            self._before_replies = self._unanswered = None

    def expected(self, fight: Fight, logged: Choice) -> Event | None:
        """The event that the logged choice gives in this fight, or None if it was not open."""
        scene = fight.scene
        match logged:
            case Answered():
                if self._unanswered is None:
                    self._unanswered = self._questions(self._before_replies or fight)
                if self._answer(fight, self._unanswered.pop(logged.key, None), logged) == logged:
                    return logged
                self._unanswered = self._questions(fight)
                return self._answer(fight, self._unanswered.pop(logged.key, None), logged)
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

    def _questions(self, fight: Fight) -> dict[str, Question]:
        return {question.key: question for question in awaited(fight, self._tables)}

    def _answer(self, fight: Fight, question: Question | None, logged: Answered) -> Event | None:
        """The event of answering a question as logged, or None if that would be refused."""
        if question is None or logged.by not in (*_MAY_ALWAYS_ANSWER, question.seat):
            return None
        left_empty = dict.fromkeys((field.key for field in question.form().fields), None)
        response = Response(logged.by, (left_empty | logged.values,), logged.by != question.seat)
        try:
            question.accept(play := Play(fight, self._tables), response)
        except InputError:
            return None
        return play.events[0]
