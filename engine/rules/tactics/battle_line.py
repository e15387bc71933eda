"""Who is near whom, and who fights whom. There is no map: each side is a line, in joining order."""

from bisect import bisect_left
from collections.abc import Container
from functools import cached_property
from itertools import islice

from ...combat.distance import OUT_OF_REACH, feet_between, nearest_foe, within_reach
from ...combat.targets import is_foe
from ...kernel.combatant import Combatant
from ...kernel.lineup import Chosen
from ...kernel.outlook import Outlook
from ...kernel.selection import Row, Rows

_ROOM = 4  # how many can get at one foe
_HABIT = 1.2
_MOST_WEIGHED = 6  # of the line


class BattleLine:
    """The few combatants that matter to one actor, found without a pass over the crowd."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._actor = outlook, outlook.actor
        self._combatants, self._shown = outlook.scene.combatants, outlook.fight.record.shown
        self._side = outlook.actor.sheet.side
        self._feet: dict[str, int] = {}

    @cached_property
    def foes(self) -> list[Combatant]:
        """The foes worth weighing: the actor's own, those upon it, and those opposite it.

        They come in joining order, so that friends who find no other difference gang up.
        """
        actor, line = self._actor, self._foes_in_line
        if not line:
            return []
        friends, place = self._friends_in_line
        width = min(len(line), _MOST_WEIGHED, max(1, round(_ROOM * len(line) / max(1, friends))))
        first = place if len(line) >= friends else place * len(line) // friends
        opposite = [line[(first + step) % len(line)] for step in range(width)]
        with_room = [c for c in opposite if friends < _ROOM or len(self._fighting(c)) < _ROOM]
        own = [self._open_foe(actor.fighting), *self.attackers, self._open_foe(actor.attacked_by)]
        found = list({foe.id: foe for foe in (*own, *with_room) if foe}.values()) or opposite
        feet = min(map(self.feet_to, found))
        if feet and (nearest := nearest_foe(self._outlook)) and self.feet_to(nearest) < feet:
            found.append(nearest)
        return sorted(found, key=lambda c: c.place)

    @cached_property
    def in_reach(self) -> list[Combatant]:
        """Those of the `foes` with whom it can trade blows from where it stands."""
        return [foe for foe in self.foes if self.feet_to(foe) < OUT_OF_REACH]

    def habit(self, foe: Combatant) -> float:
        """The weight of an attack on a foe, which is greater for the one that the actor has."""
        return _HABIT if foe.id == self._actor.fighting else 1

    @cached_property
    def attackers(self) -> list[Combatant]:
        """Those who are `upon` the actor."""
        return self.upon(self._actor)

    def feet_to(self, other: Combatant) -> int:
        """The feet between the actor and another, which are 0 in a fight with no distance."""
        if other.id not in self._feet:
            self._feet[other.id] = feet_between(self._outlook.rules, self._actor, other)
        return self._feet[other.id]

    @cached_property
    def friends(self) -> list[Combatant]:
        """The friends worth helping: the actor, those who look worst off, and those nearby."""
        line = self._combatants.where(_is_friend, self._side, self._shown, slot=self._side)
        start = max(0, min(self._friends_in_line[1] - 2, len(line) - _MOST_WEIGHED))
        beside = (line[place] for place in range(start, min(len(line), start + _MOST_WEIGHED)))
        ailing = self._combatants.where(
            _is_ailing_friend, self._side, self._shown, by=_plight, slot=self._side
        )
        return list({c.id: c for c in (*islice(ailing, 3), *beside, self._actor)}.values())

    def beside(self, foe: Combatant, feet: int) -> list[Combatant]:
        """The foes next to this one in their line, who stand within so many feet of it."""
        line = self._foes_in_line
        place = bisect_left(range(len(line)), foe.place, key=lambda n: line[n].place)
        near = (line[n] for n in (place + 1, place - 1, place + 2, place - 2) if 0 <= n < len(line))
        return [other for other in near if feet_between(self._outlook.rules, foe, other) <= feet]

    def upon(self, combatant: Combatant) -> list[Combatant]:
        """The foes in the open, up to a few, who are fighting this combatant hand to hand."""
        fighting = map(self._combatants.__getitem__, self._fighting(combatant))
        foes = (c for c in fighting if c.sheet.side != combatant.sheet.side)
        return [c for c in foes if within_reach(self._outlook.rules, c, combatant)]

    def is_engaged(self, combatant: Combatant) -> bool:
        """Whether it is in a melee: a foe is upon it, or it is `is_turned_away`."""
        return self.is_turned_away(combatant) or bool(self.upon(combatant))

    def is_turned_away(self, foe: Combatant) -> bool:
        """Whether a foe is busy hand to hand with another, so that its guard is elsewhere."""
        other = self._combatants.get(foe.fighting or "")
        if other is None or other.id == self._actor.id or other.id not in self._shown:
            return False
        return other.standing and within_reach(self._outlook.rules, foe, other)

    @cached_property
    def is_free(self) -> bool:
        """Whether no able foe is upon the actor."""
        return all(other.reeling for other in self.attackers)

    def may_flank(self, foe: Combatant) -> bool:
        """Whether the actor can work round a foe: that is busy, and nobody holds the actor."""
        return self.is_free and self.is_turned_away(foe)

    @cached_property
    def _foes_in_line(self) -> Chosen:
        foes = self._combatants.where(is_foe, self._side, self._shown, slot=self._side)
        if foes or self._actor.id in self._shown:
            return foes
        known = self._outlook.known  # or else two hidden sides would wait for ever
        return self._combatants.where(is_foe, self._side, known, slot=self._side)

    @cached_property
    def _friends_in_line(self) -> tuple[int, int]:
        """How many of its side stand in the open, and the actor's place among them."""
        line = self._combatants.where(_is_friend, self._side, self._shown, slot=self._side)
        places = range(len(line))
        return len(line), bisect_left(places, self._actor.place, key=lambda n: line[n].place)

    @cached_property
    def _engagements(self) -> list[Row]:
        return self._combatants.select(_engagement, None, _engagement)

    def _open_foe(self, who: str | None) -> Combatant | None:
        found = self._combatants.get(who or "")
        return found if found and is_foe(found, self._side, self._shown) else None

    def _fighting(self, combatant: Combatant) -> list[str]:
        """The ids of a few of those in the open who are fighting this combatant."""
        rows = self._engagements
        start = bisect_left(rows, (combatant.id,))
        few = rows[start : start + _ROOM]
        return [who for target, _, who in few if target == combatant.id and who in self._shown]


def ails(combatant: Combatant) -> bool:
    """Whether anyone can see that it has something to be cured of."""
    return bool(combatant.damage or combatant.wounds or combatant.stunned) or not combatant.standing


def _engagement(combatant: Combatant) -> Rows:
    """A row of whom a combatant is fighting, its place and its id, or none."""
    is_engaged = combatant.fighting and combatant.standing
    return ((combatant.fighting, combatant.place, combatant.id),) if is_engaged else ()


def _is_friend(combatant: Combatant, side: str, shown: Container[str]) -> bool:
    return combatant.sheet.side == side and combatant.standing and combatant.id in shown


def _is_ailing_friend(combatant: Combatant, side: str, shown: Container[str]) -> bool:
    is_friend = combatant.sheet.side == side and combatant.id in shown
    return is_friend and ails(combatant) and not combatant.gone


def _plight(combatant: Combatant) -> tuple[bool, int, int]:
    """A rank, worst first, by what anyone can see."""
    return combatant.dies_in is None, -combatant.bleeding, -combatant.damage
