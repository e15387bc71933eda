"""The pack that comes with critlog. Each table is read when it is first asked for."""

from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import convert

from ..events.errors import name_key
from ..events.weapons import Weapon
from .critical import CriticalTable
from .edition_rules import in_edition
from .editions import EDITIONS, Edition, edition_name
from .handless import Phrases, Rewording
from .limbless import Retelling
from .places import at_place
from .reading import Document, Table, WeaponKeys, parse_toml, read_table, read_weapon, read_weapons

Kind = Literal["attack", "critical"]
KINDS: tuple[Kind, ...] = ("attack", "critical")

PACK = Path(__file__).parent / "pack"
WEAPON_LIST = "weapons.toml"
_PACKS: dict[Edition, Path] = {"d100": PACK, "rmu": PACK / "rmu"}
_FOLDERS: dict[Kind, tuple[str, ...]] = {
    "attack": ("attacks",),
    "critical": ("criticals", "fumbles"),
}


@cache
def shipped_files(kind: Kind) -> dict[str, Path]:
    """The pack's files of a kind, of both editions, by the `name_key` of each table."""
    return {
        name_key(edition_name(path.stem, edition)): path
        for edition in EDITIONS
        for folder in _FOLDERS[kind]
        for path in sorted((_PACKS[edition] / folder).glob("*.toml"))
    }


def pack_document(path: Path | str) -> Document:
    """The keys of one of the pack's TOML files."""
    return parse_toml((PACK / path).read_text(encoding="utf-8"))


def shipped_table(kind: Kind, name: str) -> Table | None:
    """The pack's table of a kind and name, or None if it has none."""
    path = shipped_files(kind).get(name_key(name))
    return _read(path) if path else None


@cache
def shipped_weapons(edition: Edition = "d100") -> tuple[Weapon, ...]:
    """An edition's weapons, in the order of its list. RMU's list gives only what differs."""
    weapons = _weapon_list("d100")
    if edition == "rmu":
        weapons = {
            name: weapons[name] | {"reload": 0} | keys for name, keys in _weapon_list("rmu").items()
        }
    return tuple(in_edition(read_weapon(name, keys), edition) for name, keys in weapons.items())


def _weapon_list(edition: Edition) -> WeaponKeys:
    return read_weapons(pack_document(_PACKS[edition] / WEAPON_LIST))


@cache
def _read(path: Path) -> Table:
    with at_place(path):
        table = read_table(pack_document(path), path.stem)
    if not isinstance(table, CriticalTable):
        return table
    table = _for_the_limbless().table(table)
    return _for_the_handless().table(table) if path.parent.name == "criticals" else table


@cache
def _for_the_limbless() -> Retelling:
    return convert(pack_document("limbless.toml"), Retelling)


@cache
def _for_the_handless() -> Rewording:
    return Rewording(convert(pack_document("handless.toml"), Phrases))
