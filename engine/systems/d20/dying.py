"""Disabled at 0 hits, dying below that and dead at -10. Non-lethal damage only knocks out."""

from ....events.combat import Status
from ....events.dice import D100
from ....events.parts import Part
from ...combat.changes import change_hits, mark
from ...combat.checks import Check, make_check
from ...kernel.combatant import Combatant
from ...kernel.hooks import Rule
from ...kernel.play import Play
from .marks import NONLETHAL, REDUCTION_LEFT, STABLE, SUBDUED_FROM
from .settings import STABILISE

DEAD_AT = -10
_RESTFUL = frozenset({"wait", "delay", "stand", "defend", "disengage", "surrender", "other"})


class Dying(Rule):
    name = "dying"
    title = "Dying and stabilising"

    def after_harm(self, play: Play, combatant: Combatant) -> None:
        """Settles how much of a blow was non-lethal, once its critical is in."""
        who, seen_by = combatant.id, play.onlookers(combatant.id)
        nonlethal = combatant.marks.get(NONLETHAL, 0)
        nonlethal += max(0, combatant.damage - combatant.marks.get(SUBDUED_FROM, combatant.damage))
        mark(play, who, NONLETHAL, min(nonlethal, combatant.damage) or None, seen_by)
        mark(play, who, SUBDUED_FROM, None, seen_by)
        mark(play, who, REDUCTION_LEFT, None, play.numbers(who))
        if STABLE in combatant.marks:
            holds = lethal_hits(play[who]) < 0 and combatant.damage <= combatant.marks[STABLE]
            mark(play, who, STABLE, combatant.damage if holds else None, seen_by)

    def needs_upkeep(self, combatant: Combatant) -> bool:
        return combatant.status == "dying" or _has_overexerted(combatant)

    def upkeep(self, play: Play, combatant: Combatant, bleeding: int) -> None:
        if STABLE in combatant.marks or (
            combatant.status == "dying" and _stabilises(play, combatant)
        ):
            stabilise(play, combatant.id, bleeding)
        elif self.needs_upkeep(combatant):
            cause = "dying" if combatant.status == "dying" else "acting while disabled"
            change_hits(play, combatant.id, -1, cause)


def lethal_hits(combatant: Combatant) -> int:
    """A combatant's hits, had it taken no non-lethal damage."""
    return combatant.hits + min(combatant.damage, combatant.marks.get(NONLETHAL, 0))


def status_by_hits(combatant: Combatant) -> Status:
    """The status that a combatant's hit points alone give it, from active to dead."""
    if lethal_hits(combatant) <= DEAD_AT:
        return "dead"
    if lethal_hits(combatant) < 0 and STABLE not in combatant.marks:
        return "dying"
    return "active" if combatant.hits > 0 else "disabled" if combatant.hits == 0 else "unconscious"


def stabilise(play: Play, who: str, bleeding: int = 0) -> None:
    """Stops a combatant dying. The `bleeding` that it is about to lose leaves it stable."""
    if lethal_hits(play[who]) < 0:
        mark(play, who, STABLE, play[who].damage + bleeding, play.onlookers(who))


def _stabilises(play: Play, combatant: Combatant) -> bool:
    check = Check(
        key="stabilise",
        label="stabilising",
        who=combatant.id,
        dice=D100,
        needs=(Part("chance", STABILISE.of(play.rules)),),
        under=True,
        verdicts=("stable", "still dying"),
    )
    return lethal_hits(combatant) < 0 and make_check(play, check).passed


def _has_overexerted(combatant: Combatant) -> bool:
    was_disabled = combatant.status == "disabled" and combatant.status_seq < combatant.declared_seq
    strained = any(order.action.kind not in _RESTFUL for order in combatant.begun)
    return was_disabled and strained and lethal_hits(combatant) == 0
