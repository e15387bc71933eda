"""How coded effects settle on a body, and how a round wears them down."""

from msgspec.structs import replace

from ...events.combat import Stun
from ...events.effects import Effects, Grade
from ..state import Boost, Combatant, Fight, Wound
from .registry import with_combatant, with_scene


def with_damage(fight: Fight, who: str, hits: int) -> Fight:
    body = fight.scene.combatants[who]
    # The GM may keep someone up past 0 hits, but only until the next harm.
    held = body.status_held and not (hits > 0 and body.standing)
    return with_combatant(fight, who, damage=body.damage + hits, status_held=held)


def with_effects(
    fight: Fight, who: str, effects: Effects, label: str, from_hits: bool = False
) -> Fight:
    fight = with_damage(fight, who, effects.hits)
    body = fight.scene.combatants[who]
    wound = Wound(
        id=fight.seq,
        label=f"{effects.wound} ({label})" if effects.wound else label,
        dealt=fight.scene.moment,
        grade=effects.grade or _likely_grade(effects),
        bleed=effects.bleed,
        penalty=effects.penalty,
        penalty_rounds=effects.penalty_rounds if effects.penalty else None,
        dies_in=effects.dies_in,
        useless=effects.useless,
        unconscious=effects.unconscious,
        from_hits=from_hits,
    )
    if effects.wound or lasts(wound):
        body = replace(body, wounds=(*body.wounds, wound))
    body = _unbalanced(_stripped(body, effects, fight.seq), effects)
    return with_scene(fight, combatants=fight.scene.combatants | {who: body})


def with_bonus(fight: Fight, attacker: str | None, effects: Effects) -> Fight:
    if attacker is None or not effects.bonus:
        return fight
    boost = Boost(
        id=fight.seq,
        label="opening",
        dealt=fight.scene.moment,
        value=effects.bonus,
        rounds=effects.bonus_rounds,
    )
    return with_combatant(fight, attacker, boosts=(*fight.scene.combatants[attacker].boosts, boost))


def lasts(wound: Wound) -> bool:
    """Whether it still does anything."""
    return bool(
        wound.bleed
        or wound.penalty
        or wound.useless
        or wound.unconscious
        or wound.dies_in is not None
    )


def after_a_round(body: Combatant, timers: tuple[int, ...], wore_off: Stun | None) -> Combatant:
    boosts = (_boost_ticked(boost) if boost.id in timers else boost for boost in body.boosts)
    must_parry = body.must_parry - (wore_off == "must_parry")
    return replace(
        body,
        wounds=tuple(_wound_ticked(w) if w.id in timers else w for w in body.wounds),
        boosts=tuple(boost for boost in boosts if boost.rounds != 0),
        no_parry=body.no_parry - (wore_off == "no_parry"),
        stun=body.stun - (wore_off == "stun"),
        must_parry=must_parry,
        must_parry_penalty=body.must_parry_penalty if must_parry else 0,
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


def _unbalanced(body: Combatant, effects: Effects) -> Combatant:
    downed = effects.downed and body.posture == "standing"
    return replace(
        body,
        no_parry=body.no_parry + effects.no_parry,
        stun=body.stun + max(0, effects.stun - effects.no_parry),
        must_parry=body.must_parry + effects.must_parry,
        must_parry_penalty=min(body.must_parry_penalty, effects.must_parry_penalty),
        posture="prone" if effects.prone else "downed" if downed else body.posture,
    )


def _stripped(body: Combatant, effects: Effects, seq: int) -> Combatant:
    if effects.breaks == "weapon":
        body = replace(body, broken=body.broken | {body.in_hand or ""})
    elif effects.breaks:
        body = replace(body, gear_noted=body.gear_noted | {effects.breaks: False})
    if effects.disarmed or effects.breaks == "weapon":
        body = replace(body, wielding="", disarmed_seq=seq)
    return body


def _likely_grade(effects: Effects) -> Grade:
    """For entries that state none, as imported ones never do."""
    if effects.dies_in is not None or effects.useless or effects.bleed > 5:
        return "serious"
    return "moderate" if effects.bleed > 2 else "light"
