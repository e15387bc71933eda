"""The action of moving."""

from fractions import Fraction

from msgspec.structs import replace

from .....events.actions import Action, Order
from .....events.parts import Part, Parts, nonzero
from ....combat.acting import lose, take
from ....combat.checks import listed_skill
from ....combat.common_actions import MODIFIER, OnItsLegs
from ....combat.difficulties import DIFFICULTIES
from ....combat.distance import DISTANCE, FURTHEST, feet_between, move_along, move_toward
from ....combat.targets import foe_field
from ....kernel.combatant import Combatant
from ....kernel.forms.fields import Field, Option, choice_among, choice_of
from ....kernel.forms.filling import shown_when
from ....kernel.hooks import Need
from ....kernel.outlook import Outlook, Sight
from ....kernel.play import Play
from ....kernel.ruleset import Ruleset
from ....kernel.state import Scene
from ..condition import maneuver_parts
from ..house.exhaustion import tire
from ..sheets import activity_budget
from ..traits.cover import leave_the_spot
from ..traits.mount import RIDING, steed_under
from .paces import activity_for, feet_a_round, pace_field, pace_of
from .percentages import fall_in_hand, roll_to_move, suffer

MOVE = "move"
WHILE_STUNNED = "routine"  # the least difficulty of any move
FEET = Field(key="feet", label="At most, ft", kind="number", min=1, max=FURTHEST)
_WAYS = (Option("toward", "Toward someone"), Option("forward", "Forward"), Option("back", "Back"))
_GROUND = replace(
    choice_of("ground", "Rough ground", DIFFICULTIES),
    advanced=True,
    help="It calls for a moving maneuver at any pace.",
)
_STEP = 5  # feet; moves are rounded to it, so that one does not give a Quickness bonus away


class Move(OnItsLegs):
    name = MOVE
    label = "Move"

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        rest = (pace_field(outlook.actor, "Pace"), FEET, _GROUND, MODIFIER)
        if not DISTANCE.of(outlook.rules):
            return rest
        if not outlook.targets:
            return (choice_among("way", "Which way", _WAYS[1:]), *rest)
        return (
            choice_among("way", "Which way", _WAYS),
            *shown_when([_toward_field(outlook)], "way", "toward"),
            *rest,
        )

    def need(self, actor: Combatant, action: Action) -> Need:
        return Need(1, action.activity or self.activity)

    def describe(self, sight: Sight, action: Action) -> str:
        way = f"toward {sight.name(action.target)}" if action.target else action.options.get("way")
        return f"{str(action.options.get('pace', 'run')).capitalize()} {way or ''}".strip()

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action = order.action
        target = play[action.target] if action.target else None
        if (wanted := feet_wanted(play.rules, actor, action, target)) == 0:
            return take(play, actor, order)
        if target and target.status == "fled":
            return lose(play, actor, "the target has fled")
        covered = speed_achieved(play, actor, action) * order.activity / 100
        feet = _STEP * round(covered / _STEP) or int(covered > 0)
        fall = fall_in_hand(play, difficulty_of(actor, action))
        take(play, actor, order, "" if feet or fall else "gets nowhere")
        go(play, actor, action, min(feet, wanted or feet), order.activity)
        return suffer(play, actor, fall)


def _toward_field(outlook: Outlook) -> Field:
    field = foe_field(outlook, "Toward")
    return replace(field, default=field.default or field.options[0].value)


def feet_wanted(
    rules: Ruleset, actor: Combatant, action: Action, target: Combatant | None
) -> int | None:
    """The feet that a move is meant to cover, or None for as many as it can."""
    stated = action.number(FEET.key) or None
    if target is None or not DISTANCE.of(rules):
        return stated
    feet = feet_between(rules, actor, target)
    return min(feet, stated or feet)


def in_stages(scene: Scene, actor: Combatant, move: Action, alone: bool) -> tuple[Action, ...]:
    """A move with the activity that it needs. If it is `alone`, it goes on in later phases."""
    target = scene.combatants.get(move.target or "")
    feet = feet_wanted(scene.rules, actor, move, target)
    speed = feet_a_round(actor, pace_of(actor, move))
    most = min(100, activity_budget(actor)) if scene.rules.clock.declares_each_round else 100
    left = most if feet is None else max(1, min(most, activity_for(feet, speed)))
    stages: list[Action] = []
    for stage in scene.rules.clock.stages_of_move(scene, move)[: None if alone else 1]:
        if share := min(left, stage.activity or left):
            stages.append(replace(stage, activity=share))
            left -= share
    return _sharing_feet(stages, speed)


def _sharing_feet(stages: list[Action], speed: Fraction) -> tuple[Action, ...]:
    """The stages of a move, each with its own part of any stated feet."""
    if not (left := stages[0].number(FEET.key)):
        return tuple(stages)
    shared: list[Action] = []
    for stage in stages:
        whole_steps = max(1, int(speed * (stage.activity or 0) / 100 / _STEP)) * _STEP
        if feet := left if stage is stages[-1] else min(left, whole_steps):
            shared.append(replace(stage, options=stage.options | {FEET.key: feet}))
            left -= feet
    return tuple(shared)


def difficulty_of(actor: Combatant, action: Action) -> str | None:
    """The difficulty of a move: the harder of its pace's and the ground's. None needs no roll."""
    at_least = WHILE_STUNNED if actor.stunned else None
    asked = (pace_of(actor, action).difficulty, action.options.get(_GROUND.key), at_least)
    return next((name for name in reversed(DIFFICULTIES) if name in asked), None)


def moving_parts(rules: Ruleset, actor: Combatant) -> Parts:
    """What its skill and its condition add to the maneuver of a move."""
    skill = RIDING if steed_under(actor) else "sprinting"
    return *nonzero(Part(skill, listed_skill(actor, skill) or 0)), *maneuver_parts(rules, actor)


def speed_achieved(play: Play, actor: Combatant, action: Action) -> Fraction:
    """The feet a round that a move makes, after any moving maneuver. It may wait for the dice."""
    speed = feet_a_round(actor, pace_of(actor, action))
    if (difficulty := difficulty_of(actor, action)) is None:
        return speed
    parts = (
        *moving_parts(play.rules, actor),
        *nonzero(Part("GM's modifier", action.modifier if action.kind == MOVE else 0)),
    )
    return speed * roll_to_move(play, actor, difficulty, parts) / 100


def go(play: Play, actor: Combatant, action: Action, feet: int, activity: int) -> None:
    """Logs that the actor has covered some feet at an action's pace, and what that has cost."""
    if not feet:
        return
    pace, is_mounted = pace_of(actor, action), steed_under(actor) is not None
    gait = "rides" if is_mounted else pace.gait
    if action.target:
        move_toward(play, actor, play[action.target], feet, gait)
    else:
        move_along(play, actor, -feet if action.options.get("way") == "back" else feet, gait)
    leave_the_spot(play, play[actor.id])
    if not is_mounted:
        spent = min(activity, activity_for(feet, feet_a_round(actor, pace)))
        tire(play, play[actor.id], pace.tiring * spent / 100)
