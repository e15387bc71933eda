"""The actions that take little of a round, each weighed against what it takes from the main one.

In the standard round one goes beside the main action. On the other clocks it takes its place.
"""

from collections.abc import Iterator

from .....events.actions import Action
from ....combat.declaration_form import hindrance_to, objection_to
from ....combat.distance import DISTANCE
from ....kernel.combatant import Combatant
from ....rules.tactics.choosing import Choice, Effort
from ....rules.tactics.expected_harm import A_ROUND, ROUNDS_AHEAD
from ..defence import is_in_melee
from ..self_control import ShakeOffStun, stun_shaken_off
from ..traits.cover import TakeCover, better_cover
from ..traits.mount import Dismount, riding_penalty
from .adrenal import adrenal_moves
from .advancing import must_march
from .tactician import D100Tactician

_SMALL = 30  # percent of a round, at most
_POOR_SEAT = -25  # to OB; with less, the speed of a mount is worth keeping
_AMONG_OTHERS = 0.5  # the chance that a shooter turns on one whom it has not shot at


def is_small(tactician: D100Tactician, action: Action) -> bool:
    """Whether a spell or an item takes little of a round, as a herb or an instant spell does."""
    return _activity(tactician, action) <= _SMALL and not must_march(tactician, action)


def best_small_action(tactician: D100Tactician, main: Choice) -> Action | None:
    """The small action that gains most over its price, if one gains at all and is allowed."""
    if main.action.kind == "surrender":
        return None
    outlook, ways = tactician.outlook, _small_actions(tactician, main)
    net = [Choice(gain - _price(tactician, main, action), action) for gain, action in ways]
    for gain, action in sorted(net, key=lambda way: -way.worth):
        early = tactician.rules.clock.early(action)
        together = (main.action, early) if early else (action,)
        if gain > 0 and not (hindrance_to(outlook, action) or objection_to(outlook, together)):
            return action
    return None


def _small_actions(tactician: D100Tactician, main: Choice) -> Iterator[Choice]:
    actor, action = tactician.actor, main.action
    yield from (way for way in tactician.helps if way != main and is_small(tactician, way.action))
    if actor.stunned and (rounds := stun_shaken_off(tactician.rules, actor)) > 0:
        yield Choice(A_ROUND * rounds * tactician.might(actor), Action(kind=ShakeOffStun.name))
    if action.kind in ("attack", "cast", "wait") and not is_in_melee(actor, action):
        yield from _taking_cover(tactician, action)
    if action.kind == "attack" and actor.sheet.skills:
        foe = tactician.outlook.scene.combatants[action.target or ""]
        yield from adrenal_moves(tactician, action, foe)
        yield from _dismounting(tactician, action, foe)


def _price(tactician: D100Tactician, main: Choice, small: Action) -> float:
    """How much of the main action's worth a small one costs."""
    clock, activity, action = tactician.rules.clock, _activity(tactician, small), main.action
    if clock.early(small) is None:
        return main.worth * (activity / 100 if clock.times_by_activity else 1)
    line = tactician.actor.line(action.attack) if action.kind == "attack" else None
    if line is None or must_march(tactician, action):
        return 0
    foe = tactician.outlook.scene.combatants[action.target or ""]
    whole, hurried = (tactician.effort(action, foe, left) for left in (100, 100 - activity))
    kept = tactician.weigh(line, foe, hurried).worth / tactician.weigh(line, foe, whole).worth
    return main.worth * (1 - kept)


def _taking_cover(tactician: D100Tactician, action: Action) -> Iterator[Choice]:
    """Cover for one who stays where it is, out of any melee, while a foe can shoot at it."""
    actor, line = tactician.actor, tactician.line
    is_seen = actor.id in tactician.outlook.fight.record.shown
    if not is_seen or (line.in_reach if DISTANCE.of(tactician.rules) else line.attackers):
        return
    shooters = [foe for foe in line.foes if tactician.shoots(foe) and not line.is_engaged(foe)]
    if not shooters or (better := better_cover(actor)) is None or must_march(tactician, action):
        return
    (kind, db), itself = better, tactician.target(actor)
    averted = sum(
        (tactician.threat(foe, itself) - tactician.threat(foe, itself, db))
        * (1 if foe.id == actor.attacked_by else _AMONG_OTHERS)
        for foe in shooters
    )
    gain = min(1, ROUNDS_AHEAD * averted) * tactician.might(actor)
    yield Choice(gain, Action(kind=TakeCover.name, options={"cover": kind}))


def _dismounting(tactician: D100Tactician, attack: Action, foe: Combatant) -> Iterator[Choice]:
    """Getting down, for one who fights worse from the saddle and has no further to ride."""
    line = tactician.actor.line(attack.attack)
    if line is None or (penalty := riding_penalty(tactician.actor, line)) > _POOR_SEAT:
        return
    if foe in tactician.line.in_reach or not is_in_melee(tactician.actor, attack):
        riding, afoot = (tactician.weigh(line, foe, Effort(ob)).worth for ob in (0, -penalty))
        yield Choice((ROUNDS_AHEAD - 1) * (afoot - riding), Action(kind=Dismount.name))


def _activity(tactician: D100Tactician, action: Action) -> int:
    return tactician.rules.actions[action.kind].need(tactician.actor, action).most
