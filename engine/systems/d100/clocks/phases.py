"""The standard round: declare, roll initiative, then snap, normal and deliberate actions."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from msgspec.structs import replace

from .....events.actions import Action, Order
from .....events.dice import Dice
from .....events.parts import Part, Parts, nonzero
from ....combat.decoys import decoys_in, pad
from ....combat.timing.timekeeping import (
    DeclaredRounds,
    begin_due_action,
    due_now,
    roll_initiative,
    step_on,
)
from ....combat.timing.tracks import track_of
from ....combat.timing.upkeep import begin_upkeep_of_round
from ....kernel.combatant import Combatant
from ....kernel.display import Marker, Stop
from ....kernel.forms.fields import Field, Option, choice_of
from ....kernel.hooks import Setting, Strike
from ....kernel.outlook import Outlook, Sight
from ....kernel.play import Play
from ....kernel.selection import Rows
from ....kernel.state import Scene
from ..activity import allot, overspending
from ..sheets import activity_budget, d100
from ..system import D100_SYSTEM

STEPS = ("declare", "initiative", "snap", "normal", "deliberate", "upkeep")
PHASES = {"snap": -20, "normal": 0, "deliberate": 10}
STYLES = {"plain": 0, "full melee": 10, "react": -10}
CANCELLED = Setting("cancelled_melee", "Melee after a cancelled action", -40, least=-200, most=0)
_MOST_MOVEMENT = {"snap": 20, "normal": 50, "deliberate": 80}  # percent of a round
_MAY_ATTACK = ("attack", "parry", "cast")
_INITIATIVE = Dice(10, count=2)
_PHASE = choice_of("phase", "Phase", PHASES, "normal")
_ATTACK_PHASES = tuple(Option(p, p.title(), f"{bonus:+d} to attack") for p, bonus in PHASES.items())
_STYLE = replace(
    choice_of("style", "Melee style", STYLES, "plain"),
    options=(
        Option("plain", "Plain"),
        Option("full melee", "Full melee", "+10, but no change of target"),
        Option("react", "React", "-10, and the target is named when it comes up"),
    ),
    when={"kind": ("attack",)},
    advanced=True,
)


class Phases(DeclaredRounds):
    name = "phases"
    title = "Standard round"
    summary = "All declare, roll 2d10 + Quickness, then act in snap, normal and deliberate phases."
    system = D100_SYSTEM
    settings = (CANCELLED,)
    most_actions = len(PHASES)
    declares_at_rest = True

    def owes_declaration(self, scene: Scene, combatant: Combatant) -> bool:
        return scene.moment.step == "declare" and combatant.declared != scene.moment

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        other_kinds = tuple(kind for kind in outlook.rules.actions if kind not in _MAY_ATTACK)
        spells = d100(outlook.actor).spells
        casts = (
            replace(_PHASE, options=options, when={"kind": ("cast",), "attack": names})
            for options, names in (
                (_ATTACK_PHASES, tuple(spell.name for spell in spells if spell.weapon)),
                (_PHASE.options, tuple(spell.name for spell in spells if not spell.weapon)),
            )
            if names
        )
        blows = tuple(kind for kind in _MAY_ATTACK if kind != "cast")
        return (
            replace(_PHASE, options=_ATTACK_PHASES, when={"kind": blows}),
            *casts,
            replace(_PHASE, when={"kind": other_kinds}),
            _STYLE,
        )

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        scene, actor = outlook.scene, outlook.actor
        dues = [_due(scene, action) for action in actions if action.kind != "wait"]
        dues += (order.due for order in actor.begun if order.activity)
        if len(set(dues)) < len(dues):
            return "only one action a phase"
        return overspending(
            scene, actor, _in_order_of_phase(scene, actions), activity_budget(actor)
        )

    def plan(
        self, scene: Scene, actor: Combatant, actions: tuple[Action, ...]
    ) -> tuple[Order, ...]:
        actions = _in_order_of_phase(scene, actions)
        dues = [_due(scene, action) for action in actions]
        return allot(scene, actor, actions, dues, activity_budget(actor))

    def advance(self, play: Play) -> None:
        now = play.scene.moment
        if now.step == "initiative" and (late := [c for c in play.standing if c.rolled != now]):
            roll_initiative(play, late, _INITIATIVE, _quickness)
            return pad(play, self.hidden_lines)
        if now.step in PHASES and begin_due_action(play, _acting_now(play)):
            return None
        if now.step == "upkeep" and begin_upkeep_of_round(play):
            return None
        return step_on(play, STEPS)

    def offence(self, scene: Scene, strike: Strike) -> Parts:
        if strike.attacker is None:
            return ()
        options = strike.order.action.options
        phase = STEPS[strike.order.due % len(STEPS)]
        style = str(options.get("style")) if strike.mode == "melee" else "plain"
        return nonzero(
            Part(phase, PHASES.get(phase, 0)),
            Part(style, STYLES.get(style, 0)),
            Part("after cancelling", CANCELLED.of(scene.rules) if options.get("cancelled") else 0),
        )

    def targeting(self, order: Order) -> Literal["free", "fixed", "late"]:
        style = order.action.options.get("style")
        return "fixed" if style == "full melee" else "late" if style == "react" else "free"

    def once_more(self, attack: Action) -> Action:
        phase = "deliberate" if attack.options.get("phase", "normal") == "normal" else "normal"
        return replace(attack, options=attack.options | {"phase": phase})

    def early(self, action: Action) -> Action:
        return replace(action, options=action.options | {"phase": "snap"})

    def stages_of_move(self, scene: Scene, move: Action) -> tuple[Action, ...]:
        first = min(STEPS[_due(scene, move) % len(STEPS)], "deliberate", key=STEPS.index)
        return tuple(
            replace(move, activity=most, options=move.options | {"phase": phase})
            for phase, most in _MOST_MOVEMENT.items()
            if STEPS.index(phase) >= STEPS.index(first)
        )

    def fallback(self, scene: Scene, actor: Combatant, action: Action) -> Order | None:
        *earlier, cancelled = actor.begun
        attacked = any(order.action.kind in ("attack", "parry") for order in earlier)
        if actor.orders or attacked or cancelled.action.options.get("cancelled"):
            return None
        action = replace(action, options={"phase": "deliberate", "cancelled": True})
        rested = replace(actor, begun=tuple(earlier))
        if overspending(scene, rested, (action,), activity_budget(actor)):
            return None
        return self.plan(scene, rested, (action,))[0]

    def turn_order(self, scene: Scene) -> list[Combatant]:
        return sorted(scene.combatants.values(), key=_turn_rank)

    def track(self, sight: Sight) -> tuple[Stop, ...]:
        now = sight.scene.moment.tick
        first = now - now % len(STEPS)
        stretches = zip(map(str.title, STEPS), count(first), count(first + 1), strict=False)
        return track_of(sight, now, stretches, sight.select(_markers))


def _acting_now(play: Play) -> Iterator[Combatant]:
    """Those whose action is due, less the hidden who only wait, which would leave a trace."""
    for actor in due_now(play.scene, by=_turn_rank):
        waits = all(order.action.kind == "wait" for order in actor.orders)
        if actor.id in play.record.shown or not (waits and decoys_in(play.rules)):
            yield actor


def _due(scene: Scene, action: Action) -> int:
    """The tick of an action's phase, or the present one if that has passed."""
    phase = str(action.options.get("phase", "normal"))
    return max(scene.moment.round * len(STEPS) + STEPS.index(phase), scene.moment.tick)


def _in_order_of_phase(scene: Scene, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    return tuple(sorted(actions, key=lambda action: _due(scene, action)))


def _quickness(combatant: Combatant) -> Parts:
    return nonzero(Part("Quickness", d100(combatant).qu))


def _markers(sight: Sight, actor: Combatant) -> Rows:
    if not (actor.orders and sight.knows_plans(actor)):
        return ()
    return tuple(
        (
            order.due,
            _turn_rank(actor),
            n,
            Marker(actor.id, order.action.attack or order.action.kind),
        )
        for n, order in enumerate(actor.orders)
        if order.action.kind != "wait"
    )


def _turn_rank(combatant: Combatant) -> tuple[int, ...]:
    if combatant.initiative is None:  # before any roll, the order must not tell who is quicker
        return 1, combatant.place
    return 0, -combatant.initiative, -d100(combatant).qu, combatant.place
