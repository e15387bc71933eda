"""The odds of all that a declaration does to one target: its checks, its blows and what follows.

The real rules play each way that the dice can go. After each blow, the ways that have come to the
same pass are merged, so the work grows with the number of blows and not with that of their rolls.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from msgspec import Struct, msgpack
from msgspec.structs import replace

from ...events.combat import ActionBegun, AttackBegun, Checked, HitsChanged, Wounded
from ...events.dice import D100
from ...events.effects import Effects
from ..combat.attacks import terms_of
from ..combat.criticals import fumble_of
from ..combat.wounds import hits_penalty, wound
from ..kernel.chances import Chances, merged, values
from ..kernel.folds.effects import damaged
from ..kernel.folds.updates import with_combatant, with_scene
from ..kernel.hooks import Blow, Rule
from ..kernel.play import Play, Waiting
from ..kernel.state import Task
from .branching import Throw, check_in_hand, healing_in_hand, telling_throws, with_faces
from .rehearsal import act_until_dice, begin_next_order
from .tolls import Hurt, Tolls, outcomes_of, terms_key

MOST_BLOWS_IN_ALL = 6
_TOO_RARE = 1e-6  # to follow further
_MOST_IN_DETAIL = 80  # ways. In rarer ones, earlier criticals leave the target's parry as it was
_DEALT_ANEW = ("damage", "status", "must_parry", "must_parry_penalty", "wielding")
_ON_TRIAL = "the blows so far"  # the label of the one wound that stands for them
_HIT, _CRITICAL, _FUMBLE = _FIGURES = ("hit", "critical", "fumble")  # kept among the outcomes

Hits = Chances[int]
"""The chance of each number of hits. Together they make the chance of one way."""


class Outcome(Struct, frozen=True):
    """Something that a rule may bring about, such as "poison delivered"."""

    what: str
    chance: float


class Total(Struct, frozen=True, kw_only=True):
    """The odds of a whole declaration. Each chance is that of once or more, as in `Odds`."""

    hit: float = 0
    critical: float = 0
    stun: float = 0
    drop: float = 0
    kill: float = 0
    kill_at_once: float = 0
    fumble: float = 0
    mean_hits: float = 0
    mean_healed: float = 0  # the hits that the target regains at once
    outcomes: tuple[Outcome, ...] = ()


class _Way(Struct, frozen=True):
    """One way that things have gone. In `play`, one number of hits stands for all of `hits`."""

    play: Play
    hurt: Hurt
    hits: Hits


class _Sequel(Struct, frozen=True):
    """The results of an attack that leave the same to do. `blow` stands for them all."""

    blow: Blow
    mishap: Effects | None  # to the attacker
    harms: defaultdict[Hurt, Hits]


class Totaller:
    """Works out the total of one combatant's orders, and of any action that is in hand."""

    def __init__(self, play: Play, actor: str, tolls: Tolls) -> None:
        self.is_too_long = False
        self._play, self._at_first = play, play[actor]
        self._actor, self._target, self._tolls = actor, tolls.victim.id, tolls
        self._figures: defaultdict[str, float] = defaultdict(float)
        self._outcomes: dict[str, float] = {}
        self._is_more_than_a_blow = False
        self._sequels: dict[bytes, list[_Sequel]] = {}
        self._throws: dict[bytes, list[Throw]] = {}

    def total(self) -> Total | None:
        """The odds of the whole declaration.

        None if one blow's odds say it all, or if it has too many blows.
        """
        ways = self._until_attacks([_Way(self._play, Hurt(), {0: 1.0})])
        for struck in range(MOST_BLOWS_IN_ALL):
            self._is_more_than_a_blow |= bool(struck and ways)
            ways = self._until_attacks(self._merged(w for way in ways for w in self._struck(way)))
        self.is_too_long = bool(ways)
        outcomes = tuple(Outcome(*each) for each in self._outcomes.items() if each[1])
        is_worth_telling = outcomes or (self._is_more_than_a_blow and any(self._figures.values()))
        return Total(outcomes=outcomes, **self._figures) if is_worth_telling and not ways else None

    def _until_attacks(self, ways: list[_Way]) -> list[_Way]:
        """Each way to the next attack's dice. Those that lead to no attack are counted."""
        ready: list[_Way] = []
        while ways:
            acted = [after for way in ways for after in self._acted(way)]
            ready += (way for way in acted if _is_attacking(way.play))
            ways = self._merged(way for way in acted if not _is_attacking(way.play))
        return ready

    def _acted(self, way: _Way) -> Iterator[_Way]:
        """The ways after the next action. It counts a way that has none, or that can't go on."""
        play = way.play.trial()
        if not (play.scene.tasks or begin_next_order(play, self._actor)):
            return self._count(way.hurt, way.hits)
        if _is_attacking(play):
            yield way
            return None
        task = play.scene.tasks[0]
        for after, chance in self._each_way(play, task):
            hurt, hits = way.hurt.plus(Hurt(outcomes=frozenset(self._told(after, task)))), 0
            for event in after.events:
                if isinstance(event, Wounded) and event.who == self._target and not event.from_hits:
                    hurt, hits = hurt.plus(Hurt.of(event.effects)), hits + event.effects.hits
                    self._is_more_than_a_blow = True
                elif isinstance(event, HitsChanged) and event.who == self._target:
                    self._figures["mean_healed"] += _chance_of(way) * chance * max(0, event.change)
                    self._is_more_than_a_blow = True
            further = _Way(after, hurt, _added(way.hits, {hits: chance}))
            if after.task != task.id:
                self._begin_what_is_late(after)
                yield further
            elif check_in_hand(after) or healing_in_hand(after):
                yield from self._acted(further)
            else:  # it waits for the GM, say
                self._count(further.hurt, further.hits)
        return None

    def _begin_what_is_late(self, play: Play) -> None:
        """Begins any action that the orders have put off to the round's end, as a slow spell."""
        for rule in play.rules.using(Rule.needs_upkeep):
            if rule.needs_upkeep(play[self._actor]) and not rule.needs_upkeep(self._at_first):
                with suppress(Waiting):
                    rule.upkeep(trial := play.trial(), play[self._actor], 0)
                    if len(trial.scene.tasks) > len(play.scene.tasks):
                        play.fight = trial.fight

    def _each_way(self, play: Play, task: Task) -> list[tuple[Play, float]]:
        """Works on a task that is no attack as far as one roll, and makes that in each way."""
        if healing := healing_in_hand(play):
            lost = play[self._target].damage  # higher rolls heal no more
            rolls = merged((min(roll, lost), c) for roll, c in values(healing.dice).items()).items()
            return [(_worked_on(with_faces(play, healing, (roll,)), task), c) for roll, c in rolls]
        if (check := check_in_hand(play)) is None:
            return [(_worked_on(play, task), 1.0)]
        request, terms = check
        self._is_more_than_a_blow = True

        def result_of(faces: tuple[int, ...]) -> object:
            after = _worked_on(with_faces(play, request, faces), task)
            is_open = after.task == task.id  # and so may yet read the verdict
            events = [e for e in after.events if is_open or not isinstance(e, Checked)]
            return events, outcomes_of(after, task, after.events)

        key = msgpack.encode((replace(terms, task=0), task.begun))
        if key not in self._throws:
            self._throws[key] = list(telling_throws(request.dice, terms, result_of))
        return [(_worked_on(with_faces(play, request, f), task), c) for f, c in self._throws[key]]

    def _struck(self, way: _Way) -> Iterator[_Way]:
        """The ways after the attack in hand, with its harm not yet dealt in their plays."""
        for sequel in self._sequels_of(way.play):
            play = _closed(way.play, sequel.blow)
            if sequel.mishap:
                wound(play, self._actor, sequel.mishap, "")
            for hurt, hits in sequel.harms.items():
                yield _Way(play, way.hurt.plus(hurt), _added(way.hits, hits))

    def _merged(self, ways: Iterable[_Way]) -> list[_Way]:
        """One way for all that are alike, with its harm dealt. It counts those that have ended."""
        going_on: list[_Way] = []
        for to_do, way in self._alike(ways):
            if to_do and _chance_of(way) > _TOO_RARE:
                going_on.append(way)
            else:
                self._count(way.hurt, way.hits)
        going_on.sort(key=_chance_of, reverse=True)
        rare = (replace(way, hurt=way.hurt.steadied()) for way in going_on[_MOST_IN_DETAIL:])
        kept = self._alike((*going_on[:_MOST_IN_DETAIL], *rare))
        return [dealt for _, way in kept for dealt in self._dealt(way)]

    def _alike(self, ways: Iterable[_Way]) -> list[tuple[bytes, _Way]]:
        """What is left to do, and one way, for each set of ways that differ only in their hits."""
        alike: dict[tuple[bytes, Hurt], _Way] = {}
        for play, group in groupby(ways, key=lambda way: way.play):
            to_do = self._left_to_do(play)
            for way in group:
                if (first := alike.setdefault((to_do, way.hurt), way)) is not way:
                    _added(way.hits, {0: 1.0}, first.hits)
        return [(to_do, way) for (to_do, _), way in alike.items()]

    def _dealt(self, way: _Way) -> Iterator[_Way]:
        """The way with its harm dealt, and split by what that makes of the target."""
        who, before = self._target, self._tolls.victim
        by_effect: defaultdict[object, Hits] = defaultdict(dict)
        for hits, chance in way.hits.items():
            weakened = before.guard and hits_penalty(damaged(before, hits))
            by_effect[self._tolls.fates(hits, way.hurt), weakened][hits] = chance
        unharmed = {name: getattr(before, name) for name in _DEALT_ANEW} | {
            "wounds": tuple(each for each in way.play[who].wounds if each.label != _ON_TRIAL),
            "marks": way.play[who].marks | dict(way.hurt.marks),
        }
        for hits in by_effect.values():
            play = Play(with_combatant(way.play.fight, who, **unharmed), way.play.tables)
            wound(play, who, way.hurt.as_effects(min(hits)), _ON_TRIAL)
            # The harm is dealt anew at each step, so a roll that it calls for would never end.
            play.fight = with_scene(play.fight, tasks=way.play.scene.tasks)
            yield _Way(play, way.hurt, hits)

    def _sequels_of(self, play: Play) -> list[_Sequel]:
        """What the attack in hand may come to, by what the rules then leave to do."""
        task = play.scene.tasks[0]
        if (key := terms_key(task) + self._left_to_do(play, after=1)) in self._sequels:
            return self._sequels[key]
        sequels: dict[object, _Sequel] = {}
        for blow, tolls in self._tolls.of_attack(play, task).items():
            after = _closed(play, blow)
            figures = {blow.result, *[_CRITICAL] * bool(blow.criticals)} - {"miss"}
            to_do = self._left_to_do(after)
            told = Hurt(outcomes=frozenset((*self._told(after, task), *figures)))
            mishaps = _mishaps(play, task) if to_do and blow.result == _FUMBLE else {None: 1.0}
            for mishap, share in mishaps.items():
                first = _Sequel(blow, mishap, defaultdict(dict))
                harms = sequels.setdefault((to_do, mishap), first).harms
                for toll, chance in tolls.items():
                    _added({toll.hits: chance}, {0: share}, harms[told.plus(toll.hurt)])
        return self._sequels.setdefault(key, list(sequels.values()))

    def _left_to_do(self, play: Play, after: int = 0) -> bytes:
        """A value that is equal for plays with the same to come, and empty if nothing is."""
        actor, tasks = play[self._actor], [task.begun for task in play.scene.tasks[after:]]
        boosts = [boost.id for boost in play[self._target].boosts]
        fitness = (actor.status, actor.reeling, actor.wielding, sorted(actor.broken))
        to_do = (tasks, len(actor.orders), fitness, boosts)
        return msgpack.encode(to_do) if tasks or actor.orders else b""

    def _told(self, play: Play, task: Task) -> tuple[str, ...]:
        """The outcomes among the play's events. They are shown in the order first met."""
        outcomes = outcomes_of(play, task, play.events)
        for words in outcomes:
            self._outcomes.setdefault(words, 0.0)
        return outcomes

    def _count(self, hurt: Hurt, hits: Hits) -> None:
        """Adds a way that has ended to the total."""
        chance = sum(hits.values())
        self._figures["stun"] += chance * bool(hurt.stun)
        for words in sorted(hurt.outcomes):
            tally = self._figures if words in _FIGURES else self._outcomes
            tally[words] = tally.get(words, 0.0) + chance
        for lost, chance in hits.items():
            self._figures["mean_hits"] += chance * lost
            for fate in self._tolls.fates(lost, hurt) if lost or hurt != Hurt() else ():
                self._figures[fate] += chance


