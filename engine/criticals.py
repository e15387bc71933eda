"""Rolls a critical or a fumble, in any system, and deals its effects."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..events.combat import AttackBegun, CriticalBegun, CriticalResolved, GearNoted, ShiftEarned
from ..events.dice import D100
from ..events.effects import Effects, Gear
from ..events.parts import Parts, total
from ..tables.critical import CriticalTable, Entry
from . import audience
from .effect_fields import effects_from, fields_for
from .forms import Field, Option
from .play import Call, Form, Play
from .registry import system_of
from .state import Roll
from .words import effects_in_words, signed
from .wounds import fitted, settle


def begin_critical(
    play: Play, begun: CriticalBegun, shift: Parts = (), ceiling: int | None = None
) -> None:
    """Raises InputError if there is no such table or column."""
    table = play.tables.critical(begun.table)
    table.lookup(1, begun.column)
    seen_by = play.onlookers(begun.who, begun.target)
    play.pin(table, seen_by)
    task = play.emit(replace(begun, table=table.name, audience=seen_by))
    if shift:
        label = " and ".join(part.label for part in shift)
        seen_by = audience.both(seen_by, play.numbers(begun.who))
        play.emit(
            ShiftEarned(
                task=task, most=total(shift), label=label, ceiling=ceiling, audience=seen_by
            )
        )


def resolve_critical(play: Play, begun: CriticalBegun) -> None:
    table = play.tables.critical(begun.table)
    key = "fumble" if begun.fumble else "critical"
    label = "fumble" if begun.fumble else f"{begun.severity} {table.name} critical".strip()
    target = None if begun.fumble else begun.target
    roll = play.roll(Call(key=key, dice=begun.dice, label=label, who=begun.who, target=target))
    shift = _chosen_shift(play, begun, table, roll)
    entry = table.lookup(roll.value + shift, begun.column)
    worn = _wears(play, begun.target, entry.branch.gear, entry) if entry.branch else None
    outcome = entry.outcome(bool(worn))
    effects = (
        _confirmed(play, begun, outcome.text, outcome.effects) if entry.ask_gm else outcome.effects
    )
    victim = play[begun.target]
    attacker = play[begun.who] if begun.who and not begun.fumble else None
    effects = fitted(victim, system_of(play.rules).convert(play.rules, victim, effects, attacker))
    play.emit(
        CriticalResolved(
            task=play.task,
            who=begun.who,
            target=begun.target,
            roll=roll.number,
            row=entry.row,
            text=outcome.text,
            effects=effects,
            listed=None if effects == outcome.effects else outcome.effects,
            shift=shift,
            worn=worn,
            audience=begun.audience,
        )
    )
    settle(play, begun.target)


def _chosen_shift(play: Play, begun: CriticalBegun, table: CriticalTable, roll: Roll) -> int:
    earned = play.note("may shift", ShiftEarned)
    if earned is None or begun.who is None:
        return 0
    rolled = roll.value
    within_reach = shifts_within_reach(table, begun.column, rolled, earned.most, earned.ceiling)
    if len(within_reach) == 1:
        return 0

    def form() -> Form:
        options = tuple(
            Option(shift, f"{rolled + shift} ({signed(shift)}): {entry.text}", _in_brief(entry))
            for shift, entry in within_reach
        )
        field = Field(
            key="shift",
            label="Result",
            kind="choice",
            options=options,
            default=worst_shift(within_reach),
            required=True,
        )
        detail = f"The roll was {rolled}. The {earned.label} moves it by up to {earned.most}."
        return Form("Choose the critical", (field,), detail, verb="Choose")

    shift = play.ask("shift", "choose a critical", form, begun.who)["shift"]
    assert isinstance(shift, int)
    return shift


def shifts_within_reach(
    table: CriticalTable, column: str, rolled: int, most: int, ceiling: int | None
) -> list[tuple[int, Entry]]:
    """Each entry that a roll can be moved to, after the least move that gets there."""
    highest = max(rolled, min(rolled + most, ceiling or rolled + most))
    stays = table.lookup(rolled, column)
    return [
        (0 if entry is stays else min(max(rolled, entry.low), entry.high) - rolled, entry)
        for entry in table.between(rolled - most, highest, column)
    ]


def worst_shift(within_reach: Iterable[tuple[int, Entry]]) -> int:
    return max(within_reach, key=lambda pair: harm(pair[1].outcome(worn=False).effects))[0]


def harm(effects: Effects) -> int:
    """A rough worth of effects to the attacker, for ranking them."""
    if effects.dies_in == 0:
        return 1000
    if effects.unconscious:
        return 900
    doom = 500 - min(effects.dies_in, 20) * 10 if effects.dies_in else 0
    lost_rounds = max(effects.stun, effects.no_parry) * 2 + effects.must_parry
    return doom + effects.hits + lost_rounds * 6 + effects.bleed * 3 - effects.penalty // 2


def _in_brief(entry: Entry) -> str:
    if entry.branch is None:
        return ", ".join(effects_in_words(entry.effects))
    worn, bare = (", ".join(effects_in_words(entry.outcome(w).effects)) for w in (True, False))
    return f"with {entry.branch.gear}: {worn or 'nothing'}; without: {bare or 'nothing'}"


def _wears(play: Play, who: str, gear: Gear, entry: Entry) -> bool:
    victim = play[who]
    if gear in victim.gear_noted:
        return victim.gear_noted[gear]
    likely, certain = system_of(play.rules).wears(victim, gear)
    if certain:
        return likely

    def form() -> Form:
        field = Field(key="worn", label=f"Wears {gear}", kind="toggle", default=likely)
        detail = f"{entry.text} ({_in_brief(entry)})"
        return Form(f"Does {victim.sheet.name} wear {gear}?", (field,), detail)

    worn = bool(play.ask("gear", "say what is worn", form).get("worn"))
    play.emit(GearNoted(who=who, gear=gear, worn=worn, audience=play.numbers(who)))
    return worn


def _confirmed(play: Play, begun: CriticalBegun, text: str, coded: Effects) -> Effects:
    def form() -> Form:
        title = f"What does this do to {play[begun.target].sheet.name}?"
        return Form(title, fields_for(coded), text, verb="Confirm")

    stated = effects_from(play.ask("effects", "confirm a critical", form))
    return replace(stated, wound=coded.wound)


def fumble_of(begun: AttackBegun, task: int) -> CriticalBegun:
    assert begun.who is not None
    return CriticalBegun(
        who=begun.who,
        target=begun.who,
        table=begun.weapon.fumble_table,
        column=begun.weapon.fumble_column,
        dice=D100,
        fumble=True,
        attack=task,
    )
