"""The cards of one fight. From one moment to the next few change, and the others are kept."""

from ...events.seats import GM, Seat
from ..outlook import Sight, Vantage
from ..registry import rules_in_play
from ..state import Fight
from .cards import Likeness, basis_of, card_of
from .types import Card


class Boards:
    """One board for each vantage. It may be turned to any state, later or earlier."""

    def __init__(self) -> None:
        self.lore: object = None
        self._vantages: dict[Seat, Vantage] = {}
        self._bases: dict[str, object] = {}
        self._likenesses: dict[str, Likeness] = {}
        self._cards: dict[Vantage, dict[str, Card]] = {}

    def turn_to(self, fight: Fight) -> None:
        """Drops the cards that no longer hold."""
        if (lore := _lore(fight)) != self.lore:
            self.lore, self._vantages, self._bases, self._cards = lore, {}, {}, {}
        gm, rules = Sight(fight, GM), rules_in_play(fight.scene.rules)
        for who, body in fight.scene.combatants.items():
            if (basis := basis_of(gm, body, rules)) != self._bases.get(who):
                self._bases[who], self._likenesses[who] = basis, Likeness(gm, body)
                for cards in self._cards.values():
                    cards.pop(who, None)

    def vantage(self, sight: Sight) -> Vantage:
        if sight.seat not in self._vantages:
            self._vantages[sight.seat] = sight.vantage()
        return self._vantages[sight.seat]

    def board(self, sight: Sight) -> dict[str, Card]:
        vantage = self.vantage(sight)
        kept = self._cards.get(vantage, {})
        board = {
            body.id: kept.get(body.id) or card_of(sight, body, self._likenesses[body.id])
            for body in sight.present
        }
        self._cards[vantage] = board.copy()
        return board


def _lore(fight: Fight) -> object:
    """What seldom changes, and bears on every card: who is there, and who may know what."""
    record, bodies = fight.record, fight.scene.combatants.values()
    known = (record.shown, record.numbers_known, record.all_revealed, record.autopilot)
    return fight.scene.rules, known, [(body.id, body.sheet) for body in bodies]
