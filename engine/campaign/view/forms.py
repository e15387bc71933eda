"""The forms in which a GM writes a character."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....events.campaign.characters import Build, Options
from ....tables.library import Library
from ...kernel.forms.fields import Field, Option, advanced, number
from ...kernel.hooks.characters import BuildRules
from ...sheets.catalog import Listing, SheetForm, catalog
from ..totals import DEFAULT_SYSTEM

_FOR_ONE_FIGHT = ("count", "hits_lost", "surprised")
_EXPERIENCE = number("experience", "Experience", 0, help="Empty: it stays as it is.")


class CharacterForm(Struct, frozen=True, kw_only=True):
    """The form for one kind of character. `stats` are the rows of a grid, `by_stat` its columns."""

    title: str
    start: dict[str, Any]  # what a new entry has
    fields: tuple[Field, ...]
    lists: tuple[Listing, ...]
    stats: tuple[Option, ...] = ()
    by_stat: tuple[Field, ...] = ()


def character_forms(
    tables: Library, options: Options, players: Iterable[str]
) -> dict[str, CharacterForm]:
    """The forms for finished totals, by system, and under "built" the one for stats and ranks."""
    known = tuple(Option(player, player) for player in sorted(set(players), key=str.casefold))
    sheets = {
        name: _with_players_suggested(known, sheet)
        for name, sheet in catalog(tables).sheets.items()
    }
    finished = {
        system: CharacterForm(
            title=f"Finished totals, {system}",
            start={"system": system},
            fields=_without_fight_fields(sheet.fields),
            lists=sheet.lists,
        )
        for system, sheet in sheets.items()
    }
    rules = DEFAULT_SYSTEM.build_rules
    built = (
        {"built": _form_for_stats_and_ranks(rules, sheets[DEFAULT_SYSTEM.name], options)}
        if rules
        else {}
    )
    return built | finished


def _with_players_suggested(players: tuple[Option, ...], sheet: SheetForm) -> SheetForm:
    fields = (replace(f, options=players) if f.key == "player" else f for f in sheet.fields)
    return replace(sheet, fields=tuple(fields))


def _without_fight_fields(fields: tuple[Field, ...]) -> tuple[Field, ...]:
    return (*(f for f in fields if f.key not in _FOR_ONE_FIGHT), *advanced(_EXPERIENCE))


def _form_for_stats_and_ranks(
    rules: BuildRules, sheet: SheetForm, options: Options
) -> CharacterForm:
    lists = {listing.key: listing.fields for listing in sheet.lists}
    forms = rules.forms({"": _without_fight_fields(sheet.fields)} | lists, options)
    fields, by_stat = forms.pop(""), forms.pop("by_stat")
    return CharacterForm(
        title="Stats and ranks",
        start={"stats": {}},
        fields=fields,
        lists=tuple(Listing(key, key, form) for key, form in forms.items()),
        stats=tuple(Option(row.key, row.bonus.label) for row in rules.stats(Build(stats={}))),
        by_stat=by_stat,
    )
