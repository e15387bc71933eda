"""Opens d100 attacks and hazards, and sizes a critical that the GM deals."""

from typing import Any

from msgspec.structs import replace

from ....events.combat import DefenceSet, OffenceSet
from ....events.effects import Critical
from ....events.sheets import AttackLine
from ....tables.attack import standard_split
from ...combat import table_attacks
from ...combat.attacks import apply_amend_harm, with_rule_parts
from ...combat.severity import as_felt, moved
from ...kernel.combatant import Combatant
from ...kernel.hooks import Harm, Strike
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from .aiming import openings
from .defence import defence_parts
from .sheets import d100
from .unused_defences import unused_defences


def defence_terms(strike: Strike) -> DefenceSet:
    """What the attack table and the story need to know of an attack's target."""
    sheet = d100(strike.target)
    return DefenceSet(
        task=0,
        parts=(),
        at=sheet.at,
        size=sheet.size,
        criticals=sheet.criticals,
        unused=unused_defences(strike),
    )


def begin_attacks(play: Play, strikes: list[Strike]) -> None:
    """Opens attacks with one weapon. Several are a volley, such as a ball, and share one roll."""
    table_attacks.begin_attacks(play, strikes, defence_terms)


def begin_hazard(play: Play, target: Combatant, entry: dict[str, Any]) -> None:
    """Begins the attack of a trap or a fall, which has no attacker, on one target."""
    open_hazard(play, table_attacks.hazard_at(play, target, entry))


def open_hazard(play: Play, strike: Strike) -> None:
    """Opens a hazard's attack, once the target's state has added its parts."""
    target = strike.target
    defence = defence_parts(play.rules, target, None, strike.weapon, strike.mode, "front")
    offence = strike.offence + openings(target, strike.mode)
    strike = replace(strike, offence=offence, defence=defence)
    begin_attacks(play, [with_rule_parts(play.scene, strike)])


def criticals_dealt(rules: Ruleset, target: Combatant, critical: Critical) -> tuple[Critical, ...]:
    """The criticals that the target would take if a man-sized attack had earned this one."""
    sheet = d100(target)
    offence = OffenceSet(task=0, parts=(), line=AttackLine(weapon="", ob=0, size="medium"))
    defence = DefenceSet(task=0, parts=(), size=sheet.size, criticals=sheet.criticals)
    plain = Harm(hits=0, steps=0, felt_as=sheet.criticals, target=target)
    harm, _ = apply_amend_harm(rules, plain, offence, defence)
    if (felt := moved(critical.severity, harm.steps or 0, harm.softened)) is None:
        return ()
    severity, modifier = felt
    parts = standard_split(severity, critical.table)
    return as_felt((replace(part, modifier=modifier) for part in parts), harm.felt_as)
