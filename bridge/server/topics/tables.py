"""Browsing tables. A GM's own may be copied from a book, so no other seat is ever sent one."""

from typing import Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import asdict

from ....engine.kernel.audience import includes
from ....events.errors import InputError, name_key
from ....events.limits import Bonus, Name
from ....events.weapons import Weapon
from ....tables.editions import EDITIONS, Edition, edition_of
from ....tables.export import Format, export_table
from ....tables.importing.saving import file_stem
from ....tables.library import KINDS, Kind, Library, Table
from ..campaign import Campaign
from ..table_pages import LookUpResult, TablePage, find, page_of
from .topic import ANY_SEAT, Arguments, Asking, Slow, Topic

# "folder" is that of --tables. "fight" is a fight's copy of a table that has since gone.
Origin = Literal["shipped", "imported", "folder", "fight"]

_SHIPPED = Library()


class WhichTables(Arguments, frozen=True, kw_only=True):
    """The tables of the connection's fight, or with `latest` those that a new fight would use."""

    latest: bool = False


class NamedTable(WhichTables, frozen=True, kw_only=True):
    kind: Kind
    name: Name


class LookUpRequest(NamedTable, frozen=True, kw_only=True):
    roll: Bonus
    column: Name
    unmodified: bool = False


class ExportRequest(NamedTable, frozen=True, kw_only=True):
    format: Format = "xlsx"


class ListedTable(Struct, frozen=True, omit_defaults=True):
    """A line of the index. `changed` means that the fight and a new fight differ on this table."""

    kind: Kind
    name: str
    group: Literal["attack", "critical", "fumble"]
    origin: Origin
    changed: bool = False
    edition: Edition = "d100"


class Origins(NamedTuple):
    """Where each of a campaign's tables came from. Safe to use in any thread."""

    library: Library
    imported: frozenset[str]  # digests

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        """The origins of the campaign's tables as they are now."""
        imported = campaign.imported_tables.tables.values()
        return cls(campaign.tables, frozenset(table.digest for table in imported))

    def of_table(self, table: Table) -> Origin:
        """Where one table came from."""
        if table.digest in self.imported:
            return "imported"
        if _SHIPPED.is_shipped(table):
            return "shipped"
        return "folder" if self.library.uses(table) else "fight"


class WeaponLine(Weapon, frozen=True, kw_only=True, omit_defaults=False):
    """A line of the weapon list, with its defaults written out for the page."""


class TableIndex(Struct, frozen=True):
    tables: list[ListedTable]
    most_uploaded: int  # in bytes, for all the files of one import
    weapons: list[WeaponLine]
    rmu_weapons: list[WeaponLine]
    edition: Edition  # that of the connection's fight


class TableFile(Struct, frozen=True):
    name: str
    data: bytes


def tables(asking: Asking, which: WhichTables) -> Slow:
    """The index of the tables that the seat may see, and each edition's weapon list."""
    library, is_gm = _library(asking, which), asking.seat.role == "gm"
    other = _library(asking, WhichTables(latest=not which.latest))
    origins = Origins.of(asking.campaign)
    most_uploaded = asking.campaign.limits.gm_message * 5 // 8  # base64 takes a third more
    edition = asking.fight.state.scene.rules.system.table_edition if asking.fight else "d100"

    def weapons(of: Edition) -> list[WeaponLine]:
        shipped = _SHIPPED.of_edition(of).weapons
        seen = (w for w in library.of_edition(of).weapons if is_gm or w in shipped)
        return [WeaponLine(**asdict(each)) for each in sorted(seen, key=lambda each: each.name)]

    def listing() -> TableIndex:
        fumbles = {
            name_key(weapon.fumble_table)
            for e in EDITIONS
            for weapon in library.of_edition(e).weapons
        }
        everything = (table for kind in KINDS for table in library.tables(kind))
        listed = [
            ListedTable(
                t.kind,
                t.name,
                _group(t, fumbles),
                origins.of_table(t),
                not other.uses(t),
                edition_of(t.name),
            )
            for t in everything
            if is_gm or library.is_shipped(t)
        ]
        return TableIndex(listed, most_uploaded, weapons("d100"), weapons("rmu"), edition)

    return Slow(listing)


def table(asking: Asking, named: NamedTable) -> Slow:
    """A whole table, as the page draws it."""
    chosen = _chosen(asking, named)
    return Slow(lambda: page_of(chosen))


def look_up(asking: Asking, request: LookUpRequest) -> LookUpResult:
    """Where a roll falls in a table, and what it gives."""
    chosen, fumbles_to = _chosen(asking, request), None
    if request.unmodified and chosen.kind == "attack":
        known = _library(asking, request) if asking.seat.role == "gm" else _SHIPPED
        fumbles_to = known.of_edition(edition_of(chosen.name)).weapon(chosen.name).fumble
    return find(chosen, request.roll, request.column, fumbles_to)


def export(asking: Asking, request: ExportRequest) -> Slow:
    """A table as a file: its name and its bytes."""
    chosen = _chosen(asking, request)
    name = f"{file_stem(chosen.name)}.{request.format}"
    return Slow(lambda: TableFile(name, export_table(chosen, request.format)))


def _library(asking: Asking, which: WhichTables) -> Library:
    """The campaign's tables, under the fight's copies of those that the seat has seen it use."""
    if which.latest or (live := asking.fight) is None:
        return asking.campaign.tables
    if asking.seat.role == "gm":
        return live.tables
    record = live.state.record
    seen = {
        digest for digest, audience in record.pins_seen if includes(audience, asking.seat, record)
    }
    copies = (
        live.tables.table(kind, name)
        for (kind, name), digest in record.pins.items()
        if digest in seen
    )
    return asking.campaign.tables.with_tables(copies)


def _chosen(asking: Asking, named: NamedTable) -> Table:
    """The table that a request names. Raises InputError if the seat may not see it."""
    in_use = _library(asking, named)
    if asking.seat.role == "gm":
        return in_use.table(named.kind, named.name)
    shipped = _SHIPPED.table(named.kind, named.name)  # whose error names none of the GM's
    if not in_use.uses(shipped):
        raise InputError(f'The GM plays with a "{shipped.name}" table of their own.')
    return shipped


def _group(table: Table, fumbles: set[str]) -> Literal["attack", "critical", "fumble"]:
    return "fumble" if table.kind == "critical" and name_key(table.name) in fumbles else table.kind


TOPICS = (
    Topic("tables", WhichTables, TableIndex, tables, ANY_SEAT),
    Topic("table", NamedTable, TablePage, table, ANY_SEAT),
    Topic("look_up", LookUpRequest, LookUpResult, look_up, ANY_SEAT),
    Topic("export_table", ExportRequest, TableFile, export),
)
