"""The d20 system's words, and its checks: an attack from its die through its margin to damage."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from ...engine.kernel.combatant import Combatant
from ...engine.kernel.play import Play
from ...engine.systems.d20.aiming import Swing, with_hazards_parts
from ...engine.systems.d20.attack import begin_attack
from ...engine.systems.d20.healing import Cast
from ...engine.systems.d20.outcome import Terms, full_damage, hits_dealt, is_contest, judge
from ...engine.systems.d20.skills import FirstAid, SkillCheck
from ...events.combat import (
    AttackBegun,
    AttackResolved,
    AttackTotalled,
    DefenceSet,
    HealingRolled,
    OffenceSet,
)
from ...events.event import Event
from ...events.parts import Part, nonzero, total
from ...events.systems.d20 import (
    ArmourSet,
    CallCheck,
    Cure,
    CureRolled,
    DamageSet,
    RollCounted,
    Tend,
    TurnBegun,
)
from ..audit.checks.registry import Checks
from ..audit.checks.terms import as_aimed, changed_by_rules, fixed_beforehand, lacking, rolled_with
from ..audit.findings import Finding, failed
from ..audit.reading import LogSoFar
from ..narrator.magic import tell_healing_rolled
from ..narrator.memory import Memory, StoryClock, Wording
from ..narrator.phrases import (
    aside,
    capital,
    changed_by,
    hits,
    hits_left,
    listed,
    rolled,
    sentences,
    terms,
)
from ..narrator.tellers import Tellers, noted
from ..story import Entry, ShownRoll, ShownSum
from .overrides import Changes, called_actions, logged_hazard

tellers = Tellers()
tellers.on(DamageSet, ArmourSet, RollCounted)(noted)
checks = Checks()
WORDING = Wording(attack_kinds=("strike", "grapple", "trip", "bull rush", "overrun"))
_CONTEST_WON = {
    "grapple": "grapples {}",
    "trip": "trips {}",
    "bull rush": "drives {} back",
    "overrun": "runs {} down",
}


@tellers.on(TurnBegun)
def tell_turn_begun(event: TurnBegun, memory: Memory) -> Entry | None:
    memory.set_clock(StoryClock(memory.clock.moment, headed=True))
    name = memory.name(event.who)
    if event.how == "surprised":
        return memory.entry("action", f"{name} is surprised, and loses the turn", who=event.who)
    heading = f"{name}'s {'delayed ' if event.how == 'delayed' else ''}turn"
    return None if event.how == "down" else memory.entry("step", heading, heading, who=event.who)


@tellers.on(CureRolled)
def tell_cure_rolled(event: CureRolled, memory: Memory) -> Entry:
    keys = asdict(event)
    return tell_healing_rolled(HealingRolled(label=keys.pop("spell"), **keys), memory)


@tellers.on(AttackResolved)
def tell_attack_resolved(event: AttackResolved, memory: Memory) -> Entry:
    attack = _Attack(event, memory)
    left = memory.hurt(event.target, event.hits)
    text = sentences(
        f"{attack.opening()}: {attack.working()}: {attack.outcome()}",
        attack.damage_working(),
        hits_left(left) if event.hits else "",
    )
    entry = memory.entry(
        "attack",
        attack.headline(),
        text,
        task=event.task,
        roll=event.roll,
        who=event.who,
        target=event.target,
        sums=attack.sums(),
    )
    further = [memory.rolls[counted.roll] for counted in attack.counted]
    return replace(
        entry,
        rolls=(*entry.rolls, *(known.shown for known in further if known.shown)),
        sealed=tuple(sorted({*entry.sealed, *(seq for known in further for seq in known.sealed)})),
    )


class _Attack:
    """As much of one attack as the seat has seen."""

    def __init__(self, event: AttackResolved, memory: Memory) -> None:
        task = event.task
        self.event = event
        self.roll = memory.shown_roll(event.roll)
        self.offence = memory.recall(task, OffenceSet)
        self.defence = memory.recall(task, DefenceSet)
        self.damage = memory.recall(task, DamageSet)
        self.armour = memory.recall(task, ArmourSet)
        self.totalled = memory.recall(task, AttackTotalled)
        self.counted = [c for c in memory.notes(task, RollCounted) if c.roll in memory.rolls]
        self.further: dict[str, list[ShownRoll]] = {"damage": [], "defence": []}
        for counted in self.counted:
            self.further[counted.towards] += filter(None, [memory.shown_roll(counted.roll)])
        begun = memory.recall(task, AttackBegun)
        self.weapon = begun.name if begun else ""
        self.contest = begun is not None and is_contest(begun)
        self.target = memory.name(event.target)
        is_hazard = event.who is None and self.weapon
        self.attacker = capital(self.weapon) if is_hazard else memory.name(event.who)

    def headline(self) -> str:
        who, whom, result = self.attacker, self.target, self.event.result
        if self.contest and result == "hit":
            won = f"{who} {_CONTEST_WON[self.weapon].format(whom)}"
            return f"{won}: {self._criticals()}" if self.event.criticals else won
        if self.contest:
            return f"{who} fails to {self.weapon} {whom}"
        if result == "hit":
            return f"{who} hits {whom}: {self.outcome()}"
        return f"{who} {'misses' if result == 'miss' else 'fumbles against'} {whom}"

    def opening(self) -> str:
        if self.contest:
            return f"{self.attacker} tries to {self.weapon} {self.target}"
        return f"{self.attacker} attacks {self.target}{aside(self.weapon * bool(self.event.who))}"

    def outcome(self) -> str:
        if self.contest:
            return listed("success" if self.event.result == "hit" else "failure", self._criticals())
        if self.event.result != "hit":
            return f"a {self.event.result}"
        nonlethal = " (non-lethal)" if self.damage and self.damage.nonlethal else ""
        return listed(hits(self.event.hits) + nonlethal, self._criticals())

    def working(self) -> str:
        die = rolled(self.event.roll, self.roll)
        if self.roll and self.roll.faces[0] == 1 and not self.contest:
            return f"{die}, a natural 1"
        own = f"{die}, offence sealed"
        if self.offence and self.roll:
            reached = self.roll.value + total(self.offence.parts)
            own = f"{listed(die, terms(self.offence.parts))} = {reached}"
        words = f"{own} against {self._defence_working()}"
        if self.totalled is None or self.event.result != "hit":
            return words
        notes = filter(None, (*self.totalled.notes, changed_by(self.totalled.changed_by)))
        return f"{words}; margin {self.totalled.total}{aside('; '.join(notes))}"

    def damage_working(self) -> str:
        if self.event.result != "hit" or self.contest:
            return ""
        dice = self.further["damage"]
        if not (self.damage and dice):
            return "The damage dice are sealed"
        rolls = (
            f"{kind.label} {rolled(die.roll, die)}"
            for kind, die in zip(self.damage.dice, dice, strict=False)
        )
        parts = self._damage_parts()
        return f"Damage: {listed(*rolls, terms(parts[len(dice) :]))} = {total(parts)}"

    def sums(self) -> tuple[ShownSum, ...]:
        if self.event.result == "fumble":
            return ()
        sums = (
            ("Offence", self.offence.parts if self.offence else ()),
            ("Defence", self.defence.parts if self.defence else ()),
            ("Margin", self._margin_parts()),
            ("Damage", self._damage_parts()),
        )
        return tuple(ShownSum(label, total(parts), parts) for label, parts in sums if parts)

    def _criticals(self) -> str:
        return listed(*(f"{each.severity} {each.table}" for each in self.event.criticals))

    def _defence_working(self) -> str:
        dice = self.further["defence"]
        words = listed(*(rolled(die.roll, die) for die in dice))
        if self.defence is None:
            return listed(words, "defence sealed") if words else "a sealed AC"
        parts, reached = self.defence.parts, total(self.defence.parts)
        if dice:
            return f"{listed(words, terms(parts))} = {reached + sum(die.value for die in dice)}"
        base, *rest = parts
        return (
            f"AC {reached}{aside(listed(f'{base.label} {base.value}', terms(rest)) * bool(rest))}"
        )

    def _margin_parts(self) -> tuple[Part, ...]:
        if not (self.roll and self.offence and self.defence):
            return ()
        opposed = (Part("opposing roll", die.value) for die in self.further["defence"])
        against = (Part(part.label, -part.value) for part in (*opposed, *self.defence.parts))
        return (Part("roll", self.roll.value), *self.offence.parts, *against)

    def _damage_parts(self) -> tuple[Part, ...]:
        values = [die.value for die in self.further["damage"]]
        if not (self.damage and values):
            return ()
        dice = zip(self.damage.dice, values, strict=False)
        parts = (*(Part(kind.label, value) for kind, value in dice), *self.damage.parts)
        full = full_damage(self.damage, values)
        return parts + nonzero(
            Part("at least 1", full - total(parts)),
            Part("damage reduction", self.event.hits - full),
        )


@checks.on(AttackResolved)
def result_follows(reading: LogSoFar, attack: AttackResolved) -> Iterator[Finding]:
    """Checks that a d20 attack's result follows from its roll and the terms set before it."""
    task, roll, made = attack.task, attack.roll, reading.rolls[attack.roll].made
    begun = reading.event(task, AttackBegun)
    offence = next(reading.notes(task, OffenceSet), None)
    defence = next(reading.notes(task, DefenceSet), None)
    damage = next(reading.notes(task, DamageSet), None)
    armour = next(reading.notes(task, ArmourSet), None)
    yield from fixed_beforehand(reading, roll, offence, defence, damage, armour)
    if begun and made:
        yield from rolled_with(reading, roll, begun.dice)
        yield from _plain_to_all(reading, begun, attack, made.event.faces[0])
    if begun and made and offence and defence and damage and armour:
        terms = Terms(begun, offence.event, defence.event, damage.event, armour.event)
        yield from _in_full(reading, attack, terms, made.event.faces)
        return
    if damage and attack.result == "hit":
        yield from _open_damage(reading, attack, damage.event)
    yield lacking(reading, task, "the modifiers", roll)
    for counted in _counted(reading, task, "defence"):
        yield lacking(reading, task, "the modifiers", counted.roll)


