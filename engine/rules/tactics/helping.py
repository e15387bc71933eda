"""The helpful spells and items that an actor could use, and what each would be worth."""

from collections.abc import Callable, Iterator

from ....events.actions import Action
from ....events.combat import Boosted
from ....events.spell_effects import SpellEffects
from ...combat.benefits import Benefit, benefit_to
from ...combat.casting import power_left, spells_of
from ...combat.declaration_form import hindrance_to
from ...combat.mobility import cannot_move
from ...combat.remedies import boosts_of
from ...combat.spellwork import Means, feet_short, is_helpful
from ...combat.tempo import BORROWED_HASTE
from ...kernel.combatant import Combatant
from ...kernel.outlook import Outlook
from ..traits.items import ITEMS, Use
from ..traits.poison import POISON
from .appraisal import Appraiser
from .battle_line import BattleLine, ails
from .expected_harm import A_ROUND, ROUNDS_AHEAD, ROUNDS_OF_BLEEDING

_A_POINT = 0.012  # the share of a round's harm that one point of OB or DB makes
_BACK_ON_ITS_FEET = 0.4
_AFTER_A_RUN = 0.4  # what is left of a gain that must wait for a move
_AFTER_REPAYING = 0.5  # what is left of haste that slow rounds follow
_STRANGERS_MAGIC = 0.1  # how often a foe whose sheet is secret calls for a resistance roll


def usable_means(outlook: Outlook, is_wanted: Callable[[Means], bool]) -> list[tuple[str, Means]]:
    """The spells and items of one sort that the actor can use now, with their kinds of action."""
    carried: list[tuple[str, Means]] = [("cast", spell) for spell in spells_of(outlook.actor.sheet)]
    carried += ((Use.name, item) for item in ITEMS.of(outlook.actor))
    return [
        (kind, means)
        for kind, means in carried
        if is_wanted(means) and not hindrance_to(outlook, Action(kind=kind, attack=means.name))
    ]


def ways_to_help(appraiser: Appraiser, line: BattleLine) -> Iterator[tuple[Action, Means, float]]:
    """Each usable helpful spell and item, aimed at those who gain most, and what they gain.

    With no foe left, only what stops bleeding or saves a life counts: the rest can wait.
    """
    outlook, actor = appraiser.outlook, appraiser.outlook.actor
    if not (usable := usable_means(outlook, is_helpful)):
        return
    friends = [actor] if actor.stunned else line.friends
    from_afar = 0 if line.attackers or cannot_move(actor) else _AFTER_A_RUN
    for kind, means in usable:
        lasts = means.effects is not None and any(boosts_of(means.effects, actor.id, ""))
        gains: dict[str, float] = {}
        for friend in [actor] if means.self_only else friends:
            if lasts or ails(friend):
                gain = _gain(appraiser, line, friend, benefit_to(outlook, friend, means))
                is_far = gain and feet_short(outlook.rules, actor, means, friend)
                gains[friend.id] = gain * from_afar if is_far else gain
        ranked = sorted(filter(gains.__getitem__, gains), key=gains.__getitem__, reverse=True)
        if helped := ranked[: means.targets]:
            target, others = None if means.self_only else helped[0], tuple(helped[1:])
            action = Action(kind=kind, attack=means.name, target=target, others=others)
            yield action, means, sum(gains[who] for who in helped)


def share_of_curse(effects: SpellEffects) -> float:
    """The share of a foe that the timed penalties among some effects take away."""
    rounds = min(ROUNDS_AHEAD, effects.rounds or ROUNDS_AHEAD)
    return A_ROUND * rounds * min(1, -_A_POINT * (min(0, effects.ob) + min(0, effects.db)))


def _gain(appraiser: Appraiser, line: BattleLine, friend: Combatant, benefit: Benefit) -> float:
    """A benefit as the share of the friend that it gives back, times the friend's might."""
    if not line.foes:
        return benefit.saves + benefit.bleeding / 10
    if benefit == Benefit():
        return 0
    seen = appraiser.target(friend)
    is_hindered = friend.standing and 3 * friend.damage > seen.hits  # it has lost over a quarter
    hits = benefit.hits * is_hindered + ROUNDS_OF_BLEEDING * benefit.bleeding
    share = hits / (seen.hits + friend.damage / 2) + benefit.saves
    share += _BACK_ON_ITS_FEET * benefit.revives + A_ROUND * benefit.stun
    share += friend.standing * (benefit.penalty / 100 + benefit.limbs / 3)
    if benefit.boosts:
        share += sum(_share_of_boost(appraiser, line, friend, boost) for boost in benefit.boosts)
    return share * appraiser.might(friend)


def _share_of_boost(
    appraiser: Appraiser, line: BattleLine, friend: Combatant, boost: Boosted
) -> float:
    """A timed effect's share. Healing is counted with the hits."""
    rounds = 1 if boost.to == "deflect" else min(ROUNDS_AHEAD, boost.rounds or ROUNDS_AHEAD)
    strikes = appraiser.fights_hand_to_hand(friend)
    if boost.traits:  # haste, which doubles bleeding too
        use = strikes and not (friend.reeling or friend.bleeding)
        return A_ROUND * rounds * use * (_AFTER_REPAYING if BORROWED_HASTE in boost.traits else 1)
    if boost.to == "hits" or (boost.to == "shield" and appraiser.target(friend).defences.shield):
        return 0
    if boost.to == "rr":
        times = max(_calls_for_resistance(appraiser, foe) for foe in line.foes)
    elif boost.to in ("ob", "rolls"):
        times = 1
    else:
        times = len(line.upon(friend)) or (0.6 if strikes else 0.2)
    return A_ROUND * rounds * min(1, _A_POINT * boost.value) * times


def _calls_for_resistance(appraiser: Appraiser, foe: Combatant) -> float:
    """How many times a round a foe can be expected to call for a resistance roll."""
    if not appraiser.target(foe).is_known:
        return _STRANGERS_MAGIC
    spells = (s for s in spells_of(foe.sheet) if s.resist and s.level <= power_left(foe))
    return any(spells) or any(map(POISON.of, foe.sheet.attacks)) / 3
