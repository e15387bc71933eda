"""The RMU numbers and conditions that a combatant's card and the roster show."""

from ....events.actions import Action
from ....events.condition import DAMAGED
from ....events.parts import Part, nonzero
from ....events.systems.rmu import RmuSheet
from ...combat.figures import figures_on, sum_of, supplies
from ...combat.wounds import hits_penalty
from ...kernel.combatant import Combatant
from ...kernel.display import Badge, Figure
from .condition import ARMOUR_NAMES, BROKEN, armour_type, grappled, is_helpless, stun_penalty
from .defence import (
    DEFEND,
    dodge_and_block,
    has_arm_free,
    ob_in_parry,
    ob_parts,
    parry_of,
    standing_parts,
)
from .sheets import rmu
from .slots import FATIGUE, Held


def figures(combatant: Combatant, with_plans: bool) -> tuple[Figure, ...]:
    """OB, DB in melee and AT. Without `with_plans`, as if it had declared nothing."""
    combatant = combatant if with_plans else combatant.undeclared()
    guard, sheet = combatant.guard, rmu(combatant)
    line = combatant.line((guard and guard.attack) or combatant.in_hand)
    action = Action(kind="attack", attack=line and line.name, parry=guard.parry if guard else 0)
    shown: list[Figure] = []
    if line:
        offence = (*(line.ob_parts or (Part("OB", line.ob),)), *ob_parts(combatant, line)[1:])
        parry = nonzero(Part("parry", -ob_in_parry(combatant, action)))
        shown.append(sum_of("OB", offence + parry))
    defence = (*(sheet.db_parts or (Part("DB", sheet.db),)), *standing_parts(combatant)[1:])
    if not is_helpless(combatant):
        full = next((o.action for o in combatant.orders[:1] if o.action.kind == DEFEND), None)
        defence += dodge_and_block(combatant, full, True, has_arm_free(combatant, action.attack))
        defence += nonzero(Part("parry", parry_of(combatant, action)))
    shown += (sum_of("DB", defence), Figure("AT", armour_type(combatant, "torso"), signed=False))
    return (*shown, *supplies(combatant, line))


def sheet_figures(sheet: RmuSheet) -> tuple[Figure, ...]:
    """Hits, the ATs and DB, the OB of each attack and bolt, and any power points."""
    types = ((piece, getattr(sheet.at, piece)) for piece in ARMOUR_NAMES)
    others = ((piece, at) for piece, at in types if at not in (None, sheet.at.torso))
    differing = (Figure(f"AT, {piece}", at, signed=False) for piece, at in others)
    return figures_on(sheet, Figure("AT", sheet.at.torso, signed=False), *differing)


def visible_badges(combatant: Combatant, common: tuple[Badge, ...]) -> tuple[Badge, ...]:
    """The common badges, with the penalty of a stun, and how far the combatant is grappled."""
    stun = Badge("stun", f"stunned {combatant.stun}, at {stun_penalty(combatant)}")
    held = grappled(combatant) if combatant.standing else 0
    return (
        *(stun if badge.text == f"stunned {combatant.stun}" else badge for badge in common),
        *[Badge("penalty", f"grappled {held}%", "held")] * bool(held),
    )


def badges(combatant: Combatant) -> tuple[Badge, ...]:
    """The badges that follow from a combatant's numbers."""
    if not combatant.standing:
        return ()
    held, lost = combatant.slot(Held).action, hits_penalty(combatant)
    return (
        *[Badge("penalty", f"{lost} from hits lost")] * bool(lost),
        *(Badge("penalty", words, "fatigued") for words in _fatigue_in_words(combatant.marks)),
        *(Badge("penalty", words) for words in _damage_in_words(combatant.marks)),
        *([Badge("info", f"holding {held.attack}")] if held else []),
    )


def marks_in_words(marks: dict[str, int]) -> tuple[str, ...]:
    """Fatigue and damaged gear, which outlast a fight."""
    return _fatigue_in_words(marks) + _damage_in_words(marks)


def _fatigue_in_words(marks: dict[str, int]) -> tuple[str, ...]:
    return (f"fatigue {marks[FATIGUE]}",) if marks.get(FATIGUE) else ()


def _damage_in_words(marks: dict[str, int]) -> tuple[str, ...]:
    damaged = (
        (key.removeprefix(DAMAGED), n) for key, n in marks.items() if key.startswith(DAMAGED)
    )
    return tuple(f"{item} broken" if n == BROKEN else f"{item} at {n}" for item, n in damaged)
