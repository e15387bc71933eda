"""What wounds, stun, fatigue, grapples and damaged gear do to an RMU combatant's numbers."""

from typing import Literal

from ....events.combat import Status
from ....events.condition import DAMAGED
from ....events.effects import Gear, Location
from ....events.parts import Part, Parts, nonzero
from ...combat.wounds import condition_parts, hits_penalty
from ...kernel.combatant import Combatant
from .sheets import body_development, rmu
from .slots import FATIGUE, STUN_PENALTIES, Defended, Grapples, Stuns

Piece = Literal["head", "torso", "arms", "legs"]

PIECES: dict[Location, Piece] = {
    "head": "head",
    "chest": "torso",
    "abdomen": "torso",
    "arm": "arms",
    "leg": "legs",
}
ARMOUR_NAMES: dict[Piece, str] = {
    "head": "helm",
    "torso": "body armour",
    "arms": "arm greaves",
    "legs": "leg greaves",
}
BROKEN = -100  # the damage of a shield or a piece of armour that no longer counts
HELPLESS = 100  # percent grappled
WORST_FATIGUE = -50
_LIGHTEST_ARMOUR = 3  # heavy cloth does not turn a critical


def penalties(combatant: Combatant) -> Parts:
    """What applies to all of a combatant's actions."""
    return nonzero(
        Part("hits lost", hits_penalty(combatant)),
        *condition_parts(combatant),
        Part("stunned", stun_penalty(combatant)),
        Part("fatigue", fatigue(combatant)),
        Part("grappled", -grappled(combatant)),
    )


def stun_penalty(combatant: Combatant) -> int:
    """The penalty of the combatant's worst stun, or 0."""
    if not combatant.stunned:
        return 0
    stuns = zip(STUN_PENALTIES, combatant.slot(Stuns).rounds, strict=True)
    return next((penalty for penalty, rounds in stuns if rounds), STUN_PENALTIES[-1])


def fatigue(combatant: Combatant) -> int:
    """The combatant's penalty for fatigue, or 0."""
    return combatant.marks.get(FATIGUE, 0)


def grappled(combatant: Combatant) -> int:
    """How far the combatant is grappled, in percent."""
    return min(HELPLESS, sum(combatant.slot(Grapples).by_holder.values()))


def is_flat_footed(combatant: Combatant) -> bool:
    """Whether a combatant is so surprised that it has no action points."""
    return combatant.surprised and rmu(combatant).flat_footed


def is_helpless(combatant: Combatant) -> bool:
    """Whether a combatant can't move to defend itself."""
    return not combatant.standing or is_flat_footed(combatant) or grappled(combatant) == HELPLESS


def defended_now(combatant: Combatant, round: int) -> Defended:
    """What a combatant's shield and parry have met in this round."""
    met = combatant.slot(Defended)
    return met if met.round == round else Defended(round)


def damage_to(combatant: Combatant, item: str) -> int:
    """The penalty of a damaged weapon, shield or piece of armour, or 0."""
    return combatant.marks.get(DAMAGED + item, 0)


def has_shield(combatant: Combatant) -> bool:
    """Whether a combatant has a shield that is not broken."""
    is_whole = combatant.gear_noted.get("shield", True) and damage_to(combatant, "shield") > BROKEN
    return rmu(combatant).shield is not None and is_whole


def armour_type(combatant: Combatant, piece: Piece) -> int:
    """The AT of one part of the body, which is 1 once its armour is broken."""
    if damage_to(combatant, ARMOUR_NAMES[piece]) == BROKEN:
        return 1
    types = rmu(combatant).at
    return getattr(types, piece) or types.torso


def comes_with_armour(combatant: Combatant, gear: Gear) -> tuple[bool, bool]:
    """Whether a combatant wears the gear that a critical asks about, and that this is certain."""
    if gear == "shield":
        return has_shield(combatant), True
    piece: Piece = next(piece for piece, name in ARMOUR_NAMES.items() if name == gear)
    return armour_type(combatant, piece) >= _LIGHTEST_ARMOUR, True


def status_by_hits(combatant: Combatant) -> Status:
    """Unconscious at 0 hits, and dead below minus the Body Development bonus."""
    if combatant.hits < -max(0, body_development(rmu(combatant))):
        return "dead"
    return "unconscious" if combatant.hits <= 0 else "active"
