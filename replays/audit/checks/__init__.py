"""The checks of single events. Adding some is adding a file that names a `Checks` `checks`."""

import pkgutil
from collections import defaultdict
from functools import cache
from importlib import import_module

from ....events.event import Event
from .registry import Check


@cache
def checks_by_type() -> dict[type[Event], list[Check]]:
    found: defaultdict[type[Event], list[Check]] = defaultdict(list)
    for module in pkgutil.iter_modules(__path__):
        if checks := getattr(import_module(f".{module.name}", __name__), "checks", None):
            for kind, of_kind in checks.by_type.items():
                found[kind] += of_kind
    return dict(found)
