"""The trait `kinds`: what a creature is, for the rules and weapons that care."""

from collections.abc import Iterable
from typing import Annotated

from ....events.errors import name_key
from ....events.limits import SHORT_LIST, Name
from ....events.sheets import BaseSheet
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field
from ...kernel.hooks import Key, Trait

Kinds = Annotated[tuple[Name, ...], SHORT_LIST]


def kinds_field(key: str, label: str) -> Field:
    """A control for a list of kinds."""
    return Field(key=key, label=label, kind="text", help="Such as: undead, orc.")


KINDS = Key[tuple[str, ...]]("kinds", Kinds, (), (kinds_field("kinds", "Kinds of creature"),))


def is_of_kind(combatant: Combatant, *kinds: str) -> bool:
    """Whether a combatant is of any of these kinds, however they are spaced or capitalised."""
    return not _as_keys(KINDS.of(combatant)).isdisjoint(_as_keys(kinds))


def kinds_on(sheet: BaseSheet) -> tuple[str, ...]:
    """The kinds that a sheet gives, each by itself and in lower case."""
    kinds = (kind.strip().lower() for words in KINDS.of(sheet) for kind in words.split(","))
    return tuple(dict.fromkeys(filter(None, kinds)))


def _as_keys(kinds: Iterable[str]) -> set[str]:
    """The `name_key` of each kind. A form's text holds several, with commas between them."""
    return {name_key(kind) or kind.strip() for words in kinds for kind in words.split(",")} - {""}


class CreatureKinds(Trait):
    name = "kinds"
    title = "Kinds of creature"
    keys = (KINDS,)
