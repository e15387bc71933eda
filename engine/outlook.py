"""The fight as one seat knows it. Forms and tactics look through this, so neither can leak."""

from functools import cached_property

from ..events.rules import Rules
from ..events.seats import GM, SPECTATOR, Seat, player
from . import audience
from .combatant import Combatant
from .forms.fields import Option
from .state import Fight

Vantage = frozenset[tuple[str, str]]


class Sight:
    """What a seat may know of each combatant."""

    def __init__(self, fight: Fight, seat: Seat) -> None:
        self.fight = fight
        self.scene = fight.scene
        self.seat = seat

    @property
    def rules(self) -> Rules:
        return self.scene.rules

    @cached_property
    def present(self) -> list[Combatant]:
        shown = self.fight.record.shown
        return [c for c in self.scene.combatants.values() if c.id in shown or self.knows_of(c)]

    def knows_of(self, combatant: Combatant) -> bool:
        record = self.fight.record
        return audience.includes(audience.presence(record, combatant), self.seat, record)

    def knows_numbers(self, combatant: Combatant) -> bool:
        record = self.fight.record
        return audience.includes(audience.numbers(record, combatant), self.seat, record)

    def knows_plans(self, combatant: Combatant) -> bool:
        if self.seat.role == "gm":
            return True
        plans = audience.plans(self.fight, combatant)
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


class Outlook(Sight):
    """The sight of whoever plays `actor`."""

    def __init__(self, fight: Fight, actor: Combatant) -> None:
        super().__init__(fight, player(actor.sheet.player) if actor.sheet.player else GM)
        self.actor = actor

    @cached_property
    def foes(self) -> list[Combatant]:
        """Those still in the fight."""
        side = self.actor.sheet.side
        return [c for c in self.present if c.standing and c.sheet.side != side]

    @cached_property
    def allies(self) -> list[Combatant]:
        """The actor too, and those who are down."""
        return [c for c in self.present if not c.gone and c.sheet.side == self.actor.sheet.side]

    @cached_property
    def targets(self) -> tuple[Option, ...]:
        """Anyone else who can be hurt, standing foes first."""
        side = self.actor.sheet.side
        others = [c for c in self.present if not c.gone and c.id != self.actor.id]
        return self.options(sorted(others, key=lambda c: (c.sheet.side == side, not c.standing)))


def _state_in_a_word(combatant: Combatant) -> str:
    if combatant.status != "active":
        return combatant.status
    if combatant.stunned:
        return "stunned"
    return "" if combatant.posture == "standing" else combatant.posture
