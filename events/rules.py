"""The rule settings that a fight is played by, pinned in its first event."""

from msgspec import Struct


class Rules(Struct, frozen=True, kw_only=True):
    """Every setting is written out, so a later change of a default leaves old fights alone."""

    clock: str
    system: str
    house: tuple[str, ...]
    settings: dict[str, int]
