"""The d100 system's words, and its checks of attacks and maneuvers."""

from collections.abc import Iterator

from ...engine.kernel.combatant import Combatant
from ...engine.kernel.play import Play
from ...engine.systems.d100.attack import open_hazard
from ...engine.systems.d100.casting import CASTING_ROLL, casting_outcome
from ...engine.systems.d100.clocks.phases import PHASES
from ...engine.systems.d100.maneuvers import FEAT, Maneuver, maneuver_result
from ...engine.systems.d100.movement import percentages
from ...engine.systems.d100.outcome import judge
from ...engine.systems.d100.resistance import Resist
from ...events.combat import (
    Checked,
)
from ...events.event import Event
from ...events.systems.d100 import (
    CallManeuver,
    CallResistance,
    Reacted,
    SpellDelayed,
    SpellsReleased,
    WeaponBroken,
)
from ..audit.checks.sums import grade_follows
from ..audit.checks.table_attacks import table_attack_checks
from ..audit.findings import Finding
from ..audit.reading import LogSoFar
from ..narrator.memory import Memory, Wording
from ..narrator.tellers import Tellers, untold
from ..story import Entry
from .overrides import Changes, called_actions, logged_hazard

checks = table_attack_checks(judge)
tellers = Tellers()
tellers.on(Reacted, SpellDelayed)(untold)
WORDING = Wording(phases=tuple(PHASES), option_words={"feet": "{} ft", "ground": "{} ground"})


@tellers.on(WeaponBroken)
def tell_weapon_broken(event: WeaponBroken, memory: Memory) -> Entry:
    line = f"{memory.name(event.who)} has broken the {event.attack}"
    return memory.entry("action", line, who=event.who)


@checks.on(Checked)
def maneuver_is_graded(reading: LogSoFar, checked: Checked) -> Iterator[Finding]:
    """Checks that a maneuver has the result that its roll and its parts give."""

    def grade(die: int, reached: int, _: int) -> tuple[bool, str]:
        if checked.key == percentages.KEY and checked.difficulty in percentages.SPANS:
            return percentages.moving_result(checked.difficulty, reached)
        return maneuver_result(die, reached)

    if checked.key in ("maneuver", FEAT, percentages.KEY):
        yield from grade_follows(reading, checked, grade)


@checks.on(Checked)
def casting_is_graded(reading: LogSoFar, checked: Checked) -> Iterator[Finding]:
    """Checks that a casting roll has the result that its roll and its parts give."""

    def grade(die: int, reached: int, _: int) -> tuple[bool, str]:
        outcome = casting_outcome(die, reached)
        return outcome.passed, outcome.verdict

    if checked.key == CASTING_ROLL:
        yield from grade_follows(reading, checked, grade)


@tellers.on(SpellsReleased)
def tell_spells_released(event: SpellsReleased, memory: Memory) -> Entry | None:
    line = f"{memory.name(event.who)} loses the unfinished spell"
    return memory.entry("action", line, who=event.who) if event.lost else None


def changes_behind(subject: Combatant, logged: list[Event]) -> Changes:
    """Each of this system's own changes to a combatant that may have logged these events."""
    return called_actions(
        subject, logged, {Maneuver.name: CallManeuver, Resist.name: CallResistance}
    )


def redo_hazard(play: Play, target: Combatant, logged: list[Event]) -> None:
    """Opens a logged hazard's attack on a target, with its attack and weapon as logged."""
    if strike := logged_hazard(play, target, logged):
        open_hazard(play, strike)
