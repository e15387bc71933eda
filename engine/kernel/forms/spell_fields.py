"""The fields of a spell or an item that are the same in each Rolemaster system."""

from typing import get_args

from msgspec.structs import replace

from ....events.effects import Grade, WoundKind
from ....events.limits import MOST_COMBATANTS
from ....events.sheets import Threat
from .effect_fields import nested
from .fields import Field, Option, choice_of
from .sheet_fields import advanced, number, toggle

_MOST = 1000

HELP_FIELDS = (
    Field(key="heal", label="Heals", kind="text", help="Hits, such as 12, 3d10 or 2d10+5."),
    number("stop_bleeding", "Stops bleeding", 0),
    number("relieve_stun", "Lifts rounds of stun", 0, _MOST),
    *advanced(
        toggle("wake", "Wakes"),
        choice_of("mend", "Mends a wound up to", get_args(Grade)),
        replace(choice_of("mend_only", "But only", get_args(WoundKind)), kind="choices"),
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
        replace(number("rounds", "For rounds", 1, _MOST), help="Empty: the rest of the fight."),
    ),
)
NESTED_HELP_FIELDS = nested(HELP_FIELDS)
REACH_FIELDS = advanced(
    number("targets", "Targets at most", 1, MOST_COMBATANTS),
    replace(number("range", "Range, ft", 0), help="0 is a touch, as healing needs by default."),
    toggle("self_only", "Only on oneself"),
)
THREAT_OPTIONS = tuple(Option(threat, threat.capitalize()) for threat in get_args(Threat))
RESIST_FIELD = Field(
    key="resist",
    label="Resisted",
    kind="choice",
    options=(Option(True, "With the general bonus"), *THREAT_OPTIONS),
    help="Empty: it can't be resisted.",
)
