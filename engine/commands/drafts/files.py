"""From an encounter file to a draft that the catalog's forms can show, and back."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, cast

import tomli_w

from ....events.errors import InputError, name_key
from ....events.limits import MOST_COMBATANTS
from ....events.reading import as_list, as_table, one_of, quoted, tidy_keys, truth, whole_number
from ...kernel.forms.fields import Field
from ...registry import DEFAULT_CLOCK, RULEBOOK
from ...sheets.catalog import Catalog, SheetForm
from ..setup.encounters import SECTIONS, encounter_document
from .sides import with_sides_spelled_out

Record = dict[str, Any]

_DEEPEST = 8
_LARGEST_IN_A_BROWSER = 2**53


def open_draft(data: bytes, catalog: Catalog) -> Record:
    """The file's keys and words as the forms spell them. A wrong one stays, for the GM to mend.

    Raises InputError if the file does not even have the shape of an encounter.
    """
    draft = tidy_keys(_plain(encounter_document(data)), SECTIONS, "The encounter")
    if not draft:
        raise InputError("The file is empty.")
    rules = _spelled(draft.get("rules", {}), catalog.rules, "[rules]")
    system = RULEBOOK.clocks.get(str(rules.get("clock")), RULEBOOK.clocks[DEFAULT_CLOCK]).system
    form = catalog.sheets[system.name]
    combatants = _numbered(draft.get("combatant", []), "Combatant")
    hazards = _numbered(draft.get("hazard", []), "Hazard")
    entries = [
        _combatant(system.spelled_out(as_table(entry, where), where), form, where)
        for entry, where in combatants
    ]
    return draft | {
        "rules": rules,
        "combatant": with_sides_spelled_out(entries),
        "hazard": [_spelled(entry, form.hazard, where) for entry, where in hazards],
        "order": as_list(draft.get("order", [])),
    }


def draft_text(draft: Record) -> str:
    """The draft as an encounter file. Raises InputError if it is nested too deeply."""
    filled = {key: value for key, value in _plain(draft).items() if value not in ("", [], {})}
    return tomli_w.dumps(filled)


def _plain(value: object, depth: int = 0) -> Any:
    """What both JSON and TOML can hold: no null, and a date or an endless number as text."""
    if depth > _DEEPEST:
        raise InputError("The encounter is nested too deeply.")
    match value:
        case dict():
            pairs = cast(Record, value).items()
            return {key: _plain(item, depth + 1) for key, item in pairs if item is not None}
        case list():
            return [
                _plain(item, depth + 1) for item in cast(list[object], value) if item is not None
            ]
        case int():
            return value if abs(value) < _LARGEST_IN_A_BROWSER else quoted(value)
        case float() if math.isfinite(value):
            return value
        case _:
            return str(value)


def _numbered(entries: object, noun: str) -> list[tuple[object, str]]:
    if len(as_list(entries)) > MOST_COMBATANTS:
        raise InputError(f"{noun} {MOST_COMBATANTS + 1}: the list is too long.")
    return [(entry, f"{noun} {n}") for n, entry in enumerate(as_list(entries), start=1)]


def _combatant(raw: object, form: SheetForm, where: str) -> Record:
    entry = _spelled(raw, form.fields, where, (listing.key for listing in form.lists))
    for listing in form.lists:
        key, place = listing.key, f"{where}, {listing.key}"
        if key == "attack" and not entry.get(key):
            _spell_out_shorthand(entry, form, listing.fields)
        if key in entry and listing.keyed:
            as_table(entry[key], place)
        elif key in entry:
            entry[key] = [_spelled(i, listing.fields, at) for i, at in _numbered(entry[key], place)]
    return entry


def _spell_out_shorthand(entry: Record, form: SheetForm, fields: tuple[Field, ...]) -> None:
    """Moves an attack's keys from beside the combatant's own into the list that a form has."""
    keys = {name_key(f.key) for f in fields} - {name_key(f.key) for f in form.fields}
    if attack := {key: entry.pop(key) for key in list(entry) if name_key(key) in keys}:
        given = set(map(name_key, attack))
        missing = (f for f in fields if f.required and name_key(f.key) not in given)
        entry["attack"] = [{f.key: f.default for f in missing if f.default is not None} | attack]


def _spelled(raw: object, fields: Iterable[Field], where: str, lists: Iterable[str] = ()) -> Record:
    """A table with its keys and values spelled as the fields have them. Raises InputError."""
    by_key = {field.key: field for field in fields}
    known = {name_key(key): key for key in (*by_key, *lists)}
    record: Record = {}
    for written, value in as_table(raw, where).items():
        if (key := known.get(name_key(written), written)) in record:
            raise InputError(f'{where}: the key "{key}" is given twice.')
        record[key] = _value(by_key[key], value) if key in by_key else value
    return record


def _value(field: Field, value: object) -> object:
    """The value in the field's own type, or as written if the field can't hold it."""
    with suppress(InputError):
        match field.kind:
            case "number" | "slider":
                return whole_number(value, field.key)
            case "toggle":
                return truth(value, field.key)
            case "choice":
                return _option(field, value)
            case "choices":
                return [_option(field, one) for one in as_list(value)]
            case "text":
                pass
    return value


def _option(field: Field, value: object) -> object:
    options = {str(option.value): option.value for option in field.options}
    return options[one_of(str(value), list(options), field.key)]
