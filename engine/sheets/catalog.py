"""What a GM can choose from when building an encounter, as forms."""

from msgspec import Struct
from msgspec.structs import replace

from ...events.limits import MOST_COMBATANTS
from ...tables.library import Library
from ..kernel.forms.fields import Field, Option, advanced, choice_among
from ..kernel.forms.filling import shown_when
from ..kernel.hooks import Setting, System
from ..registry import DEFAULT_CLOCK, RULEBOOK

COUNT = Field(key="count", label="How many", kind="number", min=1, max=MOST_COMBATANTS)


class Listing(Struct, frozen=True, omit_defaults=True):
    """A list on a sheet, such as its attacks. `fields` are those of one item."""

    key: str
    noun: str
    fields: tuple[Field, ...]
    keyed: bool = False  # written as a table, from the first field's value to the second's


class SheetForm(Struct, frozen=True):
    """The keys of a `[[combatant]]` and of a `[[hazard]]`, in one system."""

    fields: tuple[Field, ...]
    lists: tuple[Listing, ...]
    hazard: tuple[Field, ...]


_SKILLS = Listing(
    "skills",
    "skill",
    (
        Field(key="name", label="Skill", kind="text", required=True),
        Field(key="bonus", label="Bonus", kind="number", required=True),
    ),
    keyed=True,
)


class Catalog(Struct, frozen=True):
    rules: tuple[Field, ...]  # the keys of `[rules]`
    systems: dict[str, str]  # by clock
    sheets: dict[str, SheetForm]  # by system


def catalog(tables: Library) -> Catalog:
    """The forms for an encounter's rules and for each system's sheets."""
    systems = RULEBOOK.systems
    by_clock = {name: clock.system.name for name, clock in RULEBOOK.clocks.items()}
    in_order = sorted(RULEBOOK.clocks.values(), key=lambda clock: clock.name != DEFAULT_CLOCK)
    options = (Option(clock.name, clock.title, clock.summary) for clock in in_order)
    fields = [choice_among("clock", "Clock", options)]
    for rule in RULEBOOK.house_rules.values():
        switch = Field(key=rule.name, label=rule.title, kind="toggle", help=rule.summary)
        fields += shown_when([switch], "clock", *(c for c, s in by_clock.items() if rule.suits(s)))
        fields += shown_when(map(_field, rule.settings), rule.name, True)
    for clock in in_order:
        fields += shown_when(map(_field, clock.settings), "clock", clock.name)
    for name, system in systems.items():
        clocks = (clock for clock, played in by_clock.items() if played == name)
        fields += shown_when(map(_field, system.settings), "clock", *clocks)
    sheets = {name: _sheet_form(system, tables) for name, system in systems.items()}
    return Catalog(tuple(fields), by_clock, sheets)


def _sheet_form(system: System, tables: Library) -> SheetForm:
    """A system's forms, with the rules' keys added. A hazard's is an attack's unless it has one."""
    forms = dict(system.sheet_fields(tables))
    hazard = forms.pop("hazard", forms["attack"])
    for key in RULEBOOK.keys_for(system):
        if key.on_hazards:
            hazard += advanced(*key.fields)
        if key.is_list:
            forms[key.name] = key.fields
        else:
            forms["" if key.on == "sheet" else key.on] += advanced(*key.fields)
    name, *rest = forms.pop("")
    lists = (Listing(key, key, form) for key, form in forms.items())
    attack = (field for field in hazard if field.key != name.key)
    return SheetForm(
        fields=(name, COUNT, *rest),
        lists=(*lists, _SKILLS),
        hazard=(replace(name, required=False), COUNT, *attack),
    )


def _field(setting: Setting) -> Field:
    return Field(
        key=setting.key,
        label=setting.label,
        kind="choice" if setting.among else "number",
        options=tuple(Option(value, str(value)) for value in setting.among),
        default=setting.default,
        min=setting.least,
        max=setting.most,
        advanced=setting.advanced,
    )
