"""How `odds` and `simulate` print their chances."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from .terminal import grid


def percent(chance: float) -> str:
    """What can happen never reads as 0%, nor what can fail as 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < round(chance, 12) < 1 else f"{chance:.1%}"


def figures(headings: Sequence[str], rows: Iterable[Sequence[str]], names: int = 0) -> list[Text]:
    """A table in which every column holds numbers, but for the one at index `names`."""
    numbers = [heading for heading in headings if heading != headings[names]]
    return grid(headings, rows, numbers, ruled=True)
