"""Reads a GM's folder of tables."""

from pathlib import Path

from ..events.errors import InputError
from .limits import read_limited
from .places import at_place
from .reading import Document, Table, decode_text, parse_toml, read_table, read_weapons

WEAPON_LIST = "weapons.toml"


def read_overlay(folder: Path) -> tuple[list[Table], dict[str, Document]]:
    """The folder's tables, and the keys that its weapon list gives. Raises InputError."""
    if not folder.is_dir():
        raise InputError(f"{folder}: There is no such folder of tables.")
    tables: list[Table] = []
    weapons: dict[str, Document] = {}
    for path in sorted(folder.rglob("*.toml")):
        with at_place(path):
            document = parse_toml(decode_text(read_limited(path)))
            if path.name == WEAPON_LIST:
                weapons |= read_weapons(document)
            else:
                tables.append(read_table(document, path.stem))
    return tables, weapons
