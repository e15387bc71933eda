"""Resistance rolls."""

from bisect import bisect_left
from typing import get_args

from msgspec.structs import replace

from ....events.actions import Order
from ....events.combat import Checked
from ....events.parts import Part, Parts, nonzero, total
from ....events.systems.rmu import Threat
from ...combat.acting import CalledAction, audience_of, take
from ...combat.checks import Check, make_check, open_check
from ...combat.wounds import boost_parts
from ...kernel.combatant import Combatant
from ...kernel.play import Play
from .sheets import rmu

RESISTANCE = "resistance"  # how the key of its check begins
USUAL_NEED = (Part("base", 50),)
WILLING = -50
_A_LEVEL, _OWN_REALM, _OFF_GUARD = 2, 10, -5
_DEGREE_TOPS = (25, 50, 100)
_DEGREES = ("mild", "moderate", "severe", "extreme")


def resistance_result(short_by: int) -> tuple[bool, str]:
    """Whether a roll that falls so far short of its need resists, and its verdict."""
    if short_by <= 0:
        return True, "resisted"
    return False, f"{_DEGREES[bisect_left(_DEGREE_TOPS, short_by)]} failure"


def resistance_check(
    play: Play, target: Combatant, threat: Threat, level: int, *parts: Part
) -> Check:
    """The terms of a resistance roll against a threat of some level."""
    sheet = rmu(target)
    own: Parts = nonzero(
        Part(f"against {threat}", getattr(sheet.rr, threat)),
        *boost_parts(target, "rr"),
        Part("own realm", _OWN_REALM if sheet.realm == threat else 0),
        Part(f"own level {sheet.level}", _A_LEVEL * sheet.level),
        Part(f"attack level {level}", -_A_LEVEL * level),
        Part("stunned or surprised", _OFF_GUARD if target.stunned or target.surprised else 0),
        *parts,
    )
    return open_check(play, target.id, f"{RESISTANCE} {target.id}", "resistance", own, USUAL_NEED)


def resist(play: Play, check: Check) -> Checked:
    """Rolls a resistance roll, and grades a failure by its margin."""
    needed = total(check.needs)
    return make_check(play, check, lambda _, reached: resistance_result(needed - reached))


def threat_named(word: str) -> Threat:
    """The threat that a word such as "poison" comes under."""
    return next((threat for threat in get_args(Threat) if threat == word), "physical")


class Resist(CalledAction):
    """A resistance roll that the GM calls for."""

    name = "resist"
    label = "Resistance roll"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action, seen_by = order.action, audience_of(order.action)
        check = resistance_check(
            play,
            actor,
            threat_named(str(action.options["against"])),
            action.number("level"),
            Part("willing", WILLING if action.options.get("willing") else 0),
            Part("GM's modifier", action.modifier),
        )
        resist(play, replace(check, audience=seen_by))
        take(play, actor, order, seen_by=seen_by)
