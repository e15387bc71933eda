"""What all the readers of a list's cells share: numbers, empty cells, and the NPC being built."""

import re
from dataclasses import dataclass, field

from ....events.errors import name_key
from ....events.reading import quoted
from ...kernel.sheet_entries import Entry

YES = frozenset({"y", "yes", "x", "1", "true", "s", "\u2713", "\u2714"})
NO = frozenset({"n", "no", "0", "false"})

_NOTHING = re.compile(r"[-\u2013\u2014\u2212?. ]*|#?n[/.]?a\.?|none|nil|null", re.IGNORECASE)
_WHOLE = re.compile(r"([-+]?) ?(\d{1,3}(?:[,. '\u2019]\d{3})+|\d{1,18})(?:[.,]0{1,2})?")
_DASHES = str.maketrans("\u2212\u2013\u2014", "---")


def is_nothing(cell: str) -> bool:
    """Whether a cell says that there is nothing to give, as "", "-" and "n/a" do."""
    return bool(_NOTHING.fullmatch(cell))


def with_plain_dashes(cell: str) -> str:
    """The cell with a hyphen for each minus sign and dash."""
    return cell.translate(_DASHES)


def number_in(cell: str) -> int | None:
    """The whole number that a cell is, with any separators or zero decimals, or None."""
    found = _WHOLE.fullmatch(with_plain_dashes(cell).strip())
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


@dataclass
class NpcDraft:
    """One NPC while its row is read."""

    entry: Entry = field(default_factory=Entry)
    remarks: list[str] = field(default_factory=list[str])  # for the GM's notes
    assumed: list[str] = field(default_factory=list[str])
    warnings: list[str] = field(default_factory=list[str])
    unknown_codes: list[str] = field(default_factory=list[str])
    shield_in_db: bool = False

    def set_aside(self, heading: str, words: str, code: str = "") -> None:
        """Puts words that weren't read into the notes, and says so. `code` is what to look up."""
        self.remarks.append(f"{heading}: {words}")
        self.warnings.append(f"{quoted(words)} under {heading} was not read, and is in the notes")
        self.unknown_codes += [code] if name_key(code) else []

    def extend(self, key: str, items: list[str]) -> None:
        """Adds to a list of the entry's, with no item twice."""
        self.entry[key] = [*dict.fromkeys((*self.entry.get(key, ()), *items))]
