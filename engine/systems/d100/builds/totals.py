"""The sheet that follows from a character's stats and ranks, with the parts of each total."""

from msgspec.structs import replace

from .....events.campaign.characters import Build, Character, Options, Stat, Training
from .....events.parts import Part, Parts, nonzero, total
from .....events.sheets import AttackLine, BaseSheet, Spell
from .....events.systems.d100 import D100Sheet, Resistances
from ....combat.figures import HITS, POWER_POINTS
from ....kernel.display import Figure
from ..board import sheet_figures
from ..spellbook import CASTING, RANKS, REALM, REALMS
from ..traits.armour import ARMOUR_SKILL, penalties_of
from .skills import AMBUSH, BODY, POWER, skill_bonus, skill_parts
from .stats import score_of, stat_bonus, title_of

DERIVED_KEYS = ("hits", "db", "pp", "qu", "sd", "intuition", "co", "ambush")
"""The keys of a sheet that a build gives, unless they are written out."""

_BASE_HITS = 20
_POWER_A_LEVEL = 3
_RESISTED_BY: dict[str, Stat] = {  # a sheet has the bonuses for Channeling and fear itself
    "essence": "empathy",
    "mentalism": "presence",
    "poison": "constitution",
    "disease": "constitution",
}
_REALMS = {"empathy": "essence", "intuition": "channeling", "presence": "mentalism"}


def sheet_of(character: Character, options: Options) -> D100Sheet:
    """The sheet that a character fights with, with every total worked out."""
    sheet, build = character.sheet, character.build
    assert isinstance(sheet, D100Sheet)
    assert build is not None
    parts = derived_parts(character, options)
    bonuses = {skill.name: skill_bonus(skill, build, options) for skill in build.skills}
    return replace(
        sheet,
        **{key: total(terms) for key, terms in parts.items()},
        level=level_of(character, options),
        db_parts=parts.get("db", sheet.db_parts),
        resistances=_resistances(sheet.resistances, build),
        skills=bonuses | sheet.skills,
        attacks=tuple(_attack(line, build, options) for line in sheet.attacks),
        spells=tuple(_spell(spell, build, options) for spell in sheet.spells),
    )


def figures_of(character: Character, options: Options) -> tuple[Figure, ...]:
    """The figures of a character's sheet, with the parts that a sheet does not keep itself."""
    sheet, derived = sheet_of(character, options), derived_parts(character, options)
    assert character.build is not None
    parts = {
        spell.name: trained_parts(spell.name, character.build, options) for spell in sheet.spells
    }
    parts |= {HITS: derived.get("hits"), POWER_POINTS: derived.get("pp")}
    return tuple(replace(f, parts=parts.get(f.label) or f.parts) for f in sheet_figures(sheet))


def level_of(character: Character, options: Options) -> int:
    """A character's level. In a campaign without levels, its best spell list stands for one."""
    build = character.build
    skills = build.skills if build and options.levelless else ()
    lists = (skill.ranks for skill in skills if skill.category == "spells")
    return max(lists, default=character.sheet.level)


def derived_parts(character: Character, options: Options) -> dict[str, Parts]:
    """The parts of each total that follows from stats and ranks, by the sheet's key."""
    if (build := character.build) is None:
        return {}
    ambush = build.skill(AMBUSH)
    parts: dict[str, Parts] = {
        "hits": _at_least(1, _hits(build, options)),
        "db": (
            Part("3 x Quickness", 3 * stat_bonus(build, "quickness")),
            *nonzero(
                Part("armour's Quickness penalty", _quickness_lost(character.sheet, build)),
                Part("armour's quality", build.armour_bonus),
            ),
        ),
        "pp": _at_least(0, _power(build, character.sheet.level, options)),
        "qu": (Part("Quickness", stat_bonus(build, "quickness")),),
        "sd": (Part("Self Discipline", stat_bonus(build, "self_discipline")),),
        "intuition": (Part("Intuition", stat_bonus(build, "intuition")),),
        "co": (Part("Constitution", score_of(build, "constitution")),),
        "ambush": (Part("ranks", ambush.ranks if ambush else 0),),
    }
    return {key: terms for key, terms in parts.items() if key not in build.finished}


def trained_parts(name: str, build: Build, options: Options) -> Parts | None:
    """The parts of an attack's or a bolt's OB, or None if the OB stands as written."""
    training = build.training.get(name, Training())
    if training.finished or (skill := build.skill(training.skill)) is None:
        return None
    return (*skill_parts(skill, build, options), *nonzero(Part("weapon", training.bonus)))


def _quickness_lost(sheet: BaseSheet, build: Build) -> int:
    """Armour's Quickness penalty, which only cancels the DB that Quickness gives."""
    assert isinstance(sheet, D100Sheet)
    usual = -penalties_of(sheet.at).quickness if build.skill(ARMOUR_SKILL) else 0
    return max(build.armour_quickness or usual, -max(0, 3 * stat_bonus(build, "quickness")))


def _hits(build: Build, options: Options) -> Parts:
    """The parts of a character's hits. Having no ranks in body development costs none."""
    body = build.skill(BODY)
    parts = skill_parts(body, build, options) if body else ()
    if body and body.total is not None:
        return parts
    return (Part("base", _BASE_HITS), *(parts if body and body.ranks else parts[1:]))


def _power(build: Build, level: int, options: Options) -> Parts:
    if options.levelless:
        skill = build.skill(POWER)
        return skill_parts(skill, build, options) if skill else ()
    if build.realm is None:
        return ()
    return (
        Part(f"{_POWER_A_LEVEL} a level", _POWER_A_LEVEL * level),
        *nonzero(Part(title_of(build.realm), stat_bonus(build, build.realm))),
    )


def _at_least(least: int, parts: Parts) -> Parts:
    """The parts, with one more that lifts their sum to `least` if it is under that."""
    return (*parts, *nonzero(Part(f"at least {least}", max(0, least - total(parts)))))


def _resistances(written: Resistances | None, build: Build) -> Resistances | None:
    """The written bonuses, and 3 times a stat's against the other threats."""
    derived = {
        threat: 3 * bonus
        for threat, stat in _RESISTED_BY.items()
        if (bonus := stat_bonus(build, stat)) and getattr(written, threat, None) is None
    }
    return replace(written or Resistances(), **derived) if derived else written


def _attack(line: AttackLine, build: Build, options: Options) -> AttackLine:
    skill = build.skill(build.training.get(line.name, Training()).skill)
    line = replace(line, ranks=line.ranks or (skill.ranks if skill else 0))
    parts = trained_parts(line.name, build, options)
    return line if parts is None else replace(line, ob=total(parts), ob_parts=parts)


def _spell(spell: Spell, build: Build, options: Options) -> Spell:
    spell_list = build.skill(build.training.get(spell.name, Training()).spell_list)
    if spell_list and options.levelless:
        spell = replace(spell, caster_level=spell_list.ranks)
    if spell_list and spell.resist in REALMS:
        spell = replace(spell, traits={RANKS.name: spell_list.ranks} | spell.traits)
    if build.realm and CASTING.name in spell.traits:
        spell = replace(spell, traits={REALM.name: _REALMS[build.realm]} | spell.traits)
    parts = trained_parts(spell.name, build, options)
    return spell if parts is None else replace(spell, ob=total(parts))
