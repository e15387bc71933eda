"""RMU's forms for the GM: its sheet, its effects and its tools."""

from typing import get_args

from msgspec.structs import replace

from ....events.effects import BodySide, Location
from ....events.sheets import Shield, Size
from ....events.systems.rmu import Helmet, MagicRealm, SpellList, Threat
from ....tables.library import Library
from ...combat.attack_lines import attack_fields
from ...kernel.forms import effect_fields
from ...kernel.forms.fields import Field, Tool, advanced, choice_of, number, toggle, tool
from ...kernel.forms.filling import shown_when
from ...kernel.forms.sheet_fields import IDENTITY, SECRETS
from ...kernel.forms.spell_fields import NESTED_HELP_FIELDS, REACH_FIELDS, RESIST_FIELD, bolt_field
from ...kernel.forms.tool_fields import (
    ATTACK_LEVEL,
    CALLED_ROLL,
    SKILL_FIELD,
    WHY,
    hazard_tool,
    power_tool,
)
from .maneuvers import DIFFICULTY, PERCENTAGE

_COMMON = {field.key: field for field in effect_fields.EFFECT_FIELDS}
_MOST_ROUNDS = 1000

EFFECT_FIELDS = (
    _COMMON["hits"],
    *(number(f"stun_{n}", f"Rounds stunned at -{n}", 0, _MOST_ROUNDS) for n in (25, 50, 75)),
    number("stagger", "AP lost to staggering", 0, 100),
    _COMMON["bleed"],
    replace(_COMMON["penalty"], label="Injury"),
    choice_of("location", "Location", get_args(Location)),
    *(_COMMON[key] for key in ("unconscious", "dies_in")),
    *advanced(
        choice_of("side", "Side", get_args(BodySide)),
        number("fatigue", "Fatigue", -1000, 0, help="Such as -10."),
        number("grapple", "Grappled, %", 0, 100),
        number("knockback", "Knocked back, ft", 0),
        number("breakage", "Breakage roll at", -1000, 1000, help="Empty: no roll."),
    ),
    *(_COMMON[key] for key in ("penalty_rounds", "bonus", "bonus_rounds", "prone", "disarmed")),
    *(_COMMON[key] for key in ("useless", "breaks", "grade")),
)
_SIZE = choice_of("size", "Size", get_args(Size))
_AS_THE_TORSO = "Empty: as the torso."


def sheet_fields(tables: Library) -> dict[str, tuple[Field, ...]]:
    """The fields of a sheet under "", and those of an attack and of a spell."""
    return {
        "": (
            *IDENTITY,
            number("at.torso", "AT", 1, 10, help="1 is none, and 10 is plate."),
            number("db", "DB", help="Everything but the shield, dodge and block."),
            choice_of("shield", "Shield", get_args(Shield)),
            number("qu", "Quickness bonus"),
            *(field for field in SECRETS if field.key != "gear"),
            *advanced(*_BODY, *_MAGIC),
        ),
        "attack": (
            *attack_fields(tables, _SIZE),
            number("ranks", "Ranks", 0, help="Each 5 lower its fumble range by 1."),
            *advanced(
                number("ammo", "Ammunition", 0),
                Field(key="table", label="Attack table", kind="text", help="Empty: the weapon's."),
            ),
        ),
        "spell": (
            Field(key="name", label="Spell", kind="text", required=True),
            number("level", "Level", 0, required=True),
            number("casting", "Casting", help="Ranks in its list, and the realm's stat."),
            bolt_field(tables),
            number("ob", "OB"),
            toggle("instant", "Instantaneous"),
            *shown_when((RESIST_FIELD, *NESTED_HELP_FIELDS, *REACH_FIELDS), "weapon", None),
            *advanced(
                choice_of("list", "List", get_args(SpellList)),
                number("caster_level", "Cast at level", 0),
            ),
            *shown_when(advanced(*effect_fields.nested(EFFECT_FIELDS)), "weapon", None),
        ),
    }


_BODY = (
    *(
        number(f"at.{piece}", f"AT of the {piece}", 1, 10, help=_AS_THE_TORSO)
        for piece in ("head", "arms", "legs")
    ),
    number("shield_bonus", "Shield's own bonus"),
    number("ranks.shield", "Ranks in Shield", 0, help="For a passive block."),
    number("ranks.running", "Ranks in Running", 0, help="For a passive dodge."),
    _SIZE,
    number("stride", "Stride, ft"),
    number("encumbrance", "Encumbrance", -1000, 0, help="Such as -10."),
    number("endurance", "Race's endurance bonus"),
    toggle("haste", "Hasted", "It has 8 AP."),
    number("extra_ap", "Extra AP", 0, 4),
    toggle("flat_footed", "Flat-footed", "It is so surprised that it has no AP."),
    *(number(f"rr.{threat}", f"Resistance: {threat}") for threat in get_args(Threat)),
)
_MAGIC = (
    choice_of("realm", "Realm", get_args(MagicRealm)),
    number("pp", "Power points", 0),
    number("armour_weight", "Armour, % of own weight", 0, 100),
    number("metal_weight", "Metal armour, % of own weight", 0, 100),
    choice_of("helmet", "Helmet", get_args(Helmet)),
)


def tools(who: Field, tables: Library) -> tuple[Tool, ...]:
    """The GM's tools that RMU adds."""
    relief = (
        number("minutes", "Minutes of rest", 0, help="Each takes 1 off its fatigue."),
        toggle("free", "Free it from all grapples"),
        toggle("repair", "Repair its damaged gear"),
    )
    against = choice_of("against", "Against", get_args(Threat), "physical")
    maneuver = (who, SKILL_FIELD, DIFFICULTY, PERCENTAGE, *CALLED_ROLL)
    resistance = (who, against, ATTACK_LEVEL, toggle("willing", "Willing"), *CALLED_ROLL)
    endurance = (who, number("modifier", "Modifier"))
    return (
        power_tool(who),
        tool("relieve", "Rest, free or repair", "Body", (who, *relief, WHY)),
        hazard_tool("Trap or fall", who, attack_fields(tables, _SIZE)),
        tool("roll_maneuver", "Maneuver", "Roll", maneuver, id="maneuver"),
        tool("roll_resistance", "Resistance roll", "Roll", resistance, id="resistance"),
        tool("roll_endurance", "Endurance roll", "Roll", endurance, id="endurance"),
    )
