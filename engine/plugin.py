"""All that a plug-in imports. docs/plugin-reference.md says what each name is for."""

from ..events.actions import Action, Guard, Order
from ..events.combat import Boosted, CriticalBegun, DefenceSet, HitsChanged, OffenceSet
from ..events.dice import D100, Dice
from ..events.effects import Critical, Effects
from ..events.fight import Marked
from ..events.parts import Part, Parts, nonzero, total
from .combat.acting import lose, take
from .combat.attacks import terms_of
from .combat.checks import Check, make_check
from .combat.criticals import begin_critical, critical_on
from .combat.timing.timekeeping import begin_due_action, roll_initiative, step_on
from .combat.timing.turns import owes_turn, take_turns
from .combat.timing.upkeep import begin_upkeep_of_round
from .combat.wounds import settle, wound
from .kernel.chances import Chances
from .kernel.combatant import Combatant
from .kernel.display import Badge, Marker, Stop
from .kernel.forms.fields import Field, Option
from .kernel.hooks import (
    ActionKind,
    Blow,
    Clock,
    Harm,
    HouseRule,
    Injury,
    Key,
    Setting,
    Strike,
    Trait,
)
from .kernel.outlook import Outlook, Sight
from .kernel.play import Call, Form, Play
from .kernel.ruleset import Ruleset
from .kernel.state import Scene, Task
from .systems.d20.sheets import d20
from .systems.d20.system import D20_SYSTEM
from .systems.d100.activity import allot, overspending
from .systems.d100.sheets import activity_budget, d100
from .systems.d100.system import D100_SYSTEM
from .systems.rmu.sheets import rmu
from .systems.rmu.system import RMU_SYSTEM

__all__ = [
    "D20_SYSTEM",
    "D100",
    "D100_SYSTEM",
    "RMU_SYSTEM",
    "Action",
    "ActionKind",
    "Badge",
    "Blow",
    "Boosted",
    "Call",
    "Chances",
    "Check",
    "Clock",
    "Combatant",
    "Critical",
    "CriticalBegun",
    "DefenceSet",
    "Dice",
    "Effects",
    "Field",
    "Form",
    "Guard",
    "Harm",
    "HitsChanged",
    "HouseRule",
    "Injury",
    "Key",
    "Marked",
    "Marker",
    "OffenceSet",
    "Option",
    "Order",
    "Outlook",
    "Part",
    "Parts",
    "Play",
    "Ruleset",
    "Scene",
    "Setting",
    "Sight",
    "Stop",
    "Strike",
    "Task",
    "Trait",
    "activity_budget",
    "allot",
    "begin_critical",
    "begin_due_action",
    "begin_upkeep_of_round",
    "critical_on",
    "d20",
    "d100",
    "lose",
    "make_check",
    "nonzero",
    "overspending",
    "owes_turn",
    "rmu",
    "roll_initiative",
    "settle",
    "step_on",
    "take",
    "take_turns",
    "terms_of",
    "total",
    "wound",
]
