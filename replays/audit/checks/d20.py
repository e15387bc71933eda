"""A d20 attack's margin, critical and damage follow from its dice and its terms."""

from collections.abc import Iterator

from ....engine.d20.outcome import Terms, full_damage, hits_dealt, is_contest, judge
from ....events.combat import AttackBegun, AttackResolved, AttackTotalled, DefenceSet, OffenceSet
from ....events.d20 import ArmourSet, CureRolled, DamageSet, RollCounted
from ....events.parts import total
from ..findings import Finding, failed
from ..reading import Reading
from .registry import Checks
from .terms import as_aimed, fixed_beforehand, lacking, rolled_with

checks = Checks()


@checks.on(AttackResolved)
def result_follows(reading: Reading, attack: AttackResolved) -> Iterator[Finding]:
    if reading.start is None or reading.start.rules.system != "d20":
        return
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
def cure_adds_up(reading: Reading, cure: CureRolled) -> Iterator[Finding]:
    value = reading.rolls[cure.roll].value
    if value is not None and (due := value + total(cure.parts)) != cure.total:
        words = f"The cure is {cure.total}, but roll #{cure.roll} and its parts make {due}."
        yield failed("sum", reading.seq, words, cure.roll)


def _plain_to_all(
    reading: Reading, begun: AttackBegun, attack: AttackResolved, first_die: int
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
    reading: Reading, attack: AttackResolved, terms: Terms, faces: tuple[int, ...]
) -> Iterator[Finding]:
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
    if attack.spoiled and reading.start and reading.start.rules.house and attack.result == "miss":
        return
    if (attack.result, attack.criticals) != (blow.result, blow.criticals):
        criticals = "".join(f" with {c.severity} {c.table}" for c in blow.criticals)
        words = f"Roll #{roll} gives a {blow.result}{criticals}, which is not what is logged."
        yield reading.breach("outcome", words, roll)
    elif blow.result == "hit" and len(dice) != len(terms.damage.dice):
        yield lacking(reading, task, "the damage", roll)
    else:
        due = hits_dealt(terms, dice) if blow.result == "hit" else 0
        yield from _same_damage(reading, attack, terms.damage, due)


def _open_damage(reading: Reading, attack: AttackResolved, damage: DamageSet) -> Iterator[Finding]:
    """Damage dice are only public where no sealed reduction applies."""
    counted = _counted(reading, attack.task, "damage")
    dice = _values(reading, attack.task, "damage")
    is_open = all(each.audience is None for each in counted)
    if reading.note(attack.task, ArmourSet) is None and is_open and len(dice) == len(damage.dice):
        yield from _same_damage(reading, attack, damage, full_damage(damage, dice))
    else:
        yield from (lacking(reading, attack.task, "the damage", each.roll) for each in counted)


def _same_damage(
    reading: Reading, attack: AttackResolved, damage: DamageSet, due: int
) -> Iterator[Finding]:
    counted = _counted(reading, attack.task, "damage")
    for each, dice in zip(counted, damage.dice, strict=False):
        yield from rolled_with(reading, each.roll, dice)
    if attack.hits != due:
        roll = counted[0].roll if counted else attack.roll
        yield reading.breach("outcome", f"Roll #{roll} deals {due} hits, not {attack.hits}.", roll)


def _counted(reading: Reading, task: int, towards: str) -> list[RollCounted]:
    notes = (seen.event for seen in reading.notes(task, RollCounted))
    return [counted for counted in notes if counted.towards == towards][::-1]


def _values(reading: Reading, task: int, towards: str) -> list[int]:
    values = (reading.rolls[counted.roll].value for counted in _counted(reading, task, towards))
    return [value for value in values if value is not None]
