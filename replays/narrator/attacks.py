"""Attacks, criticals and fumbles: each is one line, told when it is resolved."""

from functools import partial

from ...engine.combat.critical_reading import as_read, column_of
from ...engine.kernel.words import (
    counted,
    effects_in_words,
    for_shape,
    location_in_words,
    signed,
)
from ...events.combat import (
    AttackBegun,
    AttackResolved,
    AttackTotalled,
    CriticalBegun,
    CriticalResolved,
    DefenceSet,
    OffenceSet,
    ShiftEarned,
)
from ...events.effects import CriticalReading
from ...events.parts import Part, Parts, total
from ...tables.cells import MISS
from ...tables.editions import plain_name
from ..story import Entry, ShownSum
from .memory import Memory
from .phrases import (
    aside,
    capital,
    changed_by,
    hits,
    hits_left,
    listed,
    quoted,
    rolled,
    sentences,
    terms,
)
from .tellers import Tellers, noted

tellers = Tellers()
tellers.on(OffenceSet, DefenceSet, AttackTotalled, ShiftEarned)(noted)


@tellers.on(AttackBegun, CriticalBegun)
def tell_task_begun(event: AttackBegun | CriticalBegun, memory: Memory) -> None:
    memory.note(memory.seq, event)


@tellers.on(AttackResolved)
def tell_attack_resolved(event: AttackResolved, memory: Memory) -> Entry:
    begun = memory.recall(event.task, AttackBegun)
    weapon = begun.name if begun else ""
    target = memory.name(event.target)
    if event.who is None and weapon:
        attacker, weapon = capital(weapon), ""
    else:
        attacker = memory.name(event.who)
    left = memory.hurt(event.target, event.hits)
    headline = {
        "hit": f"{attacker} hits {target}: {_outcome(event)}",
        "miss": f"{attacker} misses {target}",
        "fumble": f"{attacker} fumbles against {target}",
    }[event.result]
    fumbled = event.result == "fumble"
    working = _fumble_working(event, begun, memory) if fumbled else _working(event, memory)
    line = f"{attacker} attacks {target}{aside(weapon)}: {working}: {_outcome(event)}"
    return memory.entry(
        "attack",
        headline,
        sentences(line, hits_left(left) if event.hits else ""),
        task=event.task,
        roll=event.roll,
        who=event.who,
        target=event.target,
        sums=() if fumbled else _sums(event, memory),
    )


def _outcome(event: AttackResolved) -> str:
    if event.result != "hit":
        return f"a {event.result}{aside(event.spoiled)}"
    criticals = (
        f"{critical.severity} {plain_name(critical.table)}" for critical in event.criticals
    )
    return listed(hits(event.hits), *criticals)


def _fumble_working(event: AttackResolved, begun: AttackBegun | None, memory: Memory) -> str:
    roll = memory.shown_roll(event.roll)
    words = rolled(event.roll, roll)
    if begun and roll and roll.faces[0] <= begun.weapon.fumble:
        offence = memory.recall(event.task, OffenceSet)
        highest = (offence and offence.line.fumble) or begun.weapon.fumble
        return f"{words}, within the fumble range of {highest:02}"
    return words


def _against(defence: DefenceSet) -> Parts:
    """The defence as terms of the attack's sum, where the attacker's own parry is one too."""
    return tuple(
        Part("defender's parry" if part.label == "parry" else part.label, -part.value)
        for part in defence.parts
    )


def _working(event: AttackResolved, memory: Memory) -> str:
    """An attack's arithmetic, from the dice to the cell, as far as this seat may follow it."""
    offence = memory.recall(event.task, OffenceSet)
    defence = memory.recall(event.task, DefenceSet)
    totalled = memory.recall(event.task, AttackTotalled)
    words = listed(
        rolled(event.roll, memory.shown_roll(event.roll)),
        terms(offence.parts) if offence else "offence sealed" if defence else "",
        terms(_against(defence)) if defence else "defence sealed" if offence else "",
        "" if offence or defence else "modifiers sealed",
    )
    words += aside("; ".join(defence.unused) if defence else "")
    if totalled is None:
        return words
    cap = f", capped at {totalled.capped}" if totalled.capped != totalled.total else ""
    place = listed(f"AT {defence.at}" if defence else "", f"row {totalled.row}")
    cell = "nothing" if totalled.cell == MISS else totalled.cell
    why = listed(*totalled.notes, "" if event.spoiled else changed_by(totalled.changed_by))
    return f"{words} = {totalled.total}{cap}; {place} gives {cell}{aside(why)}"