@checks.on(CureRolled)
def cure_adds_up(reading: LogSoFar, cure: CureRolled) -> Iterator[Finding]:
    """Fails a cure that is not the sum of its roll and its parts."""
    value = reading.rolls[cure.roll].value
    if value is not None and (due := value + total(cure.parts)) != cure.total:
        words = f"The cure is {cure.total}, but roll #{cure.roll} and its parts make {due}."
        yield failed("sum", reading.seq, words, cure.roll)


def _plain_to_all(
    reading: LogSoFar, begun: AttackBegun, attack: AttackResolved, first_die: int
) -> Iterator[Finding]:
    """What can be told without either side's numbers."""
    roll = attack.roll
    yield from as_aimed(reading, begun, attack)
    natural = {1: "fumble" if begun.who else "miss", begun.dice.sides: "hit"}
    due = None if is_contest(begun) else natural.get(first_die)
    if attack.result != due and (due or attack.result == "fumble") and not attack.spoiled:
        words = f"Roll #{roll} is a natural {first_die}, which is no {attack.result}."
        yield reading.breach("outcome", words, roll)


def _in_full(
    reading: LogSoFar, attack: AttackResolved, terms: Terms, faces: tuple[int, ...]
) -> Iterator[Finding]:
    """Checks an attack's total and damage, for a reader who sees both sides' numbers."""
    task, roll = attack.task, attack.roll
    opposed, dice = _values(reading, task, "defence"), _values(reading, task, "damage")
    totalled = reading.note(task, AttackTotalled)
    if totalled is None or len(opposed) != is_contest(terms.begun):
        yield lacking(reading, task, "the total", roll)
        return
    blow = judge(terms, faces, sum(opposed))
    if blow.total != totalled.total:
        words = f"The margin is {totalled.total}, but roll #{roll} and its parts make {blow.total}."
        yield failed("sum", reading.seq, words, roll)
    if totalled.changed_by:
        yield from changed_by_rules(reading, totalled, roll)
    elif (attack.result, attack.criticals) != (blow.result, blow.criticals):
        criticals = "".join(f" with {c.severity} {c.table}" for c in blow.criticals)
        words = f"Roll #{roll} gives a {blow.result}{criticals}, which is not what is logged."
        yield reading.breach("outcome", words, roll)
    elif blow.result == "hit" and len(dice) != len(terms.damage.dice):
        yield lacking(reading, task, "the damage", roll)
    else:
        due = hits_dealt(terms, dice) if blow.result == "hit" else 0
        yield from _same_damage(reading, attack, terms.damage, due)


