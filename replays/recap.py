"""A fight in Markdown, to post to the group: its blows, its criticals and how it ended."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..engine.views.types import View
from .story import Entry, EntryKind, undone_seqs
from .summary import standings

_BOOKKEEPING: set[EntryKind] = {"step", "initiative", "declaration", "ruling", "undo"}
# What opens markup, HTML, an entity, a mention or a bare link in some dialect of Markdown.
_MARKUP = re.compile(r"[\\`*_~\[\]<>|&#$@!]|:(?=\S)|(?<=www)\.|(^[-+]|(?<=\d)[.)])(?= )", re.I)


def recap(story: Sequence[Entry], view: View) -> str:
    """A fight's story and outcome as Markdown, to post to the group."""
    return "\n".join([f"# {_escaped(view.name)}", *_rounds(story), *_outcome(view), ""])


def _rounds(story: Sequence[Entry]) -> Iterator[str]:
    for entry in _as_it_stands(story):
        if entry.kind == "round":
            yield f"\n## {_escaped(entry.headline)}\n"
        elif entry.round == 0 and entry.kind in ("arrival", "note"):
            continue  # the title and the last table name everyone
        elif entry.kind not in _BOOKKEEPING:
            yield from _item(entry)


def _item(entry: Entry) -> Iterator[str]:
    headline = _escaped(entry.headline)
    if entry.kind in ("critical", "fumble"):
        effects = f": {_escaped(', '.join(entry.effects))}" if entry.effects else ""
        yield f"- **{headline}**{effects}"
        yield f"  > {_escaped(entry.quote)}"
    else:
        yield f"- **{headline}**" if entry.kind in ("death", "end") else f"- {headline}"


def _as_it_stands(story: Sequence[Entry]) -> list[Entry]:
    """The story without what was undone, and with each critical in its last wording."""
    undone = undone_seqs(story)
    wordings = {entry.rewords: entry.quote for entry in story if entry.rewords is not None}
    return [replace(e, quote=wordings.get(e.seq, e.quote)) for e in story if e.seq not in undone]


def _outcome(view: View) -> Iterator[str]:
    yield "\n## How they stand\n"
    header, *rows = standings(view)
    for row in (header, ["---"] * len(header), *([_escaped(c) for c in row] for row in rows)):
        yield f"| {' | '.join(row)} |"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
