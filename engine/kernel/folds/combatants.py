"""Folds of one combatant's body and belongings."""

from msgspec.structs import asdict, replace

from ....events.combat import (
    AmmoChanged,
    BleedingSlowed,
    Boosted,
    BoostEnded,
    CarriedIn,
    ConditionChanged,
    DeathDelayed,
    DoseUsed,
    GearNoted,
    HealingRolled,
    HitsChanged,
    Moved,
    PowerChanged,
    Readied,
    SpellPrepared,
    StatusChanged,
    WoundCarried,
    Wounded,
    WoundHealed,
)
from ..combatant import Boost, Wound
from ..state import Fight, Scene
from .effects import damaged, with_bonus, with_effects
from .table import Folds
from .updates import scene_with, with_combatant

folds = Folds()
folds.only_told(HealingRolled)


@folds.in_scene(Wounded)
def wounded(scene: Scene, event: Wounded, seq: int) -> Scene:
    scene = with_effects(
        scene, seq, event.who, event.effects, event.label, event.shape, event.from_hits
    )
    return with_bonus(scene, seq, event.attacker, event.effects)


@folds.of(CarriedIn)
def carried_in(fight: Fight, event: CarriedIn) -> Fight:
    return with_combatant(
        fight,
        event.who,
        power_used=event.power_used,
        ammo_used=event.ammo_used,
        doses_used=event.doses_used,
        broken=frozenset(event.broken),
        marks=event.marks,
    )


@folds.of(WoundCarried)
def wound_carried(fight: Fight, event: WoundCarried) -> Fight:
    wound = replace(Wound(**asdict(event.wound), dealt=fight.scene.moment), id=fight.seq)
    wounds = fight.scene.combatants[event.who].wounds
    return with_combatant(fight, event.who, wounds=(*wounds, wound))


@folds.in_scene(HitsChanged)
def hits_changed(scene: Scene, event: HitsChanged, seq: int) -> Scene:
    return scene_with(scene, damaged(scene.combatants[event.who], -event.change))


@folds.in_scene(Moved)
def moved(scene: Scene, event: Moved, seq: int) -> Scene:
    mover = scene.combatants[event.who]
    return scene_with(scene, replace(mover, advanced=mover.advanced + event.forward))


@folds.of(WoundHealed)
def wound_healed(fight: Fight, event: WoundHealed) -> Fight:
    combatant = fight.scene.combatants[event.who]
    return with_combatant(
        fight,
        event.who,
        wounds=tuple(wound for wound in combatant.wounds if wound.id != event.wound),
        boosts=tuple(boost for boost in combatant.boosts if boost.id != event.wound),
    )


@folds.of(BleedingSlowed)
def bleeding_slowed(fight: Fight, event: BleedingSlowed) -> Fight:
    wounds = tuple(
        replace(wound, bleed=wound.bleed - event.amount) if wound.id == event.wound else wound
        for wound in fight.scene.combatants[event.who].wounds
    )
    return with_combatant(fight, event.who, wounds=wounds)


@folds.of(Boosted)
def boosted(fight: Fight, event: Boosted) -> Fight:
    boost = Boost(
        id=fight.seq,
        label=event.label,
        dealt=fight.scene.moment,
        value=event.value,
        to=event.to,
        rounds=event.rounds,
        traits=event.traits,
    )
    boosts = fight.scene.combatants[event.who].boosts
    return with_combatant(fight, event.who, boosts=(*boosts, boost))


@folds.of(BoostEnded)
def boost_ended(fight: Fight, event: BoostEnded) -> Fight:
    boosts = fight.scene.combatants[event.who].boosts
    return with_combatant(fight, event.who, boosts=tuple(b for b in boosts if b.id != event.boost))


@folds.of(DeathDelayed)
def death_delayed(fight: Fight, event: DeathDelayed) -> Fight:
    wounds = tuple(
        replace(w, dies_in=(w.dies_in or 0) + event.rounds) if w.id == event.wound else w
        for w in fight.scene.combatants[event.who].wounds
    )
    return with_combatant(fight, event.who, wounds=wounds)


@folds.of(ConditionChanged)
def condition_changed(fight: Fight, event: ConditionChanged) -> Fight:
    given = {
        "posture": event.posture,
        "surprised": event.surprised,
        "stun": event.stun,
        "no_parry": event.no_parry,
        "must_parry": event.must_parry,
        "must_parry_penalty": 0 if event.must_parry == 0 else None,
    }
    changes = {key: value for key, value in given.items() if value is not None}
    return with_combatant(fight, event.who, **changes)


@folds.in_scene(StatusChanged)
def status_changed(scene: Scene, event: StatusChanged, seq: int) -> Scene:
    combatant = scene.combatants[event.who]
    combatant = replace(combatant, status=event.status, status_held=event.held, status_seq=seq)
    if combatant.standing:
        awake = tuple(replace(wound, unconscious=False) for wound in combatant.wounds)
        return scene_with(scene, replace(combatant, wounds=awake))
    posture = "prone" if event.status in ("unconscious", "dying", "dead") else combatant.posture
    return scene_with(
        scene, replace(combatant, orders=(), guard=None, holding=False, posture=posture)
    )


@folds.of(GearNoted)
def gear_noted(fight: Fight, event: GearNoted) -> Fight:
    noted = fight.scene.combatants[event.who].gear_noted
    return with_combatant(fight, event.who, gear_noted=noted | {event.gear: event.worn})


@folds.in_scene(Readied)
def readied(scene: Scene, event: Readied, seq: int) -> Scene:
    combatant = scene.combatants[event.who]
    used = combatant.ammo_used.get(event.attack, 0) + event.used
    combatant = replace(
        combatant,
        wielding=event.attack if event.in_hand else "",
        ammo_used=combatant.ammo_used | {event.attack: used},
        unloaded=combatant.unloaded | {event.attack: event.unloaded},
    )
    return scene_with(scene, combatant)


@folds.of(AmmoChanged)
def ammo_changed(fight: Fight, event: AmmoChanged) -> Fight:
    used = fight.scene.combatants[event.who].ammo_used
    left = {event.attack: used.get(event.attack, 0) - event.change}
    return with_combatant(fight, event.who, ammo_used=used | left)


@folds.of(DoseUsed)
def dose_used(fight: Fight, event: DoseUsed) -> Fight:
    used = fight.scene.combatants[event.who].doses_used
    return with_combatant(
        fight, event.who, doses_used=used | {event.item: used.get(event.item, 0) + 1}
    )


@folds.of(SpellPrepared)
def spell_prepared(fight: Fight, event: SpellPrepared) -> Fight:
    return with_combatant(fight, event.who, preparing=event.spell, prepared_rounds=event.rounds)


@folds.of(PowerChanged)
def power_changed(fight: Fight, event: PowerChanged) -> Fight:
    used = fight.scene.combatants[event.who].power_used
    return with_combatant(fight, event.who, power_used=used - event.change)
