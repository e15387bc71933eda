"""The trait `regenerates`: hits come back each round, but for those lost to some elements."""

from typing import Annotated, get_args

from msgspec import Meta, Struct, field

from ....events.combat import AttackBegun
from ....events.event import Event
from ....events.fight import Marked
from ....events.limits import LARGEST_NUMBER, SHORT_LIST
from ....events.sheets import Element
from ...combat.attacks import terms_of
from ...combat.changes import change_hits, mark
from ...combat.severity import element_of, element_of_hits
from ...kernel.combatant import Combatant
from ...kernel.display import Badge
from ...kernel.forms.fields import any_of, number
from ...kernel.hooks import Blow, Injury, Key, Trait
from ...kernel.outlook import Sight
from ...kernel.play import Play
from ...kernel.state import Task
from . import ROLEMASTER


class Regeneration(Struct, frozen=True, omit_defaults=True):
    """The hits that come back each round, and the elements whose harm does not."""

    hits: Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
    but_not: Annotated[tuple[Element, ...], SHORT_LIST] = field(default=(), name="except")


_FIELDS = (
    number("regenerates.hits", "Regenerates, hits a round", 1),
    any_of("regenerates.except", "But not from", get_args(Element)),
)
REGENERATES = Key[Regeneration | None]("regenerates", Regeneration, None, _FIELDS)
_LASTING = "hits beyond regeneration"


class Regenerates(Trait):
    name = "regenerates"
    title = "Regeneration"
    systems = ROLEMASTER
    keys = (REGENERATES,)
    badges_are_local = True

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        if (regeneration := REGENERATES.of(combatant)) is None or combatant.gone:
            return ()
        lasting = f", but not {hits} of its loss" if (hits := combatant.marks.get(_LASTING)) else ""
        return (Badge("info", f"regenerates {regeneration.hits}{lasting}"),)

    def after_attack(self, play: Play, task: Task, blow: Blow) -> None:
        begun, _, _ = terms_of(task)
        if blow.hits and REGENERATES.of(target := play[begun.target]):
            element = element_of_hits(play.tables.attack(begun.table), blow.criticals)
            _note_harm(play, target, blow.hits, element)

    def after_injury(self, play: Play, injury: Injury) -> None:
        if injury.critical and injury.effects.hits:
            _note_harm(play, injury.victim, injury.effects.hits, element_of(injury.critical))

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        is_lasting = isinstance(event, Marked) and event.key == _LASTING
        is_dealt = isinstance(task.begun, AttackBegun)
        return ("harm that does not regenerate",) if is_lasting and is_dealt else ()

    def after_harm(self, play: Play, combatant: Combatant) -> None:
        """Lowers the hits that can't regenerate, when other healing has restored some."""
        if combatant.marks.get(_LASTING, 0) > combatant.damage:
            mark(play, combatant.id, _LASTING, combatant.damage or None, play.numbers(combatant.id))

    def needs_upkeep(self, combatant: Combatant) -> bool:
        return _regained(combatant) > 0

    def upkeep(self, play: Play, combatant: Combatant, bleeding: int) -> None:
        if hits := _regained(combatant):
            change_hits(play, combatant.id, hits, "regeneration")


def _regained(combatant: Combatant) -> int:
    """The hits that a combatant regenerates in one round."""
    if not combatant.damage or (regeneration := REGENERATES.of(combatant)) is None:
        return 0
    return max(0, min(regeneration.hits, combatant.damage - combatant.marks.get(_LASTING, 0)))


def _note_harm(play: Play, victim: Combatant, hits: int, element: str) -> None:
    if (regeneration := REGENERATES.of(victim)) and element in regeneration.but_not:
        lasting = victim.marks.get(_LASTING, 0) + hits
        mark(play, victim.id, _LASTING, lasting, play.numbers(victim.id))
