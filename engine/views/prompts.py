"""The prompts of one fight. A declaration's is kept while the others only declare."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...tables.library import Library
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import Field, Option, Prompt
from ..kernel.outlook import Outlook
from ..kernel.play import Question
from ..kernel.state import Fight

_MOST_OWN_OPTIONS = 30


class Prompts:
    """Builds the prompts of one fight, and reuses forms for as long as only declarations come."""

    def __init__(self) -> None:
        self._fight: Fight | None = None
        self._tables: Library | None = None
        self._cache: dict[str, tuple[Combatant, Prompt]] = {}
        self._for_players: dict[str, tuple[Prompt, Prompt]] = {}
        self._list_keys: dict[tuple[Option, ...], str] = {}

    def of(self, questions: list[Question], fight: Fight, tables: Library) -> dict[str, Prompt]:
        """The prompts of these questions by id, as the GM gets them."""
        if not (self._cache and tables == self._tables and _only_declared(self._fight, fight)):
            self._cache, self._for_players, self._list_keys = {}, {}, {}
        self._fight, self._tables = fight, tables
        return {question.id: self._prompt(question, fight) for question in questions}

    def for_player(self, prompt: Prompt) -> Prompt:
        """One of the latest prompts as its player gets it."""
        if (made := self._for_players.get(prompt.id)) is None or made[0] is not prompt:
            made = self._for_players[prompt.id] = prompt, without_gm_fields(prompt)
        return made[1]

    def lists_for(self, prompts: Iterable[Prompt]) -> dict[str, tuple[Option, ...]]:
        """The shared lists of options that these prompts refer to."""
        if not self._list_keys:
            return {}
        used = {field.options_from for prompt in prompts for field in prompt.fields}
        return {key: options for options, key in self._list_keys.items() if key in used}

    def _prompt(self, question: Question, fight: Fight) -> Prompt:
        if question.kind != "declare" or question.who is None:
            return question.prompt()
        actor = fight.scene.combatants[question.who]
        if question.id not in self._cache or self._cache[question.id][0] != actor:
            prompt, outlook = question.prompt(), Outlook(fight, actor)
            fields = tuple(self._sharing_options(field, outlook) for field in prompt.fields)
            self._cache[question.id] = actor, replace(prompt, fields=fields)
        return self._cache[question.id][1]

    def _sharing_options(self, field: Field, outlook: Outlook) -> Field:
        """The field with a long list of options named, or else a crowd's view would square."""
        if len(options := field.options) <= _MOST_OWN_OPTIONS:
            return field
        shared, without, own = options, "", ()
        if options[: len(outlook.targets)] == outlook.targets:
            shared, without = outlook.all_targets, outlook.actor.id
            own = options[len(outlook.targets) :]
        return replace(field, options_from=self._key_of(shared), without=without, options=own)

    def _key_of(self, options: tuple[Option, ...]) -> str:
        """The name of a shared list. Comparing with the few is far quicker than hashing it."""
        known = (key for other, key in self._list_keys.items() if other == options)
        return next(known, None) or self._list_keys.setdefault(options, str(len(self._list_keys)))


def without_gm_fields(prompt: Prompt) -> Prompt:
    """A copy of a prompt with only what a player may fill in."""
    fields = tuple(field for field in prompt.fields if not field.gm_only)
    keys = {field.key for field in fields}
    rows = tuple({key: row[key] for key in row if key in keys} for row in prompt.declared)
    return replace(prompt, fields=fields, declared=rows)


def _only_declared(before: Fight | None, after: Fight) -> bool:
    """Whether nothing that a form may depend on has changed, but for declarations."""
    if before is None or before.record.knowledge != after.record.knowledge:
        return False
    declarations = after.scene.declarations - before.scene.declarations
    return after.scene is before.scene or 0 < declarations == after.seq - before.seq
