"""The prompts of one fight. A declaration's is kept while the others only declare."""

from msgspec.structs import replace

from ...tables.library import Library
from ..combatant import Combatant
from ..forms.fields import Prompt
from ..play import Question
from ..state import Fight


class Prompts:
    def __init__(self) -> None:
        self._setting: object = None
        self._kept: dict[str, tuple[Combatant, Prompt]] = {}

    def of(self, questions: list[Question], fight: Fight, tables: Library) -> dict[str, Prompt]:
        """By id, as the GM gets them."""
        declaring = any(question.kind == "declare" for question in questions)
        if (setting := declaring and _setting(fight, tables)) != self._setting:
            self._setting, self._kept = setting, {}
        return {question.id: self._prompt(question, fight) for question in questions}

    def _prompt(self, question: Question, fight: Fight) -> Prompt:
        if question.kind != "declare" or question.who is None:
            return question.prompt()
        actor = fight.scene.combatants[question.who]
        if question.id not in self._kept or self._kept[question.id][0] != actor:
            self._kept[question.id] = actor, question.prompt()
        return self._kept[question.id][1]


def _setting(fight: Fight, tables: Library) -> object:
    """All that a declaration's form may depend on, besides its own combatant."""
    record, scene = fight.record, fight.scene
    known = (record.shown, record.numbers_known, record.all_revealed)
    bodies = [_before_declaring(body) for body in scene.combatants.values()]
    return tables, known, replace(scene, combatants={}), bodies


def _before_declaring(body: Combatant) -> Combatant:
    return replace(
        body,
        declared=None,
        declared_seq=0,
        last_rows=(),
        orders=(),
        begun=(),
        reacted=0,
        guard=None,
        shield_against=None,
        hampered=False,
    )
