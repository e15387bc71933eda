"""What a helpful spell or item would do for a friend, as far as one seat can tell."""

from functools import lru_cache

from msgspec import Struct

from ...events.combat import Boosted
from ...events.dice import Dice
from ...events.sheets import Item, Spell
from ...events.spell_effects import SpellEffects
from ..kernel.chances import merged, values
from ..kernel.combatant import Combatant
from ..kernel.outlook import Sight
from .remedies import boosts_of, wounds_cured
from .tempo import HASTES, is_hasted

_HORIZON = 4  # the rounds that `worth` looks ahead
_A_ROUND = 10  # the hits that one combatant's round of fighting is worth
_A_LIFE = 100
_LEAST_OB = 20


class Benefit(Struct, frozen=True, kw_only=True):
    """The expected good of one casting or dose, for one combatant."""

    hits: float = 0  # restored, at once or over its rounds
    bleeding: int = 0  # stopped, in hits a round; negative if haste would speed it
    stun: int = 0  # rounds lifted
    penalty: int = 0  # lifted, as a positive number
    limbs: int = 0  # made useful again
    revives: float = 0  # the chance that it is back in the fight
    saves: bool = False  # a death timer ends, or is put off when it is nearly out
    boosts: tuple[Boosted, ...] = ()  # the timed effects that it does not have already
    ob: int = 0  # its best, which says how much it can make of them


def benefit_to(sight: Sight, friend: Combatant, means: Spell | Item) -> Benefit:
    """What a spell or an item would do for this friend, from what the seat knows of it.

    One that also harms counts for nothing, since only a player can say that it is worth that.
    """
    effects = means.effects
    if effects is None or friend.gone or effects.harms:
        return Benefit()
    cured = wounds_cured(friend.wounds, effects)
    healed = _chances_of_healing(*effects.healing).items()
    later = effects.heal_each_round * (effects.rounds or 0)
    is_known = sight.knows_numbers(friend)
    is_out = any(w.unconscious and w not in cured for w in friend.wounds) and not effects.wake
    may_rise = is_known and friend.status in ("unconscious", "dying") and not is_out
    is_urgent = (friend.dies_in or _HORIZON + 1) <= _HORIZON
    boosts = _boosts_lacking(friend, effects, means.name) if is_known and friend.standing else ()
    stopped = min(friend.bleeding, effects.stop_bleeding + sum(w.bleed for w in cured))
    hastes = any(HASTES & boost.traits.keys() for boost in boosts)
    return Benefit(
        hits=sum(chance * min(hits + later, max(0, friend.damage)) for hits, chance in healed),
        bleeding=stopped - (friend.bleeding - stopped) * hastes,
        stun=min(effects.relieve_stun, friend.stun + friend.no_parry) if friend.standing else 0,
        penalty=-sum(wound.penalty for wound in cured),
        limbs=sum(wound.useless is not None for wound in cured),
        revives=sum(chance for hits, chance in healed if may_rise and friend.hits + hits > 0),
        saves=any(w.dies_in for w in cured) or (is_urgent and effects.delay_death > 0),
        boosts=boosts,
        ob=max((line.ob for line in friend.sheet.attacks), default=0) if boosts else 0,
    )


def worth(benefit: Benefit) -> float:
    """A rough measure of a benefit, in hits, by which to compare it with another."""
    rounds_gained = benefit.stun + _HORIZON * (benefit.revives + benefit.limbs / 2)
    return (
        benefit.hits
        + _HORIZON * (benefit.bleeding + benefit.penalty * _A_ROUND / 100)
        + _A_ROUND * rounds_gained
        + _A_LIFE * benefit.saves
        + sum(map(_worth_of_boost, benefit.boosts)) * max(_LEAST_OB, benefit.ob) / 100
    )


def _worth_of_boost(boost: Boosted) -> float:
    """A timed effect's worth in hits. Healing each round is counted with the hits."""
    rounds = 1 if boost.to == "deflect" else min(_HORIZON, boost.rounds or _HORIZON)
    share = 1 if boost.traits else {"hits": 0, "rr": 0.001}.get(boost.to, 0.01) * boost.value
    return _A_ROUND * rounds * share


def _boosts_lacking(friend: Combatant, effects: SpellEffects, label: str) -> tuple[Boosted, ...]:
    if any(boost.label == label for boost in friend.boosts):
        return ()
    boosts = boosts_of(effects, friend.id, label)
    return tuple(b for b in boosts if not (HASTES & b.traits.keys() and is_hasted(friend)))


@lru_cache(maxsize=64)
def _chances_of_healing(dice: Dice | None, bonus: int) -> dict[int, float]:
    rolls = values(dice) if dice else {0: 1.0}
    return merged((max(0, roll + bonus), chance) for roll, chance in rolls.items())
