"""A combatant's condition on its way into a fight, and out of it."""

from msgspec.structs import replace

from ...events.combat import CarriedIn, WoundCarried
from ...events.condition import Carried, Condition, LastingWound
from ..kernel.combatant import Combatant, Wound
from ..kernel.play import Play
from ..kernel.state import Scene
from .changes import change_hits
from .wounds import settle


def carry_in(play: Play, who: str, hits_lost: int, carried: Carried | None) -> None:
    """Logs the wounds that a combatant arrives with, and what it has spent already."""
    condition = carried.condition if carried else Condition()
    if carried:
        play.emit(
            CarriedIn(
                who=who,
                character=carried.character,
                power_used=condition.power_used,
                ammo_used=condition.ammo_used,
                doses_used=condition.doses_used,
                broken=condition.broken,
                marks=condition.marks,
                audience=play.numbers(who),
            )
        )
    for wound in condition.wounds:
        play.emit(WoundCarried(who=who, wound=wound, audience=play.onlookers(who)))
    if lost := hits_lost + condition.damage:
        change_hits(play, who, -lost, "before the fight")
    if lost or condition.wounds:
        settle(play, who)


def carried_out(scene: Scene, combatant: Combatant) -> Condition:
    """The condition that a combatant takes on, without stun, posture or anything timed."""
    return Condition(
        damage=max(0, combatant.damage),
        wounds=tuple(_lasting(wound) for wound in combatant.wounds if not wound.from_hits),
        power_used=combatant.power_used,
        ammo_used={attack: used for attack, used in combatant.ammo_used.items() if used},
        doses_used=combatant.doses_used,
        broken=tuple(sorted(filter(None, combatant.broken))),
        marks=scene.rules.system.lasting_marks(combatant),
        dead=combatant.status == "dead",
    )


def _lasting(wound: Wound) -> LastingWound:
    """A wound with only what outlasts a fight."""
    wound = wound if wound.penalty_rounds is None else replace(wound, penalty=0)
    return LastingWound(**{key: getattr(wound, key) for key in LastingWound.__struct_fields__})
