"""What a d100 combatant does with its next round or turn."""

from msgspec.structs import replace

from .....events.actions import Action
from .....tables.library import Library
from ....combat.distance import OUT_OF_REACH
from ....combat.first_aid import first_aid_to_give
from ....combat.mobility import cannot_move
from ....kernel.outlook import Outlook
from ....rules.tactics.battle_line import BattleLine
from ....rules.tactics.choosing import Choice, best_of
from ....rules.tactics.expected_harm import ROUNDS_AHEAD
from ..fighting import best_melee
from ..grappling import BreakFree, chance_to_break_free, holds_on
from ..sheets import d100
from .advancing import advance_for
from .small_actions import best_small_action, is_small
from .tactician import D100Tactician

_WAIT, _STAND = Action(kind="wait"), Action(kind="stand")
_DISENGAGE, _FLEE = Action(kind="disengage"), Action(kind="flee")


def suggest(outlook: Outlook, tables: Library) -> tuple[Action, ...]:
    """The actor's main action, and then any small one that is worth what it takes from that."""
    tactician, actor = D100Tactician(outlook, tables), outlook.actor
    must_rise = actor.posture != "standing" and not (actor.pressed or cannot_move(actor))
    if not (tactician.line.foes or must_rise):
        best = best_of(tactician.helps)
        return (
            best.action if best else (not actor.reeling and first_aid_to_give(outlook)) or _WAIT,
        )
    if must_rise:
        main = Choice(tactician.might(actor), _STAND)
    else:
        main = _on_guard(tactician) if actor.reeling else _best_main_action(tactician)
    action, small = advance_for(tactician, main.action), best_small_action(tactician, main)
    is_hidden = actor.id not in outlook.fight.record.shown
    if action.kind == "attack" and is_hidden and d100(actor).ambush:
        action = replace(action, options={"ambush": True})
    return (action, small) if small else (action,)


def way_out(outlook: Outlook) -> Action:
    """Flight, after disengaging where that spares it a parting blow and gives no foe another."""
    actor, clock = outlook.actor, outlook.rules.clock
    is_cheap = clock.early(_FLEE) is not None or clock.times_by_activity
    has_tried = any(row.get("kind") == _DISENGAGE.kind for row in actor.last_rows)
    is_beset = not BattleLine(outlook).is_free
    action = _DISENGAGE if is_cheap and is_beset and not has_tried else _FLEE
    return clock.early(action) or action


def _on_guard(tactician: D100Tactician) -> Choice:
    """The parry of one who can do little else, against the worst foe who could strike it."""
    actor, line = tactician.actor, tactician.line
    near = line.attackers or [
        foe
        for foe in line.foes
        if line.feet_to(foe) < OUT_OF_REACH + tactician.feet_it_will_come(foe) // 2
    ]
    if not near or actor.no_parry or (weapon := best_melee(actor)) is None:
        return Choice(0, _WAIT)
    foe, itself = max(near, key=tactician.might), tactician.target(actor)
    parry = tactician.most_parry(weapon) // 2
    averted = tactician.threat(foe, itself) - tactician.threat(foe, itself, parry)
    worth = averted * tactician.might(actor) if line.attackers else 0
    return Choice(worth, Action(kind="parry", attack=weapon.name, target=foe.id))


def _best_main_action(tactician: D100Tactician) -> Choice:
    helps = tactician.helps
    whole = (way for way in helps if not is_small(tactician, way.action))
    if (best := best_of((*tactician.harms(), *whole)) or best_of(helps)) is None:
        return Choice(0, Action(kind="surrender") if tactician.actor.sheet.attacks else _WAIT)
    return _or_breaking_free(tactician, best) if tactician.actor.boosts else best


def _or_breaking_free(tactician: D100Tactician, best: Choice) -> Choice:
    """The struggle against a hold, if the blows that it may free are worth more than this one."""
    actor, scene = tactician.actor, tactician.outlook.scene
    line, held = actor.line(best.action.attack), -sum(hold.value for hold in holds_on(actor))
    if not (held and line):
        return best
    foe = scene.combatants[best.action.target or ""]
    effort = tactician.effort(best.action, foe)
    now, freed = (tactician.weigh(line, foe, effort._replace(ob=effort.ob + n)) for n in (0, held))
    gain = chance_to_break_free(tactician.outlook) * (ROUNDS_AHEAD - 1) * (freed.worth - now.worth)
    return Choice(gain, Action(kind=BreakFree.name)) if gain > now.worth else best
