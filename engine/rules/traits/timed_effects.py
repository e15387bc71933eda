"""The timed effects that need a rule: a shield of force, turning one attack, and slow healing."""

from ....events.combat import BoostEnded, StatusChanged, UpkeepDone
from ....events.event import Event
from ....events.parts import Part, Parts
from ....events.systems import Sheet
from ....tables.library import Library
from ....tables.places import at_place
from ...combat.attacks import terms_of
from ...combat.casting import spells_of
from ...combat.remedies import restore_hits
from ...combat.wounds import boost_parts
from ...kernel.combatant import Boost, Combatant
from ...kernel.hooks import Blow, Strike, Trait
from ...kernel.play import Play
from ...kernel.state import Scene, Task
from . import ROLEMASTER


class TimedEffects(Trait):
    name = "timed_effects"
    title = "Timed effects"
    systems = ROLEMASTER

    def check_sheet(self, sheet: Sheet, tables: Library) -> None:
        for spell in spells_of(sheet):
            if spell.effects:
                with at_place(spell.name):
                    spell.effects.check()

    def defence(self, scene: Scene, strike: Strike) -> Parts:
        """The best shield of force, where no real shield counts, and the best deflection."""
        if not strike.target.boosts or strike.attacker is None or strike.mode == "ball":
            return ()
        is_faced = not strike.shielded and strike.order.action.position != "rear"
        shields = boost_parts(strike.target, "shield") if is_faced else ()
        return _best(shields) + _best(boost_parts(strike.target, "deflect"))

    def after_attack(self, play: Play, task: Task, blow: Blow) -> None:
        """Spends the deflection that this attack met."""
        begun, _, defence = terms_of(task)
        for boost in play[begun.target].boosts:
            if boost.to == "deflect" and Part(boost.label, boost.value) in defence.parts:
                known_to = play.numbers(begun.target)
                play.emit(BoostEnded(who=begun.target, boost=boost.id, audience=known_to))

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        is_back = isinstance(event, StatusChanged) and event.status == "active"
        return ("back in the fight",) if is_back else ()

    def after_upkeep(
        self, play: Play, before: Combatant, done: UpkeepDone, boosts: tuple[Boost, ...]
    ) -> None:
        for boost in boosts:
            if boost.to == "hits":
                restore_hits(play, before.id, boost.value, boost.label)


def _best(parts: Parts) -> Parts:
    return (max(parts, key=lambda part: part.value),) if parts else ()
