"""What the state of a body does to its numbers."""

from msgspec.structs import replace

from ....events.combat import Status, Wounded, WoundHealed
from ....events.effects import Effects, Gear
from ....events.parts import Part, Parts, nonzero, total
from ....events.sheets import AttackLine
from ...combat.checks import listed_skill
from ...combat.readiness import uses_an_arm
from ...combat.wounds import boost_parts, condition_parts, hits_penalty, natural_status
from ...kernel.combatant import Combatant
from ...kernel.hooks import Rule
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from .settings import DYING_ROUNDS, OFF_HAND
from .sheets import d100

STUNNED_MANEUVERING = "stunned maneuvering"
_WITH_GREAVES = frozenset({10, 11, 12, 14, 15, 16, 18, 19, 20})
_FIRST_LEATHER, _FIRST_CHAIN = 5, 13


def penalties(combatant: Combatant) -> Parts:
    """The parts that apply to a combatant's attacks and maneuvers alike."""
    return (*nonzero(Part("hits lost", hits_penalty(combatant))), *condition_parts(combatant))


def ob_parts(rules: Ruleset, combatant: Combatant, line: AttackLine) -> Parts:
    """An attack's OB as parts, with bonuses and wounds counted, before any parry."""
    off_hand = combatant.has_lost("weapon arm") and uses_an_arm(combatant, line.name)
    return (
        Part("OB", line.ob),
        *boost_parts(combatant, "ob"),
        *penalties(combatant),
        *nonzero(Part("off hand", OFF_HAND.of(rules) if off_hand else 0)),
        *_modifiers(rules, combatant, line),
    )


def maneuver_parts(rules: Ruleset, combatant: Combatant) -> Parts:
    """What a combatant's condition adds to a maneuver, its stun included."""
    stunned = Part("stunned", _stun_penalty(combatant) if combatant.stunned else 0)
    return (*penalties(combatant), *_modifiers(rules, combatant, None), *nonzero(stunned))


def _stun_penalty(combatant: Combatant) -> int:
    """What stun adds to a maneuver. Stunned Maneuvering replaces Self Discipline's part."""
    skill = listed_skill(combatant, STUNNED_MANEUVERING)
    return min(0, -50 + (3 * d100(combatant).sd if skill is None else skill))


def _modifiers(rules: Ruleset, combatant: Combatant, line: AttackLine | None) -> Parts:
    parts: Parts = ()
    for rule in rules.using(Rule.modifiers):
        parts += rule.modifiers(combatant, line)
    return parts


def ob_now(rules: Ruleset, combatant: Combatant, line: AttackLine) -> int:
    """An attack's OB with bonuses and wounds counted, before any parry."""
    return total(ob_parts(rules, combatant, line))


def status_by_hits(combatant: Combatant) -> Status:
    """The status that a combatant's hits alone give it: active, unconscious or dying."""
    if combatant.hits < -d100(combatant).co:
        return "dying"
    return "unconscious" if combatant.hits <= 0 else "active"


class DeathTimer(Rule):
    name = "death_timer"
    title = "Dying from loss of hits"

    def after_harm(self, play: Play, combatant: Combatant) -> None:
        """Starts the timer of one who is dying from lost hits, or stops it once restored."""
        timer = next((wound for wound in combatant.wounds if wound.from_hits), None)
        dying, seen_by = status_by_hits(combatant) == "dying", play.onlookers(combatant.id)
        if dying and timer is None and natural_status(play, combatant)[0] != "dead":
            effects = Effects(dies_in=DYING_ROUNDS.of(play.rules))
            started = Wounded(who=combatant.id, label="loss of hits", effects=effects)
            play.emit(replace(started, from_hits=True, audience=seen_by))
        elif timer and not dying:
            play.emit(WoundHealed(who=combatant.id, wound=timer.id, audience=seen_by))


def comes_with_armour(combatant: Combatant, gear: Gear) -> tuple[bool, bool]:
    """Whether a sheet suggests that its owner has this gear, and whether that is certain."""
    sheet = d100(combatant)
    match gear:
        case "shield":
            return sheet.shield is not None, True
        case "body armour":
            return sheet.at >= _FIRST_LEATHER, True
        case "helm":
            return sheet.at >= _FIRST_CHAIN, False
        case "arm greaves" | "leg greaves":
            return sheet.at in _WITH_GREAVES, False
