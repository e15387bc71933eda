"""How the tactics cross open ground: in line, at a fitting pace, and with room for a charge."""

from .....events.actions import Action, Values
from .....events.parts import total
from ....combat.distance import DISTANCE, advance_of
from ....kernel.combatant import Combatant
from ....rules.tactics.choosing import A_MARCH
from ..aiming import USEFUL_ACTIVITY
from ..house.exhaustion import tires
from ..movement.charging import couches
from ..movement.closing import feet_to_go
from ..movement.move import FEET, MOVE, moving_parts
from ..movement.paces import PACES, base_rate
from ..movement.percentages import percent_to_expect
from ..traits.mount import MOUNT, Mount, steed_under
from .tactician import D100Tactician

_UNHURRIED = ("walk", "jog", "run")
_STEP = 10  # feet
_RUN_UP = 30  # feet, for a charge at a foe who stands
_FOR_CLOSING = 100 - USEFUL_ACTIVITY["melee"][0]  # percent of a round
_WORTH_A_SPRINT = 1.1  # times a run, since it may end in a fall


def must_march(tactician: D100Tactician, action: Action) -> bool:
    """Whether the actor is too far from the target of an action to carry it out now."""
    if not (action.target and DISTANCE.of(tactician.rules)) or action.kind == "parry":
        return False
    actor, target = tactician.actor, tactician.outlook.scene.combatants[action.target]
    if not tactician.line.feet_to(target):
        return False
    if action.attack in actor.weapons:
        return tactician.effort(action, target).rounds == A_MARCH.rounds
    return feet_to_go(tactician.rules, actor, action, target) > 0


def advance_for(tactician: D100Tactician, action: Action) -> Action:
    """An action if it can be carried out now, and otherwise the move that leads up to it."""
    if not must_march(tactician, action):
        return action
    actor, target = tactician.actor, tactician.outlook.scene.combatants[action.target or ""]
    gap = tactician.line.feet_to(target)
    if _gains_by_mounting(tactician, gap):
        return Action(kind=Mount.name)
    if action.kind != "attack":
        feet = feet_to_go(tactician.rules, actor, action, target)
        return _move_toward(
            target, {FEET.key: feet} if feet < gap else {}
        )  # it stops once in range
    if couches(actor, action.attack):
        return _no_further_than(tactician, target, _feet_before_charging(tactician))
    if not tactician.feet_it_will_come(target):
        sprints = gap > tactician.running_speed(actor) and _gains_by_sprinting(tactician)
        return _move_toward(target, {"pace": "sprint"} if sprints else {})
    feet = _feet_in_line(tactician)
    if tires(tactician.rules, actor) and not any(map(tactician.shoots, tactician.line.foes)):
        feet = min(feet, int(base_rate(actor) * PACES["jog"].multiple))
    return _no_further_than(tactician, target, feet)


def _move_toward(target: Combatant, terms: Values) -> Action:
    return Action(kind=MOVE, target=target.id, options={"way": "toward"} | terms)


def _no_further_than(tactician: D100Tactician, target: Combatant, feet: int) -> Action:
    """A move of some feet, at the easiest pace that covers them in a round, or with none a wait."""
    actor = tactician.actor
    if feet >= min(tactician.running_speed(actor), tactician.line.feet_to(target)):
        return _move_toward(target, {})
    has_waited = any(row.get("kind") == "wait" for row in actor.last_rows)
    if feet < _STEP and not has_waited:  # never twice, so that two who wait still meet
        return Action(kind="wait")
    pace = next(name for name in _UNHURRIED if base_rate(actor) * PACES[name].multiple >= feet)
    return _move_toward(target, {"pace": pace, FEET.key: max(feet, _STEP)})


def _feet_before_charging(tactician: D100Tactician) -> int:
    """How far a lancer may ride, for each foe to be a charge away at the start of some round."""
    line, speed = tactician.line, tactician.running_speed(tactician.actor)
    reach = speed * _FOR_CLOSING // 100 // _STEP * _STEP

    def room(foe: Combatant) -> int:
        if not (coming := tactician.feet_it_will_come(foe)):
            return line.feet_to(foe) - min(reach, _RUN_UP)
        feet = line.feet_to(foe) - coming - reach
        return feet - coming if speed < feet <= speed + coming and feet >= coming else feet

    return min(map(room, line.foes))


def _feet_in_line(tactician: D100Tactician) -> int:
    """How far it can go and still have a friend beside it who fights hand to hand."""
    actor, speed = tactician.actor, tactician.running_speed(tactician.actor)
    level: list[int] = []
    for friend in tactician.line.friends:
        will_go = friend.id != actor.id and friend.standing and tactician.feet_it_will_come(friend)
        if will_go and tactician.fights_hand_to_hand(friend):
            level.append(advance_of(friend) + will_go - advance_of(actor))
            if level[-1] >= speed:
                break
    return max(level, default=speed)


def _gains_by_sprinting(tactician: D100Tactician) -> bool:
    """Whether its skill, wounds and armour make a sprint faster than a run, and it won't tire."""
    actor, rules, sprint = tactician.actor, tactician.rules, PACES["sprint"]
    if tires(rules, actor) and not steed_under(actor):
        return False
    percent = percent_to_expect(actor, str(sprint.difficulty), total(moving_parts(rules, actor)))
    return sprint.multiple * percent / 100 > _WORTH_A_SPRINT * PACES["run"].multiple


def _gains_by_mounting(tactician: D100Tactician, gap: int) -> bool:
    """Whether one who is on foot would get there sooner for a round spent on mounting."""
    actor = tactician.actor
    if (steed := MOUNT.of(actor.sheet)) is None or steed_under(actor):
        return False
    return gap / tactician.running_speed(actor) > 1 + gap / (steed.rate * PACES["run"].multiple)
