"""Random fights whose GM steps in far more often, with every tool and its rarer settings."""

from msgspec.structs import replace

from critlog.engine.kernel.state import newest_first
from critlog.events import commands as c
from critlog.events.condition import Carried, Condition, LastingWound
from critlog.events.effects import Effects
from critlog.events.errors import InputError
from critlog.events.seats import GM
from critlog.events.systems import d20, d100, rmu
from support.random_fights import RandomFight
from support.random_sheets import SHEET_MAKERS

_CUT = LastingWound(id=1, label="an old cut", grade="light", bleed=1, penalty=-5)


class MeddledFight(RandomFight):
    def _must(self, command, seat):
        if isinstance(command, c.StartFight):
            first, second, *others = command.sheets
            carried = Carried(1, Condition(damage=3, wounds=(_CUT,)))
            hurt = replace(first, carried=carried), replace(second, hits_lost=2, notes="zq")
            trap = self._sheet()["attack"][0]
            command = replace(command, sheets=(*hurt, *others), hazards={"pit": trap})
        super()._must(command, seat)

    def _turn(self):
        if self.fight.scene.moment.round > self.rounds or self.rng.random() > 0.3:
            return super()._turn()
        try:
            return self._must(self._rarer_meddling(), GM)
        except InputError:
            return None

    def _sheet(self):
        return SHEET_MAKERS[self.encounter.start.rules.system](self.rng, False)

    def _rarer_meddling(self):
        rng, record = self.rng, self.fight.record
        everyone = [*self.fight.scene.combatants.values()]
        subject, some = rng.choice(everyone), rng.choice
        who, attack = subject.id, self._sheet()["attack"][0]
        targets = tuple(each.id for each in rng.sample(everyone, 2))
        edits = [
            {"alias": some(["Figure", None])},
            {"name": f"Renamed {self.fight.seq}", "notes": "zq"},
            {"notes": f"zq {self.fight.seq}"},
            {"side": some(["party", "foes"])},
            {"player": some(["player 1", None])},
            {"hits": rng.randint(1, 90)},
            *({key: rng.random() < 0.5} for key in ("hidden", "secret", "surprised", "auto")),
        ]
        arrival = {"name": f"Late {self.fight.seq}", "hidden": rng.random() < 0.5, "notes": "zq"}
        commands = [
            *(c.EditSheet(who=who, changes=some(edits), why=some(["", "why"])) for _ in range(4)),
            c.AddCombatants(entry=self._sheet() | arrival | {"hits_lost": some([0, 3, 500])}),
            c.AdjustHits(who=who, change=some([-2, -25, -400, 1, 400])),
            c.AdjustSupplies(who=who, change=some([-99, -1, 2])),
            c.AdjustSupplies(who=who, change=some([-99, 2]), attack=_name_of_an_attack(subject)),
            c.DealWound(who=who, effects=Effects(bleed=9, hits=1, dies_in=some([None, 0, 2]))),
            c.DealWound(who=who, effects=Effects(useless="weapon arm"), label="maimed"),
            c.Heal(who=who, wound=some([w.id for w in subject.wounds] or [1]), bleeding=2),
            c.SetCondition(who=who, status=some(["active", "dead", "surrendered"]), stun=1),
            c.SetCondition(who=who, posture=some(["prone", "standing"]), no_parry=some([0, 1])),
            c.DealCritical(who=who, table=some(["slash", "heat"]), severity=some("AEGJ")),
            c.Hazard(targets=targets, attack=attack, prepared=some([None, "pit"])),
            d100.CallManeuver(who=who, moving=True, difficulty="Hard", modifier=5),
            d100.CallResistance(who=who, level=2, against="poison", willing=True),
            d20.Cure(who=who, spell="cure light wounds"),
            rmu.Relieve(who=who, minutes=some([0, 5, 99]), free=rng.random() < 0.5),
            c.Undo(seq=max(1, self.fight.seq - rng.randrange(25)), why=some(["", "a slip"])),
            c.Reveal(what=some(["presence", "name", "numbers"]), who=who),
            c.Reword(critical=next(newest_first(record.criticals), (1,))[0], text="Ouch."),
            c.RemoveNote(note=min(record.notes, default=1)),
            c.RuleOn(dispute=min(record.disputes, default=1), verdict=some(["correct", "reroll"])),
            c.SetPace(stepwise=rng.random() < 0.5),
            c.ChooseDice(physical=rng.random() < 0.3),
        ]
        return some(commands)


def _name_of_an_attack(combatant):
    return next((line.name for line in combatant.sheet.attacks if line.ammo is not None), None)
