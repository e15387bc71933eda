"""Finds the clocks and house rules. Adding one is adding a file: nothing lists them."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from ..events.rules import Rules
from ..events.sheets import Sheet
from .seams import Clock, HouseRule, Rule, System


@cache
def clocks() -> dict[str, Clock]:
    return _found_in("clocks", "CLOCK")


@cache
def house_rules() -> dict[str, HouseRule]:
    return _found_in("house", "RULE")


def systems() -> dict[str, System]:
    return {clock.system.name: clock.system for clock in clocks().values()}


def clock_of(rules: Rules) -> Clock:
    return clocks()[rules.clock]


def system_of(rules: Rules) -> System:
    return clocks()[rules.clock].system


def system_for(sheet: Sheet) -> System:
    return next(system for system in systems().values() if isinstance(sheet, system.sheet_type))


def rules_in_play(rules: Rules) -> tuple[Rule, ...]:
    return clock_of(rules), *map(house_rules().__getitem__, rules.house)


def house_rules_on(rules: Rules) -> list[HouseRule]:
    """Unlike `rules_in_play` it passes over unknown names, which a log under audit may hold."""
    return [house_rules()[name] for name in rules.house if name in house_rules()]


def _found_in(folder: str, attribute: str) -> dict[str, Any]:
    package = import_module(f".{folder}", __package__)
    names = (found.name for found in pkgutil.iter_modules(package.__path__))
    modules = (import_module(f".{name}", package.__name__) for name in names)
    found = (getattr(module, attribute) for module in modules if hasattr(module, attribute))
    return {rule.name: rule for rule in found}
