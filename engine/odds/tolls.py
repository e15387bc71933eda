"""What the criticals of a blow may do to its victim, and what the rules make of that."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any

from msgspec import Struct, msgpack
from msgspec.structs import replace

from ...events.combat import CriticalBegun
from ...events.dice import D100
from ...events.effects import Breakable, Effects, Gear
from ...events.event import Event
from ...events.parts import total
from ...tables.critical import CriticalEntry
from ..combat.attacks import terms_of
from ..combat.critical_reading import as_read
from ..combat.criticals import wears
from ..combat.shifting import shifts_within_reach, worst_shift
from ..combat.wounds import effects_on_victim, wound
from ..kernel.chances import Chances, merged, values
from ..kernel.combatant import Combatant
from ..kernel.folds.updates import with_combatant
from ..kernel.hooks import Blow, Injury, Prospect, Rule
from ..kernel.play import Play
from ..kernel.state import Task

Marks = frozenset[tuple[str, int]]


class Hurt(Struct, frozen=True, cache_hash=True):
    """Harm other than hits, as far as it bears on the odds. Harms that are alike compare equal."""

    stun: int = 0  # 1 if stunned, and 2 if also without a parry
    fall: int = 0  # 1 if downed, and 2 if prone
    knocks_out: bool = False
    dies_in: int | None = None  # 1 stands for any timer
    marks: Marks = frozenset()  # that the blow leaves, and that its hits are judged by
    outcomes: frozenset[str] = frozenset()
    # These only change a parry, so they are kept only for one who has a guard up.
    penalty: int = 0
    must_parry_at: int | None = None
    disarms: bool = False

    @classmethod
    def of(cls, effects: Effects, outcomes: Iterable[str] = ()) -> "Hurt":
        return cls(
            stun=2 if effects.no_parry else int(effects.stun + effects.penalty_stun > 0),
            fall=2 if effects.prone else int(effects.downed),
            knocks_out=effects.unconscious,
            dies_in=effects.dies_in and 1,
            outcomes=frozenset(outcomes),
        )

    def with_guard_shaken(self, effects: Effects) -> "Hurt":
        """This harm, with the parts of some effects that weaken a parry."""
        return replace(
            self,
            penalty=effects.penalty,
            must_parry_at=effects.must_parry_penalty if effects.must_parry else None,
            disarms=effects.disarmed or effects.breaks == "weapon",
        )

    def steadied(self) -> "Hurt":
        """This harm, without the parts that weaken a parry."""
        return replace(self, penalty=0, must_parry_at=None, disarms=False)

    def plus(self, other: "Hurt") -> "Hurt":
        return Hurt(
            max(self.stun, other.stun),
            max(self.fall, other.fall),
            self.knocks_out or other.knocks_out,
            _least(self.dies_in, other.dies_in),
            self.marks or other.marks,
            self.outcomes | other.outcomes,
            self.penalty + other.penalty,
            _least(self.must_parry_at, other.must_parry_at),
            self.disarms or other.disarms,
        )

    def as_effects(self, hits: int) -> Effects:
        return Effects(
            hits=hits,
            stun=int(self.stun > 0),
            no_parry=int(self.stun > 1),
            downed=self.fall == 1,
            prone=self.fall == 2,
            unconscious=self.knocks_out,
            dies_in=self.dies_in,
            penalty=self.penalty,
            must_parry=int(self.must_parry_at is not None),
            must_parry_penalty=self.must_parry_at or 0,
            disarmed=self.disarms,
        )


class Toll(Struct, frozen=True):
    """What a blow, or some of its criticals, do between them."""

    hits: int = 0
    hurt: Hurt = Hurt()
    broken: tuple[Breakable, ...] = ()

    def plus(self, other: "Toll") -> "Toll":
        return Toll(self.hits + other.hits, self.hurt.plus(other.hurt), self.broken + other.broken)


def outcomes_of(play: Play, task: Task, events: Iterable[Event]) -> tuple[str, ...]:
    """The rules' words for these events of a task, whose chances the odds show."""
    rules = play.rules.using(Rule.outcomes)
    return tuple(words for e in events for rule in rules for words in rule.outcomes(task, e))


def terms_key(task: Task) -> bytes:
    """A value that is equal for attacks on one victim whose dice will do the same."""
    begun, offence, defence = terms_of(task)
    net = total(offence.parts) - total(defence.parts)
    return msgpack.encode((begun, offence.line, offence.options, net, defence.at))


