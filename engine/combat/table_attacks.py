"""An attack on an attack table, from its opening to its criticals, and all that it may come to.

A system supplies what the table must know of a target, and the `Judge` of a roll.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ...events.actions import Action, Order
from ...events.combat import AttackBegun, DefenceSet, OffenceSet
from ...events.effects import Critical
from ...events.parts import Part, total
from ...events.reading import read
from ...events.sheets import AttackLine
from ...events.weapons import Weapon
from ...tables.attack import AttackResult, AttackTable
from ..kernel.chances import merged, throws
from ..kernel.combatant import Combatant
from ..kernel.hooks import Blow, Harm, Prospect, Strike
from ..kernel.play import Play
from ..kernel.state import Scene, Task
from .attack_lines import check_tables, completed, weapon_of
from .attacks import (
    apply_after_roll,
    apply_amend_harm,
    attack_roll,
    close_attack,
    finish_attack,
    give_total,
    open_attack,
    terms_of,
)
from .criticals import begin_critical, criticals_earned, fumble_of
from .open_ended import open_up
from .prediction import predict_blows
from .readiness import mode_of

_FAR_ENOUGH = 300  # an open-ended roll gets there once in 8,000, and a few points more tell little

Amend = Callable[[Harm], tuple[Harm, tuple[str, ...]]]
"""Changes a cell's harm, and names the rules that did."""
Judge = Callable[[AttackBegun, OffenceSet, DefenceSet, AttackTable, Sequence[int], Amend], Blow]
"""The blow that an attack's terms, its table and its faces give. The audit calls it too."""


def unamended(harm: Harm) -> tuple[Harm, tuple[str, ...]]:
    """The `Amend` of no rule."""
    return harm, ()


def harm_of(cell: AttackResult, offence: OffenceSet, defence: DefenceSet) -> Harm:
    """What a cell gives, with the attack's own multiplier."""
    multiplier = offence.line.multiplier
    return Harm(
        hits=cell.hits * multiplier,
        steps=0 if cell.severity else None,
        felt_as=defence.criticals,
        notes=(f"hits x{multiplier}",) if cell.hits and multiplier > 1 else (),
    )


def blow_from(
    cell: AttackResult, harm: Harm, criticals: tuple[Critical, ...], reached: int, capped: int
) -> Blow:
    """The blow that a cell comes to, once its harm is amended and its criticals are known."""
    result = "hit" if harm.hits or criticals else "miss"
    blow = Blow(result=result, total=reached, capped=capped, row=cell.row, cell=cell.cell)
    return replace(blow, hits=harm.hits, criticals=criticals)


def hazard_at(play: Play, target: Combatant, entry: dict[str, Any]) -> Strike:
    """An attack with no owner, with its OB and no other part as yet. Raises InputError."""
    tables = play.tables.of_edition(play.rules.system.table_edition)
    line = completed(read(entry, AttackLine, "The attack"), tables)
    check_tables(weapon := weapon_of(line, tables), tables)
    return ownerless(play.scene, target, line, weapon)


def ownerless(scene: Scene, target: Combatant, line: AttackLine, weapon: Weapon) -> Strike:
    """The strike of a hazard whose attack and weapon have been read."""
    action = Action(kind="attack")
    return Strike(
        attacker=None,
        target=target,
        line=line,
        weapon=weapon,
        mode=mode_of(weapon, action),
        order=Order(action=action, due=scene.moment.tick, free=True),
        offence=(Part("OB", line.ob),),
    )


def begin_attacks(
    play: Play, strikes: list[Strike], terms_for: Callable[[Strike], DefenceSet]
) -> None:
    """Opens attacks with one weapon. Several are a volley, such as a ball, and share one roll."""
    if not strikes:
        return
    table = play.tables.attack(strikes[0].weapon.table)
    for strike in strikes:
        play.pin(table, play.onlookers(strike.who, strike.target.id))
    volley = play.fight.seq + 1 if len(strikes) > 1 else None
    for strike in strikes:
        defence = terms_for(strike)
        table.lookup(0, defence.at)  # a table with too few armour types refuses now
        strike = replace(strike, weapon=replace(strike.weapon, table=table.name))
        open_attack(play, strike, open_up(play.rules), defence, volley)


def resolve_attack(play: Play, task: Task, judge: Judge) -> None:
    """Rolls the attack of a task, closes it, and begins its criticals or its fumble."""
    begun, _, _ = terms_of(task)
    roll = attack_roll(play, begun)
    task = play.scene.tasks[0]  # which has the roll now, even if it is an undone one used again
    blow = apply_after_roll(play, task, _with_rules(play, task, judge)(roll.faces))
    give_total(play, task, blow)
    close_attack(play, begun, roll, blow)
    if blow.result == "fumble" and begun.volley in (None, task.id):
        begin_critical(play, fumble_of(begun, task.id))
    for earned in criticals_earned(play.rules, task, blow):
        begin_critical(play, earned, blow.shift, blow.shift_ceiling)
    finish_attack(play, task, blow)


def foresee_attack(play: Play, task: Task, judge: Judge, beyond: int = 0) -> Iterator[Prospect]:
    """Each way that `resolve_attack` may go. Totals matter up to `beyond` the table's top."""
    begun, offence, defence = terms_of(task)
    to_the_top = play.tables.attack(begun.table).top - total(offence.parts) + total(defence.parts)
    rolls = throws(begun.dice, alike_from=max(to_the_top, min(to_the_top + beyond, _FAR_ENOUGH)))
    blow_of = _with_rules(play, task, judge)
    blows = merged((blow_of(faces), chance) for faces, chance in rolls)
    for blow, chance in predict_blows(play, task, blows).items():
        yield Prospect(chance, blow, play[begun.target], criticals_earned(play.rules, task, blow))


def _with_rules(play: Play, task: Task, judge: Judge) -> Callable[[Sequence[int]], Blow]:
    """A function from the faces of this attack to its blow, with each rule's `amend_harm`."""
    begun, offence, defence = terms_of(task)
    table, target = play.tables.attack(begun.table), play[begun.target]

    def amend(harm: Harm) -> tuple[Harm, tuple[str, ...]]:
        return apply_amend_harm(play.rules, replace(harm, target=target), offence, defence)

    def blow_of(faces: Sequence[int]) -> Blow:
        blow = judge(begun, offence, defence, table, faces, amend)
        return replace(blow, face=faces[0]) if faces[0] in play.rules.faces else blow

    return blow_of
