"""The creatures that come with critlog, as `[[combatant]]` entries."""

from functools import cache
from typing import Any

from .editions import Edition
from .shipped import PACK, pack_document

SYSTEMS: tuple[Edition, ...] = ("d100", "rmu")
"""The systems that every creature has figures for."""


@cache
def bestiary(system: str) -> dict[str, dict[str, Any]]:
    """The creatures' entries for one of `SYSTEMS`, by name. Copy one before changing it."""
    files = sorted((PACK / "bestiary").glob("*.toml"))
    return {
        entry["name"]: {key: entry[key] for key in entry if key not in SYSTEMS} | entry[system]
        for document in map(pack_document, files)
        for entry in document["creature"]
    }
