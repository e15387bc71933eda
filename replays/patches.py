"""JSON merge patches (RFC 7386), which carry one view to the next."""

from typing import Any, cast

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
