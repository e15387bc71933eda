"""The effect `speed`: haste that is borrowed, and repaid by as many rounds at half activity."""

from msgspec.structs import replace

from ....events.combat import Boosted, BoostEnded, UpkeepDone
from ....events.fight import Marked
from ...combat.tempo import BORROWED_HASTE, SLOWED, is_hasted, tempo
from ...kernel.combatant import Boost, Combatant
from ...kernel.hooks import Trait
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from . import ROLEMASTER

_OWED = "rounds of speed to repay"  # a mark


class Speed(Trait):
    name = "speed"
    title = "Speed"
    systems = ROLEMASTER

    def situation(self, outlook: Outlook) -> str:
        return "It has half its activity, to repay its speed." if tempo(outlook.actor) < 100 else ""

    def needs_upkeep(self, combatant: Combatant) -> bool:
        return _OWED in combatant.marks and not is_hasted(combatant)

    def after_upkeep(
        self, play: Play, before: Combatant, done: UpkeepDone, boosts: tuple[Boost, ...]
    ) -> None:
        """Counts the round that has passed, and begins the repaying once no haste is left."""
        owed = was_owed = before.marks.get(_OWED, 0)
        owed += any(BORROWED_HASTE in boost.traits for boost in boosts)
        if any(SLOWED in boost.traits for boost in boosts):  # a hasted round repays nothing
            older = tuple(b for b in before.boosts if b.dealt.round < play.scene.moment.round)
            owed += is_hasted(replace(before, boosts=older))
        who, known_to = before.id, play.numbers(before.id)
        if owed and not is_hasted(play[who]):
            for old in (boost for boost in play[who].boosts if SLOWED in boost.traits):
                owed += old.rounds or 0
                play.emit(BoostEnded(who=who, boost=old.id, renewed=True, audience=known_to))
            label, traits = "repaying speed", {SLOWED: True}
            play.emit(
                Boosted(
                    who=who, label=label, value=0, rounds=owed, traits=traits, audience=known_to
                )
            )
            owed = 0
        if owed != was_owed:
            play.emit(Marked(who=who, key=_OWED, value=owed or None, audience=known_to))
