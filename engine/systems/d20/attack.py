"""A d20 attack from its opening to its critical."""

from typing import Any

from msgspec.structs import replace

from ....events.combat import DefenceSet
from ....events.errors import name_key
from ....events.event import Audience
from ....events.systems.d20 import ArmourSet, DamageSet, RollCounted
from ...combat.attacks import (
    apply_after_roll,
    attack_roll,
    close_attack,
    finish_attack,
    give_total,
    open_attack,
    terms_of,
)
from ...combat.changes import mark
from ...combat.criticals import begin_critical, criticals_earned, fumble_of
from ...kernel.audience import both
from ...kernel.combatant import Combatant
from ...kernel.hooks import Blow
from ...kernel.play import Call, Play
from ...kernel.state import Roll, Task
from .aiming import Swing, aim_hazard
from .defence import critical_class
from .holds import win_contest
from .lines import read_line
from .marks import REDUCTION_LEFT, SUBDUED_FROM
from .outcome import D20, Terms, full_damage, hits_dealt, is_contest, judge


def begin_attack(play: Play, swing: Swing) -> None:
    """Emits the events that open a d20 attack and fix its terms before the roll."""
    strike, task = swing.strike, play.fight.seq + 1
    who, target = strike.who, strike.target.id
    traits = DefenceSet(task=0, parts=(), criticals=critical_class(strike.target))
    open_attack(play, strike, D20, traits)
    seen_by = play.onlookers(who, target)
    play.emit(replace(swing.damage, task=task, audience=both(seen_by, play.numbers(who))))
    play.emit(replace(swing.armour, task=task, audience=both(seen_by, play.numbers(target))))


def begin_hazard(play: Play, target: Combatant, entry: dict[str, Any]) -> None:
    """Opens an attack with no owner. One of its own kind needs no weapon besides its name."""
    given = {name_key(key): value for key, value in entry.items()}
    unarmed = {"weapon": given["name"]} if "name" in given and "weapon" not in given else {}
    line, _ = read_line(entry | unarmed, None, "The attack")
    begin_attack(play, aim_hazard(play.scene, target, line))


def d20_terms_of(task: Task) -> Terms:
    """The events that set up a d20 attack's task, with its damage and the target's armour."""
    damage, armour = task.notes["damage"], task.notes["armour"]
    assert isinstance(damage, DamageSet)
    assert isinstance(armour, ArmourSet)
    return Terms(*terms_of(task), damage, armour)


def resolve_attack(play: Play, task: Task) -> None:
    """Rolls a d20 attack that has begun, and its damage if it hits, and emits the result."""
    terms = d20_terms_of(task)
    begun = terms.begun
    roll = attack_roll(play, begun)
    opposed = _opposing_rolls(play, terms)
    blow = judge(terms, roll.faces, sum(each.value for each in opposed))
    blow = apply_after_roll(play, task, blow)
    dice = _damage_rolls(play, terms) if blow.result == "hit" else []
    for each in (*opposed, *dice):
        play.emit(
            RollCounted(
                task=task.id,
                who=each.request.who,
                roll=each.number,
                towards="damage" if each in dice else "defence",
                audience=_damage_audience(terms) if each in dice else begun.audience,
            )
        )
    rolled = [each.value for each in dice]
    blow = replace(blow, hits=hits_dealt(terms, rolled) if dice else 0)
    give_total(play, task, blow)
    mark_the_victim(play, terms, blow, rolled)
    close_attack(play, begun, roll, blow)
    _follow_through(play, task, terms, blow)


def _opposing_rolls(play: Play, terms: Terms) -> list[Roll]:
    begun = terms.begun
    if not is_contest(begun):
        return []
    label = f"resisting the {begun.name}"
    return [
        play.roll(Call(key="opposed", dice=D20, label=label, who=begun.target, target=begun.who))
    ]


def _damage_audience(terms: Terms) -> Audience:
    """Who sees the damage dice. With the public hits, they give away a modifier or a reduction."""
    known = terms.damage.audience
    return both(known, terms.armour.audience) if terms.armour.reduction else known


def _damage_rolls(play: Play, terms: Terms) -> list[Roll]:
    """Rolls an attack's damage, keyed by its place in the turn so that it outlasts an undo."""
    begun = terms.begun
    place = len(play[begun.who].begun) if begun.who else 0
    calls = [
        Call(
            key=f"damage {place}.{term}",
            dice=dice,
            label=f"{begun.name} damage",
            who=begun.who,
            target=begun.target,
            audience=_damage_audience(terms),
        )
        for term, dice in enumerate(terms.damage.dice, start=1)
    ]
    return play.rolls(calls)


def mark_the_victim(play: Play, terms: Terms, blow: Blow, rolled: list[int]) -> None:
    """Marks whether a blow is lethal and what reduction is left, for the hits of its critical."""
    target = play[terms.begun.target]
    if rolled and terms.damage.nonlethal:
        mark(play, target.id, SUBDUED_FROM, target.damage, play.onlookers(target.id))
    if blow.criticals and (left := terms.armour.reduction - full_damage(terms.damage, rolled)) > 0:
        mark(play, target.id, REDUCTION_LEFT, left, _damage_audience(terms))


def _follow_through(play: Play, task: Task, terms: Terms, blow: Blow) -> None:
    begun = terms.begun
    if blow.result == "fumble":
        begin_critical(play, fumble_of(begun, task.id))
    if blow.result == "hit" and is_contest(begun):
        win_contest(play, begun.name, play[begun.target])
    for earned in criticals_earned(play.rules, task, blow):
        begin_critical(play, earned, blow.shift)
    finish_attack(play, task, blow)
