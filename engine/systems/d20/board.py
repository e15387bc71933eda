"""The d20 numbers that a combatant's card shows."""

from ....events.parts import total
from ...combat.figures import sum_of, supplies
from ...kernel.combatant import Combatant
from ...kernel.display import Badge, Figure
from .defence import ac_parts, bonus_parts
from .healing import casts_left
from .marks import NONLETHAL, STABLE
from .sheets import d20, line_of


def figures(combatant: Combatant) -> tuple[Figure, ...]:
    """The numbers on a combatant's card.

    A declaration is carried out at once, so none is kept back.
    """
    sheet, guard, ac = d20(combatant), combatant.guard, ac_parts(combatant)
    shown: list[Figure] = []
    if line := line_of(combatant, (guard and guard.attack) or combatant.in_hand):
        shown.append(sum_of("Attack", bonus_parts(combatant, line)))
    shown.append(Figure("AC", total(ac), ac, signed=False))
    if sheet.spells:
        left = sum(casts_left(combatant, spell.name) for spell in sheet.spells)
        shown.append(Figure("Spells", left, signed=False))
    return (*shown, *supplies(combatant, line))


def badges(combatant: Combatant) -> tuple[Badge, ...]:
    """The card's badges for being stable, non-lethal damage and damage reduction."""
    dr, nonlethal = d20(combatant).dr, combatant.marks.get(NONLETHAL)
    shown = (
        (STABLE in combatant.marks, "stable"),
        (nonlethal, f"{nonlethal} non-lethal"),
        (dr, f"DR {dr}"),
    )
    return tuple(Badge("info", text) for applies, text in shown if applies and not combatant.gone)
