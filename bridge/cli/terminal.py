"""All that the commands print goes through here, so that users' text stays text."""

import json
import re
import sys
from collections.abc import Collection, Iterable, Sequence

from msgspec import to_builtins
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WIDTH_OF_A_FILE = 10_000


def plain(text: str) -> str:
    """Spells out what a terminal would obey rather than show. Tabs and new lines stay."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    """The text as one line, so that a line break in a name can't pass for critlog's own."""
    return plain(" ".join(text.expandtabs(1).splitlines()))


def styled(words: object, style: str = "") -> Text:
    """One line. As `Text`, nothing in it is read as markup."""
    return Text(one_line(str(words)), style)


def say(*lines: str) -> None:
    """Prints lines to stdout at once, as plain text."""
    print(plain("\n".join(lines)), flush=True)


def mention(words: str) -> None:
    """Prints a remark on stderr, apart from the command's result."""
    print(f"critlog: {plain(words)}", file=sys.stderr)


def print_json(document: object) -> None:
    """Prints JSON in ASCII, so that no name can reach a terminal as a control character."""
    print(json.dumps(to_builtins(document), indent=2), flush=True)


def print_toml(document: str) -> None:
    """What a terminal would obey can only stand in a string, where it has an escape."""
    print(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", document), end="", flush=True)


def print_lines(*lines: Text) -> None:
    """Prints these lines without wrapping any, for grep."""
    Console().print(Text("\n").join(lines), soft_wrap=True)


def grid(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    numbers: Collection[str] = (),
    *,
    ruled: bool = False,
) -> list[Text]:
    """The lines of a table. Columns whose headings are among `numbers` are set to the right."""
    rule = box.SIMPLE_HEAD if ruled else None
    table = Table(box=rule, show_edge=False, pad_edge=False, collapse_padding=ruled)
    for heading in headings:
        side = "right" if heading in numbers else "left"
        table.add_column(styled(heading), justify=side, overflow="fold")
    for row in rows:
        table.add_row(*map(styled, row))
    console = Console(width=None if sys.stdout.isatty() else _WIDTH_OF_A_FILE)
    drawn = console.render_lines(table, pad=False)
    lines = [Text.assemble(*((part.text, part.style or "") for part in line)) for line in drawn]
    for line in lines:
        line.rstrip()
    return lines
