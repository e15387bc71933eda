"""Endurance rolls, which fighting and hard running call for, and the fatigue that they bring."""

from bisect import bisect_left

from ....events.actions import Order
from ....events.effects import Effects
from ....events.fight import Marked
from ....events.parts import Part, nonzero
from ...combat.acting import CalledAction, take
from ...combat.changes import mark
from ...combat.checks import make_check, open_check, total_of
from ...combat.wounds import wound
from ...kernel.combatant import Combatant
from ...kernel.hooks import Rule
from ...kernel.play import Play
from .condition import fatigue, penalties
from .defence import SUCCESS, is_in_melee
from .maneuvers import BAND_TOPS
from .moving import Move, pace_of
from .rounds import Rounds
from .sheets import BODY_DEVELOPMENT, body_development, rmu
from .slots import FATIGUE

ENDURANCE = "endurance"
_EXERTION = "exertion"  # a mark, in rounds of melee
_ROLL_AT = 6
_EXERTION_OF_PACES = {"sprint": 3, "dash": 6}
_RESULTS = (  # by the bands of a maneuver: the change of fatigue, the hits lost, and the verdict
    (-20, 10, "exhausted"),
    (-10, 0, "winded"),
    (-5, 0, "tiring"),
    (0, 0, "unwearied"),
    (10, 0, "a second wind"),
)


def endurance_result(reached: int) -> tuple[bool, str]:
    """Whether an endurance roll brings no fatigue, and its verdict."""
    return reached >= SUCCESS, _RESULTS[bisect_left(BAND_TOPS, reached)][2]


def relieve_fatigue(play: Play, combatant: Combatant, amount: int) -> None:
    """Takes up to so much off its fatigue."""
    if amount and fatigue(combatant):
        who, left = combatant.id, min(0, fatigue(combatant) + amount) or None
        seen_by = play.numbers(who)
        play.emit(Marked(who=who, key=FATIGUE, value=left, label=FATIGUE, audience=seen_by))


class Exertion(Rule):
    """Counts rounds of melee, sprinting and dashing, and rolls for endurance at their upkeep."""

    name = "exertion"
    title = "Endurance"

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        if order.action.kind == Move.name:
            more = _EXERTION_OF_PACES.get(pace_of(order.action), 0)
        else:
            more = int(is_in_melee(actor, order.action) and _melees_this_round(play, actor) == 1)
        if more:
            exertion = actor.marks.get(_EXERTION, 0) + more
            mark(play, actor.id, _EXERTION, exertion, play.onlookers(actor.id))

    def needs_upkeep(self, combatant: Combatant) -> bool:
        return combatant.standing and combatant.marks.get(_EXERTION, 0) >= _ROLL_AT

    def upkeep(self, play: Play, combatant: Combatant, bleeding: int) -> None:
        if self.needs_upkeep(combatant):
            reached = _roll(play, combatant)
            mark(play, combatant.id, _EXERTION, None, play.onlookers(combatant.id))
            _tire(play, combatant, reached)


class Endure(CalledAction):
    """An endurance roll that the GM calls for."""

    name = ENDURANCE
    label = "Endurance roll"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        reached = _roll(play, actor, order.action.modifier)
        take(play, actor, order)
        _tire(play, actor, reached)


def _melees_this_round(play: Play, actor: Combatant) -> int:
    rounds, now = Rounds.of(play.rules), play.scene.moment.round
    return sum(rounds.round_of(o.due) == now and is_in_melee(actor, o.action) for o in actor.begun)


def _roll(play: Play, combatant: Combatant, modifier: int = 0) -> int:
    """Makes an endurance roll, and gives its total."""
    sheet = rmu(combatant)
    own = Part(BODY_DEVELOPMENT, body_development(sheet)), Part("race", sheet.endurance)
    parts = nonzero(*own, *penalties(combatant), Part("GM's modifier", modifier))
    needs = (Part("unwearied", SUCCESS),)
    check = open_check(play, combatant.id, ENDURANCE, ENDURANCE, parts, needs)
    make_check(play, check, lambda _, reached: endurance_result(reached))
    return total_of(play, ENDURANCE) or 0


def _tire(play: Play, combatant: Combatant, reached: int) -> None:
    """Deals or relieves the fatigue that an endurance roll of this total gives."""
    change, hits, _ = _RESULTS[bisect_left(BAND_TOPS, reached)]
    if change < 0:
        wound(play, combatant.id, Effects(fatigue=change, hits=hits), "exertion")
    else:
        relieve_fatigue(play, combatant, change)
