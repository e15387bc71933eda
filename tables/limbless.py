"""Gives the shipped entries their words for a victim without limbs."""

import re

from msgspec import Struct
from msgspec.structs import replace

from ..events.effects import Effects
from .critical import CriticalEntry, CriticalTable
from .editions import plain_name

Blows = tuple[str, str, str]  # light, telling and ruinous


class Retelling(Struct, frozen=True, forbid_unknown_fields=True):
    """The words that name a limb, and the sentences that replace an entry which has one."""

    limbs: tuple[str, ...]
    results: dict[str, str]
    blows: dict[str, Blows]
    fumbles: dict[str, Blows]

    def table(self, table: CriticalTable) -> CriticalTable:
        """The table with the words `limbless` in each entry that speaks of a limb."""
        name = plain_name(table.name)
        if (blows := self.blows.get(name) or self.fumbles.get(name)) is None:
            return table
        limb = re.compile(rf"\b(?:{'|'.join(self.limbs)})\b")

        def retold(entry: CriticalEntry) -> CriticalEntry:
            if not limb.search(" ".join(entry.texts(True) | entry.texts(False)).lower()):
                return entry
            return self._retold(entry, blows, is_fumble=name in self.fumbles)

        return replace(table, rows=tuple(tuple(map(retold, row)) for row in table.rows))

    def _retold(self, entry: CriticalEntry, blows: Blows, is_fumble: bool) -> CriticalEntry:
        if (branch := entry.branch) is None:
            blow = blows[_weight(entry.effects)]
            result = "" if is_fumble else self._result(entry.effects)
            return replace(entry, limbless=f"{blow} {result}".strip())
        worn, bare = (
            replace(end, limbless=self._result(end.effects)) for end in (branch.worn, branch.bare)
        )
        branch = replace(branch, worn=worn, bare=bare)
        return replace(entry, limbless=blows[_weight(bare.effects)], branch=branch)

    def _result(self, effects: Effects) -> str:
        derived = {"dies_at_once": effects.dies_in == 0, "stun": _is_stunned(effects), "none": True}
        found = (key for key in self.results if derived.get(key) or getattr(effects, key, None))
        return self.results[next(found)]


def _weight(effects: Effects) -> int:
    """0 for a light blow, 1 for a telling one and 2 for a ruinous one."""
    if effects.dies_in is not None or effects.useless or effects.grade in ("serious", "severed"):
        return 2
    fells = effects.unconscious or effects.prone or effects.downed
    return int(bool(fells or effects.grade or effects.grapple or _is_stunned(effects)))


def _is_stunned(effects: Effects) -> bool:
    return bool(effects.stun or effects.penalty_stun)
