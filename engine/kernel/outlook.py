"""The fight as one seat knows it. Forms and tactics look through this, so neither can leak."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from ...events.event import GM_ONLY
from ...events.seats import GM, SPECTATOR, Seat, player
from . import audience
from .combatant import Combatant
from .forms.fields import Option
from .lineup import Given
from .selection import Row, Rows, contents
from .state import Fight

if TYPE_CHECKING:
    from .ruleset import Ruleset

Vantage = frozenset[tuple[str, str]]
Ranking = Callable[[Combatant, str], tuple[int, ...] | None]
"""Where a combatant comes in a list of choices for one side. None leaves it out."""


class Sight:
    """What a seat may know of each combatant."""

    def __init__(self, fight: Fight, seat: Seat) -> None:
        self.fight = fight
        self.scene = fight.scene
        self.rules: Ruleset = fight.scene.rules
        self.seat = seat
        self._knows_all = audience.includes(GM_ONLY, seat, fight.record)

    @property
    def known(self) -> dict[str, int]:
        """The ids of the combatants that the seat knows of, each with its place among them."""

        def numbered() -> dict[str, int]:
            combatants = filter(self.knows_of, self.scene.combatants.values())
            return {combatant.id: place for place, combatant in enumerate(combatants)}

        return self.scene.combatants.once(("known", self.seat), self._cache_key, numbered)

    @cached_property
    def present(self) -> list[Combatant]:
        known = self.known
        return [c for c in self.scene.combatants.values() if c.id in known]

    def select(
        self, rows_of: Callable[["Sight", Combatant, *Given], Rows], *given: *Given
    ) -> list[Row]:
        """The rows that `Lineup.select` gives, where they depend on the rules and the seat too."""
        return self.scene.combatants.select(
            (rows_of, self.seat),
            (self._cache_key, given),
            lambda combatant: rows_of(self, combatant, *given),
        )

    @property
    def _cache_key(self) -> object:
        return self.scene.rules, self.fight.record.knowledge

    def knows_of(self, combatant: Combatant) -> bool:
        record = self.fight.record
        return audience.includes(audience.presence(record, combatant), self.seat, record)

    def knows_numbers(self, combatant: Combatant) -> bool:
        record = self.fight.record
        return audience.includes(audience.numbers(record, combatant), self.seat, record)

    def knows_name(self, combatant: Combatant) -> bool:
        record = self.fight.record
        return audience.includes(audience.true_name(record, combatant), self.seat, record)

    def knows_plans(self, combatant: Combatant) -> bool:
        if self._knows_all or self.seat.role != "player":
            return self._knows_all
        plans = audience.plans(self.fight, combatant)
        return audience.includes(plans, self.seat, self.fight.record)

    def name(self, who: str) -> str:
        combatant = self.scene.combatants[who]
        if not self.knows_of(combatant):
            return "someone"
        return audience.name_for(self.seat, self.fight.record, combatant)

    def vantage(self) -> Vantage:
        """What the seat knows that a spectator doesn't. Seats of one vantage see the same board."""
        if self.seat.role == "gm":
            return frozenset({("all", "")})
        onlooker, known = Sight(self.fight, SPECTATOR), set[tuple[str, str]]()
        for combatant in self.present:
            if self.seat.role == "player" and combatant.sheet.player == self.seat.name:
                known.add(("plans", combatant.sheet.side))
                if not (onlooker.knows_numbers(combatant) and onlooker.knows_name(combatant)):
                    known.add(("secrets", combatant.id))
        return frozenset(known)

    def options(self, combatants: Iterable[Combatant]) -> tuple[Option, ...]:
        return tuple(map(self._option, combatants))

    def _option(self, combatant: Combatant) -> Option:
        return Option(combatant.id, self.name(combatant.id), _state_in_a_word(combatant))


class Outlook(Sight):
    """The sight of whoever plays `actor`."""

    def __init__(self, fight: Fight, actor: Combatant) -> None:
        super().__init__(fight, player(actor.sheet.player) if actor.sheet.player else GM)
        self.actor = actor

    @cached_property
    def foes(self) -> list[Combatant]:
        """The actor's foes who are still in the fight."""
        side = self.actor.sheet.side
        return [c for c in self.present if c.sheet.side != side and c.standing]

    @cached_property
    def allies(self) -> list[Combatant]:
        """Those on the actor's side, the actor and the fallen included."""
        return [c for c in self.present if not c.gone and c.sheet.side == self.actor.sheet.side]

    @cached_property
    def targets(self) -> tuple[Option, ...]:
        """Anyone else who can be hurt, standing foes first."""
        everyone, actor = self.all_targets, self.scene.combatants[self.actor.id]
        if (rank := _target_rank(actor, self.actor.sheet.side)) is None:
            return everyone
        at = bisect_left(self._rows(_target_rank), (rank, actor.place))
        return everyone[:at] + everyone[at + 1 :]

    @cached_property
    def all_targets(self) -> tuple[Option, ...]:
        """The `targets` and the actor, which are the same for all of its side and seat."""
        return self.ranked(_target_rank)

    def ranked(self, rank: Ranking) -> tuple[Option, ...]:
        """A form's options among the combatants that the seat knows of, in the order of `rank`."""
        return tuple(contents(self._rows(rank)))

    def _rows(self, rank: Ranking) -> list[Row]:
        side = self.actor.sheet.side

        def rows_of(combatant: Combatant) -> Rows:
            if (ranked := rank(combatant, side)) is None or not self.knows_of(combatant):
                return ()
            return ((ranked, combatant.place, self._option(combatant)),)

        name = rank, side, self.seat
        return self.scene.combatants.select(name, self._cache_key, rows_of)


def _target_rank(combatant: Combatant, side: str) -> tuple[bool, bool] | None:
    return None if combatant.gone else (combatant.sheet.side == side, not combatant.standing)


def _state_in_a_word(combatant: Combatant) -> str:
    if combatant.status != "active":
        return combatant.status
    if combatant.stunned:
        return "stunned"
    return "" if combatant.posture == "standing" else combatant.posture
