"""What effects come to in RMU: where they land, and what follows from stun and stagger."""

from itertools import dropwhile, islice

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.effects import Effects
from ....events.systems.rmu import FocusLost, Shaken
from ....tables.locations import location_of, side_of
from ...combat.acting import CalledAction, begin_called_action, take
from ...combat.wounds import natural_status
from ...kernel.combatant import Combatant
from ...kernel.hooks import Injury, Rule
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from .breakage import call_for_breakage, item_struck
from .condition import WORST_FATIGUE, fatigue
from .maneuvers import maneuver_check, roll_maneuver
from .points import points_behind, points_to_come, turn_has_passed
from .rounds import Rounds
from .schedule import is_concentrating
from .sheets import MENTAL_FOCUS
from .slots import Shock

FOCUS = "focus"
_LATE_AFTER = 2  # points


class Wounding(Rule):
    """Fits effects to this system and to their victim, and follows them up once they are dealt."""

    name = "wounding"
    title = "Hit locations, stun and stagger"

    def amend_effects(self, rules: Ruleset, injury: Injury) -> Effects:
        return _with_fatigue_capped(_located(_in_own_terms(injury.effects), injury), injury.victim)

    def after_harm(self, play: Play, combatant: Combatant) -> None:
        if not (taken := combatant.slot(Shock).effects):
            return
        scene = play.scene
        stuns = any(each.penalty_stun for each in taken)
        late = stuns and points_behind(scene, combatant) >= _LATE_AFTER
        shaken = Shaken(
            who=combatant.id,
            lost=_next_points(play, combatant, sum(each.stagger for each in taken)),
            late=late and combatant.upkept != scene.moment,
            audience=play.numbers(combatant.id),
        )
        play.emit(shaken)
        status, _ = natural_status(play, combatant)
        has_focus = combatant.preparing or is_concentrating(combatant, scene.moment)
        if stuns and has_focus and status == "active":
            begin_called_action(play, combatant, Action(kind=FOCUS))
        for each in taken:
            if each.breakage is not None and status != "dead":
                call_for_breakage(play, combatant, item_struck(combatant, each), each.breakage)

    def needs_upkeep(self, combatant: Combatant) -> bool:
        return combatant.stunned


class KeepFocus(CalledAction):
    """The Mental Focus maneuver of one who is stunned while concentrating."""

    name = FOCUS
    label = "Mental Focus maneuver"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        check = maneuver_check(play, actor, MENTAL_FOCUS)
        kept = not actor.standing or roll_maneuver(play, check).passed
        take(play, actor, order)
        if not kept:
            play.emit(FocusLost(who=actor.id, audience=play.onlookers(actor.id)))


def _next_points(play: Play, combatant: Combatant, how_many: int) -> tuple[int, ...]:
    """The ticks of the next points that it has not spent yet."""
    now, passed = play.scene.moment, turn_has_passed(play.scene, combatant)
    ticks = points_to_come(combatant, now, Rounds.of(play.rules))
    return tuple(islice(dropwhile(lambda tick: passed and tick == now.tick, ticks), how_many))


def _in_own_terms(e: Effects) -> Effects:
    """The effects, with those that only older editions know turned into the nearest of RMU's."""
    if not (e.stun or e.no_parry or e.must_parry or e.downed):
        return e
    return replace(
        e,
        stun_25=e.stun_25 + max(0, e.stun - e.no_parry),
        stun_50=e.stun_50 + e.no_parry,
        stagger=e.stagger or int(bool(e.must_parry or e.downed)),
        stun=0,
        no_parry=0,
        must_parry=0,
        must_parry_penalty=0,
        downed=False,
    )


def _located(effects: Effects, injury: Injury) -> Effects:
    """The effects of a critical, at the location and on the side that its roll gives."""
    if injury.roll is None or injury.critical is None or injury.critical.fumble:
        return effects
    location = effects.location or location_of(injury.roll)
    side = effects.side or side_of(injury.roll)
    useless = effects.useless
    if location == "arm" and useless in ("weapon arm", "shield arm"):
        useless = "weapon arm" if side == "right" else "shield arm"
    return replace(effects, location=location, side=side, useless=useless)


def _with_fatigue_capped(effects: Effects, victim: Combatant) -> Effects:
    """The effects, with any fatigue beyond the worst turned into a penalty for injury."""
    excess = min(0, fatigue(victim) + effects.fatigue - WORST_FATIGUE)
    if not effects.fatigue or not excess:
        return effects
    return replace(effects, fatigue=effects.fatigue - excess, penalty=effects.penalty + excess)
