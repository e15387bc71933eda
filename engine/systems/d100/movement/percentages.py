"""The moving maneuver, whose total gives the percentage of a move that is done, or a fall."""

from msgspec.structs import replace

from .....events.effects import Effects
from .....events.event import EVERYONE, Audience
from .....events.parts import Part, Parts, nonzero
from ....combat.checks import make_check, open_check, total_of
from ....combat.wounds import wound
from ....kernel.combatant import Combatant
from ....kernel.play import Play
from ..traits.armour import maneuver_penalty

KEY = "moving maneuver"
SPANS = {  # by difficulty: the highest total that does nothing, and the lowest that does it all
    "routine": (-151, 41),
    "easy": (-101, 66),
    "light": (-51, 76),
    "medium": (-26, 116),
    "hard": (0, 126),
    "very hard": (20, 136),
    "extremely hard": (40, 146),
    "sheer folly": (65, 186),
    "absurd": (85, 226),
}
_MOST, _FOR_TEN_MORE = 150, 40
_MISHAPS = (  # by how far the total is under the highest that does nothing
    (75, "a bad fall", Effects(prone=True, hits=5, stun=2)),
    (25, "a fall", Effects(prone=True)),
)


def percent_done(difficulty: str, reached: int) -> int:
    """The percentage that a total achieves, in tens from 0 to 150."""
    nothing, all_of_it = SPANS[difficulty]
    if reached <= nothing:
        return 0
    if reached >= all_of_it:
        return min(_MOST, 100 + 10 * ((reached - all_of_it) // _FOR_TEN_MORE))
    return 10 + 10 * (9 * (reached - nothing) // (all_of_it - nothing))


def percent_to_expect(actor: Combatant, difficulty: str, bonus: int) -> float:
    """About the mean percentage of a moving maneuver with this bonus, less armour's penalty."""
    totals = (roll + bonus + maneuver_penalty(actor) for roll in range(5, 100, 10))
    return sum(percent_done(difficulty, reached) for reached in totals) / 10


def moving_result(difficulty: str, reached: int) -> tuple[bool, str]:
    """Whether a total does the whole maneuver, and the verdict in words."""
    percent, mishap = percent_done(difficulty, reached), _mishap(difficulty, reached)
    return percent >= 100, mishap[0] if mishap else f"{percent}%"


def roll_to_move(
    play: Play,
    actor: Combatant,
    difficulty: str,
    parts: Parts,
    label: str = KEY,
    seen_by: Audience = EVERYONE,
) -> int:
    """Rolls the task's moving maneuver with armour's penalty, and gives the percentage done."""
    parts = (*parts, *nonzero(Part("armour", maneuver_penalty(actor))))
    check = open_check(play, actor.id, KEY, label, parts, (Part(difficulty, SPANS[difficulty][1]),))
    check = replace(check, difficulty=difficulty, audience=seen_by)
    make_check(play, check, lambda _, reached: moving_result(difficulty, reached))
    reached = total_of(play, KEY)
    return 100 if reached is None else percent_done(difficulty, reached)  # the odds roll nothing


def fall_in_hand(play: Play, difficulty: str | None) -> tuple[str, Effects] | None:
    """The fall that the task's moving maneuver has brought, if any, for `suffer` to deal."""
    reached = total_of(play, KEY)
    return None if difficulty is None or reached is None else _mishap(difficulty, reached)


def suffer(play: Play, actor: Combatant, fall: tuple[str, Effects] | None) -> None:
    """Deals a fall, once its action is closed."""
    if fall:
        label, effects = fall
        wound(play, actor.id, effects, label)


def _mishap(difficulty: str, reached: int) -> tuple[str, Effects] | None:
    under = SPANS[difficulty][0] - reached
    return next(((label, effects) for by, label, effects in _MISHAPS if under >= by), None)
