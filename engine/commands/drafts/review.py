"""Finds all that is wrong with a draft at once, each problem at the key that it is about."""

import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from ....events.commands import StartFight
from ....events.errors import InputError
from ....events.limits import LONGEST_LIST, MOST_COMBATANTS
from ....events.reading import as_list, quoted
from ....events.rules import Rules
from ....events.systems import Sheet
from ....tables.library import Library
from ...campaign.entrants import Entrants
from ...campaign.state import EMPTY, Roster
from ...combat.joining import start
from ...kernel.forms.fields import Field
from ...kernel.forms.filling import fill
from ...kernel.play import Play
from ...registry import RULEBOOK, initial_state
from ...sheets.catalog import SheetForm, catalog
from ..setup.encounters import read_encounter, read_hazard, read_name, read_rules
from .sides import has_default_side, sides_to_join

Path = tuple[str | int, ...]


class Problem(Struct, frozen=True):
    """A fault of a draft, at a `path` like `("combatant", 2, "ob")`, or `()` for all of it."""

    path: Path
    message: str


class ReviewedEntry(Struct, frozen=True):
    """What a sound `[[combatant]]` comes to."""

    names: tuple[str, ...]
    side: str
    assumed: tuple[str, ...]
    joins: str = ""  # the named side that it belongs on, if `side` is only a default


class Review(Struct):
    """Without problems, `read_encounter` takes the draft once its scripted orders are left out."""

    problems: list[Problem] = []
    warnings: list[Problem] = []  # these do not keep the fight from starting
    combatants: list[ReviewedEntry | None] = []


def review(draft: dict[str, Any], tables: Library, roster: Roster = EMPTY) -> Review:
    """All that is wrong with `draft`, whose keys are spelled as in the catalog's forms."""
    found, forms = Review(), catalog(tables)
    with _noting(found.problems, ("name",)):
        read_name(draft.get("name", "Fight"))
    try:
        rules = read_rules(draft.get("rules", {}))
    except InputError as error:
        found.problems.append(Problem(("rules",), str(error)))
    else:
        form = forms.sheets[rules.system]
        so_far = Entrants(RULEBOOK.systems[rules.system], tables, roster=roster)
        sheets = _review_combatants(found, draft, so_far, form)
        _review_hazards(found, draft, _stage(rules, sheets[:1], tables), form)
    if not found.problems:
        with _noting(found.problems, ()):
            read_encounter(draft | {"order": []}, tables, roster)
    if not found.problems and draft.get("order"):
        with _noting(found.warnings, ("order",)):
            read_encounter(draft, tables, roster)
    return found


def _review_combatants(
    found: Review, draft: dict[str, Any], so_far: Entrants, form: SheetForm
) -> list[Sheet]:
    """Reviews each entry, and returns the sheets of the sound ones."""
    everyone: list[Sheet] = []
    named: list[Sheet] = []
    unnamed: dict[int, Sheet] = {}
    for place, entry in enumerate(as_list(draft.get("combatant", []))[:MOST_COMBATANTS]):
        path, where, reviewed = ("combatant", place), f"Combatant {place + 1}", None
        try:
            everyone += (sheets := so_far.add(entry, where))
        except InputError as error:
            fault = Problem(path, _without_place(str(error), where, entry))
            is_whole = {"character", "creature"}.isdisjoint(_record(entry))
            found.problems += _placed(fault, _sheet_problems(entry, form, path) if is_whole else ())
        else:
            sheet = sheets[0]
            reviewed = ReviewedEntry(tuple(s.name for s in sheets), sheet.side, sheet.assumed)
            if has_default_side(_record(entry), sheet):
                unnamed[place] = sheet
            else:
                named.append(sheet)
            if not sheet.attacks and not sheet.spells:
                found.warnings.append(Problem(path, "It has no attack or spell to fight with."))
        found.combatants.append(reviewed)
    _review_sides(found, named, unnamed)
    return everyone


def _review_sides(found: Review, named: list[Sheet], unnamed: dict[int, Sheet]) -> None:
    """Finds a named side for each entry of `unnamed`, by place, or asks which one is meant."""
    meant = sides_to_join(named, list(unnamed.values()))
    for place, sheet in unnamed.items():
        sides, reviewed = meant[sheet.side], found.combatants[place]
        if len(sides) > 1:
            words = f"Which side is it on? Write {', '.join(sides)} or a new one."
            found.problems.append(Problem(("combatant", place, "side"), words))
        elif sides and reviewed:
            found.combatants[place] = replace(reviewed, joins=sides[0])


def _review_hazards(
    found: Review, draft: dict[str, Any], stage: Play | None, form: SheetForm
) -> None:
    for place, entry in enumerate(as_list(draft.get("hazard", []))[:LONGEST_LIST]):
        path = ("hazard", place)
        try:
            if stage:
                read_hazard(entry, stage)
        except InputError as error:
            fault = Problem(path, str(error))
            found.problems += _placed(fault, _field_problems(entry, form.hazard, path))


def _placed(fault: Problem, at_fields: Iterable[Problem]) -> list[Problem]:
    """The fields' problems if `fault` names one, else `fault`: a file may hold more than a form."""
    suspects = list(at_fields)
    words = set(re.findall(r"\w+", fault.message.casefold()))
    is_named = any(words.intersection(p.path[len(fault.path) :]) for p in suspects)
    return suspects if is_named else [fault]


def _stage(rules: Rules, sheets: list[Sheet], tables: Library) -> Play | None:
    """A fight to try hazards in, or None while there is nobody to try them on."""
    if not sheets:
        return None
    stage = Play(initial_state, tables)
    start(stage, StartFight(name="Trial", rules=rules, sheets=tuple(sheets)))
    return stage


def _sheet_problems(entry: Any, form: SheetForm, path: Path) -> Iterator[Problem]:
    """A problem for each wrong field of an entry. The sheet's reader stops at the first."""
    yield from _field_problems(entry, form.fields, path)
    for listing in form.lists:
        items = _record(entry).get(listing.key, [])
        if listing.keyed:
            keys = [field.key for field in listing.fields]
            items = [dict(zip(keys, pair, strict=True)) for pair in _record(items).items()]
        for place, item in enumerate(as_list(items)[:LONGEST_LIST]):
            yield from _field_problems(item, listing.fields, (*path, listing.key, place))


def _field_problems(record: Any, fields: Iterable[Field], path: Path) -> Iterator[Problem]:
    for field in (field for field in fields if not field.when):
        value: Any = _record(record).get(field.key)
        given: Any = tuple(cast(list[Any], value)) if isinstance(value, list) else value
        try:
            fill((replace(field, default=None),), {field.key: given}, as_gm=True)
        except InputError as error:
            yield Problem((*path, field.key), str(error))


def _record(raw: object) -> dict[str, Any]:
    return cast(dict[str, Any], raw) if isinstance(raw, dict) else {}


def _without_place(message: str, where: str, entry: object) -> str:
    """The message without its "Combatant 3": the page shows it on that combatant."""
    rest = message.removeprefix(where).removeprefix(f" ({quoted(_record(entry).get('name'))})")
    rest = rest.lstrip(":, ")
    return rest[:1].upper() + rest[1:]


@contextmanager
def _noting(problems: list[Problem], path: Path) -> Generator[None]:
    """Adds an InputError of its block to `problems`, as one at `path`."""
    try:
        yield
    except InputError as error:
        problems.append(Problem(path, str(error)))
