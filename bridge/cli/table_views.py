"""Tables and their results, as lines for a terminal and as JSON."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict

from ...engine.kernel.words import counted
from ...tables.attack import AttackResult, AttackTable
from ...tables.critical import CriticalEntry, Outcome
from ...tables.library import KINDS, Library, Table
from ...tables.locations import row_location
from ...tables.words import describe_effects
from ...tables.writing import grid_lines
from .terminal import grid, print_lines


class TableSummary(Struct, frozen=True):
    """A line of `tables list`. `ask_gm` counts the entries that the GM must confirm."""

    name: str
    kind: str
    shipped: bool
    rows: int
    columns: tuple[str, ...]
    ask_gm: int
    digest: str


def summaries(library: Library) -> list[TableSummary]:
    """Each table's line in `tables list`."""
    return [_summary(table, library) for kind in KINDS for table in library.tables(kind)]


def _summary(table: Table, library: Library) -> TableSummary:
    if isinstance(table, AttackTable):
        columns, asking = (f"AT 1-{len(table.armour_types)}",), 0
    else:
        columns, asking = table.columns, sum(entry.ask_gm for _, entry in table.entries())
    shipped = library.is_shipped(table)
    return TableSummary(
        table.name, table.kind, shipped, len(table.rows), columns, asking, table.digest
    )


def print_listing(listing: list[TableSummary]) -> None:
    """Prints the tables' summaries in columns."""
    rows = (
        (t.name, t.kind, "shipped" if t.shipped else "yours", t.rows, ", ".join(t.columns))
        for t in listing
    )
    print_lines(*grid(("Name", "Kind", "From", "Rows", "Columns"), rows, numbers=("Rows",)))


def check_lines(checked: list[TableSummary], faults: int) -> Iterator[str]:
    """The closing lines of `tables check`."""
    for line in checked:
        if line.ask_gm:
            yield f'"{line.name}" will ask the GM about {line.ask_gm} of its entries.'
    if checked:
        own = sum(not line.shipped for line in checked)
        yield f"{counted(len(checked), 'table')} checked ({own} yours): {counted(faults, 'fault')}."


def table_lines(table: Table) -> Iterator[str]:
    """A whole table, as `tables show` prints it."""
    yield f"{table.name} ({table.kind} table)"
    if isinstance(table, AttackTable):
        yield from _legend_lines(table)
        yield from grid_lines(table)
        return
    width = max(map(len, table.columns))
    for row in table.rows:
        yield f"\n{row[0].row} {row_location(table, row[0]) or ''}".rstrip()
        for column, entry in zip(table.columns, row, strict=True):
            for number, line in enumerate(entry_lines(entry)):
                yield f"  {'' if number else column:{width}}  {line}"


def attack_line(result: AttackResult) -> str:
    """An attack's result as a sentence."""
    if result.fumble:
        return "A fumble."
    criticals = [f"{critical.severity} {critical.table}" for critical in result.criticals]
    if not result.hits and not criticals:
        return "A miss."
    return f"{counted(result.hits, 'hit')}, {' and '.join(criticals) or 'no critical'}."


def entry_lines(entry: CriticalEntry) -> list[str]:
    """A critical's words and effects, with a line for each side of a branch."""
    lines = [_outcome_line(Outcome(entry.text, entry.effects))]
    if branch := entry.branch:
        lines.append(f"With {branch.gear}: {_outcome_line(branch.worn)}")
        lines.append(f"Without {branch.gear}: {_outcome_line(branch.bare)}")
    if entry.ask_gm:
        lines.append("Ask the GM: the words may say more than is coded.")
    return lines


def entry_document(entry: CriticalEntry) -> dict[str, object]:
    """An entry for `--json`, with every effect at the top level, so scripts need no defaults."""
    branch = entry.branch and {
        "gear": entry.branch.gear,
        "with": _flat(entry.outcome(worn=True)),
        "without": _flat(entry.outcome(worn=False)),
    }
    own = _flat(Outcome(entry.text, entry.effects))
    return own | {"ask_gm": entry.ask_gm, "row": entry.row, "branch": branch}


def _flat(outcome: Outcome) -> dict[str, object]:
    return {"text": outcome.text, **asdict(outcome.effects)}


def _outcome_line(outcome: Outcome) -> str:
    effects = describe_effects(outcome.effects)
    return f"{outcome.text} [{effects}]".strip() if effects else outcome.text


def _legend_lines(table: AttackTable) -> Iterator[str]:
    if table.critical:
        yield f"A critical with no type letter is {table.critical}."
    for letter, name in table.types.items():
        yield f"Type {letter} is {name}."
    for severity, parts in table.splits.items():
        yield f"Severity {severity} is {' and '.join(f'{p.severity} {p.table}' for p in parts)}."
