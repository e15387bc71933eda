"""Printing a fight: its transcript for people, or its summary for scripts."""

import json
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console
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


def print_fight(fight: int, seen: Hindsight, *, as_json: bool) -> None:
    if as_json:
        print_json(summary(fight, seen))
        return
    _print([*_lines(seen.story), Text()])
    print_table(standings(seen.view))


def print_json(document: object) -> None:
    """All in ASCII, so that no name can reach a terminal as a control character."""
    print(json.dumps(document, indent=2), flush=True)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first row is the header."""
    cells = [[_one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    header, *lines = ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in cells)
    _print([Text(header, "bold"), *map(Text, lines)])


def _print(lines: Iterable[Text]) -> None:
    """As `Text`, nothing is read as markup. A line stays one line, for grep."""
    Console().print(Text("\n").join(lines), soft_wrap=True)


def _lines(story: Sequence[Entry]) -> Iterator[Text]:
    """Each line starts with its event's number, which `--at` and `fork` take."""
    if story and story[-1].kind == "round":
        story = story[:-1]  # a heading with nothing under it yet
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
