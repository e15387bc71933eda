"""An RMU attack from its opening to its criticals, and all that it may come to."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ....events.combat import DefenceSet, OffenceSet
from ....events.dice import D100
from ....events.effects import Critical, CriticalReading, Location
from ....events.parts import Part, Parts, nonzero
from ....events.sheets import AttackLine
from ....events.systems.rmu import LocationRolled
from ....tables.attack import standard_split
from ....tables.locations import BANDS, location_of, side_of
from ...combat import table_attacks
from ...combat.attacks import apply_amend_harm, terms_of, with_rule_parts
from ...combat.criticals import CRITICAL
from ...combat.looks import described_as, shape_among
from ...combat.sizes import scaled_by_size
from ...kernel.combatant import Combatant
from ...kernel.hooks import Harm, Prospect, Strike
from ...kernel.play import Call, Play
from ...kernel.ruleset import Ruleset
from ...kernel.state import Task
from .aiming import openings
from .condition import ARMOUR_NAMES, BROKEN, PIECES, armour_type, damage_to
from .defence import standing_parts
from .outcome import TELLING_EXCESS, criticals_of, judge
from .settings import LOCATION_FIRST
from .sheets import rmu, sized
from .situation import LOCATION, called_location
from .unused_defences import unused_defences

_DAMAGED_ARMOUR = "damaged armour"


def begin_attacks(play: Play, strikes: list[Strike]) -> None:
    """Opens attacks with one weapon. Several are a volley, such as a ball, and share one roll."""
    met = [replace(s, defence=s.defence + _damage_at(s.target, _called(s))) for s in strikes]
    table_attacks.begin_attacks(play, met, _defence_terms)


def begin_hazard(play: Play, target: Combatant, entry: dict[str, Any]) -> None:
    """Opens an attack with no owner, which nobody dodges or blocks. Raises InputError."""
    open_hazard(play, table_attacks.hazard_at(play, target, entry))


def open_hazard(play: Play, strike: Strike) -> None:
    """Opens a hazard's attack, once the target's state has added its parts."""
    target = strike.target
    line = replace(sized(strike.line), fumble=strike.weapon.fumble)
    offence = strike.offence + openings(target, strike.mode)
    strike = replace(strike, line=line, offence=offence, defence=standing_parts(target))
    begin_attacks(play, [with_rule_parts(play.scene, strike)])


def resolve_attack(play: Play, task: Task) -> None:
    """Rolls the attack of a task, and before it the location if the fight's setting says so."""
    if not _is_located_first(play, task):
        return table_attacks.resolve_attack(play, task, judge)
    begun, _, defence = terms_of(task)
    call = Call(key=CRITICAL, dice=D100, label="hit location", who=begun.who, target=begun.target)
    roll = play.roll(call)
    if play.note("located", LocationRolled) is None:
        location, side = location_of(roll.value), side_of(roll.value)
        shape = shape_among(described_as(play.rules, play[begun.target]))
        located = LocationRolled(
            task=task.id, who=begun.who, roll=roll.number, location=location, side=side, shape=shape
        )
        play.emit(replace(located, audience=begun.audience))
        play.emit(_met_at(defence, play[begun.target], location))
    return table_attacks.resolve_attack(play, task, judge)


def foresee_attack(play: Play, task: Task) -> Iterator[Prospect]:
    """Each way that `resolve_attack` may go."""
    begun, _, defence = terms_of(task)
    if not _is_located_first(play, task):
        yield from table_attacks.foresee_attack(play, task, judge, TELLING_EXCESS)
        return
    for location, bands in BANDS.items():
        met = _met_at(defence, play[begun.target], location)
        there = replace(task, notes=task.notes | {"defence": met})
        for prospect in table_attacks.foresee_attack(play, there, judge, TELLING_EXCESS):
            for rolled in (n for band in bands for n in range(band.low, band.high + 1)):
                yield replace(prospect, chance=prospect.chance / D100.sides, critical_roll=rolled)


def criticals_dealt(rules: Ruleset, target: Combatant, critical: Critical) -> tuple[Critical, ...]:
    """The criticals that the target would take if a man-sized attack had earned this one."""
    offence = OffenceSet(task=0, parts=(), line=AttackLine(weapon="", ob=0))
    defence = DefenceSet(task=0, parts=(), size=rmu(target).size)
    plain = Harm(hits=0, steps=0, felt_as="normal", target=target)
    harm, _ = apply_amend_harm(rules, scaled_by_size(plain, offence, defence), offence, defence)
    severity, table = critical.severity, critical.table
    return criticals_of(severity, harm, CriticalReading(), lambda to: standard_split(to, table))


def _is_located_first(play: Play, task: Task) -> bool:
    begun, offence, _ = terms_of(task)
    is_aimed = LOCATION in offence.options or begun.mode == "ball"
    return bool(LOCATION_FIRST.of(play.rules)) and not is_aimed


def _called(strike: Strike) -> Location:
    """The location whose armour the attack meets, unless one is rolled."""
    return called_location(strike.options) or "chest"


def _defence_terms(strike: Strike) -> DefenceSet:
    at = armour_type(strike.target, PIECES[_called(strike)])
    return DefenceSet(
        task=0, parts=(), at=at, size=rmu(strike.target).size, unused=unused_defences(strike)
    )


def _met_at(defence: DefenceSet, target: Combatant, location: Location) -> DefenceSet:
    """The defence, with the armour of another location."""
    parts = tuple(part for part in defence.parts if part.label != _DAMAGED_ARMOUR)
    at = armour_type(target, PIECES[location])
    return replace(defence, parts=parts + _damage_at(target, location), at=at)


def _damage_at(target: Combatant, location: Location) -> Parts:
    damage = damage_to(target, ARMOUR_NAMES[PIECES[location]])
    return nonzero(Part(_DAMAGED_ARMOUR, 0 if damage == BROKEN else damage))
