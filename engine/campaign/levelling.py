"""Growing: development points at a level, or without levels a roll to improve."""

from collections.abc import Iterator

from ...events.campaign.characters import Options, Skill, comparable_name
from ...events.campaign.commands import LevelUp
from ...events.campaign.events import ImprovementRolled, LevelGained
from ...events.errors import InputError
from ...events.limits import LONGEST_LIST
from ...events.parts import total
from ...events.reading import one_of
from ...tables.library import Library
from ..kernel.words import counted
from .dice import RosterDice
from .experience import needed_for
from .new_figures import changed_figures, with_figures
from .state import Member
from .totals import build_rules

MAINTENANCE = 1  # development point
_MOST_RANKS = 1000


def points_for(member: Member) -> int:
    """The development points that a character can spend at its next level, kept ones included."""
    build, kept = member.written.build, member.points_left
    return build_rules(member.written).development_points(build) + kept if build else 0


def is_due(member: Member, options: Options) -> bool:
    """Whether the character has the experience for its next level."""
    return not options.levelless and member.experience >= needed_for(member.written.sheet.level + 1)


def why_not_for_sale(skill: Skill, nth: int, member: Member, options: Options) -> str:
    """Why the `nth` rank of this level can't be bought at any price, or "" if it can."""
    if not skill.cost:
        return "it has no cost on the sheet"
    is_new = member.written.build is None or member.written.build.skill(skill.name) is None
    if options.qualification and not is_new and skill.name not in member.used | member.trained:
        return "it was neither used nor trained since the last level"
    cost = build_rules(member.written).cost_of_rank(skill, nth, options)
    if cost is None or skill.ranks + nth > _MOST_RANKS:
        return f"it takes at most {counted(nth - 1, 'rank')} a level"
    return ""


def level_gained(
    member: Member, command: LevelUp, options: Options, tables: Library, by: str
) -> LevelGained:
    """The event of a level-up, before any dice. Raises InputError for a rank that is not for sale.

    Its `points_left` may be negative, so that a preview can show by how much.
    """
    written = member.written
    skills = {skill.name: skill for skill in written.build.skills} if written.build else {}
    learned = _new_skills(member, command, tables)
    skills |= {skill.name: skill for skill in learned}
    if command.figures and written.build:
        raise InputError(f"{member.name}'s figures follow from stats and ranks.")
    figures = changed_figures(written.sheet, command.figures)
    bought = _bought(member, command, skills, options)
    kept = {one_of(name, list(skills), "The skill to maintain") for name in command.maintain}
    if kept and not (options.atrophy and options.maintenance):
        raise InputError("Maintenance is not in play.")
    neglected = (skill for name, skill in skills.items() if name not in bought)
    at_risk = {each.name: build_rules(written).atrophy_loss(each, options) for each in neglected}
    maintained = tuple(name for name, loss in at_risk.items() if loss and name in kept)
    spent = sum(
        build_rules(written).cost_of_rank(skills[name], nth, options) or 0
        for name, ranks in bought.items()
        for nth in range(1, ranks + 1)
    )
    return LevelGained(
        character=member.id,
        level=written.sheet.level + 1,
        by=by,
        bought=bought,
        lost={name: loss for name, loss in at_risk.items() if loss and name not in kept},
        maintained=maintained,
        points_left=points_for(member) - spent - MAINTENANCE * len(maintained),
        learned=tuple(skill for skill in learned if skill.name in bought),
        figures=figures,
        sheet=with_figures(written.sheet, figures) if figures else None,
    )


def improvements(member: Member, options: Options, dice: RosterDice) -> Iterator[ImprovementRolled]:
    """The rolls to improve: one for each skill used or trained, in the sheet's order.

    A roll over the skill's bonus gains a rank. Raises InputError if the dice run out.
    """
    if (build := member.written.build) is None:
        return
    for skill in build.skills:
        if skill.name in member.used | member.trained:
            face = dice.roll(100, f"{member.name}'s {skill.name}")
            bonus = total(build_rules(member.written).skill_parts(skill, build, options))
            yield ImprovementRolled(
                character=member.id,
                skill=skill.name,
                bonus=bonus,
                face=face,
                source=dice.source,
                gained=face > bonus and skill.ranks < _MOST_RANKS,
            )


def _new_skills(member: Member, command: LevelUp, tables: Library) -> list[Skill]:
    """The skills that a level-up takes up. Raises InputError for one that can't be new."""
    if (build := member.written.build) is None:
        if command.new_skills or command.stat_gains:
            raise InputError(f"{member.name} is finished totals, without stats or ranks.")
        return []
    if len(build.skills) + len(command.new_skills) > LONGEST_LIST:
        raise InputError(f"A character has at most {LONGEST_LIST} skills.")
    names = (*(skill.name for skill in build.skills), *member.written.sheet.skills)
    known, learned = set(map(comparable_name, names)), list[Skill]()
    for new in command.new_skills:
        if comparable_name(new.name) in known:
            raise InputError(f"{member.name} has the skill {new.name} already.")
        known.add(comparable_name(new.name))
        entry = {"name": new.name, "cost": new.cost}
        entry |= {"category": new.category} if new.category else {}
        learned.append(build_rules(member.written).read_skill(entry, tables, "The new skill"))
    return learned


def _bought(
    member: Member, command: LevelUp, skills: dict[str, Skill], options: Options
) -> dict[str, int]:
    """The ranks that a level-up buys, by skill. Raises InputError for one not for sale."""
    bought: dict[str, int] = {}
    for asked, ranks in command.ranks.items():
        name = one_of(asked, list(skills), "The skill to raise")
        for nth in range(bought.get(name, 0) + 1, bought.get(name, 0) + ranks + 1):
            if why := why_not_for_sale(skills[name], nth, member, options):
                raise InputError(f"{name} can't be raised: {why}.")
            bought[name] = nth
    return bought
