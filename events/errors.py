"""The one kind of error that is a user's to mend, and the words that help them do it."""

from collections.abc import Iterable
from difflib import get_close_matches
from unicodedata import normalize

_MOST_LISTED = 12
_LONGEST_COMPARED = 100


class InputError(Exception):
    """Bad input. The message names the place and the cause, and is shown as it is."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to end an error with: the nearest known name, else all of a short list."""
    names = {name.casefold(): name for name in known}
    if nearest := get_close_matches(word[:_LONGEST_COMPARED].casefold(), names, n=1):
        return f' Did you mean "{names[nearest[0]]}"?'
    if 0 < len(names) <= _MOST_LISTED:
        return f" Choose from: {', '.join(names.values())}."
    return ""


def name_key(name: str) -> str:
    """What names are compared by, so that `Two-Handed_Sword` finds `two handed sword`."""
    return "".join(filter(str.isalnum, normalize("NFKC", name).casefold()))
