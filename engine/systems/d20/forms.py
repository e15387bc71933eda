"""The d20 system's forms for the GM: its sheet, and its tools."""

from typing import get_args

from msgspec.structs import replace

from ....events.sheets import Quality
from ....events.systems.d20 import Armour, D20Size, DamageType, Feat, Property, Use
from ...kernel.forms.fields import (
    Field,
    Option,
    Tool,
    advanced,
    any_of,
    choice_among,
    choice_of,
    number,
    text,
    toggle,
    tool,
)
from ...kernel.forms.filling import shown_when
from ...kernel.forms.sheet_fields import IDENTITY, SECRETS
from ...kernel.forms.tool_fields import CALLED_ROLL, SKILL_FIELD, hazard_tool
from .armoury import ARMS
from .healing import CURES, WOUNDS
from .ladder import LADDER
from .sheets import DEFAULT_WEAPON
from .skills import HEAL_DC

_SPELLS = tuple(Option(spell, spell.capitalize(), rung.summary) for spell, rung in LADDER.items())
_ATTACK = (
    choice_of("weapon", "Weapon", sorted(arm.name for arm in ARMS), DEFAULT_WEAPON),
    number("bonus", "Attack bonus", help="The total, with the first attack."),
    text("damage", "Damage", help="Such as 1d8+3. Empty: the weapon's, with Strength."),
    *advanced(
        text("critical", "Critical", help="Such as 19-20/x2. Empty: the weapon's."),
        any_of("type", "Damage type", get_args(DamageType), "Empty: the weapon's."),
        text("name", "Called"),
        any_of("counts_as", "Against damage reduction", get_args(Property)),
    ),
)
SHEET_FIELDS: dict[str, tuple[Field, ...]] = {
    "": (
        *IDENTITY,
        number("ac", "AC"),
        number("initiative", "Initiative"),
        number("bab", "Base attack", 0, help="From +6, it gives further attacks."),
        choice_of("armour", "Armour", get_args(Armour)),
        choice_of("size", "Size", get_args(D20Size)),
        *SECRETS,
        *advanced(
            any_of("feats", "Feats", get_args(Feat)),
            text("dr", "Damage reduction", help="Such as 5/magic or 3/-."),
            replace(toggle("dr_natural", "The reduction is natural"), default=True),
            toggle("armour_spell", "Armour spell", "A spell gives it an armour bonus."),
            toggle("shield", "Shield", "Its bonus is part of the AC."),
            toggle("crit_immune", "Immune to d20 criticals", "It takes these, but no stun."),
            toggle("bloodless", "Bloodless"),
            number("flat_footed", "Flat-footed AC"),
            number("strength", "Strength modifier"),
            number("dexterity", "Dexterity modifier"),
            number("grapple", "Grapple bonus"),
            number("caster_level", "Caster level", 0),
        ),
    ),
    "attack": (
        *_ATTACK,
        *advanced(
            text(
                "further", "Further attacks", help="Such as -5/-10, or none. Empty: by base attack."
            ),
            number("count", "How many", 1, 20, help="Of a natural weapon."),
            choice_of("use", "Used as", get_args(Use)),
            number("range", "Range increment, ft", 0),
            number("ammo", "Ammunition", 0),
            choice_of("quality", "Kind of weapon", get_args(Quality)),
        ),
    ),
    "spell": (choice_among("name", "Healing spell", _SPELLS), number("count", "Castings", 0)),
    "hazard": _ATTACK,
}


def tools(who: Field) -> tuple[Tool, ...]:
    """The GM's tools that the d20 system adds. `who` is the field that picks a combatant."""
    level = number("level", "Caster level", 0, default=1)
    cure = (choice_among("spell", "Spell", _SPELLS), *shown_when([WOUNDS, level], "spell", *CURES))
    tending = f"DC {HEAL_DC} + the bleeding stops it, and stabilises the dying."
    bonus = number("modifier", "The healer's bonus")
    check = (
        replace(SKILL_FIELD, label="Skill or save"),
        number("dc", "DC", default=15, required=True),
    )
    return (
        tool("cure", "Healing spell or potion", "Body", (who, *cure)),
        tool("tend", "Heal check", "Body", (who, bonus), help=tending),
        hazard_tool("Trap", who, _ATTACK),
        tool("call_check", "Check or saving throw", "Roll", (who, *check, *CALLED_ROLL), "check"),
    )
