"""The open-ended d100, which criticals on large creatures need in any system."""

from ...events.dice import Dice
from ...events.rules import Rules
from ..seams import Setting

OPEN_ENDED = Setting("open_ended", "A d100 rolls on from", 96, least=90, most=100)


def open_up(rules: Rules) -> Dice:
    return Dice(100, open_ended="up", again_from=OPEN_ENDED.of(rules))


def open_both(rules: Rules) -> Dice:
    return Dice(100, open_ended="both", again_from=OPEN_ENDED.of(rules))
