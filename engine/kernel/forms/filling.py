"""Checks a filled-in form against its fields, and completes it from the defaults."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec.structs import replace

from ....events.actions import Value, Values
from ....events.errors import InputError, did_you_mean
from ....events.limits import LARGEST_NUMBER, LONGEST_TEXT
from ....events.reading import quoted, truth, whole_number
from .fields import Field


def fill(fields: tuple[Field, ...], given: Values, as_gm: bool) -> Values:
    """The value of each field that shows. Raises InputError for one that does not fit."""
    fields = fields if as_gm else tuple(field for field in fields if not field.gm_only)
    keys = {field.key for field in fields}
    if unknown := next((key for key in given if key not in keys and given[key]), None):
        raise InputError(f"The form has no field {quoted(unknown)}.{did_you_mean(unknown, keys)}")
    values: Values = {}
    for field in fields:
        if field.shows(values):
            value = given.get(field.key, field.default)
            if value not in (None, ""):
                values[field.key] = _checked(field, value)
            elif field.required:
                raise InputError(f"{field.label}: this can't be left empty.")
    return values


def with_defaults(fields: Iterable[Field], suggested: Values) -> tuple[Field, ...]:
    """The fields, with each suggested value as the default wherever it fits."""
    return tuple(
        replace(field, default=suggested[field.key])
        if field.key in suggested and _fits(field, suggested[field.key])
        else field
        for field in fields
    )


def shown_when(fields: Iterable[Field], key: str, *values: Value) -> tuple[Field, ...]:
    """Copies of the fields that a form shows only while `key` has one of these values."""
    when = {key: values}  # shared, as a form has hundreds of such fields
    return tuple(replace(field, when=when | field.when if field.when else when) for field in fields)


def _fits(field: Field, value: Value) -> bool:
    if field.kind == "choice":
        return value in map(attrgetter("value"), field.options)
    if isinstance(value, int) and field.min is not None and field.max is not None:
        return field.min <= value <= field.max
    return True


def _checked(field: Field, value: Value) -> Value:
    match field.kind:
        case "choice":
            return _chosen(field, value)
        case "choices":
            chosen = value if isinstance(value, tuple) else (value,)
            return tuple(dict.fromkeys(str(_chosen(field, one)) for one in chosen))
        case "number" | "slider":
            least = -LARGEST_NUMBER if field.min is None else field.min
            most = LARGEST_NUMBER if field.max is None else field.max
            return whole_number(value, field.label, least, most)
        case "toggle":
            return truth(value, field.label)
        case "text":
            if not isinstance(value, str) or len(value) > LONGEST_TEXT:
                raise InputError(f"{field.label}: expected at most {LONGEST_TEXT} characters.")
            return value.strip()


def _chosen(field: Field, value: Value) -> str | int:
    for option in field.options:
        if str(option.value) == str(value):
            return option.value
    hint = did_you_mean(str(value), (str(option.value) for option in field.options))
    raise InputError(f"{field.label}: {quoted(value)} is not among the choices.{hint}")
