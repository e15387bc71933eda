"""Exhaustion: fighting and running spend points, and the spent give a penalty."""

from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from .....events.actions import Action, Order
from .....events.condition import Condition
from .....events.fight import Marked
from .....events.parts import Part, Parts, nonzero
from .....events.sheets import AttackLine
from ....combat.readiness import mode_of
from ....combat.tempo import is_hasted
from ....kernel.combatant import Combatant
from ....kernel.display import Badge
from ....kernel.forms.fields import number
from ....kernel.hooks import HouseRule
from ....kernel.hooks.keys import number_key
from ....kernel.outlook import Sight
from ....kernel.play import Play
from ....kernel.ruleset import Ruleset
from ....kernel.words import counted
from ....rules.traits.unliving import UNLIVING
from ..builds.stats import bonus_for
from ..sheets import d100

SPENT = "exhaustion"  # a mark, in sixtieths of a point
_PARTS_OF_A_POINT = 60
_TOLD = "exhaustion penalty"  # a mark, for the story
_HELP = "Empty: 40 + 3 x its Constitution bonus."
POINTS = number_key(number("exhaustion_points", "Exhaustion points", 1, 10_000, help=_HELP), None)
_PENALTIES = ((90, -60), (75, -30), (50, -15), (25, -5))  # past each percentage spent
_ALL_SPENT = -100
_FIGHTING = ("attack", "parry")
_MELEE, _SHOOTING = Fraction(1, 2), Fraction(1, 6)


def points_of(combatant: Combatant) -> int:
    """The exhaustion points that a combatant has when it is fresh."""
    return POINTS.of(combatant) or 40 + 3 * bonus_for(d100(combatant).co)


def penalty_of(combatant: Combatant) -> int:
    """What the points that a combatant has spent add to its attacks and maneuvers."""
    if not (spent := combatant.marks.get(SPENT)):
        return 0
    percent = Fraction(100 * spent, points_of(combatant) * _PARTS_OF_A_POINT)
    return _ALL_SPENT if percent >= 100 else next((n for by, n in _PENALTIES if percent > by), 0)


def tires(rules: Ruleset, combatant: Combatant) -> bool:
    """Whether the rule is on, and the combatant is subject to it."""
    return Exhaustion.name in rules.pinned.house and not UNLIVING.of(combatant)


def tire(play: Play, combatant: Combatant, points: Fraction) -> None:
    """Spends a combatant's exhaustion points, and more if it is hurt or hasted."""
    if not tires(play.rules, combatant):
        return
    lost, hits = combatant.damage, combatant.sheet.hits
    times = 4 if 2 * lost > hits else 2 if 4 * lost > hits else 1
    times *= 2 if _has_double_rounds(play.rules, combatant) else 1
    spent = combatant.marks.get(SPENT, 0) + ceil(points * times * _PARTS_OF_A_POINT)
    spent = min(spent, points_of(combatant) * _PARTS_OF_A_POINT)
    who, seen_by = combatant.id, play.numbers(combatant.id)
    play.emit(Marked(who=who, key=SPENT, value=spent, audience=seen_by))
    if (penalty := penalty_of(play[who])) != penalty_of(combatant):
        play.emit(Marked(who=who, key=_TOLD, value=penalty, label=_TOLD, audience=seen_by))


def _has_double_rounds(rules: Ruleset, combatant: Combatant) -> bool:
    """Whether haste packs its rounds. Where it brings turns sooner, those double the cost."""
    return is_hasted(combatant) and rules.clock.once_more(Action(kind="attack")) is not None


def lasting_exhaustion(combatant: Combatant) -> dict[str, int]:
    """The mark that a tired combatant takes into its next fight."""
    return {SPENT: combatant.marks[SPENT]} if SPENT in combatant.marks else {}


def exhaustion_in_words(marks: dict[str, int]) -> tuple[str, ...]:
    """What the roster says of the points that a character has spent."""
    points = ceil(marks.get(SPENT, 0) / _PARTS_OF_A_POINT)
    return (f"{counted(points, 'exhaustion point')} spent",) if points else ()


def refreshed(condition: Condition, hours: int) -> Condition:
    """The condition after a rest, an hour of which restores every exhaustion point."""
    marks = {key: value for key, value in condition.marks.items() if key != SPENT or not hours}
    return replace(condition, marks=marks)


class Exhaustion(HouseRule):
    name = "exhaustion"
    title = "Exhaustion"
    summary = "Fighting and running spend exhaustion points. The tired are at -5 to -100."
    systems = ("d100",)
    keys = (POINTS,)
    badges_are_local = True

    def modifiers(self, combatant: Combatant, line: AttackLine | None) -> Parts:
        return nonzero(Part("exhaustion", penalty_of(combatant)))

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        action = order.action
        weapon = actor.weapons.get(action.attack or "")
        if not weapon or action.kind not in _FIGHTING or order.free:
            return
        points = _MELEE if mode_of(weapon, action) == "melee" else _SHOOTING
        if _has_double_rounds(play.rules, actor):  # its blows share the cost of the round
            declared = (*actor.begun, *actor.orders)
            points /= max(1, sum(o.action.kind in _FIGHTING and not o.free for o in declared))
        tire(play, actor, points)

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        if not (spent := combatant.marks.get(SPENT)):
            return ()
        most, penalty = points_of(combatant), penalty_of(combatant)
        left = f"{max(0, most - ceil(spent / _PARTS_OF_A_POINT))} of {most} exhaustion points"
        tired = Badge("penalty", f"{penalty}, {left}", "fatigued")
        return (tired if penalty else Badge("info", left),)
