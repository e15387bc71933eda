"""Reads an encounter: its rules, its combatants, and the orders of a scripted fight."""

from itertools import count, islice
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from ....events.commands import StartFight
from ....events.errors import InputError, name_key
from ....events.limits import LONGEST_LIST, Name
from ....events.reading import as_list, as_table, one_of, read, tidy_keys, truth, whole_number
from ....events.rules import Rules
from ....events.systems import Sheet
from ....tables.library import Library
from ....tables.places import at_place
from ....tables.reading import decode_text, parse_toml
from ...campaign.entrants import Entrants
from ...campaign.state import EMPTY, Roster
from ...combat.hazards import begin_hazard
from ...combat.joining import start
from ...kernel.hooks import Setting
from ...kernel.play import Play
from ...registry import DEFAULT_CLOCK, RULEBOOK, initial_state
from .scripts import ScriptedOrder, read_orders

LARGEST_FILE = 2_000_000
SECTIONS = ["name", "rules", "combatant", "hazard", "order"]


class Encounter(Struct, frozen=True):
    name: str
    rules: Rules
    sheets: tuple[Sheet, ...]
    hazards: dict[str, dict[str, Any]] = {}
    orders: tuple[ScriptedOrder, ...] = ()

    @property
    def start(self) -> StartFight:
        return StartFight(
            name=self.name, rules=self.rules, sheets=self.sheets, hazards=self.hazards
        )


def parse_encounter(
    data: bytes, filename: str, tables: Library, roster: Roster = EMPTY
) -> Encounter:
    """The encounter in a file's bytes.

    Raises InputError, naming the file, the place and the cause.
    """
    with at_place(filename):
        return read_encounter(encounter_document(data), tables, roster)


def encounter_document(data: bytes) -> dict[str, Any]:
    """The TOML of an encounter file as a dict. Raises InputError if it is too long or bad."""
    if len(data) > LARGEST_FILE:
        raise InputError(f"An encounter file holds at most {LARGEST_FILE:,} bytes.")
    return parse_toml(decode_text(data))


def read_encounter(raw: dict[str, Any], tables: Library, roster: Roster = EMPTY) -> Encounter:
    """The encounter that has these keys of an encounter file. Raises InputError."""
    given = tidy_keys(raw, SECTIONS, "The encounter")
    name = read_name(given.get("name", "Fight"))
    rules = read_rules(given.get("rules", {}))
    everyone = Entrants(RULEBOOK.clocks[rules.clock].system, tables, roster=roster)
    entries = enumerate(as_list(given.get("combatant", [])), start=1)
    sheets = tuple(sheet for n, entry in entries for sheet in everyone.add(entry, f"Combatant {n}"))
    if not sheets:
        raise InputError("The encounter has no combatants. Add one under [[combatant]].")
    encounter = Encounter(name, rules, sheets)
    if given.keys().isdisjoint({"hazard", "order"}):
        return encounter
    stage = Play(initial_state, tables)
    start(stage, encounter.start)
    hazards = _read_hazards(as_list(given.get("hazard", [])), stage)
    return replace(encounter, hazards=hazards, orders=read_orders(given.get("order", []), stage))


def read_name(raw: object) -> str:
    """An encounter's name, checked. Raises InputError if it is no fit name."""
    return read(raw, cast(type[str], Name), "The encounter, name")


def _read_hazards(entries: list[Any], stage: Play) -> dict[str, dict[str, Any]]:
    hazards: dict[str, dict[str, Any]] = {}
    for place, entry in enumerate(entries, start=1):
        with at_place(f"Hazard {place}"):
            attack, copies = read_hazard(entry, stage)
            if len(hazards) + copies > LONGEST_LIST:
                raise InputError(f"An encounter holds at most {LONGEST_LIST} hazards.")
        name = str(attack.get("name") or attack.get("weapon") or "Hazard")
        numbered = (f"{name} {number}" for number in count(1))
        names = numbered if copies > 1 or name in hazards else iter([name])
        hazards |= dict.fromkeys(islice((n for n in names if n not in hazards), copies), attack)
    return hazards


def read_hazard(entry: object, stage: Play) -> tuple[dict[str, Any], int]:
    """A hazard's attack and its count.

    It is tried out, so that a slip shows before it is sprung.
    """
    attack = {name_key(key): value for key, value in as_table(entry, "The entry").items()}
    copies = whole_number(attack.pop("count", 1), "count", 1)
    anyone = next(iter(stage.scene.combatants.values()))
    begin_hazard(stage.trial(), anyone, attack)
    return attack, copies


def read_rules(raw: object) -> Rules:
    """The clock, house rules and settings that `[rules]` chooses. Raises InputError."""
    every_setting, clocks = _owners_of_settings(), RULEBOOK.clocks
    keys = ["clock", *RULEBOOK.house_rules, *every_setting]
    given = tidy_keys(as_table(raw, "[rules]"), keys, "[rules]")
    clock = clocks[one_of(given.pop("clock", DEFAULT_CLOCK), list(clocks), "[rules] clock")]
    rules = RULEBOOK.house_rules.values()
    house = [rule for rule in rules if truth(given.pop(rule.name, False), f"[rules] {rule.name}")]
    for rule in house:
        if not rule.suits(clock.system.name):
            raise InputError(
                f"[rules] {rule.name}: {rule.title.lower()} is a rule of the"
                f' {" and ".join(rule.systems)} system, and the "{clock.name}" clock plays'
                f" {clock.system.name}."
            )
    in_play = (setting for owner in (clock.system, clock, *house) for setting in owner.settings)
    settings = {s.key: _read_setting(s, given.pop(s.key, s.default)) for s in in_play}
    if unused := next(iter(given), None):
        raise InputError(f"[rules] {unused}: this belongs to {every_setting[unused]}, not in play.")
    names = tuple(rule.name for rule in house)
    return Rules(clock=clock.name, system=clock.system.name, house=names, settings=settings)


def _read_setting(setting: Setting, raw: object) -> int:
    where = f"[rules] {setting.key}"
    value = whole_number(raw, where, setting.least, setting.most)
    if setting.among and value not in setting.among:
        raise InputError(f"{where}: {value} is not one of {', '.join(map(str, setting.among))}.")
    return value


def _owners_of_settings() -> dict[str, str]:
    """Words for what each setting belongs to, by its key."""
    owners = (
        *((f"the {name} system", system) for name, system in RULEBOOK.systems.items()),
        *((f'the "{name}" clock', clock) for name, clock in RULEBOOK.clocks.items()),
        *((f'"{name}"', rule) for name, rule in RULEBOOK.house_rules.items()),
    )
    return {setting.key: words for words, owner in owners for setting in owner.settings}
