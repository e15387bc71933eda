"""The three seams of the engine: clocks, house rules and systems, and what passes through them."""

from .actions import ActionKind, Need
from .blows import Blow, Harm, Prospect, Strike
from .clocks import Clock
from .rules import HouseRule, Rule
from .settings import Setting
from .systems import System

__all__ = [
    "ActionKind",
    "Blow",
    "Clock",
    "Harm",
    "HouseRule",
    "Need",
    "Prospect",
    "Rule",
    "Setting",
    "Strike",
    "System",
]
