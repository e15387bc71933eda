"""What each adrenal move would add to the blows that come after it."""

from collections.abc import Iterator

from .....events.actions import Action
from ....combat.distance import OUT_OF_REACH
from ....combat.readiness import DRAW, drawing
from ....kernel.combatant import Combatant
from ....rules.tactics.choosing import Choice, Effort
from ..defence import is_in_melee
from ..fighting import best_melee
from ..maneuvers import chance_of_feat
from ..self_control import (
    ADRENAL_QUICKDRAW,
    ADRENAL_SPEED,
    ADRENAL_STRENGTH,
    STRENGTH_OB,
    PrepareAdrenalMove,
    moves_open_to,
)
from ..sheets import activity_budget
from .advancing import must_march
from .tactician import D100Tactician

_LEAST_CHANCE = 0.25  # under this, it would stand about trying
_STILL_ABLE = 0.85  # the chance that it can use a move when the time comes


def adrenal_moves(tactician: D100Tactician, attack: Action, foe: Combatant) -> Iterator[Choice]:
    """Each adrenal move that would serve the attack after this one, and what it gains."""
    actor, rules = tactician.actor, tactician.rules
    for move in moves_open_to(actor):
        chance = chance_of_feat(rules, actor, move)
        if chance >= _LEAST_CHANCE and (gain := _GAINS[move](tactician, attack, foe)) > 0:
            actions = rules.clock.actions_in_a_round(tactician.outlook.scene, actor)
            action = Action(kind=PrepareAdrenalMove.name, options={"skill": move})
            yield Choice(chance * _STILL_ABLE * actions * gain, action)


def _gain_from_speed(tactician: D100Tactician, attack: Action, foe: Combatant) -> float:
    """The worth of adrenal speed: one attack more, less the doubled bleeding."""
    actor = tactician.actor
    is_repeated = tactician.rules.clock.once_more(attack) is not None
    if activity_budget(actor) > 100 or (is_repeated and not is_in_melee(actor, attack)):
        return 0
    bled = actor.bleeding / tactician.target(actor).hits * tactician.might(actor)
    return _next_attack(tactician, attack, foe, Effort()) - bled


def _gain_from_strength(tactician: D100Tactician, attack: Action, foe: Combatant) -> float:
    if not is_in_melee(tactician.actor, attack):
        return 0
    strong = _next_attack(tactician, attack, foe, Effort(STRENGTH_OB, multiplier=2))
    return strong - _next_attack(tactician, attack, foe, Effort())


def _gain_from_quickdraw(tactician: D100Tactician, attack: Action, _: Combatant) -> float:
    """The worth of the draw that an archer is spared, if a foe will be upon it next round."""
    actor, line = tactician.actor, tactician.line
    blade, foe = best_melee(actor), min(line.foes, key=line.feet_to)
    if blade is None or is_in_melee(actor, attack) or not drawing(actor, blade.name):
        return 0
    if not tactician.rules.clock.declares_each_round:  # to prepare takes as long as to draw
        return 0
    quick, slow = (tactician.weigh(blade, foe, Effort(ob)).worth for ob in (0, -DRAW))
    return (quick - slow) * (0 < line.feet_to(foe) <= tactician.feet_it_will_come(foe))


_GAINS = {
    ADRENAL_SPEED: _gain_from_speed,
    ADRENAL_STRENGTH: _gain_from_strength,
    ADRENAL_QUICKDRAW: _gain_from_quickdraw,
}


def _next_attack(tactician: D100Tactician, attack: Action, foe: Combatant, effort: Effort) -> float:
    """What an attack will be worth when a move begins: nothing if no foe will be at hand."""
    actor, clock = tactician.actor, tactician.rules.clock
    line = actor.line(attack.attack)
    assert line is not None
    if must_march(tactician, attack):
        own = tactician.running_speed(actor) // 2 if clock.early(attack) else 0
        if tactician.line.feet_to(foe) - own - tactician.feet_it_will_come(foe) >= OUT_OF_REACH:
            return 0
    elif clock.early(attack) and len(tactician.line.foes) == 1:  # this blow may end the fight
        ends_it = tactician.share_taken(
            actor, line, tactician.target(foe), tactician.ob(actor, line)
        )
        return (1 - ends_it) * tactician.weigh(line, foe, effort).worth
    return tactician.weigh(line, foe, effort).worth
