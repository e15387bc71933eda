"""The tables of a recorded fight: its own copies of those it has used, and those it still needs."""

from ..engine.kernel.state import Fight
from ..events.errors import name_key
from ..events.log import FightRow, Log
from ..events.storage import StorageError
from ..tables.content import digest_of
from ..tables.library import Library, Table, table_from_content
from .fold import fold


def pinned_library(log: Log, fight: Fight, base: Library) -> Library:
    """`base`, with each table that the fight has used as it was when first used.

    It is `base` itself if none has changed since, so fights share what is worked out from it.
    """
    changed: list[Table] = []
    for (kind, name), digest in fight.record.pins.items():
        content = _pinned_content(log, name, digest)
        if not (base.has(kind, name) and base.table(kind, name).digest == digest):
            changed.append(table_from_content(content))
    return base.with_tables(changed) if changed else base


def fight_that_needs(table: Table, log: Log, library: Library) -> FightRow | None:
    """An unended fight that could come to use the table and has no copy, or None."""
    unended = (row for row in log.fights() if not row.ended)
    return next((row for row in unended if _needs(fold(log, row.id), table, log, library)), None)


def _needs(fight: Fight, table: Table, log: Log, library: Library) -> bool:
    """Whether a fight could come to use this table, and has no copy of it."""
    if (table.kind, table.name) in fight.record.pins:
        return False
    in_use = pinned_library(log, fight, library)
    weapons = (w for each in fight.scene.combatants.values() for w in each.weapons.values())
    attacks = {weapon.table for weapon in weapons if in_use.has("attack", weapon.table)}
    criticals = {name for attack in attacks for name in in_use.attack(attack).critical_tables}
    return name_key(table.name) in map(name_key, attacks if table.kind == "attack" else criticals)


def _pinned_content(log: Log, name: str, digest: str) -> str:
    content = log.table(digest)
    if content is None or digest_of(content) != digest:
        raise StorageError(
            f'{log.path} is damaged: its copy of the table "{name}" is missing or changed. '
            "Go on from a backup."
        )
    return content
