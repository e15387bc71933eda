"""The hasted live twice as fast: they bleed double, and shake off stun twice as soon."""

from ....events.combat import UpkeepDone
from ...combat.changes import change_hits
from ...combat.remedies import relieve_stun
from ...combat.tempo import is_hasted
from ...kernel.combatant import Boost, Combatant
from ...kernel.hooks import Rule
from ...kernel.play import Play


class Haste(Rule):
    name = "haste"
    title = "Haste"

    def after_upkeep(
        self, play: Play, before: Combatant, done: UpkeepDone, boosts: tuple[Boost, ...]
    ) -> None:
        if not is_hasted(before):
            return
        if done.bled:
            change_hits(play, before.id, -done.bled, "bleeding, doubled by haste")
        if done.wore_off:
            relieve_stun(play, before.id, 1)