def _sums(event: AttackResolved, memory: Memory) -> tuple[ShownSum, ...]:
    sums: list[ShownSum] = []
    offence = memory.recall(event.task, OffenceSet)
    defence = memory.recall(event.task, DefenceSet)
    totalled = memory.recall(event.task, AttackTotalled)
    roll = memory.shown_roll(event.roll)
    if offence:
        sums.append(ShownSum("Offence", total(offence.parts), offence.parts))
    if defence:
        sums.append(ShownSum("Defence", total(defence.parts), defence.parts))
    if offence and defence and totalled and roll:
        parts = (Part("roll", roll.value), *offence.parts, *_against(defence))
        sums.append(ShownSum("Total", totalled.total, parts))
    return tuple(sums)


@tellers.on(CriticalResolved)
def tell_critical_resolved(event: CriticalResolved, memory: Memory) -> Entry:
    begun = memory.recall(event.task, CriticalBegun)
    fumble = begun is not None and begun.fumble
    victim, name = memory.name(event.target), _critical_name(begun)
    memory.wound_labels[memory.seq] = name
    headline = f"{victim} fumbles" if fumble else f"{capital(name)} on {victim}"
    worded = partial(for_shape, shape=event.victim_shape)
    headline += aside(worded(location_in_words(event.effects.location, event.effects.side)))
    table = aside(f"{plain_name(begun.table)}, {begun.column}") if begun and fumble else ""
    effects = tuple(map(worded, effects_in_words(event.effects)))
    left = memory.hurt(event.target, event.effects.hits)
    text = sentences(
        f"{headline}{table}: {worded(_critical_working(event, memory))}: {quoted(event.text)}",
        capital(listed(*effects) or "no effect") + worded(_as_listed(event)),
        hits_left(left) if event.effects.hits and event.effects.dies_in != 0 else "",
    )
    return memory.entry(
        "fumble" if fumble else "critical",
        headline,
        text,
        task=event.task,
        roll=event.roll,
        who=event.who,
        target=event.target,
        quote=event.text,
        effects=effects,
    )


def _critical_name(begun: CriticalBegun | None) -> str:
    if begun is None:
        return "critical"
    if begun.fumble:
        return "fumble"
    severity = begun.severity or begun.column
    column = aside(begun.column) if begun.column != column_of(severity) else ""
    return f"{severity} {plain_name(begun.table)} critical{column}"


def _critical_working(event: CriticalResolved, memory: Memory) -> str:
    roll = memory.shown_roll(event.roll)
    words = rolled(event.roll, roll)
    begun = memory.recall(event.task, CriticalBegun)
    if modifier := begun.modifier if begun else 0:
        why = "the casting's penalties" if begun and begun.fumble else "toughness"
        words += f", {why} {signed(modifier)}" + (f" = {roll.value + modifier}" if roll else "")
    if event.shift:
        earned = memory.recall(event.task, ShiftEarned)
        words += f", {earned.label if earned else 'shifted'} {signed(event.shift)}"
        words += f" = {roll.value + modifier + event.shift}" if roll else ""
    if roll and begun and begun.reading:
        shifted = roll.value + event.shift
        if (read := as_read(begun.reading, shifted)) != shifted:
            words += f", read as {read}{_why_read(begun.reading)}"
    return f"{words}, row {event.row}"


def _why_read(reading: CriticalReading) -> str:
    return aside(
        listed(
            signed(reading.bonus) if reading.bonus else "",
            f"called at the {reading.location}" if reading.location else "",
            f"{counted(reading.milder, 'band')} milder" if reading.milder else "",
        )
    )


def _as_listed(event: CriticalResolved) -> str:
    """How the table's effects differ from those dealt. A disarming goes by what is in hand."""
    if event.listed is None:
        return ""
    in_table, dealt = (
        [words for words in effects_in_words(effects) if words != "disarmed"]
        for effects in (event.listed, event.effects)
    )
    if not set(dealt) <= set(in_table):
        return aside(f"the table lists {listed(*in_table) or 'no effect'}")
    spared = listed(*(words for words in in_table if words not in dealt))
    return aside(spared and f"the table also lists {spared}")
