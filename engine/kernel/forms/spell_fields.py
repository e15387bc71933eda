"""The fields of a spell or an item that are the same in each Rolemaster system."""

from typing import get_args

from ....events.effects import Grade, WoundKind
from ....events.limits import MOST_COMBATANTS
from ....events.sheets import Threat
from ....tables.library import Library
from .effect_fields import nested
from .fields import Field, Option, advanced, any_of, choice_of, number, pick_one, toggle

_MOST = 1000

HELP_FIELDS = (
    Field(key="heal", label="Heals", kind="text", help="Hits, such as 12, 3d10 or 2d10+5."),
    number("stop_bleeding", "Stops bleeding", 0),
    number("relieve_stun", "Lifts rounds of stun", 0, _MOST),
    *advanced(
        toggle("wake", "Wakes"),
        choice_of("mend", "Mends a wound up to", get_args(Grade)),
        any_of("mend_only", "But only", get_args(WoundKind)),
        toggle("antidote", "Ends poison"),
        number("delay_death", "Puts off death, rounds", 0, _MOST),
        number("db", "Adds to DB", -_MOST, _MOST),
        number("ob", "Adds to OB", -_MOST, _MOST),
        number("rr", "Adds to resistance", -_MOST, _MOST),
        number("shield", "Shield without an arm", 0, _MOST),
        number("deflect", "Turns one attack by", 0, _MOST),
        number("heal_each_round", "Heals each round", 0),
        toggle("haste", "Hastes"),
        toggle("speed", "Speeds", "Haste, and then as many rounds at half activity."),
        number("rounds", "For rounds", 1, _MOST, help="Empty: the rest of the fight."),
    ),
)
NESTED_HELP_FIELDS = nested(HELP_FIELDS)
REACH_FIELDS = advanced(
    number("targets", "Targets at most", 1, MOST_COMBATANTS),
    number("range", "Range, ft", 0, help="0 is a touch, as healing needs by default."),
    toggle("self_only", "Only on oneself"),
)
THREAT_OPTIONS = tuple(Option(threat, threat.capitalize()) for threat in get_args(Threat))
_RESISTED = (Option(True, "With the general bonus"), *THREAT_OPTIONS)
RESIST_FIELD = pick_one("resist", "Resisted", _RESISTED, help="Empty: it can't be resisted.")


def bolt_field(tables: Library) -> Field:
    """The choice of the bolt or ball that a spell is, if it is one."""
    names = (weapon.name for weapon in tables.weapons if weapon.kind in ("bolt", "ball"))
    help_ = "For any other spell, give its effects here, or when it is cast."
    return choice_of("weapon", "Bolt or ball", names, help=help_)
