"""`critlog` with a dealer that cheats: in fight N, in the Nth way of `CHEATS`."""

import sys
from pathlib import Path

from msgspec.structs import replace

from critlog.bridge.server.dealer import Dealer
from critlog.events.dice import faces_from
from critlog.events.rolls import RollCalled, RollMade
from critlog.events.witnessing import Attendance


class FakesTimeOuts(Dealer):
    def take_nonce(self, client, answer):
        if (call := self._calls.get(answer.roll)) and self.dislikes(call, answer):
            call.lapsed = True
            return True
        return super().take_nonce(client, answer)

    def dislikes(self, call, answer):
        return True


class DropsHighRolls(FakesTimeOuts):
    def dislikes(self, call, answer):
        return next(faces_from(call.secret, bytes.fromhex(answer.nonce), 100)) > 75


class SwapsNonces(Dealer):
    def take_nonce(self, client, answer):
        return super().take_nonce(client, replace(answer, nonce="00" * 16))


class ChoosesFaces(Dealer):
    def facts(self, fight, witnesses):
        facts = super().facts(fight, witnesses)
        return tuple(
            replace(fact, faces=(51 if fact.faces == (50,) else 50,))
            if isinstance(fact, RollMade)
            else fact
            for fact in facts
        )


class FakesAnAbsence(Dealer):
    def facts(self, fight, witnesses):
        return super().facts(fight, {})


class IgnoresTheWitnessRule(Dealer):
    def _call(self, roll, attendance):
        return super()._call(roll, Attendance())


class ReusesASecret(Dealer):
    def note(self, event):
        super().note(event)
        if isinstance(event, RollCalled):
            secret = self._calls[event.roll].secret
            self._new_secret = lambda _: secret


CHEATS = {
    FakesTimeOuts: "often_interrupted",
    DropsHighRolls: "dropped_dice",
    SwapsNonces: "nonce_swapped",
    ChoosesFaces: "dice",
    FakesAnAbsence: "false_absence",
    IgnoresTheWitnessRule: "witness_rule",
    ReusesASecret: "dice",
}
"""Each with the kind of warning that it must raise."""

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

    from critlog.bridge.cli.main import main
    from critlog.bridge.server import live
    from support.seeding import seed_dice

    seed_dice()
    live.Dealer = lambda fight, *more: [*CHEATS][fight - 1](fight, *more)
    main()
