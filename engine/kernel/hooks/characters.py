"""What a system tells the roster: how its characters are listed, built and improved."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from ....events.campaign.characters import Build, Character, Options, Skill
from ....events.parts import Parts
from ....events.systems import Sheet
from ....tables.library import Library
from ..display import Figure
from ..forms.fields import Field

Entry = dict[str, Any]
Forms = dict[str, tuple[Field, ...]]


class ListFormat(Struct, frozen=True, kw_only=True):
    """How a list of NPCs is read for one system."""

    title: str  # what a GM calls the system
    telltale: str | None = None  # the column that shows a list to be of this system
    attack_keys: dict[str, str]  # by column: the key of an attack that it gives
    melee_weapon: str  # for an OB that names none
    missile_weapon: str
    shields: dict[str, int] = {}  # by its size: what a shield adds to DB in melee
    highest_at: int = 0  # 0: it has no armour types, and none of Rolemaster's shorthand
    armour_types: dict[str, int] = {}  # by armour: its lowest AT. The first of equals names it
    stat_bonus: Callable[[int], int] | None = None  # of a stat, if the system can work that out


class StatRow(Struct, frozen=True):
    """One of a character's stats, with the bonus that it gives."""

    key: str
    score: int
    potential: int | None
    bonus: Figure


class Practice(Struct):
    """What the log shows a combatant to have done, from which the skills that it used follow."""

    attacks: set[str] = set()  # and spells, by name
    maneuvers: set[str] = set()  # by skill
    cast: bool = False
    hurt: bool = False


class BuildRules(Struct, frozen=True, kw_only=True):
    """The functions by which a sheet follows from a `Build`: stats, and ranks in skills."""

    keys: tuple[str, ...]  # a `[[character]]` with any of these has a build

    read: Callable[[Entry, Callable[[Entry], Sheet], Library, str], Character]
    """The character of an entry, given a reader of sheets and its place. Raises InputError."""

    read_skill: Callable[[Entry, Library, str], Skill]
    """One skill, as a `[[character]]` lists it at some place. Raises InputError."""

    written: Callable[[Character, Entry], Entry]
    """The entry that `read` reads as this character, given that of its stored sheet."""

    forms: Callable[[Forms, Options], Forms]
    """The editor's fields, from the sheet's: its own under "", and each list's under its key.

    Those under "by_stat" are the columns of a grid with a row for each stat.
    """

    sheet_of: Callable[[Character, Options], Sheet]
    """The sheet that the character fights with, with every total worked out."""

    figures: Callable[[Character, Options], tuple[Figure, ...]]
    """The system's `sheet_figures` for that sheet, each with the parts that it follows from."""

    stats: Callable[[Build], tuple[StatRow, ...]]
    """Every stat of the system, at its usual score where the build leaves it out."""

    skill_parts: Callable[[Skill, Build, Options], Parts]
    """The labelled parts of a skill's bonus."""

    skills_used: Callable[[Build, Practice], tuple[str, ...]]
    """The names of the skills that a character has used by doing these things."""

    development_points: Callable[[Build], int]
    """The points that a character gains at each level, to buy ranks with."""

    cost_of_rank: Callable[[Skill, int, Options], int | None]
    """The cost of the nth rank bought at one level, from 1, or None if it is not for sale."""

    atrophy_loss: Callable[[Skill, Options], int]
    """The ranks that a skill loses at a level at which it gains none."""
