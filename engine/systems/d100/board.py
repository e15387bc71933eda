"""The d100 numbers that a combatant's card and the roster show."""

from ....events.parts import Part, nonzero
from ....events.systems import Sheet
from ....events.systems.d100 import D100Sheet
from ...combat.figures import figures_on, sum_of, supplies
from ...combat.wounds import defence_boosts, hits_penalty
from ...kernel.combatant import Combatant
from ...kernel.display import Badge, Figure
from ...kernel.state import Scene
from ...kernel.words import rounds
from .condition import ob_parts
from .defence import ob_in_parry, ob_spent, parry_parts, shield_value
from .sheets import d100


def figures(scene: Scene, combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
    """The numbers on a combatant's card. Without `with_plans`, as if it had declared nothing."""
    combatant = combatant if with_plans else combatant.undeclared()
    sheet, rules = d100(combatant), scene.rules
    line = combatant.line(combatant.guard.attack if combatant.guard else combatant.in_hand)
    shown: list[Figure] = []
    if line:
        own, rest = line.ob_parts or (Part("OB", line.ob),), ob_parts(rules, combatant, line)[1:]
        spent = Part("spent", -ob_spent(rules, combatant))
        parry = Part("parry", -ob_in_parry(rules, combatant))
        shown.append(sum_of("OB", own + rest + nonzero(spent, parry)))
    foe = scene.combatants.get(combatant.guard.against or "") if combatant.guard else None
    blow = foe.weapons.get(foe.undeclared().in_hand or "") if foe else None
    defence = (
        *(sheet.db_parts or (Part("DB", sheet.db),)),
        *defence_boosts(combatant),
        *nonzero(Part("shield", shield_value(combatant, "melee", combatant.in_hand))),
        *parry_parts(rules, combatant, blow),
    )
    shown += (sum_of("DB", defence), Figure("AT", sheet.at, signed=False))
    return (*shown, *supplies(combatant, line))


def sheet_figures(sheet: Sheet) -> tuple[Figure, ...]:
    """The numbers of a d100 sheet that the roster shows."""
    assert isinstance(sheet, D100Sheet)
    return figures_on(sheet, Figure("AT", sheet.at, signed=False))


def badges(combatant: Combatant) -> tuple[Badge, ...]:
    """The card's badges for lost hits: their penalty, or how soon bleeding will be fatal."""
    if combatant.status == "unconscious" and combatant.bleeding and not combatant.dies_in:
        left = (combatant.hits + d100(combatant).co) // combatant.bleeding + 1
        return (Badge("info", f"starts dying in {rounds(left)}"),)
    penalty = hits_penalty(combatant) if combatant.standing else 0
    return (Badge("penalty", f"{penalty} from hits lost"),) if penalty else ()
