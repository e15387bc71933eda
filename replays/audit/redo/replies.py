"""Answers and declarations. What a seat chose is taken as logged, and the rest is worked out."""

from functools import partial

from msgspec.structs import replace

from ....engine.combat.declaring import declare_again
from ....engine.combat.next_step import awaited
from ....engine.kernel.play import Question, Response
from ....engine.kernel.state import Fight
from ....events.combat import Declared
from ....events.errors import InputError
from ....events.event import Event
from ....events.fight import Answered, Forked
from ....events.rulings import AGAINST_THE_RULES, Overridden
from ....events.seats import HOST
from .cursor import GMS_NAMES, Cursor, Expected, counts


def is_reply(event: Event) -> bool:
    """Whether an event is an answer, a declaration, or the heading of a forced declaration."""
    if isinstance(event, Overridden):
        return event.what.startswith(AGAINST_THE_RULES)
    return isinstance(event, Answered | Declared)


class Replies:
    """Follows a log, and gives each reply to a prompt as the engine would have logged it."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        # One command may answer any prompts that were open before it, and declare between them.
        self._before_replies: Fight | None = None
        self._unanswered: dict[str, Question] | None = None  # of those, once they are needed

    def note(self, event: Event) -> None:
        """Takes in any event, before the cursor moves past it."""
        if is_reply(event):
            self._before_replies = self._before_replies or self._cursor.fight
        elif counts(event):
            self._before_replies = self._unanswered = None

    def events_from(self, first: Event) -> Expected:
        """The events of the reply that begins with `first`. None at all if no prompt was open."""
        if isinstance(first, Answered):
            yield from self._answered(first)
            return
        forced = isinstance(first, Overridden)
        declared = [*self._cursor.ahead(2), None][1] if forced else first
        if isinstance(declared, Declared):
            yield from self._declared(declared, forced)
        elif declared is None or isinstance(declared, Forked):  # it was cut after the heading
            yield first

    def _declared(self, logged: Declared, forced: bool) -> list[Event]:
        player = self._cursor.fight.scene.combatants[logged.who].sheet.player
        if logged.by not in GMS_NAMES and (forced or logged.by != player):
            return []
        # As in a script, a hindrance is no refusal: the action is lost when it comes up.
        asked = logged if forced else replace(logged, by=HOST.name)
        events = self._cursor.events_of(partial(declare_again, declared=asked, force=forced))
        return [replace(event, by=logged.by) for event in events]

    def _answered(self, logged: Answered) -> list[Event]:
        if self._unanswered is None:
            self._unanswered = self._questions(self._before_replies or self._cursor.fight)
        if self._answer(self._unanswered.pop(logged.key, None), logged) == [logged]:
            return [logged]
        self._unanswered = self._questions(self._cursor.fight)
        return self._answer(self._unanswered.pop(logged.key, None), logged)

    def _questions(self, fight: Fight) -> dict[str, Question]:
        return {question.key: question for question in awaited(fight, self._cursor.tables)}

    def _answer(self, question: Question | None, logged: Answered) -> list[Event]:
        """The event of answering a question as logged, or none if that would be refused."""
        if question is None or logged.by not in (*GMS_NAMES, question.seat):
            return []
        left_empty = dict.fromkeys((field.key for field in question.form().fields), None)
        response = Response(logged.by, (left_empty | logged.values,), logged.by != question.seat)
        try:
            return self._cursor.events_of(lambda play: question.accept(play, response))
        except InputError:
            return []
