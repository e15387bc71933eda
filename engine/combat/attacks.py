"""The steps that an attack has in any system: the rules' say, opening it, its roll, its close."""

from msgspec.structs import replace

from ...events.combat import AttackBegun, AttackResolved, AttackTotalled, DefenceSet, OffenceSet
from ...events.dice import Dice
from ..audience import both
from ..combatant import Combatant
from ..odds.chances import Chances, merged
from ..play import Call, Play
from ..registry import rules_in_play
from ..seams import Blow, Strike
from ..setup.joining import appear
from ..state import Roll, Scene, Task


def break_cover(play: Play, attacker: Combatant, target: Combatant) -> None:
    """Attacking in the open gives a hidden combatant away."""
    if attacker.id not in play.record.shown and target.id in play.record.shown:
        appear(play, attacker.id)


def after_rules(play: Play, strike: Strike) -> Strike | None:
    """The attack once each rule has had its say, which may need rolls and answers."""
    for rule in rules_in_play(play.rules):
        if (amended := rule.before_attack(play, strike)) is None:
            return None
        strike = amended
    return strike


def open_attack(
    play: Play, strike: Strike, dice: Dice, defence: DefenceSet, volley: int | None = None
) -> None:
    """Fixes both sides of the sum. `defence` gives only the target's traits, such as its AT."""
    who, target = strike.who, strike.target.id
    seen_by = play.onlookers(who, target)
    begun = AttackBegun(
        who=who,
        target=target,
        name=strike.line.name,
        mode=strike.mode,
        weapon=strike.weapon,
        table=strike.weapon.table,
        dice=dice,
        volley=volley,
        audience=seen_by,
    )
    task = play.emit(begun)
    play.emit(
        OffenceSet(
            task=task,
            parts=strike.offence,
            line=strike.line,
            options=strike.options,
            audience=both(seen_by, play.numbers(who)),
        )
    )
    play.emit(
        replace(
            defence,
            task=task,
            parts=strike.defence,
            shielded=strike.shielded,
            audience=both(both(seen_by, play.numbers(target)), strike.defence_known_to),
        )
    )


def terms_of(task: Task) -> tuple[AttackBegun, OffenceSet, DefenceSet]:
    begun, offence, defence = task.begun, task.notes["offence"], task.notes["defence"]
    assert isinstance(begun, AttackBegun)
    assert isinstance(offence, OffenceSet)
    assert isinstance(defence, DefenceSet)
    return begun, offence, defence


def attack_roll(play: Play, begun: AttackBegun) -> Roll:
    volley = tuple(
        task.id
        for task in play.scene.tasks[1:]
        if isinstance(task.begun, AttackBegun)
        and begun.volley
        and task.begun.volley == begun.volley
    )
    label = f"{begun.name} attack"
    who, target = begun.who, begun.target
    return play.roll(
        Call(key="attack", dice=begun.dice, label=label, who=who, target=target, shared_with=volley)
    )


def as_the_rules_have_it(play: Play, task: Task, blow: Blow) -> Blow:
    for rule in rules_in_play(play.rules):
        blow = rule.after_roll(play, task, blow)
    return blow


def as_the_rules_may_have_it(play: Play, task: Task, blows: Chances[Blow]) -> Chances[Blow]:
    """Blows that in the end differ only in how they are told count as one."""
    for rule in rules_in_play(play.rules):
        blows = merged(
            (after, chance * then)
            for blow, chance in blows.items()
            for after, then in rule.foresee(play, task, blow).items()
        )
    return merged(
        (replace(blow, total=0, capped=0, row="", cell="", notes=()), chance)
        for blow, chance in blows.items()
    )


def give_total(play: Play, task: Task, blow: Blow) -> None:
    """One subtraction would give either side's numbers, so it is for those who know both."""
    _, offence, defence = terms_of(task)
    play.emit(
        AttackTotalled(
            task=task.id,
            total=blow.total,
            capped=blow.capped,
            row=blow.row,
            cell=blow.cell,
            notes=blow.notes,
            audience=both(offence.audience, defence.audience),
        )
    )


def close_attack(play: Play, begun: AttackBegun, roll: Roll, blow: Blow) -> None:
    play.emit(
        AttackResolved(
            task=play.task,
            who=begun.who,
            target=begun.target,
            roll=roll.number,
            result=blow.result,
            hits=blow.hits,
            criticals=blow.criticals,
            spoiled=blow.spoiled,
            audience=begun.audience,
        )
    )


def with_rule_parts(scene: Scene, strike: Strike) -> Strike:
    for rule in rules_in_play(scene.rules):
        strike = replace(
            strike,
            offence=strike.offence + rule.offence(scene, strike),
            defence=strike.defence + rule.defence(scene, strike),
        )
    return strike
