"""How coded effects settle on a body, and how a round wears them down."""

from msgspec.structs import replace

from ....events.combat import Stun
from ....events.effects import Effects, Grade, Shape
from ..combatant import Boost, Combatant, Wound
from ..state import Scene
from .updates import scene_with

OPENING = "opening"  # the label of a critical's bonus to its attacker


def damaged(combatant: Combatant, hits: int) -> Combatant:
    """A copy of the combatant that has lost `hits` more hits, or regained them if negative."""
    if not hits:
        return combatant
    # The GM may keep someone up past 0 hits, but only until the next harm.
    held = combatant.status_held and not (hits > 0 and combatant.standing)
    return replace(combatant, damage=combatant.damage + hits, status_held=held)


def with_effects(
    scene: Scene,
    seq: int,
    who: str,
    effects: Effects,
    label: str,
    shape: Shape | None,
    from_hits: bool = False,
) -> Scene:
    """A copy of the scene in which combatant `who` has suffered these effects."""
    combatant = damaged(scene.combatants[who], effects.hits)
    wound = Wound(
        id=seq,
        label=f"{effects.wound} ({label})" if effects.wound else label,
        dealt=scene.moment,
        grade=effects.grade or _likely_grade(effects),
        bleed=effects.bleed,
        penalty=effects.penalty,
        penalty_rounds=effects.penalty_rounds if effects.penalty else None,
        dies_in=effects.dies_in,
        useless=effects.useless,
        unconscious=effects.unconscious,
        from_hits=from_hits,
        location=effects.location,
        side=effects.side,
        shape=shape if effects.names_a_limb else None,
    )
    if effects.wound or lasts(wound):
        combatant = replace(combatant, wounds=(*combatant.wounds, wound))
    return scene_with(
        scene, _with_stun_and_posture(_with_gear_lost(combatant, effects, seq), effects)
    )


def with_bonus(scene: Scene, seq: int, attacker: str | None, effects: Effects) -> Scene:
    """A copy of the scene in which the attacker has the timed bonus of these effects, if any."""
    if attacker is None or not effects.bonus:
        return scene
    boost = Boost(
        id=seq,
        label=OPENING,
        dealt=scene.moment,
        value=effects.bonus,
        rounds=effects.bonus_rounds,
    )
    combatant = scene.combatants[attacker]
    return scene_with(scene, replace(combatant, boosts=(*combatant.boosts, boost)))


def lasts(wound: Wound) -> bool:
    """Whether a wound still does anything."""
    return bool(
        wound.bleed
        or wound.penalty
        or wound.useless
        or wound.unconscious
        or wound.dies_in is not None
    )


def after_a_round(
    combatant: Combatant, timers: tuple[int, ...], wore_off: Stun | None
) -> Combatant:
    """A copy of the combatant with these timers a round older, and one round of stun gone."""
    if timers:
        wounds = (
            _wound_ticked(wound) if wound.id in timers else wound for wound in combatant.wounds
        )
        boosts = (
            _boost_ticked(boost) if boost.id in timers else boost for boost in combatant.boosts
        )
        combatant = replace(
            combatant, wounds=tuple(wounds), boosts=tuple(b for b in boosts if b.rounds != 0)
        )
    if wore_off is None and not combatant.must_parry_penalty:
        return combatant
    must_parry = combatant.must_parry - (wore_off == "must_parry")
    return replace(
        combatant,
        no_parry=combatant.no_parry - (wore_off == "no_parry"),
        stun=combatant.stun - (wore_off == "stun"),
        must_parry=must_parry,
        must_parry_penalty=combatant.must_parry_penalty if must_parry else 0,
    )


def _wound_ticked(wound: Wound) -> Wound:
    if wound.dies_in:
        wound = replace(wound, dies_in=wound.dies_in - 1)
    if wound.penalty_rounds is None:
        return wound
    if wound.penalty_rounds > 1:
        return replace(wound, penalty_rounds=wound.penalty_rounds - 1)
    return replace(wound, penalty=0, penalty_rounds=None)


def _boost_ticked(boost: Boost) -> Boost:
    return replace(boost, rounds=boost.rounds - 1) if boost.rounds else boost


def _with_stun_and_posture(combatant: Combatant, effects: Effects) -> Combatant:
    downed = effects.downed and combatant.posture == "standing"
    return replace(
        combatant,
        no_parry=combatant.no_parry + effects.no_parry,
        stun=combatant.stun + max(0, effects.stun - effects.no_parry) + effects.penalty_stun,
        must_parry=combatant.must_parry + effects.must_parry,
        must_parry_penalty=min(combatant.must_parry_penalty, effects.must_parry_penalty),
        posture="prone" if effects.prone else "downed" if downed else combatant.posture,
    )


def _with_gear_lost(combatant: Combatant, effects: Effects, seq: int) -> Combatant:
    if effects.breaks == "weapon":
        combatant = replace(combatant, broken=combatant.broken | {combatant.in_hand or ""})
    elif effects.breaks:
        combatant = replace(combatant, gear_noted=combatant.gear_noted | {effects.breaks: False})
    if effects.disarmed or effects.breaks == "weapon":
        combatant = replace(combatant, wielding="", disarmed_seq=seq)
    return combatant


def _likely_grade(effects: Effects) -> Grade:
    """A wound's grade by its effects, for entries that state none, as imported ones never do."""
    if effects.dies_in is not None or effects.useless or effects.bleed > 5:
        return "serious"
    return "moderate" if effects.bleed > 2 else "light"
