"""Logs the small changes that many rules make to a combatant, each for those who may see it."""

from typing import Literal

from ...events.actions import Guard
from ...events.combat import ConditionChanged, GuardChanged, HitsChanged, SpellPrepared
from ...events.event import Audience
from ...events.fight import Marked
from ..kernel.audience import both
from ..kernel.play import Play


def mark(play: Play, who: str, key: str, value: int | None, seen_by: Audience) -> None:
    """Sets one of a combatant's marks, or with None removes it, unless it is so already."""
    if play[who].marks.get(key) != value:
        play.emit(Marked(who=who, key=key, value=value, audience=seen_by))


def change_hits(play: Play, who: str, change: int, cause: str) -> None:
    """Gives a combatant hits, or with a negative `change` takes them."""
    play.emit(HitsChanged(who=who, change=change, cause=cause, audience=play.onlookers(who)))


def change_posture(play: Play, who: str, posture: Literal["standing", "prone"]) -> None:
    """Has a combatant stand up, or lie down."""
    play.emit(ConditionChanged(who=who, posture=posture, audience=play.onlookers(who)))


def change_guard(play: Play, who: str, guard: Guard | None, foe: str | None) -> None:
    """Gives a combatant another guard, which tells of `foe` if one is named."""
    seen_by = both(play.numbers(who), play.onlookers(foe))
    play.emit(GuardChanged(who=who, guard=guard, audience=seen_by))


def prepare_spell(play: Play, who: str, spell: str | None, rounds: int = 0) -> None:
    """Notes the rounds that a spell is prepared for. With None, the preparation is lost."""
    play.emit(SpellPrepared(who=who, spell=spell, rounds=rounds, audience=play.numbers(who)))