def _chance_of(way: _Way) -> float:
    return sum(way.hits.values())


def _is_attacking(play: Play) -> bool:
    return bool(play.scene.tasks) and isinstance(play.scene.tasks[0].begun, AttackBegun)


def _worked_on(play: Play, task: Task) -> Play:
    """The play, once the task in hand is done or waits. A spell failure is not followed."""
    if isinstance(task.begun, ActionBegun):
        act_until_dice(play)
    return play


def _closed(play: Play, blow: Blow) -> Play:
    """A copy of the play after the attack in hand and each rule's `after_attack`, but no harm."""
    task, *rest = play.scene.tasks
    trial = Play(with_scene(play.fight, tasks=tuple(rest)), play.tables)
    for rule in play.rules.using(Rule.after_attack):
        rule.after_attack(trial, task, blow)
    return trial


def _mishaps(play: Play, task: Task) -> Chances[Effects | None]:
    """What a fumble may do to the attacker, as far as that can stop its further blows."""
    fumble = fumble_of(terms_of(task)[0], task.id)
    table = play.critical_table(fumble.table)

    def mishap(roll: int) -> Effects:
        effects = table.lookup(roll, fumble.column).outcome(worn=False).effects
        return Hurt.of(effects).with_guard_shaken(effects).as_effects(0)

    return merged((mishap(roll), chance) for roll, chance in values(D100).items())


def _added(first: Hits, second: Hits, into: Hits | None = None) -> Hits:
    """The hits of two harms together, added to any in `into`."""
    into = {} if into is None else into
    for more, given in second.items():
        for hits, chance in first.items():
            into[hits + more] = into.get(hits + more, 0.0) + chance * given
    return into
