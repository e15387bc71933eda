"""Wounds, healing, conditions and upkeep."""

import re

from ...engine.kernel.words import (
    boost_in_words,
    effects_in_words,
    for_shape,
    rounds,
    spent_in_words,
    wound_in_words,
)
from ...events.combat import (
    DESTROYED,
    BleedingSlowed,
    Boosted,
    BoostsDue,
    CarriedIn,
    ConditionChanged,
    GearNoted,
    HitsChanged,
    RuleApplied,
    Status,
    StatusChanged,
    Stun,
    UpkeepBegun,
    UpkeepDone,
    WoundCarried,
    Wounded,
    WoundHealed,
)
from ..story import Entry
from .memory import Memory
from .phrases import aside, hits, hits_left, listed, sentences
from .tellers import Tellers, untold

tellers = Tellers()

tellers.on(UpkeepBegun, BoostsDue, RuleApplied)(untold)

_STATUS_WORDS: dict[Status, str] = {
    "active": "is back in the fight",
    "disabled": "is disabled",
    "unconscious": "falls unconscious",
    "dying": "is dying",
    "dead": "dies",
    "fled": "flees",
    "surrendered": "surrenders",
}
_BODY_PART = re.compile(r"^(muscle|tendon|bone|organ|nerve)(?= \()")  # as a wound's label begins
_STUN_WORDS: dict[Stun, str] = {
    "no_parry": "stun without parry",
    "stun": "stun",
    "must_parry": "must-parry",
}


@tellers.on(Wounded)
def tell_wounded(event: Wounded, memory: Memory) -> Entry:
    memory.wound_labels[memory.seq] = event.label
    effects = [for_shape(words, event.shape) for words in effects_in_words(event.effects)]
    left = memory.hurt(event.who, event.effects.hits)
    headline = f"{memory.name(event.who)}{aside(event.label)}: {listed(*effects) or 'no effect'}"
    text = sentences(headline, hits_left(left) if event.effects.hits else "")
    return memory.entry("wound", headline, text, who=event.attacker, target=event.who)


@tellers.on(CarriedIn)
def tell_carried_in(event: CarriedIn, memory: Memory) -> Entry | None:
    used = event.ammo_used | event.doses_used
    if not (spent := spent_in_words(event.power_used, used, event.broken)):
        return None
    line = f"{memory.name(event.who)}, before the fight: {listed(*spent)}"
    return memory.entry("note", line, who=event.who)


@tellers.on(WoundCarried)
def tell_wound_carried(event: WoundCarried, memory: Memory) -> Entry:
    memory.wound_labels[memory.seq] = event.wound.label
    headline = f"{memory.name(event.who)} has an old wound: {event.wound.label}"
    text = sentences(f"{headline}, {wound_in_words(event.wound)}")
    return memory.entry("wound", headline, text, target=event.who)


@tellers.on(HitsChanged)
def tell_hits_changed(event: HitsChanged, memory: Memory) -> Entry:
    left = memory.hurt(event.who, -event.change)
    healed = event.change >= 0
    change = f"{'regains' if healed else 'loses'} {hits(abs(event.change))}"
    headline = f"{memory.name(event.who)} {change}"
    text = sentences(headline + aside(event.cause), hits_left(left))
    return memory.entry("healing" if healed else "wound", headline, text, target=event.who)


@tellers.on(WoundHealed)
def tell_wound_healed(event: WoundHealed, memory: Memory) -> Entry:
    line = f"{memory.name(event.who)} is rid of: {_wound(event.wound, memory)}"
    return memory.entry("healing", line, target=event.who)


@tellers.on(BleedingSlowed)
def tell_bleeding_slowed(event: BleedingSlowed, memory: Memory) -> Entry:
    headline = f"{memory.name(event.who)} bleeds {event.amount} less a round"
    text = sentences(headline + aside(_wound(event.wound, memory)))
    return memory.entry("healing", headline, text, target=event.who)


def _wound(wound: int, memory: Memory) -> str:
    return memory.wound_labels.get(wound) or "a wound"


@tellers.on(Boosted)
def tell_boosted(event: Boosted, memory: Memory) -> Entry:
    memory.wound_labels[memory.seq] = event.label
    line = f"{memory.name(event.who)} has {boost_in_words(event)}{aside(event.label)}"
    return memory.entry("status", line, target=event.who)


@tellers.on(ConditionChanged)
def tell_condition_changed(event: ConditionChanged, memory: Memory) -> Entry | None:
    surprise = {None: "", True: "surprised", False: "not surprised"}[event.surprised]
    counts = ((words, getattr(event, kind)) for kind, words in _STUN_WORDS.items())
    stuns = (f"{rounds(n)} of {w} left" if n else f"no {w}" for w, n in counts if n is not None)
    is_told = memory.last_deed == (memory.seq - 1, event.who)  # as in "stands up"
    if not (condition := listed("" if is_told else event.posture or "", surprise, *stuns)):
        return None
    return memory.entry("status", f"{memory.name(event.who)}: {condition}", target=event.who)


@tellers.on(GearNoted)
def tell_gear_noted(event: GearNoted, memory: Memory) -> Entry:
    article = "a " if event.gear in ("helm", "shield") else ""
    line = f"{memory.name(event.who)} has {article if event.worn else 'no '}{event.gear}"
    return memory.entry("note", line, who=event.who)


@tellers.on(StatusChanged)
def tell_status_changed(event: StatusChanged, memory: Memory) -> Entry:
    memory.update(event.who, down=event.status not in ("active", "disabled"))
    if event.cause == DESTROYED:
        return memory.entry("death", f"{memory.name(event.who)} is destroyed", target=event.who)
    headline = f"{memory.name(event.who)} {_STATUS_WORDS[event.status]}"
    kind = "death" if event.status == "dead" else "status"
    cause = _BODY_PART.sub(r"\1 wound", event.cause)
    text = f"{headline}: {cause}." if cause else ""
    return memory.entry(kind, headline, text, target=event.who)


@tellers.on(UpkeepDone)
def tell_upkeep_done(event: UpkeepDone, memory: Memory) -> Entry | None:
    news = [f"bleeds {hits(event.bled)}"] if event.bled else []
    if event.wore_off and not memory.person(event.who).down:
        news.append(f"shakes off a round of {_STUN_WORDS[event.wore_off]}")
    if not news:
        return None
    left = memory.hurt(event.who, event.bled)
    headline = f"{memory.name(event.who)} {' and '.join(news)}"
    text = sentences(f"Upkeep: {headline}", hits_left(left) if event.bled else "")
    return memory.entry("wound" if event.bled else "status", headline, text, target=event.who)
