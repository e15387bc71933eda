"""Resistance rolls, and the roll of an attack spell that makes one harder or easier."""

from math import trunc

from msgspec.structs import replace

from ....events.actions import Order
from ....events.combat import Checked, CheckSet
from ....events.dice import D100
from ....events.event import EVERYONE, Audience
from ....events.parts import Part, Parts, nonzero
from ....events.sheets import Spell
from ...combat.acting import CalledAction, audience_of, take
from ...combat.casting import casting_level
from ...combat.checks import Check, chance_to_pass, make_check, open_check
from ...combat.criticals import wears
from ...combat.open_ended import open_both
from ...combat.wounds import boost_parts
from ...kernel.combatant import Combatant
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from ...kernel.state import Roll
from ...rules.traits.immune import is_immune
from .builds.stats import bonus_for
from .sheets import d100
from .spellbook import RANKS, REALMS

SPELL_ATTACK = "spell attack"  # the key of its check
WILLING = -50
_FIRST_METAL, _SHIELDED = 13, -10
_FAILS_UP_TO, _FAILS_UP_TO_SHIELDED = 2, 4
_UNMODIFIED = {96: -75, 97: -75, 98: -100, 99: -100, 100: -125}
_BEST_TOTAL = 95


def level_worth(level: int) -> int:
    """What a level is worth in a resistance roll: 5 each to 5, 3 to 10, 2 to 15, and then 1."""
    return level + min(level, 15) + min(level, 10) + 2 * min(level, 5)


def resistance_needs(attack_level: int, target_level: int) -> Parts:
    """The parts of the total that resists an attack of some level."""
    return (
        Part("base", 50),
        Part(f"attack level {attack_level}", level_worth(attack_level)),
        Part(f"own level {target_level}", -level_worth(target_level)),
    )


def resistance_parts(target: Combatant, threat: str) -> Parts:
    """What a combatant adds against a threat, or with "" against one of no kind.

    A threat that its sheet has no figure for takes 3 times the stat's bonus, where that is known.
    """
    sheet = d100(target)
    own: int | None = getattr(sheet.resistances, threat, None)
    health = bonus_for(sheet.co)
    stats = {"channeling": sheet.intuition, "fear": sheet.sd, "poison": health, "disease": health}
    return nonzero(
        Part("resistance bonus", sheet.rr),
        Part(f"against {threat}", 3 * stats.get(threat, 0) if own is None else own),
        *boost_parts(target, "rr"),
    )


def chance_to_resist(rules: Ruleset, target: Combatant, level: int, threat: str) -> float:
    """The chance that a combatant resists a threat, before any attack spell's own roll."""
    if is_immune(target, threat):
        return 1.0
    parts, needs = resistance_parts(target, threat), resistance_needs(level, target.sheet.level)
    terms = CheckSet(task=0, key="", who="", parts=parts, needs=needs)
    return chance_to_pass(terms, open_both(rules))


def resist(
    play: Play,
    target: Combatant,
    level: int,
    *,
    against: str | None,
    threat: str = "",
    parts: Parts = (),
    seen_by: Audience = EVERYONE,
) -> Checked:
    """Makes a resistance roll. `against` is the combatant whose numbers are in its terms."""
    parts = (*resistance_parts(target, threat), *nonzero(*parts))
    needs = resistance_needs(level, target.sheet.level)
    label = f"resistance to {threat}" if threat and threat not in REALMS else "resistance"
    check = open_check(play, target.id, f"resistance {target.id}", label, parts, needs)
    verdicts = ("resisted", "not resisted")
    return make_check(play, replace(check, against=against, audience=seen_by, verdicts=verdicts))


def roll_spell_attack(play: Play, caster: Combatant, spell: Spell, first: Combatant) -> bool:
    """Makes the attack roll of a spell that is resisted by realm. False is a spell failure."""
    if spell.resist not in REALMS:
        return True
    fails = _FAILS_UP_TO_SHIELDED if _is_shielded(play.rules, first, spell) else _FAILS_UP_TO
    check = Check(
        key=SPELL_ATTACK,
        label="spell attack",
        who=caster.id,
        dice=D100,
        parts=(Part("ranks", _ranks(caster, spell)),),
        needs=(),
        audience=play.onlookers(first.id),
        unmodified=tuple(range(1, _FAILS_UP_TO_SHIELDED + 1)),
    )

    def graded(roll: Roll, _: int) -> tuple[bool, str]:
        return (True, "cast") if roll.value > fails else (False, "spell failure")

    return make_check(play, check, graded).passed


def spell_attack_modifier(die: int, added: int) -> int:
    """What an attack spell's die, with `added` to it, adds to its target's resistance roll."""
    return _UNMODIFIED.get(die) or 5 * trunc((50 - min(die + added, _BEST_TOTAL)) / 4)


def resists_spell(
    play: Play, caster: Combatant, target: Combatant, spell: Spell, modifier: int
) -> bool:
    """Whether a target resists a spell, after its attack roll if it has one."""
    threat = spell.resist if isinstance(spell.resist, str) else ""
    if not spell.resist or is_immune(target, threat):
        return bool(spell.resist)
    parts = [Part("GM's modifier", -modifier)]
    if isinstance(roll := play.notes.get(SPELL_ATTACK), Roll):
        added = _ranks(caster, spell) + _SHIELDED * _is_shielded(play.rules, target, spell)
        parts.insert(0, Part("the spell's attack", spell_attack_modifier(roll.value, added)))
    level = casting_level(caster, spell)
    return resist(play, target, level, against=caster.id, threat=threat, parts=tuple(parts)).passed


class Resist(CalledAction):
    """A resistance roll that the GM calls for. Nobody declares it."""

    name = "resist"
    label = "Resistance roll"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action, seen_by = order.action, audience_of(order.action)
        threat = str(action.options.get("against") or "")
        if is_immune(actor, threat):
            return take(play, actor, order, f"is immune to {threat}", seen_by=seen_by)
        parts = (
            Part("willing", WILLING if action.options.get("willing") else 0),
            Part("GM's modifier", action.modifier),
        )
        level = action.number("level")
        resist(play, actor, level, against=None, threat=threat, parts=parts, seen_by=seen_by)
        return take(play, actor, order, seen_by=seen_by)


def _ranks(caster: Combatant, spell: Spell) -> int:
    ranks = RANKS.of(spell)
    return casting_level(caster, spell) if ranks is None else ranks


def _is_shielded(rules: Ruleset, target: Combatant, spell: Spell) -> bool:
    """Whether the target wears what hinders this realm: metal armour, or for Mentalism a helm."""
    if spell.resist == "mentalism":
        return wears(rules, target, "helm")[0]
    return d100(target).at >= _FIRST_METAL
