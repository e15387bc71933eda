"""The one list of what ships. The rules get it handed down, in the state of a fight."""

from typing import Any

from ..events.rules import Rules
from ..events.systems import Sheet
from ..tables.library import Library
from ..tables.places import at_place
from .kernel.hooks import System
from .kernel.ruleset import Rulebook
from .kernel.sheet_entries import with_traits_read
from .kernel.state import Fight, Record, Scene
from .rules.house.called_shots import CalledShots
from .rules.house.size_scaling import SizeScaling
from .rules.traits.along_with import AlongWith
from .rules.traits.animal import Animal
from .rules.traits.area import Area
from .rules.traits.chance import Chance
from .rules.traits.critical_reduction import CriticalReduction
from .rules.traits.distance import Distance
from .rules.traits.extra_critical import ExtraCritical
from .rules.traits.follow_up import FollowUp
from .rules.traits.handless import Handless
from .rules.traits.immobile import Immobile
from .rules.traits.immune import Immune
from .rules.traits.items import Items
from .rules.traits.kinds import CreatureKinds
from .rules.traits.morale import Morale
from .rules.traits.natural_weapons import NaturalWeapons
from .rules.traits.pair import Pair
from .rules.traits.poison import Poison
from .rules.traits.regenerates import Regenerates
from .rules.traits.severity_shift import SeverityShift
from .rules.traits.slaying import Slaying
from .rules.traits.speed import Speed
from .rules.traits.timed_effects import TimedEffects
from .rules.traits.times import Times
from .rules.traits.unliving import Unliving
from .rules.traits.uses import Uses
from .systems.d20.clock import Turns
from .systems.d100.clocks.phases import Phases
from .systems.d100.clocks.points import Points
from .systems.d100.clocks.segments import Segments
from .systems.d100.clocks.sphere import Sphere
from .systems.d100.house.breakage import Breakage
from .systems.d100.house.exhaustion import Exhaustion
from .systems.d100.house.missile_parry import MissileParry
from .systems.d100.movement.rule import Movement
from .systems.d100.traits.armour import Armour
from .systems.d100.traits.cover import Cover
from .systems.d100.traits.mount import Mounted
from .systems.rmu.clock import ActionPoints

RULEBOOK = Rulebook(
    Phases(),
    Points(),
    Segments(),
    Sphere(),
    ActionPoints(),
    Turns(),
    CalledShots(),
    MissileParry(),
    SizeScaling(),
    Exhaustion(),
    Breakage(),
    CreatureKinds(),
    Unliving(),
    Immobile(),
    Regenerates(),
    TimedEffects(),
    Speed(),
    Items(),
    Chance(),
    FollowUp(),
    Pair(),
    Times(),
    AlongWith(),
    NaturalWeapons(),
    Handless(),
    Area(),
    Uses(),
    SeverityShift(),
    CriticalReduction(),
    ExtraCritical(),
    Immune(),  # after the extra criticals, which it may take away
    Slaying(),
    Poison(),
    Armour(),
    Mounted(),
    Distance(),
    Movement(),  # after the traits that choose an attack
    Cover(),  # after the movement that brings one to the cover
    Morale(),
    Animal(),  # after all that may suggest what an animal won't do
)
"""Plug-ins are added to it when a command starts, and last as long as the process."""

DEFAULT_CLOCK = Phases.name
_BEFORE_THE_START = Rules(clock=DEFAULT_CLOCK, system=Phases.system.name, house=(), settings={})
initial_state = Fight(0, Scene(rules=RULEBOOK.ruleset(_BEFORE_THE_START)), Record())


def read_sheet(system: System, entry: dict[str, Any], tables: Library, where: str) -> Sheet:
    """A `[[combatant]]` as a sheet of this system, with the rules' keys. Raises InputError."""
    entry = with_traits_read(entry, system.sheet_type, RULEBOOK.keys_for(system), where)
    sheet = system.read_sheet(entry, tables, where)
    own = tables.of_edition(system.table_edition)
    with at_place(where):
        for rule in (*system.rules, *RULEBOOK.traits_for(system)):
            rule.check_sheet(sheet, own)
            for line in sheet.attacks:
                rule.check_attack(line, own)
    return sheet
