"""JSON merge patches (RFC 7386), which carry one view to the next."""

from collections.abc import Callable
from itertools import compress
from operator import is_not
from typing import Any, cast

from msgspec import Struct, to_builtins
from msgspec.structs import astuple, replace

from .types import Card, View

Document = dict[str, Any]


def merge_patch(old: Document, new: Document) -> Document:
    """What turns `old` into `new`. A patch cannot tell a null from a missing key."""
    patch: Document = {key: None for key in old if key not in new}
    for key, value in new.items():
        before = old.get(key)
        if before == value:
            continue
        if isinstance(before, dict) and isinstance(value, dict):
            value = merge_patch(cast(Document, before), cast(Document, value))
        patch[key] = value
    return patch


class Patcher:
    """Makes the patches of several seats at one moment, and only once what their views share."""

    def __init__(self) -> None:
        # By the ids of the old and the new. Both are held too, so that no id is used again.
        self._made: dict[tuple[int, int], tuple[Document, object, object]] = {}

    def patch(self, old: View, new: View) -> Document:
        """The merge patch from one view to the next, at the cost of only what differs.

        What is sent whole is left as it is in the view, for the encoder.
        """
        return self._once(self._view_patch, old, new)

    def _view_patch(self, old: View, new: View) -> Document:
        patch: Document = {}
        was, now = astuple(old), astuple(new)
        fields = zip(View.__struct_fields__, was, now, strict=True)
        for key, before, after in compress(fields, map(is_not, was, now)):
            if before != after:
                if isinstance(before, Struct) and isinstance(after, Struct):
                    patch[key] = merge_patch(*to_builtins((before, after)))
                elif isinstance(before, dict) and isinstance(after, dict):
                    patch[key] = self._once(_map_patch, cast(Document, before), after)
                else:
                    patch[key] = after
        return patch

    def _once(self, make: Callable[[Any, Any], Document], old: object, new: Any) -> Document:
        if (pair := (id(old), id(new))) not in self._made:
            self._made[pair] = make(old, new), old, new
        return self._made[pair][0]


def _map_patch(old: Document, new: Any) -> Document:
    patch: Document = {}
    if list(old) == list(new):
        replaced = compress(old, map(is_not, old.values(), new.values()))
        changed = [key for key in replaced if new[key] != old[key]]
    else:
        changed = [key for key, value in new.items() if value != old.get(key)]
        patch = {key: None for key in old if key not in new}
    for key in changed:
        before, after = old.get(key), new[key]
        if isinstance(before, Card) and before.sheet and before.sheet is after.sheet:
            before, after = replace(before, sheet=None), replace(after, sheet=None)
        is_object = isinstance(before, Struct)
        patch[key] = merge_patch(*to_builtins((before, after))) if is_object else after
    return patch
