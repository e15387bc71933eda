"""The casting roll, which a spell needs when casting is not automatic, and spell failure."""

from bisect import bisect_left

from msgspec import Struct
from msgspec.structs import replace

from ....events.actions import Action
from ....events.combat import CheckSet
from ....events.parts import Part, Parts, nonzero, total
from ....events.sheets import MagicRealm, Spell
from ...combat.casting import casting_level, failure_of
from ...combat.changes import mark
from ...combat.checks import chance_to_pass, make_check, open_check
from ...combat.criticals import begin_critical, wears
from ...combat.gestures import gesture_parts
from ...combat.open_ended import open_both
from ...kernel.combatant import Combatant
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from ...kernel.state import Roll
from .condition import maneuver_parts
from .sheets import d100
from .spellbook import CASTING, realm_of, rounds_left

CASTING_ROLL = "casting"  # the key of its check
RUSHED = "rushed"  # the key in a declaration
_NEEDS = (Part("to cast", 26),)
_A_LEVEL_OVER, _A_ROUND_MISSED, _A_QUARTER_SPENT, _HELM = -20, -25, -10, -30
_HAMPERING = ("no hand", "whisper", "silent")
_ARMOUR: dict[MagicRealm, tuple[int, ...]] = {  # for AT 1-4, 5-8, 9-12, 13-16 and 17-20
    "essence": (0, -10, -20, -40, -60),
    "channeling": (0, 0, 0, -20, -30),
    "mentalism": (0, 0, 0, 0, 0),
}
_MOMENTUM = "casting bonus"  # a mark


class CastingOutcome(Struct, frozen=True):
    """What comes of a casting roll."""

    verdict: str
    failure: int = 0  # how many times the penalties worsen the spell failure; 0 if there is none
    bonus: int = 0  # to the next casting roll

    @property
    def passed(self) -> bool:
        return not self.failure and self is not WRONG_SPELL


CAST = CastingOutcome("cast")
NEXT_ROUND = CastingOutcome("cast next round")
AT_ROUNDS_END = CastingOutcome("cast at the round's end")
WRONG_SPELL = CastingOutcome("the wrong spell")
_PERFECT = CastingOutcome("cast, and +30 next time", bonus=30)
_BAND_TOPS = (-76, 1, 25, 40, 60, 125)
_BANDS = (
    CastingOutcome("spectacular spell failure", failure=3),
    CastingOutcome("absolute spell failure", failure=2),
    CastingOutcome("spell failure", failure=1),
    NEXT_ROUND,
    AT_ROUNDS_END,
    CAST,
    CastingOutcome("cast, and +10 next time", bonus=10),
)
_UNMODIFIED = {66: WRONG_SPELL, 100: _PERFECT}
_BY_VERDICT = {outcome.verdict: outcome for outcome in (*_BANDS, *_UNMODIFIED.values())}


def casting_outcome(first_die: int, reached: int) -> CastingOutcome:
    """The outcome of a casting roll with this first die and this total."""
    return _UNMODIFIED.get(first_die) or _BANDS[bisect_left(_BAND_TOPS, reached)]


def casting_parts(rules: Ruleset, caster: Combatant, spell: Spell, action: Action) -> Parts:
    """All that is added to the casting roll, or nothing if casting is automatic."""
    if (skill := CASTING.of(spell)) is None or not (left := rounds_left(caster, spell)):
        return ()
    realm, most = realm_of(caster, spell), d100(caster).pp
    quarters_spent = sum(4 * caster.power_used > quarters * most for quarters in (1, 2, 3))
    strains = nonzero(
        Part("overcast", _A_LEVEL_OVER * max(0, spell.level - casting_level(caster, spell))),
        Part("rushed", _A_ROUND_MISSED * (left - 1) if action.options.get(RUSHED) else 0),
        Part("power spent", _A_QUARTER_SPENT * quarters_spent),
        Part("armour", _ARMOUR[realm][(d100(caster).at - 1) // 4]),
        Part("helm", _HELM if realm == "mentalism" and wears(rules, caster, "helm")[0] else 0),
    )
    gestures = gesture_parts(realm, action)
    if not strains and not any(part.label in _HAMPERING for part in gestures):
        return ()
    momentum = nonzero(Part("last casting", caster.marks.get(_MOMENTUM, 0)))
    return (Part("casting", skill), *strains, *gestures, *maneuver_parts(rules, caster), *momentum)


def chance_to_cast(rules: Ruleset, caster: Combatant, spell: Spell, action: Action) -> float:
    """The chance that the total of the casting roll lets the spell go off, now or late."""
    if not (parts := casting_parts(rules, caster, spell, action)):
        return 1.0
    terms = CheckSet(task=0, key=CASTING_ROLL, who="", parts=parts, needs=_NEEDS)
    return chance_to_pass(terms, open_both(rules))


def roll_to_cast(play: Play, caster: Combatant, parts: Parts) -> CastingOutcome:
    """Makes the casting roll, and gives its outcome."""

    def graded(roll: Roll, reached: int) -> tuple[bool, str]:
        outcome = casting_outcome(roll.faces[0], reached)
        return outcome.passed, outcome.verdict

    check = open_check(play, caster.id, CASTING_ROLL, "casting roll", parts, _NEEDS)
    check = replace(check, unmodified=tuple(_UNMODIFIED))
    checked = make_check(play, check, graded)
    return _BY_VERDICT.get(checked.verdict, CAST)  # the odds take a check as made, unrolled


def keep_momentum(play: Play, caster: Combatant, outcome: CastingOutcome) -> None:
    """Keeps a casting roll's bonus for the next one, in place of the bonus that it used."""
    mark(play, caster.id, _MOMENTUM, outcome.bonus or None, play.numbers(caster.id))


def begin_spell_failure(
    play: Play, caster: Combatant, spell: Spell, parts: Parts = (), times: int = 1
) -> None:
    """Has a spell failure rolled, made worse by so many times the penalties among `parts`."""
    worse = -times * total(part for part in parts[1:] if part.value < 0)
    begin_critical(play, replace(failure_of(play, caster, spell), modifier=worse))
