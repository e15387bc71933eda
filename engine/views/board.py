"""The cards of one fight. From one moment to the next few change, and the others are kept."""

from msgspec import Struct

from ...events.seats import GM, Seat
from ..kernel.audience import Sides, players_by_side
from ..kernel.combatant import Combatant
from ..kernel.hooks import Rule
from ..kernel.outlook import Sight, Vantage
from ..kernel.state import Fight, Scene
from .cards import (
    SharedCardData,
    card_cache_key,
    card_of,
    moment_cache_key,
    visible_badges_of_rules,
)
from .types import Card

_Changes = list[tuple[Combatant, Combatant]]  # each as it was, and as it is


class Board(Struct):
    """The cards that one vantage sees. `cards` is replaced and never changed, as views hold it."""

    version: int = -1
    seat: Seat | None = None  # for whom it was laid out
    cards: dict[str, Card] = {}
    stale: set[str] = set()
    players: tuple[str, ...] = ()
    order: tuple[str, ...] = ()


class Boards:
    """One board for each vantage. It may be turned to any state, later or earlier.

    `version` rises with what seldom changes: who is there, their sheets, and who may know what.
    """

    def __init__(self) -> None:
        self.version = 0
        self._fight: Fight | None = None
        self._vantages: dict[Seat, Vantage] = {}
        self._sides: Sides = {}
        self._cache_keys: dict[str, object] = {}
        self._moment_keys: dict[str, object] = {}
        self._shared: dict[str, SharedCardData] = {}
        self._boards: dict[Vantage, Board] = {}
        self._order: list[str] = []

    def turn_to(self, fight: Fight) -> None:
        """Makes this state the present one, and marks the cards that no longer hold."""
        before, scene = self._fight, fight.scene
        self._fight = None  # should a rule fail midway, the next turn checks them all
        changes = _changes(before, fight) if before else None
        if changes is None:
            in_use = self._vantages.values()
            self._boards = {v: board for v, board in self._boards.items() if v in in_use}
            self.version, self._vantages, self._sides = self.version + 1, {}, players_by_side(fight)
        are_local = all(rule.badges_are_local for rule in scene.rules.using(Rule.badges))
        if changes is None or not are_local:
            self._check(fight, scene.combatants.values())
        else:
            self._check(fight, _touched_by(changes, scene))
            if before and scene.moment != before.scene.moment:
                self._check(fight, self._touched_by_time(fight))
        if changes is None or _may_reorder(changes, scene):
            self._order = [combatant.id for combatant in scene.rules.clock.turn_order(scene)]
            for board in self._boards.values():
                board.order = ()
        self._fight = fight

    def vantage(self, sight: Sight) -> Vantage:
        if sight.seat not in self._vantages:
            self._vantages[sight.seat] = sight.vantage()
        return self._vantages[sight.seat]

    def board(self, sight: Sight) -> Board:
        if (board := self._boards.get(vantage := self.vantage(sight))) is None:
            board = self._boards[vantage] = Board()
        if board.version != self.version:
            self._lay_out(board, sight)
        elif stale := [who for who in board.stale if who in board.cards]:
            board.cards = board.cards | {c: self._card(sight, c, board.cards[c]) for c in stale}
        board.stale.clear()
        board.order = board.order or tuple(filter(board.cards.__contains__, self._order))
        return board

    def _lay_out(self, board: Board, sight: Sight) -> None:
        """Lays out a board anew.

        A vantage may have passed to another seat, which must inherit no card.
        """
        cards = board.cards if board.seat == sight.seat else {}
        kept = {who: card for who, card in cards.items() if who not in board.stale}
        board.version, board.seat = self.version, sight.seat
        board.cards = {c.id: kept.get(c.id) or self._card(sight, c.id) for c in sight.present}
        board.players = tuple(filter(None, dict.fromkeys(c.sheet.player for c in sight.present)))

    def _card(self, sight: Sight, who: str, earlier: Card | None = None) -> Card:
        return card_of(sight, sight.scene.combatants[who], self._shared[who], earlier)

    def _touched_by_time(self, fight: Fight) -> list[Combatant]:
        """The combatants whose cards read otherwise at this moment than when last checked."""
        gm, keys = Sight(fight, GM), self._moment_keys
        return [c for c in fight.scene.combatants.values() if moment_cache_key(gm, c) != keys[c.id]]

    def _check(self, fight: Fight, combatants: list[Combatant]) -> None:
        gm = Sight(fight, GM)
        for combatant in combatants:
            self._moment_keys[combatant.id] = moment_cache_key(gm, combatant)
            badges = visible_badges_of_rules(gm, combatant)  # they may go by another's sheet
            cache_key = badges, card_cache_key(gm, combatant, self._sides)
            if cache_key != self._cache_keys.get(combatant.id):
                self._cache_keys[combatant.id] = cache_key
                self._shared[combatant.id] = SharedCardData(gm, combatant, badges)
                for board in self._boards.values():
                    board.stale.add(combatant.id)


def _changes(before: Fight, after: Fight) -> _Changes | None:
    """The combatants who changed, or None if a sheet, who is there or who knows what has."""
    old, new = before.scene.combatants, after.scene.combatants
    changed = new.changed_from(old)
    if changed is None or _known(before) != _known(after):
        return None
    return [(old[now.id], now) for now in changed]


def _known(fight: Fight) -> object:
    return fight.scene.rules, fight.record.knowledge, fight.record.autopilot


def _touched_by(changes: _Changes, scene: Scene) -> list[Combatant]:
    """The combatants who changed, and those who guard against a weapon that did."""
    touched = [now for _, now in changes]
    if rearmed := {now.id for was, now in changes if was.wielding != now.wielding}:
        touched += [c for c in scene.combatants.values() if c.guard and c.guard.against in rearmed]
    return touched


def _may_reorder(changes: _Changes, scene: Scene) -> bool:
    rerolled = any(was.initiative != now.initiative for was, now in changes)
    return rerolled or not scene.rules.clock.ranks_by_initiative