def _open_damage(reading: LogSoFar, attack: AttackResolved, damage: DamageSet) -> Iterator[Finding]:
    """Checks a hit's damage from public dice, which they only are with no sealed reduction."""
    counted = _counted(reading, attack.task, "damage")
    dice = _values(reading, attack.task, "damage")
    is_open = all(each.audience is None for each in counted)
    if reading.note(attack.task, ArmourSet) is None and is_open and len(dice) == len(damage.dice):
        yield from _same_damage(reading, attack, damage, full_damage(damage, dice))
    else:
        yield from (lacking(reading, attack.task, "the damage", each.roll) for each in counted)


def _same_damage(
    reading: LogSoFar, attack: AttackResolved, damage: DamageSet, due: int
) -> Iterator[Finding]:
    counted = _counted(reading, attack.task, "damage")
    for each, dice in zip(counted, damage.dice, strict=False):
        yield from rolled_with(reading, each.roll, dice)
    if attack.hits != due:
        roll = counted[0].roll if counted else attack.roll
        yield reading.breach("outcome", f"Roll #{roll} deals {due} hits, not {attack.hits}.", roll)


def _counted(reading: LogSoFar, task: int, towards: str) -> list[RollCounted]:
    notes = (seen.event for seen in reading.notes(task, RollCounted))
    return [counted for counted in notes if counted.towards == towards][::-1]


def _values(reading: LogSoFar, task: int, towards: str) -> list[int]:
    values = (reading.rolls[counted.roll].value for counted in _counted(reading, task, towards))
    return [value for value in values if value is not None]


def changes_behind(subject: Combatant, logged: list[Event]) -> Changes:
    """Each of this system's own changes to a combatant that may have logged these events."""
    callers = {SkillCheck.name: CallCheck, Cast.name: Cure, FirstAid.name: Tend}
    return called_actions(subject, logged, callers)


def redo_hazard(play: Play, target: Combatant, logged: list[Event]) -> None:
    """Opens a logged hazard's attack on a target. Its damage and the armour are as logged."""
    strike = logged_hazard(play, target, logged)
    own = [event for event in logged if getattr(event, "task", None) == play.fight.seq + 1]
    match own:
        case [_, _, DamageSet() as damage, ArmourSet() as armour] if strike:
            begin_attack(play, Swing(with_hazards_parts(play.scene, strike), damage, armour))
        case _:
            pass
