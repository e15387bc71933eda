"""What an imported table is called, and so which shipped table it takes the place of."""

import re
from difflib import get_close_matches

from ...events.errors import InputError, name_key
from ..limits import LONGEST_NAME
from ..shipped import Kind, shipped_files, shipped_table
from .report import Draft, ImportOptions, Remedy
from .sheets import clean

_LABELS = re.compile(r"attacks?|criticals?|crit|creatures?|tables?|charts?")
_NEAR_ENOUGH = 0.8


def settle_name(kind: Kind, draft: Draft) -> None:
    """Give the draft the shipped spelling of its name, if there is one. Raises InputError."""
    if not name_key(draft.name):
        raise InputError("The table has no name. Put a title above it, or give it its own file.")
    if len(draft.name) > LONGEST_NAME:
        raise InputError(
            f"The table's name is over the limit of {LONGEST_NAME} characters. Give it another."
        )
    if shipped := shipped_table(kind, draft.name):
        draft.name = shipped.name
        return
    stem = _LABELS.sub("", name_key(draft.name))
    for key in get_close_matches(stem, shipped_files(kind), n=1, cutoff=_NEAR_ENOUGH):
        near = shipped_table(kind, key)
        assert near is not None
        message = f'Under the name "{near.name}", it would take the place of the shipped table.'
        draft.add("note", message, remedy=Remedy("names", draft.found_as, near.name))


def critical_name(name: str, options: ImportOptions) -> str:
    """The name of a critical table that an attack table leads to."""
    name = clean(options.renamed(name))
    shipped = shipped_table("critical", name)
    return shipped.name if shipped else name
