"""The combatants of a fight, held so that an event costs the same in a crowd as among a few."""

from collections.abc import Callable, Hashable, Iterable, Iterator, KeysView
from functools import reduce
from itertools import chain, compress
from operator import is_not
from typing import Any, TypeVar, TypeVarTuple

from msgspec import Struct
from msgspec.structs import replace

from .combatant import Combatant
from .selection import Row, Rows, RowsOf, Selection, contents

T = TypeVar("T")
Given = TypeVarTuple("Given")
Rank = Callable[[Combatant], Any]
_Chunks = list[list[Combatant]]
_Cache = dict[Hashable, tuple[object, Any]]  # by name: an answer's key, and the answer

_CHUNK_SIZE = 16
_MOST_CACHED = 200  # lest a rule that asks with a new function each time fill the memory


class Lineup(Struct, frozen=True, gc=False, eq=False):
    """A read-only mapping by id, in the order of joining.

    They are held in short chunks. The next lineup copies one and shares the rest, so two lineups
    also show quickly where they differ. Until someone joins or a sheet changes, they share the
    answers that they have worked out. Those never change a result, only how soon it comes.

    It keeps the functions and values that it is asked with. None may lead back to it, as a scene
    or a play does: the garbage collector passes states over, and would never free the cycle.
    """

    _places: dict[str, tuple[int, int]]  # a chunk, and a place in it
    _chunks: _Chunks
    _cache: _Cache

    @staticmethod
    def of(combatants: Iterable[Combatant]) -> "Lineup":
        return reduce(Lineup.joined_by, combatants, Lineup({}, [], {}))

    def __getitem__(self, who: str) -> Combatant:
        chunk, place = self._places[who]
        return self._chunks[chunk][place]

    def __contains__(self, who: object) -> bool:
        return who in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lineup) and self._chunks == other._chunks

    def get(self, who: str, default: Combatant | None = None) -> Combatant | None:
        return self[who] if who in self._places else default

    def keys(self) -> KeysView[str]:
        return self._places.keys()

    def values(self) -> list[Combatant]:
        return list(chain.from_iterable(self._chunks))

    def items(self) -> list[tuple[str, Combatant]]:
        return list(zip(self._places, self.values(), strict=True))

    def joined_by(self, combatant: Combatant) -> "Lineup":
        if combatant.id in self:  # only in a forged log
            return self.replacing(combatant)
        chunk, place = divmod(len(self), _CHUNK_SIZE)
        chunks = [*self._chunks[:chunk], [*(self._chunks[chunk] if place else ()), combatant]]
        return Lineup(self._places | {combatant.id: (chunk, place)}, chunks, self._forget())

    def with_last_before(self, who: str) -> "Lineup":
        """A copy in which the latest to join stands just before this combatant."""
        old, at = self.values(), list(self._places).index(who)
        moved = zip((*old[:at], old[-1], *old[at:-1]), old, strict=True)
        new = [replace(combatant, place=former.place) for combatant, former in moved]
        places = {combatant.id: divmod(n, _CHUNK_SIZE) for n, combatant in enumerate(new)}
        chunks = [new[start : start + _CHUNK_SIZE] for start in range(0, len(new), _CHUNK_SIZE)]
        return Lineup(places, chunks, self._forget())

    def replacing(self, combatant: Combatant) -> "Lineup":
        chunk, place = self._places[combatant.id]
        chunks = self._chunks.copy()
        combatants = chunks[chunk] = chunks[chunk].copy()
        cached = self._cache if combatants[place].sheet is combatant.sheet else self._forget()
        combatants[place] = combatant
        return Lineup(self._places, chunks, cached)

    def changed_from(self, other: "Lineup") -> list[Combatant] | None:
        """The combatants who differ from `other`'s, or None if sheets or members may."""
        return _changed(self._chunks, other._chunks) if self._cache is other._cache else None

    def where(
        self,
        test: Callable[[Combatant, *Given], object],
        *given: *Given,
        by: Rank | None = None,
        slot: Hashable = None,
    ) -> "Chosen":
        """Those who pass the test, lowest `by` first, and then in the order of joining.

        Both functions must depend on their arguments alone. While they and `given` stay the same,
        only those who changed are tested. Callers who take turns with one test each name a `slot`.
        """

        def rows_of(combatant: Combatant) -> Rows:
            return (
                ((by(combatant) if by else 0, combatant.place, combatant.id),)
                if test(combatant, *given)
                else ()
            )

        return Chosen(self, self.select((test, by, slot), given, rows_of))

    def select(self, name: Hashable, cache_key: object, rows_of: RowsOf) -> list[Row]:
        """Everyone's rows, sorted. They may depend on their owner, sheets and `cache_key`."""
        cached = self._cache.get(name)
        if cached is None or cached[0] != cache_key:
            selection = Selection.of(self.values(), rows_of)
        else:
            chunks, selection = cached[1]
            if chunks is self._chunks:
                return selection.rows
            selection = selection.renewed(_changed(self._chunks, chunks), rows_of)
        self._store(name, cache_key, (self._chunks, selection))
        return selection.rows

    def once(self, name: Hashable, cache_key: object, work_out: Callable[[], T]) -> T:
        """The cached result of `work_out`, which may depend on who is there, sheets and
        `cache_key`.
        """
        cached = self._cache.get(name)
        if cached is not None and cached[0] == cache_key:
            return cached[1]
        self._store(name, cache_key, answer := work_out())
        return answer

    def _forget(self) -> _Cache:
        """Empties the cache and gives a new one.

        Undo may keep this lineup, but needs none of that.
        """
        self._cache.clear()
        return {}

    def _store(self, name: Hashable, cache_key: object, answer: object) -> None:
        if len(self._cache) > _MOST_CACHED:
            self._cache.clear()
        self._cache[name] = cache_key, answer


class Chosen(Struct, frozen=True, gc=False):
    """Some of a lineup, to count, loop over or take by position."""

    _lineup: Lineup
    _rows: list[Row]

    def __getitem__(self, index: int) -> Combatant:
        return self._lineup[self._rows[index][-1]]

    def __iter__(self) -> Iterator[Combatant]:
        return map(self._lineup.__getitem__, self.ids())

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, combatant: object) -> bool:
        return any(combatant == one for one in self)

    def ids(self) -> Iterator[str]:
        return contents(self._rows)


def _changed(now: _Chunks, before: _Chunks) -> list[Combatant]:
    changed: list[Combatant] = []
    for new, old in zip(now, before, strict=True):
        if new is not old:
            changed += compress(new, map(is_not, new, old))
    return changed
