"""What a GM can choose from when building an encounter, as forms."""

from msgspec import Struct

from ..tables.library import Library
from .encounters import DEFAULT_CLOCK
from .filling import shown_when
from .forms import Field, Option
from .registry import clocks, house_rules
from .seams import Setting


class Catalog(Struct, frozen=True):
    rules: tuple[Field, ...]  # the keys of `[rules]`
    systems: dict[str, str]  # by clock
    sheets: dict[str, dict[str, tuple[Field, ...]]]  # by system; see `System.sheet_fields`


def catalog(tables: Library) -> Catalog:
    systems = {clock.system.name: clock.system for clock in clocks().values()}
    by_clock = {name: clock.system.name for name, clock in clocks().items()}
    in_order = sorted(clocks().values(), key=lambda clock: clock.name != DEFAULT_CLOCK)
    options = tuple(Option(clock.name, clock.title, clock.summary) for clock in in_order)
    fields = [
        Field(
            key="clock",
            label="Clock",
            kind="choice",
            options=options,
            default=DEFAULT_CLOCK,
            required=True,
        )
    ]
    for rule in house_rules().values():
        switch = Field(key=rule.name, label=rule.title, kind="toggle", help=rule.summary)
        fields += shown_when(
            [switch], "clock", *(c for c, s in by_clock.items() if s in rule.systems)
        )
        fields += shown_when(map(_field, rule.settings), rule.name, True)
    for clock in in_order:
        fields += shown_when(map(_field, clock.settings), "clock", clock.name)
    for name, system in systems.items():
        fields += shown_when(
            map(_field, system.settings), "clock", *(c for c, s in by_clock.items() if s == name)
        )
    sheets = {name: system.sheet_fields(tables) for name, system in systems.items()}
    return Catalog(tuple(fields), by_clock, sheets)


def _field(setting: Setting) -> Field:
    return Field(
        key=setting.key,
        label=setting.label,
        kind="number",
        default=setting.default,
        min=setting.least,
        max=setting.most,
        advanced=True,
    )
