"""Finds what would stop a fight halfway: names that lead to no table."""

from collections.abc import Iterator

from ..events.errors import InputError
from .attack import AttackTable
from .critical import SEVERITY_COLUMNS
from .library import Library


def broken_links(library: Library) -> Iterator[str]:
    """A sentence for each weapon or attack table that leads to a missing table or column."""
    for weapon in library.weapons:
        try:
            library.attack(weapon.table)
            library.critical(weapon.fumble_table).lookup(1, weapon.fumble_column)
        except InputError as error:
            yield f'Weapon "{weapon.name}": {error}'
    for table in library.tables("attack"):
        assert isinstance(table, AttackTable)
        for name in sorted(table.critical_tables):
            try:
                for severity in SEVERITY_COLUMNS:
                    library.critical(name).lookup(1, severity)
            except InputError as error:
                yield f'Attack table "{table.name}": {error}'
