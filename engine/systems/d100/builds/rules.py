"""The d100 rules for stats and ranks, as the roster sees them."""

from ....kernel.hooks.characters import BuildRules
from . import forms, reading, skills, stats, totals

BUILD_RULES = BuildRules(
    keys=reading.KEYS,
    read=reading.read_built,
    read_skill=reading.read_skill,
    written=reading.as_written,
    forms=forms.build_forms,
    sheet_of=totals.sheet_of,
    figures=totals.figures_of,
    stats=lambda build: tuple(stats.stat_row(build, stat) for stat in stats.STATS),
    skill_parts=skills.skill_parts,
    skills_used=skills.skills_used,
    development_points=stats.development_points,
    cost_of_rank=skills.cost_of_rank,
    atrophy_loss=skills.atrophy_loss,
)
