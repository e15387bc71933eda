"""Finds what would stop a fight halfway: names that lead to no table."""

from collections.abc import Iterator

from ..events.errors import InputError, did_you_mean
from .attack import AttackTable
from .critical import SEVERITY_COLUMNS
from .importing.report import Note, Remedy
from .library import Library, Table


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


def missing_criticals(table: Table, library: Library) -> Iterator[Note]:
    """A note for each critical table that an imported table leads to, and the library lacks."""
    for name in sorted(table.critical_tables) if isinstance(table, AttackTable) else ():
        if not library.has("critical", name):
            hint = did_you_mean(name, library.names("critical"))
            message = f'There is no critical table "{name}".{hint} Import it too, or name another.'
            yield Note("note", message, remedy=Remedy("names", name))
