"""The d100 system's forms for the GM: its sheet, and its tools."""

from typing import get_args

from ....events.sheets import CriticalClass, Shield, Size, Threat
from ....tables.library import Library
from ...combat.attack_lines import attack_fields
from ...kernel.forms.effect_fields import NESTED_EFFECT_FIELDS
from ...kernel.forms.fields import Field, Tool, advanced, choice_of, number, toggle, tool
from ...kernel.forms.filling import shown_when
from ...kernel.forms.sheet_fields import IDENTITY, SECRETS
from ...kernel.forms.spell_fields import NESTED_HELP_FIELDS, REACH_FIELDS, RESIST_FIELD, bolt_field
from ...kernel.forms.tool_fields import (
    ATTACK_LEVEL,
    CALLED_ROLL,
    SKILL_FIELD,
    hazard_tool,
    power_tool,
)
from .maneuvers import DIFFICULTY, MOVING

_RANK = number("rank", "Rank or size cap", 1, 4)


def sheet_fields(tables: Library) -> dict[str, tuple[Field, ...]]:
    """The fields of a d100 sheet under the key "", and those of each of its lists."""
    return {
        "": (
            *IDENTITY,
            number("at", "AT", 1, 20),
            number("db", "DB", help="Everything but the shield."),
            choice_of("shield", "Shield", get_args(Shield)),
            number("qu", "Quickness bonus"),
            *SECRETS,
            *advanced(
                number("shield_bonus", "Shield's own bonus"),
                number("co", "Constitution stat", 0),
                number("sd", "Self Discipline bonus"),
                number("intuition", "Intuition bonus"),
                number("rr", "Resistance bonus"),
                *(
                    number(f"resistances.{each}", f"And against {each}")
                    for each in get_args(Threat)
                ),
                number("pp", "Power points", 0),
                number("speed", "Speed", 1, 12),
                number("ambush", "Ranks in ambush", 0),
                toggle("haste", "Hasted"),
                choice_of("size", "Size", get_args(Size)),
                choice_of("criticals", "Takes criticals as", get_args(CriticalClass)),
            ),
        ),
        "attack": (
            *attack_fields(tables, _RANK),
            *advanced(
                number("ranks", "Ranks", 0),
                number("ammo", "Ammunition", 0),
                choice_of("size", "Size", get_args(Size)),
                Field(key="table", label="Attack table", kind="text", help="Empty: the weapon's."),
            ),
        ),
        "spell": (
            Field(key="name", label="Spell", kind="text", required=True),
            number("level", "Level", 0, required=True),
            bolt_field(tables),
            number("ob", "OB"),
            toggle("instant", "Instant"),
            *shown_when((RESIST_FIELD, *NESTED_HELP_FIELDS, *REACH_FIELDS), "weapon", None),
            *advanced(number("caster_level", "Cast at level", 0)),
            *shown_when(advanced(*NESTED_EFFECT_FIELDS), "weapon", None),
        ),
    }


def tools(who: Field, tables: Library) -> tuple[Tool, ...]:
    """The GM's tools that the d100 system adds. `who` is the field that picks a combatant."""
    against = choice_of("against", "Against", get_args(Threat))
    maneuver = (who, SKILL_FIELD, DIFFICULTY, MOVING, *CALLED_ROLL)
    resistance = (who, ATTACK_LEVEL, against, toggle("willing", "Willing", "-50"), *CALLED_ROLL)
    return (
        power_tool(who),
        hazard_tool("Trap or fall", who, attack_fields(tables, _RANK)),
        tool("call_maneuver", "Maneuver", "Roll", maneuver, id="maneuver"),
        tool("call_resistance", "Resistance roll", "Roll", resistance, id="resistance"),
    )
