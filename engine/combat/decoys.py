"""Rolls and lines that mean nothing, so that a player can't count the hidden in the chain.

Every seat gets a line for each sealed event, and witnesses secret rolls. So the log always holds
as many as a few hidden combatants would add, however many there really are.
"""

from ...events.combat import Declared
from ...events.decoys import DECOY
from ...events.dice import Dice
from ...events.event import GM_ONLY
from ...events.fight import ClockStepped, Padding
from ...events.rolls import RollRequested
from ..kernel.hooks import Setting
from ..kernel.play import Call, Play
from ..kernel.ruleset import Ruleset
from ..kernel.state import sealed_after

DECOYS = Setting("decoys", "Hidden combatants that the players can't count", 3, most=20)

_UPKEEP_LINES = 4  # for a hidden combatant who bleeds, regenerates or is surprised


def decoys_in(rules: Ruleset) -> int:
    """How many hidden combatants the log covers for. A fight of edition 1 has no such setting."""
    return rules.pinned.settings.get(DECOYS.key, 0)


def decoy_calls(rules: Ruleset, dice: Dice, hidden: int) -> list[Call]:
    """The rolls that make those of `hidden` combatants up to a number that tells nothing."""
    return [
        Call(key=f"{DECOY} {n}", dice=dice, label=DECOY, who=None, audience=GM_ONLY, unseen=True)
        for n in range(shortfall(hidden, decoys_in(rules)))
    ]


def pad(play: Play, lines_each: int) -> None:
    """Makes this round's lines about the hidden up to `lines_each` for each decoy."""
    if quota := decoys_in(play.rules) * lines_each:
        for _ in range(shortfall(_lines_about_the_hidden(play), quota)):
            play.emit(Padding(audience=GM_ONLY))


def pad_round(play: Play) -> None:
    """Pads a round that is ending, for all that the hidden may have logged in it."""
    pad(play, play.rules.clock.hidden_lines + _UPKEEP_LINES)


def shortfall(count: int, quota: int) -> int:
    """What `count` lacks of one quota, or past that of the next whole number of them."""
    return -count % quota if count and quota else quota


def _lines_about_the_hidden(play: Play) -> int:
    """The number of this round's sealed lines that hidden combatants account for.

    Padding and sealed steps of the clock count too. Rolls don't, nor do declarations that all
    make at once: those are padded apart.
    """
    since, shown = max(play.scene.round_seq, play.record.last_undo), play.record.shown
    padded_apart = (
        (RollRequested, Declared) if play.rules.clock.declares_together else (RollRequested,)
    )
    return sum(
        kind in (Padding, ClockStepped)
        or (kind not in padded_apart and who not in shown and _is_hidden(play, who))
        for _, _, kind, who in sealed_after(play.fight.sealed, since)
    )


def _is_hidden(play: Play, who: str | None) -> bool:
    combatant = play.scene.combatants.get(who or "")
    return combatant is not None and combatant.sheet.hidden
