"""What `odds` and `simulate` share: KEY=VALUE options, and tables of chances."""

from collections.abc import Collection, Iterable, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ...events.errors import InputError
from .terminal import plain

_WIDTH_OF_A_FILE = 200


def pairs_of(given: Iterable[str], option: str) -> dict[str, str]:
    """Raises InputError."""
    pairs: dict[str, str] = {}
    for pair in given:
        key, _, value = (part.strip() for part in pair.partition("="))
        if not key or not value:
            raise InputError(f'{option}: expected KEY=VALUE, not "{pair}".')
        if pairs.setdefault(key, value) != value:
            raise InputError(f"{option}: {key} is given twice.")
    return pairs


def percent(chance: float) -> str:
    """What can happen never reads as 0%, nor what can fail as 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < round(chance, 12) < 1 else f"{chance:.1%}"


def text(words: str, style: str = "") -> Text:
    return Text(plain(words), style)


def grid(headings: Sequence[str], rows: Iterable[Sequence[str]], words: Collection[str]) -> Table:
    """Columns are set to the right, but for those whose headings are among `words`."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        side = "left" if heading in words else "right"
        table.add_column(text(heading), justify=side, overflow="fold")
    for row in rows:
        table.add_row(*map(text, row))
    return table


def show(*parts: RenderableType) -> None:
    console = Console()
    if not console.is_terminal:
        console.width = _WIDTH_OF_A_FILE
    for part in parts:
        console.print(part)
