"""Forms describe themselves, so a new clock or house rule needs no new client code."""

from collections.abc import Iterable
from typing import Literal, TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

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
    declared: tuple[Values, ...] = ()  # the rows being changed, or several that are suggested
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


class Details(TypedDict, total=False):
    """What the functions below pass on to any kind of field."""

    when: dict[str, tuple[Value, ...]]
    advanced: bool
    help: str


def slider(key: str, label: str, most: int, default: int = 0) -> Field:
    """A field for a share of something, from 0 to `most`."""
    return Field(key=key, label=label, kind="slider", default=default, min=0, max=most)


def number(
    key: str,
    label: str,
    least: int | None = None,
    most: int | None = None,
    *,
    default: int | None = None,
    required: bool = False,
    **details: Unpack[Details],
) -> Field:
    """A field for a whole number, with bounds if they are given."""
    field = Field(key=key, label=label, kind="number", min=least, max=most, **details)
    return replace(field, default=default, required=required)


def toggle(key: str, label: str, help: str = "", *, advanced: bool = False) -> Field:
    """A field for a switch that is on or off."""
    return Field(key=key, label=label, kind="toggle", help=help, advanced=advanced)


def text(key: str, label: str, **details: Unpack[Details]) -> Field:
    """A field for words that may be left empty."""
    return Field(key=key, label=label, kind="text", **details)


def pick_one(key: str, label: str, options: Iterable[Option], **details: Unpack[Details]) -> Field:
    """A choice that may be left empty."""
    return Field(key=key, label=label, kind="choice", options=tuple(options), **details)


def pick_any(key: str, label: str, options: Iterable[Option], **details: Unpack[Details]) -> Field:
    """A choice of any number of the options."""
    return Field(key=key, label=label, kind="choices", options=tuple(options), **details)


def choice_of(
    key: str, label: str, words: Iterable[str], default: str | None = None, help: str = ""
) -> Field:
    """A choice between plain words. Without a default, it may be left empty."""
    field = pick_one(key, label, (Option(w, w[:1].upper() + w[1:]) for w in words), help=help)
    return replace(field, default=default, required=default is not None)


def any_of(key: str, label: str, words: Iterable[str], help: str = "") -> Field:
    """A choice of any number of plain words."""
    return replace(choice_of(key, label, words, help=help), kind="choices")


def choice_among(
    key: str, label: str, options: Iterable[Option], **details: Unpack[Details]
) -> Field:
    """A choice that must be made, by default of the first option that the rules allow."""
    field = pick_one(key, label, options, **details)
    first = next((o for o in field.options if not o.objection), next(iter(field.options), None))
    return replace(field, default=first.value if first else None, required=True)


def yes_or_no(key: str, label: str, yes: str, no: str, help: str = "") -> Field:
    """A choice of yes or no that, unlike a toggle, can be left empty."""
    return pick_one(key, label, (Option(True, yes), Option(False, no)), help=help)


def advanced(*fields: Field) -> tuple[Field, ...]:
    """Copies of the fields that a form keeps under More."""
    return tuple(replace(field, advanced=True) for field in fields)


def tool(
    type: str, title: str, section: str, fields: Iterable[Field] = (), id: str = "", help: str = ""
) -> Tool:
    """The form for a type of command, which is also its id unless another is given."""
    form = Tool(id=id or type, title=title, command={"type": type})
    return replace(form, fields=tuple(fields), section=section, help=help)
