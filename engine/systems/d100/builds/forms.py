"""The fields in which a GM writes a character's stats and ranks."""

from typing import get_args

from msgspec.structs import replace

from .....events.campaign.characters import Category, Options, Realm
from ....kernel.forms.fields import Field, advanced, choice_of, number
from ....kernel.hooks.characters import Forms
from .stats import AVERAGE
from .totals import DERIVED_KEYS

_FOLLOWS = "Empty: it follows from stats and ranks."


def build_forms(sheet_forms: Forms, options: Options) -> Forms:
    """A sheet's forms with each derived total made optional, and with stats and skills added."""
    return {
        "": (
            *(_as_derived(f) if f.key in DERIVED_KEYS else f for f in sheet_forms[""]),
            choice_of("realm", "Magic by", get_args(Realm), help="For power points."),
            *advanced(
                number("armour_quickness", "Armour's Quickness penalty", None, 0),
                number("armour_bonus", "Armour's quality"),
                number("development_points", "Development points", 0, help=_FOLLOWS),
            ),
        ),
        "by_stat": (
            number("stats", "Stat", 1, 200, default=AVERAGE),
            number("potentials", "Potential", 1, 200),
            number("race", "Race"),
        ),
        "skill": _skill_fields(options),
        "attack": _trained("attack", sheet_forms["attack"]),
        "spell": _trained("spell", sheet_forms["spell"]),
        "item": sheet_forms["item"],
    }


def _as_derived(field: Field) -> Field:
    """The field as an optional one, for a total that follows from stats and ranks."""
    return replace(field, required=False, advanced=True, help=_FOLLOWS)


def _trained(key: str, fields: tuple[Field, ...]) -> tuple[Field, ...]:
    """The fields of an attack or a spell, whose OB follows from a skill."""
    skill = Field(key="skill", label="Skill", kind="text", help="Empty: the weapon's own.")
    more = advanced(skill, number("bonus", "Weapon's bonus"))
    if key == "spell":
        more += (Field(key="list", label="Spell list", kind="text", help="One of its skills."),)
    own = (_as_derived(f) if f.key in ("ob", "ranks") else f for f in fields)
    return (*own, *more)


def _skill_fields(options: Options) -> tuple[Field, ...]:
    aptitude = number("aptitude", "Aptitude", 0, 3)
    profession = number("profession", "Profession")
    stats = "Such as St/Ag/St, or none. Empty: its category's."
    return (
        Field(key="name", label="Skill", kind="text", required=True),
        number("ranks", "Ranks", 0),
        Field(key="cost", label="Cost, as 2/5", kind="text"),
        *advanced(
            choice_of("category", "Category", get_args(Category)),
            Field(key="stats", label="Stats", kind="text", help=stats),
            *((aptitude, profession) if options.aptitudes else (profession, aptitude)),
            number("special", "Special"),
            number("total", "Finished total", help=_FOLLOWS),
        ),
    )
