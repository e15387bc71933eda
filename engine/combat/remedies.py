"""Carries out the helpful effects of a spell or an item, in any Rolemaster system."""

from collections.abc import Iterable, Iterator
from typing import TypeVar, get_args

from msgspec.structs import replace

from ...events.combat import (
    Boosted,
    BoostEnded,
    BoostKind,
    ConditionChanged,
    DeathDelayed,
    HealingRolled,
    StatusChanged,
    WoundHealed,
)
from ...events.condition import LastingWound
from ...events.effects import Grade
from ...events.parts import Part, nonzero
from ...events.spell_effects import SpellEffects
from ..kernel.combatant import Combatant, Wound
from ..kernel.play import Call, Play
from .changes import change_hits
from .tempo import BORROWED_HASTE, HASTE
from .wounds import natural_status, settle, slow_bleeding

W = TypeVar("W", Wound, LastingWound)

HEALING = "healing"  # the key of its roll
POISON_OF = "poison of "  # is in the label of each wound that a poison deals
_GRADES: tuple[Grade, ...] = get_args(Grade)


def roll_healing(
    play: Play, who: str, target: str, label: str, effects: SpellEffects
) -> HealingRolled | None:
    """The event of the healing roll, for the caller to emit, or None if there are no dice."""
    dice, bonus = effects.healing
    if dice is None:
        return None
    roll = play.roll(Call(key=HEALING, dice=dice, label=label, who=who, target=target))
    return HealingRolled(
        task=play.task,
        who=who,
        roll=roll.number,
        label=label,
        parts=nonzero(Part("bonus", bonus)),
        total=roll.value + bonus,
        audience=play.onlookers(who, target),
    )


def give_help(play: Play, who: str, effects: SpellEffects, hits: int, label: str) -> None:
    """Gives one combatant all but the harm of these effects. `hits` is what `heal` came to."""
    seen_by = play.onlookers(who)
    for cured in wounds_cured(play[who].wounds, effects):
        play.emit(WoundHealed(who=who, wound=cured.id, audience=seen_by))
    slow_bleeding(play, who, effects.stop_bleeding)
    restore_hits(play, who, hits, label)
    relieve_stun(play, who, effects.relieve_stun)
    for fatal in play[who].wounds if effects.delay_death else ():
        if fatal.dies_in:
            delay = DeathDelayed(who=who, wound=fatal.id, rounds=effects.delay_death)
            play.emit(replace(delay, audience=seen_by))
    _give_boosts(play, who, effects, label)
    if effects.wake:
        _wake(play, play[who], label)
    settle(play, who)


def restore_hits(play: Play, who: str, hits: int, cause: str) -> None:
    """Gives back up to this many of the hits that a combatant has lost."""
    if (change := min(hits, play[who].damage)) > 0:
        change_hits(play, who, change, cause)


def relieve_stun(play: Play, who: str, rounds: int) -> None:
    """Lifts up to this many rounds of stun, the worst first."""
    patient = play[who]
    no_parry = min(rounds, patient.no_parry)
    stun = min(rounds - no_parry, patient.stun)
    if no_parry or stun:
        change = ConditionChanged(who=who, audience=play.onlookers(who))
        change = replace(change, no_parry=patient.no_parry - no_parry) if no_parry else change
        play.emit(replace(change, stun=patient.stun - stun) if stun else change)


def wounds_cured(wounds: Iterable[W], effects: SpellEffects) -> list[W]:
    """The poisons that an antidote ends, and the worst wound that `mend` reaches."""
    poisons = [wound for wound in wounds if POISON_OF in wound.label]
    mendable = (wound for wound in wounds if wound not in poisons and _can_mend(effects, wound))
    worst = sorted(mendable, key=_gravity, reverse=True)[:1]
    return [*poisons, *worst] if effects.antidote else worst


def boosts_of(effects: SpellEffects, who: str, label: str) -> Iterator[Boosted]:
    """An event for each timed effect among these."""
    values: dict[BoostKind, int] = {
        "db": effects.db,
        "ob": effects.ob,
        "rr": effects.rr,
        "shield": effects.shield,
        "deflect": effects.deflect,
        "hits": effects.heal_each_round,
    }
    plain = Boosted(who=who, label=label, value=0, rounds=effects.rounds)
    yield from (replace(plain, to=to, value=value) for to, value in values.items() if value)
    if effects.haste or effects.speed:
        yield replace(plain, traits={HASTE.name if effects.haste else BORROWED_HASTE: True})


def _can_mend(effects: SpellEffects, wound: Wound | LastingWound) -> bool:
    if effects.mend is None or (isinstance(wound, Wound) and wound.from_hits):
        return False
    is_its_kind = not effects.mend_only or wound.label.startswith(effects.mend_only)
    return is_its_kind and _GRADES.index(wound.grade) <= _GRADES.index(effects.mend)


def _gravity(wound: Wound | LastingWound) -> tuple[int, ...]:
    """A wound's rank among those to mend, the gravest highest."""
    hampers = wound.unconscious or wound.useless is not None
    harm = 5 * wound.bleed - wound.penalty
    return wound.dies_in is not None, hampers, harm, _GRADES.index(wound.grade)


def _give_boosts(play: Play, who: str, effects: SpellEffects, label: str) -> None:
    """Gives the timed effects, each in place of what is left of an earlier casting's."""
    known_to = play.numbers(who)
    for new in boosts_of(effects, who, label):
        # Borrowed haste runs its course, so that each of its rounds is counted.
        for old in () if BORROWED_HASTE in new.traits else play[who].boosts:
            if (old.label, old.to, old.traits) == (new.label, new.to, new.traits):
                play.emit(BoostEnded(who=who, boost=old.id, renewed=True, audience=known_to))
        play.emit(replace(new, audience=known_to))


def _wake(play: Play, patient: Combatant, cause: str) -> None:
    """Wakes one who is knocked out or asleep, unless loss of hits keeps it down."""
    awake = replace(patient, wounds=tuple(replace(w, unconscious=False) for w in patient.wounds))
    if patient.status == "unconscious" and natural_status(play, awake)[0] == "active":
        seen_by = play.onlookers(patient.id)
        play.emit(StatusChanged(who=patient.id, status="active", cause=cause, audience=seen_by))
