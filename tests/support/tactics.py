"""A seeded fight that the built-in tactics play, on any d100 clock, and what each did in it."""

import pytest

from critlog.engine.combat.next_step import open_questions
from critlog.engine.combat.rolling import rolls_to_deal
from critlog.events.combat import ActionBegun, AttackBegun, OffenceSet
from critlog.events.commands import Answer, Attest, DealWound, Reply
from critlog.events.effects import Effects
from critlog.events.seats import HOST
from critlog.replays.headless_dice import house_dice
from support.clocks import D100_CLOCKS
from support.table import Table, fighter

EVERY_CLOCK = pytest.mark.parametrize("clock", D100_CLOCKS)


def dummy(name="Orc", side="b", **sheet):
    """A foe who takes long to fell and does little harm."""
    return fighter(name, side, **{"hits": 900, "ob": 0, "immune": ["stun", "bleeding"]} | sheet)


class Played(Table):
    def __init__(self, *combatants, seed=1, **rules):
        super().__init__(*combatants, **rules)
        self._deal = house_dice(seed)

    def hurt(self, who, **effects):
        self.do(DealWound(who=who, effects=Effects(**effects)))
        return self

    def until_after(self, rounds):
        """Takes every default, up to the end of a round or of the fight."""
        while self.moment.round <= rounds and not self.fight.scene.ended:
            if rolls := rolls_to_deal(self.fight):
                self.do(Attest(facts=self._deal(rolls[0])), HOST)
            else:
                asked = (q for q in open_questions(self.fight, self.tables) if not q.optional)
                self.do(Answer(replies=(Reply(next(asked).id, ()),)))
        return self

    def actions(self, who):
        """The actions that it declared and that came up, in order."""
        begun = (event.order for event in self.all(ActionBegun) if event.who == self[who].id)
        return [order.action for order in begun if not order.free]

    def kinds(self, who):
        return [action.kind for action in self.actions(who)]

    def used(self, who):
        """The weapons, spells and items of its actions, in order."""
        return [action.attack for action in self.actions(who) if action.attack]

    def first_blow(self, who):
        """Its first attack, and that attack's side of the sum."""
        begun = next(event for event in self.all(AttackBegun) if event.who == self[who].id)
        later = self.events[self.seq_of(begun) :]
        return begun, next(event for event in later if isinstance(event, OffenceSet))
