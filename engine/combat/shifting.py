"""Moving a critical's roll after seeing it, as an ambush or a called shot allows."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...events.combat import CriticalBegun, ShiftEarned
from ...events.effects import Effects
from ...tables.critical import CriticalEntry, CriticalTable
from ..kernel.forms.fields import Option, choice_among
from ..kernel.play import Form, Play
from ..kernel.state import Roll
from ..kernel.words import entry_in_brief, signed


def chosen_shift(play: Play, begun: CriticalBegun, table: CriticalTable, roll: Roll) -> int:
    """How far the attacker moves a critical's roll. It is asked only if it has a choice."""
    earned = play.note("may shift", ShiftEarned)
    if earned is None or begun.who is None:
        return 0
    rolled = roll.value + begun.modifier
    within_reach = shifts_within_reach(table, begun.column, rolled, earned.most, earned.ceiling)
    if len(within_reach) == 1:
        return 0

    def form() -> Form:
        options = (
            Option(by, f"{rolled + by} ({signed(by)}): {entry.text}", entry_in_brief(entry))
            for by, entry in within_reach
        )
        field = replace(choice_among("shift", "Result", options), default=worst_shift(within_reach))
        detail = f"The roll was {rolled}. The {earned.label} moves it by up to {earned.most}."
        return Form("Choose the critical", (field,), detail, verb="Choose")

    shift = play.ask("shift", "choose a critical", form, begun.who)["shift"]
    assert isinstance(shift, int)
    return shift


def shifts_within_reach(
    table: CriticalTable, column: str, rolled: int, most: int, ceiling: int | None
) -> list[tuple[int, CriticalEntry]]:
    """Each entry that a roll can be moved to, after the least move that gets there."""
    highest = max(rolled, min(rolled + most, ceiling or rolled + most))
    stays = table.lookup(rolled, column)
    return [
        (0 if entry is stays else min(max(rolled, entry.low), entry.high) - rolled, entry)
        for entry in table.between(rolled - most, highest, column)
    ]


def worst_shift(within_reach: Iterable[tuple[int, CriticalEntry]]) -> int:
    """The shift whose entry is worst for a victim that wears no protective gear."""
    return max(within_reach, key=lambda pair: _worth(pair[1].outcome(worn=False).effects))[0]


def _worth(effects: Effects) -> int:
    """A rough worth of effects to the attacker, for ranking them."""
    if effects.dies_in == 0:
        return 1000
    if effects.unconscious:
        return 900
    doom = 500 - min(effects.dies_in, 20) * 10 if effects.dies_in else 0
    lost_rounds = (
        max(effects.stun, effects.no_parry) * 2 + effects.must_parry + effects.penalty_stun
    )
    return doom + effects.hits + lost_rounds * 6 + effects.bleed * 3 - effects.penalty // 2
