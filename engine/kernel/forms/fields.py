"""Forms describe themselves, so a new clock or house rule needs no new client code."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ....events.actions import Value, Values


class Option(Struct, frozen=True, omit_defaults=True, gc=False):
    value: str | int | bool
    label: str
    detail: str = ""
    objection: str = ""  # why the rules forbid it; the GM may choose it all the same


class Field(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One control. Several may share a key if `when` never shows two of them at once.

    A field shows when, for each key in `when`, the value of that earlier field is among those
    listed. A hidden field has no value. A number, a text or a choice with no default may be left
    empty unless it is `required`.
    """

    key: str
    label: str
    kind: Literal["choice", "choices", "number", "slider", "text", "toggle"]
    default: Value = None
    options: tuple[Option, ...] = ()
    options_from: str = ""  # in a view: a key of its `option_lists`, which go before `options`
    without: str = ""  # the value in that list that this field leaves out
    min: int | None = None
    max: int | None = None
    when: dict[str, tuple[Value, ...]] = {}
    given: str = ""  # the key of an earlier field that must have a value for this one to show
    required: bool = False
    advanced: bool = False  # folded away until asked for
    gm_only: bool = False
    help: str = ""
    row: Literal["first", "later"] | None = None  # the rows of a declaration that it is drawn in
    area: Literal["ball", "cone", "sweep"] | None = None  # where those whom it lists would stand
    has_distances: bool = False  # the fight knows how far off each option is, so no map need say

    def shows(self, values: Values) -> bool:
        if self.given and values.get(self.given) is None:
            return False
        return all(values.get(key) in shown for key, shown in self.when.items())


class Prompt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A question that is open now. Its id goes stale once the fight has moved on."""

    id: str
    kind: Literal["declare", "choose", "roll"]
    title: str
    fields: tuple[Field, ...]
    who: str | None = None
    seat: str | None = None  # the player who answers; the GM always may
    detail: str = ""
    most_rows: int = 1  # a declaration has one row for each action
    optional: bool = False  # nobody waits for it: a declaration that can still be changed
    previous: tuple[Values, ...] = ()  # the last declaration, if it can be made again
    declared: tuple[
        Values, ...
    ] = ()  # the rows of a declaration being changed, or of several suggested
    group: str = ""  # prompts of one group can take the same answer
    verb: str = ""  # on the button that sends it, where its kind does not say enough


class Tool(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A command as a form. A client sends `command` with the fields' values laid over it.

    A key such as `effects.stun` names a nested value. Empty and hidden fields are left out.
    """

    id: str
    title: str
    command: dict[str, Value]
    fields: tuple[Field, ...] = ()
    section: str = ""
    help: str = ""


def choice_of(key: str, label: str, words: Iterable[str], default: str | None = None) -> Field:
    """A choice between plain words. Without a default, it may be left empty."""
    options = tuple(Option(word, word[:1].upper() + word[1:]) for word in words)
    required = default is not None
    return Field(
        key=key, label=label, kind="choice", options=options, default=default, required=required
    )


def choice_among(key: str, label: str, options: tuple[Option, ...]) -> Field:
    """A choice that must be made, by default of the first option that the rules allow."""
    first = next((o for o in options if not o.objection), options[0] if options else None)
    default = first.value if first else None
    return Field(
        key=key, label=label, kind="choice", options=options, default=default, required=True
    )


def yes_or_no(key: str, label: str, yes: str, no: str) -> Field:
    """A choice of yes or no that, unlike a toggle, can be left empty."""
    options = (Option(True, yes), Option(False, no))
    return Field(key=key, label=label, kind="choice", options=options)
