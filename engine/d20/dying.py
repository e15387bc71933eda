"""Disabled at 0 hits, dying below that and dead at -10. Non-lethal damage only knocks out."""

from ...events.combat import HitsChanged, Status
from ...events.dice import D100
from ...events.parts import Part
from ..combat.checks import Check, make_check
from ..combatant import Combatant
from ..play import Play
from .marks import NONLETHAL, REDUCTION_LEFT, STABLE, SUBDUED_FROM, mark
from .settings import STABILISE

DEAD_AT = -10
_RESTFUL = frozenset({"wait", "delay", "stand", "defend", "disengage", "surrender", "other"})


def lethal_hits(body: Combatant) -> int:
    """Its hits, had it taken no non-lethal damage."""
    return body.hits + min(body.damage, body.marks.get(NONLETHAL, 0))


def status_by_hits(body: Combatant) -> Status:
    if lethal_hits(body) <= DEAD_AT:
        return "dead"
    if lethal_hits(body) < 0 and STABLE not in body.marks:
        return "dying"
    return "active" if body.hits > 0 else "disabled" if body.hits == 0 else "unconscious"


def after_harm(play: Play, body: Combatant) -> None:
    """Closes the books on a blow, whose critical is in by now."""
    who, seen_by = body.id, play.onlookers(body.id)
    nonlethal = body.marks.get(NONLETHAL, 0)
    nonlethal += max(0, body.damage - body.marks.get(SUBDUED_FROM, body.damage))
    mark(play, who, NONLETHAL, min(nonlethal, body.damage) or None, seen_by)
    mark(play, who, SUBDUED_FROM, None, seen_by)
    mark(play, who, REDUCTION_LEFT, None, play.numbers(who))
    if STABLE in body.marks:
        holds = lethal_hits(play[who]) < 0 and body.damage <= body.marks[STABLE]
        mark(play, who, STABLE, body.damage if holds else None, seen_by)


def stabilise(play: Play, who: str, bleeding: int = 0) -> None:
    """`bleeding` is what it is about to lose, which unlike a new blow leaves it stable."""
    if lethal_hits(play[who]) < 0:
        mark(play, who, STABLE, play[who].damage + bleeding, play.onlookers(who))


def needs_upkeep(body: Combatant) -> bool:
    return body.status == "dying" or _has_overexerted(body)


def upkeep(play: Play, body: Combatant, bleeding: int) -> None:
    if STABLE in body.marks or (body.status == "dying" and _stabilises(play, body)):
        stabilise(play, body.id, bleeding)
    elif needs_upkeep(body):
        cause = "dying" if body.status == "dying" else "acting while disabled"
        seen_by = play.onlookers(body.id)
        play.emit(HitsChanged(who=body.id, change=-1, cause=cause, audience=seen_by))


def _stabilises(play: Play, body: Combatant) -> bool:
    check = Check(
        key="stabilise",
        label="stabilising",
        who=body.id,
        dice=D100,
        needs=(Part("chance", STABILISE.of(play.rules)),),
        under=True,
        verdicts=("stable", "still dying"),
    )
    return lethal_hits(body) < 0 and make_check(play, check).passed


def _has_overexerted(body: Combatant) -> bool:
    was_disabled = body.status == "disabled" and body.status_seq < body.declared_seq
    strained = any(order.action.kind not in _RESTFUL for order in body.begun)
    return was_disabled and strained and lethal_hits(body) == 0
