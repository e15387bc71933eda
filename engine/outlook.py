"""The fight as one seat knows it. Forms and tactics look through this, so neither can leak."""

from functools import cached_property
from operator import attrgetter, indexOf

from ..events.event import GM_ONLY
from ..events.rules import Rules
from ..events.seats import GM, SPECTATOR, Seat, player
from . import audience
from .combatant import STANDING, Combatant
from .forms.fields import Option
from .state import Fight

Vantage = frozenset[tuple[str, str]]


class Sight:
    """What a seat may know of each combatant."""

    def __init__(self, fight: Fight, seat: Seat) -> None:
        self.fight = fight
        self.scene = fight.scene
        self.seat = seat
        self._knows_all = audience.includes(GM_ONLY, seat, fight.record)
        self._targets: dict[str, tuple[Option, ...]] = {}

    @property
    def rules(self) -> Rules:
        return self.scene.rules

    @cached_property
    def present(self) -> list[Combatant]:
        shown, bodies = self.fight.record.shown, self.scene.combatants.values()
        if self._knows_all:
            return list(bodies)
        return [c for c in bodies if c.id in shown or self.knows_of(c)]

    @cached_property
    def sides(self) -> audience.Sides:
        return audience.players_by_side(self.fight)

    def knows_of(self, combatant: Combatant) -> bool:
        record = self.fight.record
        return audience.includes(audience.presence(record, combatant), self.seat, record)

    def knows_numbers(self, combatant: Combatant) -> bool:
        record = self.fight.record
        return audience.includes(audience.numbers(record, combatant), self.seat, record)

    def knows_plans(self, combatant: Combatant) -> bool:
        if self._knows_all or self.seat.role != "player":
            return self._knows_all
        if not combatant.sheet.player and combatant.sheet.side not in self.sides:
            return False  # as of most in a crowd
        plans = audience.plans(self.fight, combatant, self.sides)
        return audience.includes(plans, self.seat, self.fight.record)

    def name(self, who: str) -> str:
        combatant = self.scene.combatants[who]
        if not self.knows_of(combatant):
            return "someone"
        return audience.name_for(self.seat, self.fight.record, combatant)

    def vantage(self) -> Vantage:
        """What it knows that a spectator doesn't. Seats of one vantage see the same board."""
        if self.seat.role == "gm":
            return frozenset({("all", "")})
        onlooker, known = Sight(self.fight, SPECTATOR), set[tuple[str, str]]()
        for body in self.present:
            if self.seat.role == "player" and body.sheet.player == self.seat.name:
                known.add(("plans", body.sheet.side))
                if not onlooker.knows_numbers(body):  # as of any hidden or disguised one
                    known.add(("secrets", body.id))
        return frozenset(known)

    def options(self, combatants: list[Combatant]) -> tuple[Option, ...]:
        return tuple(Option(c.id, self.name(c.id), _state_in_a_word(c)) for c in combatants)

    def targets_for(self, side: str) -> tuple[Option, ...]:
        """Anyone who can be hurt, that side's standing foes first."""
        if side not in self._targets:
            bodies = [c for c in self.present if not c.gone]
            bodies.sort(key=lambda c: (c.sheet.side == side, not c.standing))
            self._targets[side] = self.options(bodies)
        return self._targets[side]

    @cached_property
    def bleeding(self) -> list[Combatant]:
        """The worst first."""
        bodies = [c for c in self.present if c.wounds and c.bleeding and not c.gone]
        return sorted(bodies, key=lambda c: -c.bleeding)


class Outlook(Sight):
    """The sight of whoever plays `actor`."""

    def __init__(
        self, fight: Fight, actor: Combatant, shared: dict[Seat, Sight] | None = None
    ) -> None:
        """Outlooks on one state that are given one `shared` list the combatants once a seat."""
        super().__init__(fight, player(actor.sheet.player) if actor.sheet.player else GM)
        self.actor = actor
        self._shared = {} if shared is None else shared

    @property
    def sight(self) -> Sight:
        """All that is the same whichever of the seat's combatants acts."""
        if self.seat not in self._shared:
            self._shared[self.seat] = Sight(self.fight, self.seat)
        return self._shared[self.seat]

    @property
    def place(self) -> int:
        """The actor's, among those present."""
        return indexOf(map(attrgetter("id"), self.present), self.actor.id)

    @cached_property
    def foes(self) -> list[Combatant]:
        """Those still in the fight."""
        side = self.actor.sheet.side
        return [c for c in self.present if c.sheet.side != side and c.status in STANDING]

    @cached_property
    def allies(self) -> list[Combatant]:
        """The actor too, and those who are down."""
        return [c for c in self.present if not c.gone and c.sheet.side == self.actor.sheet.side]

    @cached_property
    def targets(self) -> tuple[Option, ...]:
        """Anyone else who can be hurt, standing foes first."""
        actor = self.actor
        return tuple([o for o in self.sight.targets_for(actor.sheet.side) if o.value != actor.id])


def _state_in_a_word(combatant: Combatant) -> str:
    if combatant.status != "active":
        return combatant.status
    if combatant.stunned:
        return "stunned"
    return "" if combatant.posture == "standing" else combatant.posture
