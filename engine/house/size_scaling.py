"""Size scaling. It is part of reading the attack table, so d100/outcome.py does the work."""

from ..d100.outcome import SIZE_SCALING
from ..seams import HouseRule


class SizeScaling(HouseRule):
    name = SIZE_SCALING
    title = "Size scaling"
    summary = (
        "An attack's size multiplies its hits, and severity moves a step for each size between it"
        " and its target. Replaces the large-creature tables."
    )


RULE = SizeScaling()
