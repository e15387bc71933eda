"""Printing a fight: its transcript for people, or its summary for scripts."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ...replays.story import Entry, EntryKind, undone_seqs
from ...replays.summary import standings, summary
from ...replays.view_at import FightAt
from .terminal import grid, one_line, print_json, print_lines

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


def print_fight(fight: int, seen: FightAt, *, as_json: bool) -> None:
    """Prints a fight's transcript and standings, or with `as_json` its summary."""
    if as_json:
        print_json(summary(fight, seen))
        return
    header, *rows = standings(seen.view)
    print_lines(*_lines(seen.story), Text(), *grid(header, rows))


def _lines(story: Sequence[Entry]) -> Iterator[Text]:
    """The story's lines, each after its event's number, which `--at` and `fork` take."""
    if story and story[-1].kind == "round":
        story = story[:-1]  # a heading with nothing under it yet
    digits = len(str(story[-1].seq)) if story else 0
    undone = undone_seqs(story)
    for entry in story:
        if entry.kind == "round":
            yield Text()
        indent = "  " * _INDENTS.get(entry.kind, _USUAL_INDENT if entry.round else 0)
        words = (one_line(entry.text), _STYLES.get(entry.kind, ""))
        if entry.seq in undone:
            words = (f"(undone) {words[0]}", "dim")
        yield Text.assemble((f"{entry.seq:>{digits}}", "dim"), "  ", indent, words)
