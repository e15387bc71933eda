"""What systems, clocks, house rules and traits implement, and what is passed to them."""

from .actions import ActionKind, Need
from .blows import Blow, Harm, Injury, Prospect, Strike
from .clocks import Clock
from .keys import Key, number_key
from .rules import HouseRule, Rule, Trait
from .settings import Setting
from .systems import System

__all__ = [
    "ActionKind",
    "Blow",
    "Clock",
    "Harm",
    "HouseRule",
    "Injury",
    "Key",
    "Need",
    "Prospect",
    "Rule",
    "Setting",
    "Strike",
    "System",
    "Trait",
    "number_key",
]
