"""Loads a GM's own clocks, house rules and traits, from folders that a command names."""

import sys
import traceback
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from ..engine.registry import RULEBOOK
from ..events.errors import InputError
from ..tables.places import at_place

_INSTANCES = ("CLOCK", "RULE", "TRAIT")

loaded_folders: list[Path] = []
"""Those that this process has loaded, which a process that works for it must load too."""


def load_plugins(folder: Path) -> None:
    """Runs each Python file in the folder, and adds its rule to the rulebook. Raises InputError."""
    if not folder.is_dir():
        raise InputError(f"--plugins: there is no folder {folder}.")
    if folder.resolve() in loaded_folders:
        return
    files = sorted(file for file in folder.glob("*.py") if not file.name.startswith((".", "_")))
    if not files:
        raise InputError(f"--plugins: {folder} holds no Python file.")
    for file in files:
        with at_place(str(file)):
            module = _run(file)
            rules = [getattr(module, name) for name in _INSTANCES if hasattr(module, name)]
            if not rules:
                raise InputError("It names no CLOCK, RULE or TRAIT.")
            for rule in rules:
                RULEBOOK.add(rule)
    loaded_folders.append(folder.resolve())


def _run(file: Path) -> ModuleType:
    spec = spec_from_file_location(f"critlog_plugin_{file.stem}", file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)  # msgspec looks types up there
    try:
        spec.loader.exec_module(module)
    except ImportError as error:
        raise InputError(f"{error}. A plug-in imports from critlog.engine.plugin.") from error
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f"Line {frame.lineno}: " for frame in frames if frame.filename == spec.origin]
        raise InputError(f"{''.join(lines[-1:])}{type(error).__name__}: {error}") from error
    return module
