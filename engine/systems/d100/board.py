"""The d100 numbers that a combatant's card shows."""

from ....events.parts import Part, Parts, nonzero, total
from ...combat.readiness import ammo_left, is_melee
from ...combat.wounds import defence_boosts, hits_penalty
from ...kernel.combatant import Combatant
from ...kernel.display import Badge, Figure
from ...kernel.state import Scene
from ...kernel.words import rounds
from .condition import ob_parts
from .defence import ob_in_parry, ob_spent, parry_parts, shield_value
from .sheets import d100
from .spellbook import power_left


def figures(scene: Scene, combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
    """The numbers on a combatant's card. Without `with_plans`, as if it had declared nothing."""
    combatant = combatant if with_plans else combatant.undeclared()
    sheet, rules = d100(combatant), scene.rules
    line = combatant.line(combatant.guard.attack if combatant.guard else combatant.in_hand)
    shown: list[Figure] = []
    if line:
        offence = (
            *(line.ob_parts or (Part("OB", line.ob),)),
            *ob_parts(rules, combatant, line)[1:],
        )
        used = (
            Part("spent", -ob_spent(rules, combatant)),
            Part("parry", -ob_in_parry(rules, combatant)),
        )
        shown.append(_figure("OB", offence + nonzero(*used)))
    foe = scene.combatants.get(combatant.guard.against or "") if combatant.guard else None
    blow = foe.weapons.get(foe.undeclared().in_hand or "") if foe else None
    defence = (
        *(sheet.db_parts or (Part("DB", sheet.db),)),
        *defence_boosts(combatant),
        *nonzero(Part("shield", shield_value(combatant, "melee", combatant.in_hand))),
        *parry_parts(rules, combatant, blow),
    )
    shown += (_figure("DB", defence), Figure("AT", sheet.at, signed=False))
    if sheet.pp:
        shown.append(Figure("PP", power_left(combatant), signed=False))
    if (
        line
        and not is_melee(combatant, line.name)
        and (ammo := ammo_left(combatant, line)) is not None
    ):
        shown.append(Figure("Ammo", ammo, signed=False))
    return tuple(shown)


def badges(combatant: Combatant) -> tuple[Badge, ...]:
    """The card's badges for lost hits: their penalty, or how soon bleeding will be fatal."""
    if combatant.status == "unconscious" and combatant.bleeding and not combatant.dies_in:
        left = (combatant.hits + d100(combatant).co) // combatant.bleeding + 1
        return (Badge("info", f"starts dying in {rounds(left)}"),)
    penalty = hits_penalty(combatant) if combatant.standing else 0
    return (Badge("penalty", f"{penalty} from hits lost"),) if penalty else ()


def _figure(label: str, parts: Parts) -> Figure:
    return Figure(label, total(parts), parts)