class Tolls:
    """Works out the harm of blows at one victim, and keeps the gear that it had to guess."""

    def __init__(self, play: Play, victim: str) -> None:
        self.victim = play[victim]
        self.guessed_gear: dict[Gear, bool] = {}
        self._play = play
        self._attacks: dict[bytes, dict[Blow, Chances[Toll]]] = {}
        self._criticals: dict[object, Chances[Toll]] = {}
        self._columns: dict[object, Chances[Toll]] = {}
        self._lookups: dict[tuple[str, str], Callable[[int], CriticalEntry]] = {}
        self._entries: dict[object, Toll] = {}
        self._fates: dict[object, tuple[str, ...]] = {}

    def of_attack(self, play: Play, task: Task) -> dict[Blow, Chances[Toll]]:
        """Each blow that an attack may come to, and the chance of it with each of its tolls."""
        if (key := terms_key(task)) not in self._attacks:
            blows: defaultdict[Blow, Chances[Toll]] = defaultdict(lambda: defaultdict(float))
            for prospect in play.rules.system.foresee_attack(play, task):
                tolls, hits = blows[prospect.blow], prospect.blow.hits
                for toll, chance in self._of_criticals(play, task, prospect).items():
                    tolls[Toll(toll.hits + hits, toll.hurt)] += prospect.chance * chance
            self._attacks[key] = blows
        return self._attacks[key]

    def _of_criticals(self, play: Play, task: Task, prospect: Prospect) -> Chances[Toll]:
        """What the criticals of one way that the attack of `task` may go do between them."""
        blow, early = prospect.blow, prospect.critical_roll
        criticals = tuple(replace(critical, attack=None) for critical in prospect.criticals)
        marks = frozenset(prospect.victim.marks.items() - play[self.victim.id].marks.items())
        key = (criticals, early, blow.shift, blow.shift_ceiling, marks)
        if key not in self._criticals:
            prospect, in_turn = replace(prospect, criticals=criticals), partial(self._in_turn, play)
            is_shared = early is None and sum(bool(c.reading) for c in criticals) > 1
            shared_rolls: Mapping[Any, float] = values(D100) if is_shared else {early: 1.0}
            self._criticals[key] = merged(
                (toll, chance * given_the_roll)
                for shared, chance in shared_rolls.items()
                for toll, given_the_roll in in_turn(task, prospect, marks, shared).items()
            )
        return self._criticals[key]

    def fates(self, hits: int, hurt: Hurt) -> tuple[str, ...]:
        """Which of "drop", "kill" and "kill_at_once" the rules make of this harm."""
        key, victim = (hits, hurt.knocks_out, hurt.dies_in, hurt.marks), self.victim
        if key not in self._fates:
            marks = victim.marks | dict(hurt.marks)
            play = Play(with_combatant(self._play.fight, victim.id, marks=marks), self._play.tables)
            wound(play, victim.id, hurt.as_effects(hits), "")
            after = play[victim.id]
            is_dead = after.status == "dead"
            fates = {
                "drop": victim.standing and not after.standing,
                "kill": is_dead or (_is_doomed(after) and not _is_doomed(victim)),
                "kill_at_once": is_dead,
            }
            self._fates[key] = tuple(fate for fate, befalls in fates.items() if befalls)
        return self._fates[key]

    def _in_turn(
        self, play: Play, task: Task, prospect: Prospect, marks: Marks, shared: int | None
    ) -> Chances[Toll]:
        """What the criticals do one after another, given the roll that any of them share."""
        tolls = {Toll(hurt=Hurt(marks=marks)): 1.0}
        for critical in prospect.criticals:
            rolled = shared if critical.reading else None
            column = partial(self._column, play, task, prospect, marks, critical, rolled)
            tolls = merged(
                (toll.plus(further), so_far * chance)
                for toll, so_far in tolls.items()
                for further, chance in column(toll.broken).items()
            )
        return tolls

    def _column(
        self,
        play: Play,
        task: Task,
        prospect: Prospect,
        marks: Marks,
        critical: CriticalBegun,
        rolled: int | None,
        broken: tuple[Breakable, ...],
    ) -> Chances[Toll]:
        """What one critical may do, after those before it have `broken` some gear."""
        if rolled is not None:  # which lets all that are read alike share their work
            critical, rolled = replace(critical, reading=None), as_read(critical.reading, rolled)
        most, ceiling = total(prospect.blow.shift), prospect.blow.shift_ceiling
        key = (critical, rolled, most, ceiling, marks, broken)
        if key in self._columns:
            return self._columns[key]
        table, column = play.critical_table(critical.table), critical.column
        look_up = self._lookups.setdefault(
            (table.name, column), cache(partial(table.lookup, column=column))
        )

        def entry_for(roll: int) -> CriticalEntry:
            roll += critical.modifier
            within_reach = shifts_within_reach(table, column, roll, most, ceiling) if most else ()
            roll += worst_shift(within_reach) if most else 0
            return look_up(as_read(critical.reading, roll))

        def toll_of(entry: CriticalEntry) -> Toll:
            alike = (replace(critical, reading=None, modifier=0), entry.row, marks, broken)
            if alike not in self._entries:
                self._entries[alike] = self._dealt(play, task, prospect, critical, entry, broken)
            return self._entries[alike]

        top = table.rows[-1][0].low + most - critical.modifier
        rolls = values(critical.dice, alike_from=top) if rolled is None else {rolled: 1.0}
        entries = merged((entry_for(roll), chance) for roll, chance in rolls.items())
        tolls = merged((toll_of(entry), chance) for entry, chance in entries.items())
        return self._columns.setdefault(key, tolls)

    def _dealt(
        self,
        play: Play,
        task: Task,
        prospect: Prospect,
        critical: CriticalBegun,
        entry: CriticalEntry,
        broken: tuple[Breakable, ...],
    ) -> Toll:
        """What one entry does to the victim."""
        gear = entry.branch and entry.branch.gear
        listed = entry.outcome(bool(gear and gear not in broken and self._wears(gear)))
        attacker = play[critical.who] if critical.who else None
        injury = Injury(
            victim=prospect.victim, effects=listed.effects, attacker=attacker, critical=critical
        )
        effects, trial = effects_on_victim(play.rules, injury), play.trial()
        for rule in play.rules.using(Rule.after_injury):
            rule.after_injury(trial, replace(injury, effects=effects))
        hurt = Hurt.of(effects, outcomes_of(play, task, trial.events))
        hurt = hurt.with_guard_shaken(effects) if self.victim.guard else hurt
        return Toll(effects.hits, hurt, (effects.breaks,) if effects.breaks else ())

    def _wears(self, gear: Gear) -> bool:
        likely, certain = wears(self._play.rules, self.victim, gear)
        if not certain:
            self.guessed_gear[gear] = likely
        return likely


def _least(*numbers: int | None) -> int | None:
    return min((number for number in numbers if number is not None), default=None)


def _is_doomed(combatant: Combatant) -> bool:
    return combatant.status == "dying" or combatant.dies_in is not None
