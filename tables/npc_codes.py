"""The shorthand of NPC lists that comes with critlog."""

from functools import cache

from .shipped import pack_document


@cache
def shipped_codes() -> dict[str, dict[str, str]]:
    """What each shipped code stands for, by list, such as "weapons". Callers must not change it."""
    return pack_document("npc-codes.toml")["codes"]
