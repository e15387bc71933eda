"""A character's totals with their parts, now and after a level."""

from typing import get_args

from msgspec.structs import replace

from ....events.campaign.characters import Category, Character, Options, Skill
from ....events.campaign.commands import LevelUp
from ....events.parts import Parts, total
from ....tables.library import Library
from ...kernel.display import Figure
from ...kernel.forms.fields import Field, choice_of
from ...kernel.hooks.characters import StatRow
from ..evolve import after_level
from ..levelling import MAINTENANCE, is_due, level_gained, points_for, why_not_for_sale
from ..new_figures import growing_figures
from ..state import Member
from ..totals import build_rules, figures_of
from .types import Numbers, Plan, PlannedSkill, SkillRow, StatusBadge

_NEW_SKILL = (
    Field(key="name", label="Skill", kind="text", required=True),
    Field(key="cost", label="Cost, as 2/5", kind="text", required=True, help="Your GM sets it."),
    choice_of(
        "category",
        "Category",
        get_args(Category),
        help="It sets the stats. Empty: combat for a weapon, and else special.",
    ),
)


def numbers_of(character: Character, options: Options, member: Member | None = None) -> Numbers:
    """A character's totals, stats and skills. With `member`, also its practice and kept points."""
    figures, build = figures_of(character, options), character.build
    finished = tuple(
        SkillRow(None, "", Figure(name, bonus)) for name, bonus in character.sheet.skills.items()
    )
    if build is None:
        return Numbers(figures, (), finished, None)
    rules = build_rules(character)
    if not options.levelless:
        figures += (Figure("Development points", rules.development_points(build), signed=False),)
    if member and member.points_left and not options.levelless:
        figures += (Figure("Development points kept", member.points_left, signed=False),)
    skills = (_skill_row(s, rules.skill_parts(s, build, options), member) for s in build.skills)
    stats = rules.stats(build)
    return Numbers(figures, stats, (*skills, *finished), _pool(character, stats, options))


def plan_of(member: Member, command: LevelUp, options: Options, tables: Library) -> Plan:
    """What a level-up would come to, before any dice. Raises InputError for what it can't buy."""
    gained = level_gained(member, command, options, tables, "")
    before, after = member.written, after_level(member.written, gained)
    skills: list[PlannedSkill] = []
    if before.build and after.build:
        rules = build_rules(before)
        known = (*before.build.skills, *gained.learned)
        for old, new in zip(known, after.build.skills, strict=True):
            bought = gained.bought.get(old.name, 0)
            maintained = old.name in gained.maintained
            next_cost = rules.cost_of_rank(old, bought + 1, options)
            # Buying a rank makes its maintenance needless, which frees that point.
            affordable = (next_cost or 0) <= gained.points_left + MAINTENANCE * maintained
            why = why_not_for_sale(old, bought + 1, member, options)
            at_risk = not bought and rules.atrophy_loss(old, options) > 0
            planned = PlannedSkill(
                name=old.name,
                cost=old.cost_as_written,
                ranks=new.ranks,
                bought=bought,
                lost=gained.lost.get(old.name, 0),
                bonus=(
                    total(rules.skill_parts(old, before.build, options)),
                    total(rules.skill_parts(new, after.build, options)),
                ),
                next_cost=next_cost,
                barred=why or ("" if affordable else "too few points are left"),
                may_maintain=options.maintenance and at_risk,
                maintained=maintained,
            )
            skills.append(planned)
    now = {figure.label: figure.value for figure in figures_of(before, options)}
    then = ((f.label, now.get(f.label, 0), f.value) for f in figures_of(after, options))
    return Plan(
        level=gained.level,
        points=points_for(member),
        left=gained.points_left,
        early=not is_due(member, options),
        skills=tuple(skills),
        changes=tuple(change for change in then if change[1] != change[2]),
        figures=() if before.build else _figure_fields(before),
        new_skill=_NEW_SKILL if before.build else (),
    )


def _figure_fields(character: Character) -> tuple[Field, ...]:
    figures = growing_figures(character.sheet).items()
    return tuple(Field(key=name, label=name, kind="number", default=f.value) for name, f in figures)


def _skill_row(skill: Skill, parts: Parts, member: Member | None) -> SkillRow:
    row = SkillRow(skill.ranks, skill.cost_as_written, Figure(skill.name, total(parts), parts))
    if member and skill.name in member.used:
        return replace(row, practice="used")
    return replace(row, practice="trained") if member and skill.name in member.trained else row


def _pool(character: Character, stats: tuple[StatRow, ...], options: Options) -> StatusBadge | None:
    """How the stats stand to their pool, or None past level 1, since a veteran's have grown."""
    if not options.stat_pool or character.sheet.level > 1:
        return None
    spent, pool = sum(row.score for row in stats), options.stat_pool
    if spent > pool:
        words = f"The stats cost {spent}, which is {spent - pool} over the pool."
        return StatusBadge("warn", words)
    return StatusBadge("plain", f"The stats cost {spent} of the pool of {pool}.")
