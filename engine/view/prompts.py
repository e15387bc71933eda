"""The prompts of one fight. A declaration's is kept while the others only declare."""

from msgspec.structs import replace

from ...tables.library import Library
from ..combatant import Combatant
from ..forms.fields import Prompt
from ..play import Question
from ..state import Fight, initial_state


class Prompts:
    def __init__(self) -> None:
        self._fight = initial_state
        self._tables: Library | None = None
        self._kept: dict[str, tuple[Combatant, Prompt]] = {}

    def of(self, questions: list[Question], fight: Fight, tables: Library) -> dict[str, Prompt]:
        """By id, as the GM gets them."""
        if self._kept and (tables != self._tables or not _only_declared(self._fight, fight)):
            self._kept = {}
        self._fight, self._tables = fight, tables
        return {question.id: self._prompt(question, fight) for question in questions}

    def _prompt(self, question: Question, fight: Fight) -> Prompt:
        if question.kind != "declare" or question.who is None:
            return question.prompt()
        actor = fight.scene.combatants[question.who]
        if question.id not in self._kept or self._kept[question.id][0] != actor:
            self._kept[question.id] = actor, question.prompt()
        return self._kept[question.id][1]


def _only_declared(before: Fight, after: Fight) -> bool:
    """Whether nothing that a form may depend on has changed, but for declarations."""
    old = before.scene.combatants
    changed = after.scene.combatants.changed_from(old)
    return (
        changed is not None
        and before.record.knowledge == after.record.knowledge
        and before.scene == replace(after.scene, combatants=old)
        and all(_before_declaring(now) == _before_declaring(old[now.id]) for now in changed)
    )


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
