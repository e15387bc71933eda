"""Where combatants stand on the line between the sides, and who can reach whom. There is no map.

Each side starts `distance` feet from its foes, and a combatant's place is how far it has advanced.
"""

from bisect import bisect_left
from collections.abc import Container

from ...events.combat import Moved
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import number
from ..kernel.hooks import Setting
from ..kernel.hooks.keys import number_key
from ..kernel.outlook import Outlook
from ..kernel.play import Play
from ..kernel.ruleset import Ruleset

OUT_OF_REACH = 10  # feet
FURTHEST = 5000
DISTANCE = Setting(
    "distance", "Feet between the sides (0: all within reach)", 0, most=FURTHEST, advanced=False
)
_HELP = "Negative is behind. It counts only in a fight with a distance."
_FIELD = number("ahead", "Starts ahead of its side, ft", -FURTHEST, FURTHEST, help=_HELP)
AHEAD = number_key(_FIELD, 0)


def advance_of(combatant: Combatant) -> int:
    """The feet by which a combatant stands nearer to the foes' start than its own side's start."""
    return AHEAD.of(combatant.sheet) + combatant.advanced


def feet_between(rules: Ruleset, one: Combatant, other: Combatant) -> int:
    """The feet between two combatants, which are 0 in a fight with no distance."""
    return abs(_feet_ahead(rules, one, other))


def within_reach(rules: Ruleset, one: Combatant, other: Combatant) -> bool:
    """Whether two combatants are near enough to trade blows."""
    return feet_between(rules, one, other) < OUT_OF_REACH


def nearest_foe(outlook: Outlook) -> Combatant | None:
    """The standing foe in the open that is nearest to the actor, or None if there is none."""
    actor, rules, side = outlook.actor, outlook.rules, outlook.actor.sheet.side
    shown = outlook.fight.record.shown
    foes = outlook.scene.combatants.where(_is_open_foe, side, shown, by=advance_of, slot=side)
    level = DISTANCE.of(rules) - advance_of(actor)
    place = bisect_left(range(len(foes)), level, key=lambda n: advance_of(foes[n]))
    either_side = (foes[n] for n in (place, place - 1) if 0 <= n < len(foes))
    return min(either_side, key=lambda foe: feet_between(rules, actor, foe), default=None)


def move_toward(play: Play, mover: Combatant, target: Combatant, feet: int, gait: str) -> None:
    """Logs a move toward a target. `gait` is its verb in the story, such as "runs"."""
    ahead, is_seen = _feet_ahead(play.rules, mover, target), target.id in play.record.shown
    forward = max(-feet, min(ahead, feet))
    play.emit(
        Moved(
            who=mover.id,
            gait=gait,
            feet=feet,
            forward=forward,
            toward=target.id if is_seen else None,
            feet_left=abs(ahead - forward) if is_seen and DISTANCE.of(play.rules) else None,
            audience=play.onlookers(mover.id),
        )
    )


def move_along(play: Play, mover: Combatant, forward: int, gait: str) -> None:
    """Logs a move toward the foes' start, or with negative feet back from it."""
    feet, forward = abs(forward), forward if DISTANCE.of(play.rules) else 0
    seen_by = play.onlookers(mover.id)
    play.emit(Moved(who=mover.id, gait=gait, feet=feet, forward=forward, audience=seen_by))


def _feet_ahead(rules: Ruleset, one: Combatant, other: Combatant) -> int:
    """The feet that `one` must advance to stand with `other`. Negative if it must go back."""
    if not (distance := DISTANCE.of(rules)):
        return 0
    is_friend = one.sheet.side == other.sheet.side
    return (advance_of(other) if is_friend else distance - advance_of(other)) - advance_of(one)


def _is_open_foe(combatant: Combatant, side: str, shown: Container[str]) -> bool:
    return combatant.sheet.side != side and combatant.standing and combatant.id in shown
