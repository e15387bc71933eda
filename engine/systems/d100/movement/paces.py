"""How fast a combatant goes: its base rate, the paces, and the activity that a distance takes."""

from fractions import Fraction
from functools import cache
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from .....events.actions import Action
from ....kernel.combatant import Combatant
from ....kernel.forms.fields import Field, Option, choice_among, number
from ....kernel.hooks.keys import number_key
from ..sheets import d100
from ..traits.mount import steed_under


class Pace(Struct, frozen=True):
    """One pace, with what it gives and what it asks."""

    multiple: Fraction  # of the base rate
    gait: str  # its verb in the story
    tiring: Fraction  # exhaustion points for a whole round of it
    difficulty: str | None = None  # of its moving maneuver


PACES = {
    "walk": Pace(Fraction(1), "walks", Fraction(1, 30)),
    "jog": Pace(Fraction(3, 2), "jogs", Fraction(1, 6)),
    "run": Pace(Fraction(2), "runs", Fraction(1, 2)),
    "sprint": Pace(Fraction(3), "sprints", Fraction(5), "easy"),
    "fast sprint": Pace(Fraction(4), "sprints hard", Fraction(25), "light"),
    "dash": Pace(Fraction(5), "dashes", Fraction(40), "medium"),
}
RUN = PACES["run"]
_CRAWL = Pace(Fraction(1, 5), "crawls", Fraction(1, 6))
_BASE_RATE, _SLOWEST, _FASTEST = 50, 10, 1000
_HELP = "Added to the 50 ft + 3 x Quickness that it walks in a round."
STRIDE = number_key(number("stride", "Stride, ft", -_BASE_RATE, _FASTEST, help=_HELP), 0)


def base_rate(combatant: Combatant) -> int:
    """The feet that a combatant, or its mount, walks in a round."""
    if steed := steed_under(combatant):
        return steed.rate
    rate = _BASE_RATE + 3 * d100(combatant).qu + STRIDE.of(combatant)
    return max(_SLOWEST, min(rate, _FASTEST))


def pace_of(combatant: Combatant, action: Action) -> Pace:
    """The pace of an action: a run unless it names another, and a crawl for one who is down."""
    if combatant.posture != "standing":
        return _CRAWL
    return PACES.get(str(action.options.get("pace")), RUN)


def feet_a_round(combatant: Combatant, pace: Pace) -> Fraction:
    """The feet that 100% activity covers at a pace."""
    return base_rate(combatant) * pace.multiple


def activity_for(feet: int, speed: Fraction) -> int:
    """The activity that some feet take, at a speed in feet a round."""
    return ceil(100 * feet / speed)


def pace_field(actor: Combatant, label: str) -> Field:
    """A form's choice of pace, with how far each one goes."""
    return replace(choice_among("pace", label, _pace_options(base_rate(actor))), default="run")


@cache  # there are few rates, and every open form holds its options
def _pace_options(rate: int) -> tuple[Option, ...]:
    def option(name: str, pace: Pace) -> Option:
        risk = f", {pace.difficulty} maneuver" if pace.difficulty else ""
        return Option(name, name.capitalize(), f"{int(rate * pace.multiple)} ft a round{risk}")

    return tuple(option(*item) for item in PACES.items())
