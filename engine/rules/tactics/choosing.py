"""Chooses among an actor's attacks, spells and items by what each is expected to be worth.

A choice is worth the share of each combatant that it takes away or gives back, times that
combatant's might, for each round that it takes.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from ....events.actions import Action, Values
from ....events.parts import total
from ....events.sheets import AttackLine, Spell
from ....tables.library import Library
from ...combat.casting import spell_line
from ...combat.distance import DISTANCE
from ...combat.mobility import cannot_move
from ...combat.readiness import USES, range_parts, unusable
from ...combat.spellwork import Means, feet_short, is_hostile
from ...combat.targets import BLAST
from ...kernel.combatant import Combatant
from ...kernel.outlook import Outlook
from ..traits.animal import is_animal
from ..traits.area import AREA, CENTRE
from ..traits.chance import CHANCE
from ..traits.pair import PAIR, in_off_hand
from .appraisal import Appraiser
from .battle_line import BattleLine
from .expected_harm import toll_of
from .helping import share_of_curse, usable_means, ways_to_help

_FLANK = 15
_USUAL_PARRY, _FORCED_PARRY = 15, 60  # guesses at a foe's, since no declaration is read
_LEAST_OB_TO_SPLIT = 40
_FURTHER_PARRIES = 0.5  # how often one that may meet several foes meets each after the first
_MOST_CAUGHT = 3  # by one ball or breath
_A_HOPE = 1e-5
_STRANGERS_RESIST, _RESISTS_AGAIN = 0.6, 0.85
_SPARING = 0.6  # against an attack that has only so many uses
_WORST_RANGE_TO_SPEND = -10  # one of those uses on
_A_POWER_POINT, _A_DOSE = 0.001, 0.015  # what spending one is taken to cost


class Choice(NamedTuple):
    """Something that the actor could declare, and its worth for each round."""

    worth: float
    action: Action


class Effort(NamedTuple):
    """What it takes to bring an attack to bear: a change to its OB, and the rounds in all."""

    ob: int = 0
    rounds: float = 1
    multiplier: int = 1  # of its hits


A_MARCH = Effort(rounds=12)
"""That of an attack which must wait for a move. It counts as far off, so that archers shoot."""


class Tactician(Appraiser):
    """Makes one decision for one actor. A subclass gives its system's figures."""

    parry_meets_all: ClassVar[bool] = False  # and so does a shield, whomever their owner faces

    def __init__(self, outlook: Outlook, tables: Library) -> None:
        super().__init__(outlook, tables)
        self.actor, self.line = outlook.actor, BattleLine(outlook)

    @abstractmethod
    def effort(self, action: Action, foe: Combatant) -> Effort:
        """What drawing, loading and closing cost an attack, and what the foe's state adds."""

    @abstractmethod
    def casting(self, spell: Spell) -> tuple[float, Values]:
        """How many times a round the spell can be expected to go off, and how to cast it."""

    def chance_to_resist_spell(self, spell: Spell, foe: Combatant) -> float:
        """The chance that a foe whose sheet is known resists a spell."""
        return self.chance_to_resist(self.target(foe), self.actor.sheet.level)

    def habit(self, foe: Combatant) -> float:
        """The weight of an attack on a foe, for what ties the actor to it."""
        return self.line.habit(foe)

    @cached_property
    def helps(self) -> list[Choice]:
        """The helpful spells and items that are worth their cost, each at its best targets."""
        ways = ways_to_help(self, self.line)
        return [paid for way in ways for paid in self._paid_for(*way) if paid.worth > 0]

    def harms(self) -> Iterator[Choice]:
        """Each attack at each foe that is worth weighing, and each harmful spell and item."""
        yield from self._attacks()
        for kind, means in usable_means(self.outlook, is_hostile):
            action = Action(kind=kind, attack=means.name)
            if isinstance(means, Spell) and means.weapon:
                best = best_of(self._hurled(means, action))
            else:
                best = best_of(self._worked(means, action))
            if best:
                yield from self._paid_for(best.action, means, best.worth, least=best.worth / 2)

    def _attacks(self) -> Iterator[Choice]:
        actor, in_reach = self.actor, self.line.in_reach
        lines = _lines_to_weigh(actor)
        if in_reach if DISTANCE.of(self.rules) else self.line.attackers:
            lines = [line for line in lines if not self._is_shot(line)] or lines
        for foe in in_reach or self.line.foes:  # nobody turns its back on a foe
            for line in lines:
                effort = self.effort(Action(kind="attack", attack=line.name, target=foe.id), foe)
                if effort.rounds == A_MARCH.rounds and foe is not self._front:
                    continue
                worth, action = self.weigh(line, foe, effort)
                if USES.of(line) is not None:
                    worth *= _SPARING if self._for_range(line, foe) >= _WORST_RANGE_TO_SPEND else 0
                yield Choice(worth * self.habit(foe), action)

    @cached_property
    def _front(self) -> Combatant:
        """The foe to march on. Who will be where is anyone's guess, so line meets line."""
        nearest = min(map(self.line.feet_to, self.line.foes))
        return max((c for c in self.line.foes if self.line.feet_to(c) == nearest), key=self.might)

    def _for_range(self, line: AttackLine, foe: Combatant) -> int:
        """What the distance to a foe adds to an attack at range."""
        if not DISTANCE.of(self.rules):
            return 0
        shot = Action(kind="attack", range=self.line.feet_to(foe))
        return total(range_parts(self.actor.weapons[line.name], shot, "missile"))

    def _is_shot(self, line: AttackLine) -> bool:
        return self.actor.weapons[line.name].kind in ("missile", "thrown")

    def weigh(self, line: AttackLine, foe: Combatant, effort: Effort) -> Choice:
        """An attack on a foe, made in the way that is worth most after this effort."""
        action = Action(kind="attack", attack=line.name, target=foe.id)
        in_melee = self.actor.weapons[line.name].kind == "melee"
        ob = self.ob(self.actor, line) + effort.ob
        if effort.multiplier > 1:
            line = replace(line, multiplier=line.multiplier * effort.multiplier)
        worth, action = (self._blow if in_melee else self._shot)(action, line, foe, ob)
        if AREA.of(line):
            caught = self.line.beside(foe, 0 if in_melee else BLAST)[: _MOST_CAUGHT - 1]
            worth += sum(self._harm(line, other, ob) for other in caught)
            action = replace(action, others=tuple(other.id for other in caught))
        return Choice(worth / effort.rounds, action)

    def _blow(self, action: Action, line: AttackLine, foe: Combatant, ob: int) -> Choice:
        """A melee attack, from the flank if it can be, and with the parry that pays best."""
        is_turned_away = self.line.is_turned_away(foe)
        if is_turned_away and self.line.is_free:
            action, ob = replace(action, position="flank"), ob + _FLANK
        if self.parry_meets_all or not is_turned_away:
            parry = 0 if foe.no_parry else _FORCED_PARRY if foe.pressed else _USUAL_PARRY
            ob -= self.target(foe).defences.shield + parry
        upon = self.line.attackers
        met = [c for c in upon if self.parry_meets_all or (c.id == foe.id and not c.reeling)]
        if not met or len(parries := self._parries(line)) == 1:
            return Choice(self._harm(line, foe, ob), action)
        itself, might = self.target(self.actor), self.might(self.actor)
        might *= (1 + _FURTHER_PARRIES * (len(met) - 1)) / len(met)
        shield = itself.defences.shield
        bare = sum(self.threat(c, itself, shield * self.parry_meets_all) for c in met)

        def worth(parry: int) -> float:
            averted = bare - sum(self.threat(c, itself, shield + parry) for c in met)
            return self._harm(line, foe, ob - parry) + averted * might

        worths = {parry: worth(parry) for parry in parries}
        parry = max(worths, key=worths.__getitem__)
        return Choice(worths[parry], replace(action, parry=parry))

    def _parries(self, line: AttackLine) -> tuple[int, ...]:
        """The parries worth weighing: none, a quarter, half, and all if it meets every foe."""
        ob = 0 if is_animal(self.actor) else max(0, self.most_parry(line))
        if self.parry_meets_all:
            return tuple(dict.fromkeys((0, ob // 20 * 5, ob // 10 * 5, ob)))
        return (0, ob // 20 * 5, ob // 10 * 5) if ob >= _LEAST_OB_TO_SPLIT else (0,)

    def most_parry(self, line: AttackLine) -> int:
        """The OB that the actor may split between this attack and a parry."""
        return self.ob(self.actor, line)

    def _shot(self, action: Action, line: AttackLine, foe: Combatant, ob: int) -> Choice:
        """An attack at range. A ball meets no shield."""
        ob += self._for_range(line, foe)
        if self.actor.weapons[line.name].kind == "ball":
            ob += CENTRE
        elif self.parry_meets_all or not self.line.is_turned_away(foe):
            ob -= self.target(foe).defences.shield
        return Choice(self._harm(line, foe, ob), action)

    def _harm(self, line: AttackLine, foe: Combatant, ob: int) -> float:
        """What an attack at this OB is worth. Of hopeless ones, the highest OB is worth most."""
        share = self.share_taken(self.actor, line, self.target(foe), ob)
        return (share + _A_HOPE * max(1, 100 + ob)) * self.danger(foe)

    def _hurled(self, spell: Spell, cast: Action) -> Iterator[Choice]:
        """A bolt or a ball at each foe. A ball is kept off those whom a friend is fighting."""
        line, is_ball = spell_line(spell), self.actor.weapons[spell.name].kind == "ball"
        for foe in self.line.foes:
            if is_ball and self.line.is_engaged(foe):
                continue
            action = replace(cast, target=foe.id)
            effort = self.effort(action, foe)
            ob = self.ob(self.actor, line) + effort.ob
            beside = self.line.beside(foe, BLAST) if is_ball else ()
            caught = [other for other in beside if not self.line.is_engaged(other)]
            del caught[_MOST_CAUGHT - 1 :]
            worth = self._shot(action, line, foe, ob).worth
            worth += sum(self._harm(line, other, ob) for other in caught)
            yield Choice(worth / effort.rounds, replace(action, others=tuple(c.id for c in caught)))

    def _worked(self, means: Means, cast: Action) -> Iterator[Choice]:
        """A spell or an item of stated effects, at the foes on whom they would tell most."""
        if (effects := means.effects) is None:
            return
        worths: dict[str, float] = {}
        for foe in self.line.foes:
            seen = self.target(foe)
            share = toll_of(effects, seen.armour.immune).share_of(seen.hits)
            if seen.is_known and all(boost.label != means.name for boost in foe.boosts):
                share += share_of_curse(effects)
            if isinstance(means, Spell) and means.resist:
                share *= 1 - self._resists(means, foe)
            worths[foe.id] = share * self.danger(foe)
            if feet_short(self.rules, self.actor, means, foe):
                worths[foe.id] *= 0 if cannot_move(self.actor) else 1 / A_MARCH.rounds
        first, *others = sorted(worths, key=worths.__getitem__, reverse=True)[: means.targets]
        worth = sum(worths[who] for who in (first, *others))
        yield Choice(worth, replace(cast, target=first, others=tuple(others)))

    def _resists(self, spell: Spell, foe: Combatant) -> float:
        """The chance that a foe resists. A stranger who has just withstood it may be immune."""
        if self.target(foe).is_known:
            return self.chance_to_resist_spell(spell, foe)
        aims = ((row.get("attack"), row.get("target")) for row in self.actor.last_rows)
        has_withstood = (spell.name, foe.id) in aims and self.actor.preparing != spell.name
        return _RESISTS_AGAIN if has_withstood else _STRANGERS_RESIST

    def _paid_for(
        self, action: Action, means: Means, worth: float, least: float = 0
    ) -> Iterator[Choice]:
        """The choice less what it spends, for each round that it takes, if it would do anything."""
        if not isinstance(means, Spell):
            yield from [Choice(worth - _A_DOSE, action)] if worth > _A_DOSE else ()
        elif (net := max(worth - _A_POWER_POINT * means.level, least)) > 0:
            rate, options = self.casting(means)
            yield Choice(net * rate, replace(action, options=options))


def _lines_to_weigh(actor: Combatant) -> list[AttackLine]:
    """The actor's usable attacks, less any off hand, and one for all that the dice choose among."""
    usable = [line for line in actor.sheet.attacks if not unusable(actor, line.name)]
    if len(usable) < 2 or not any(line.traits for line in usable):
        return usable
    likeliest = max(usable, key=lambda line: CHANCE.of(line) or 0)
    chosen = [a for a in usable if CHANCE.of(a) is None or (a is likeliest and CHANCE.of(a))]
    pairs = [(line, in_off_hand(actor, line.name)) for line in chosen if PAIR.of(line)]
    off_hands = [other for line, other in pairs if other and other.ob < line.ob]
    return [line for line in chosen if line not in off_hands] or usable


def best_of(choices: Iterable[Choice]) -> Choice | None:
    """The choice that is worth most, or None if there is none."""
    return max(choices, key=lambda choice: choice.worth, default=None)
