"""Printing a fight: its transcript for people, or its summary for scripts."""

import json
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ...replays.hindsight import Hindsight
from ...replays.story import Entry, EntryKind, undone_seqs
from ...replays.summary import standings, summary
from .terminal import plain

_STYLES: dict[EntryKind, str] = {
    "round": "bold underline",
    "step": "bold",
    "initiative": "dim",
    "declaration": "dim",
    "critical": "red",
    "fumble": "yellow",
    "healing": "green",
    "death": "bold red",
    "ruling": "cyan",
    "undo": "cyan",
    "dispute": "magenta",
    "end": "bold",
}
_INDENTS: dict[EntryKind, int] = {"round": 0, "step": 1, "end": 0, "critical": 3, "fumble": 3}
_USUAL_INDENT = 2
# Wide enough that a table in a file or a pipe is never wrapped.
_UNBOUNDED = 10_000


def print_fight(fight: int, seen: Hindsight, *, as_json: bool) -> None:
    if as_json:
        print_json(summary(fight, seen))
        return
    Console().print(Text("\n").join([*_lines(seen.story), Text()]), soft_wrap=True)
    print_table(standings(seen.view))


def print_json(document: object) -> None:
    """All in ASCII, so that no name can reach a terminal as a control character."""
    print(json.dumps(document, indent=2), flush=True)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the header."""
    table = Table(*rows[0], box=None, pad_edge=False)
    for row in rows[1:]:
        table.add_row(*(Text(_one_line(cell)) for cell in row))
    Console(width=None if Console().is_terminal else _UNBOUNDED).print(table)


def _lines(story: Sequence[Entry]) -> Iterator[Text]:
    """Each line starts with its event's number, which `--at` and `fork` take."""
    digits = len(str(story[-1].seq)) if story else 0
    undone = undone_seqs(story)
    for entry in story:
        if entry.kind == "round":
            yield Text()
        indent = "  " * _INDENTS.get(entry.kind, _USUAL_INDENT if entry.round else 0)
        words = (_one_line(entry.text), _STYLES.get(entry.kind, ""))
        if entry.seq in undone:
            words = (f"(undone) {words[0]}", "dim")
        yield Text.assemble((f"{entry.seq:>{digits}}", "dim"), "  ", indent, words)


def _one_line(text: str) -> str:
    """A line break in a name or a note could pass for a line of the transcript."""
    return plain(" ".join(text.split()))
