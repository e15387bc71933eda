"""The barrow's party on the roster: a fight with restarts and an undo, healing, and another fight.

Every seat rolls physical dice, so that the test gives each face.
"""

import tomllib

import pytest

from critlog.events.seats import GM, player
from support.core import Core
from support.forgery import Export
from support.server import KUKIAV

BARROW = tomllib.loads(KUKIAV.with_name("barrow.toml").read_text(encoding="utf-8"))
CAST = {entry["name"]: entry for entry in BARROW["combatant"]}
SPEED = {"name": "Speed", "level": 2, "casting": 65, "effects": {"speed": True, "rounds": 1}}
PURGE = {"name": "Purge", "level": 2, "casting": 60, "effects": {"antidote": True}}
PARTY = [
    CAST["Duelist"],
    CAST["Paladin"],
    CAST["Cleric"] | {"spell": [*CAST["Cleric"]["spell"], PURGE]},
    CAST["Magician"] | {"spell": [*CAST["Magician"]["spell"], SPEED]},
]
ORDERS = {
    (1, "Magician"): {"kind": "cast", "attack": "Speed", "target": "Paladin"},
    (1, "Wolf 1"): {"kind": "attack", "attack": "leap", "target": "Duelist"},
    (1, "Marsh wyrm"): {"kind": "attack", "attack": "bite", "target": "Duelist"},
    (2, "Duelist"): {"kind": "use", "attack": "Knitleaf", "target": "Duelist"},
    (2, "Cleric"): {"kind": "cast", "attack": "Mend", "target": "Duelist"},
}
FACES = {"critical": 10, "resistance": 10, "leap": 95, "bite": 90}  # by a word of the roll's label


class Evening:
    def __init__(self, db):
        self.db, self.restarts, self.rolled = db, False, []
        self.core = Core(db)
        self.gm = self.core.connect("GM")
        self.change("add_characters", entries=PARTY)
        self.seats = [self.gm, *(self.core.connect(entry["player"]) for entry in PARTY)]

    def change(self, type, **fields):
        self.gm.ask("change_roster", command={"type": type, **fields})

    def roster(self, name):
        return next(c for c in self.gm.ask("roster")["characters"] if c["name"] == name)

    def card(self, name):
        return next(card for card in self.gm.view["board"].values() if card["name"] == name)

    def start(self, *foes):
        cast = [*({"character": entry["name"]} for entry in PARTY), *foes]
        fight = self.gm.ask("start_fight", encounter={"combatant": cast})["fight"]
        for seat in self.seats:
            seat.hello(fight)
        for entry in PARTY:
            self.gm.act("allow_physical_dice", seat=entry["player"], allowed=True)
        for seat in self.seats:
            seat.act("choose_dice", physical=True)

    def play_until(self, round):
        while self.gm.view["round"] < round:
            seat, prompt = next((s, p) for s in self.seats for p in s.open_prompts())
            row = self._die(prompt) if prompt["kind"] == "roll" else self._order(prompt)
            seat.act("answer", replies=[{"prompt": prompt["id"], "rows": [row]}])

    def _order(self, prompt):
        name = self.gm.view["board"][prompt["who"]]["name"]
        row = ORDERS.get((self.gm.view["round"], name), {"kind": "wait"})
        return row | ({"target": self.card(row["target"])["id"]} if "target" in row else {})

    def _die(self, prompt):
        self.rolled.append(prompt["title"])
        if self.restarts and "initiative" not in prompt["title"]:
            self._restart()
        return {"face": next((n for word, n in FACES.items() if word in prompt["title"]), 3)}

    def _restart(self):
        before = [(seat.view["board"], seat.view["prompts"]) for seat in self.seats]
        self.core.log.close()
        self.core = Core(self.db)
        for seat in self.seats:
            seat.open(self.core).hello()
        assert [(seat.view["board"], seat.view["prompts"]) for seat in self.seats] == before

    def state(self, name):
        """A character's hits, power points and badges in the fight."""
        card = self.card(name)
        power = [figure["value"] for figure in card["figures"] if figure["label"] == "PP"]
        return card["hits"], *power, *(badge["text"] for badge in card.get("badges", ()))

    def states(self):
        return {entry["name"]: self.state(entry["name"]) for entry in PARTY}

    def notes(self, name):
        return [note["text"] for note in self.roster(name)["notes"]]

    def use(self, healer, remedy, patient):
        healer, patient = self.roster(healer)["id"], self.roster(patient)["id"]
        self.change("use_remedy", healer=healer, remedy=remedy, characters=[patient])


POISONED = ("-20 from wounds", "poisoned")
AFTER_TWO_ROUNDS = {
    "Duelist": (72, *POISONED, "-10 from hits lost", "Knitleaf: 2 doses"),
    "Paladin": (135, "repaying speed"),
    "Cleric": (74, 38),
    "Magician": (48, 50),
}


@pytest.fixture
def evening(tmp_path):
    evening = Evening(tmp_path / "campaign.db")
    evening.start(CAST["Wolf"], CAST["Marsh wyrm"])
    yield evening
    evening.core.log.close()
    for seat in (GM, player("player 1")):
        assert Export.of(evening.db, seat).report().failed == []


def test_a_restart_before_each_die_of_a_follow_up_a_poison_or_a_spell_loses_nothing(evening):
    evening.restarts = True
    evening.play_until(3)
    assert evening.states() == AFTER_TWO_ROUNDS
    assert {"Wolf 1: roll for bite attack", "Cleric: roll for Mend"} <= {*evening.rolled}


def test_an_undo_gives_back_the_dose_and_the_power_and_takes_back_poison_and_speed(evening):
    fresh, first_order = evening.states(), evening.gm.seq + 1
    evening.play_until(3)
    evening.gm.act("undo", seq=first_order)
    assert evening.states() == fresh
    paused = next(prompt for prompt in evening.gm.open_prompts() if prompt["title"] == "Paused")
    evening.gm.act("answer", replies=[{"prompt": paused["id"]}])
    evening.play_until(3)
    assert evening.states() == AFTER_TWO_ROUNDS


def test_the_second_fight_has_the_poison_and_the_costs_of_healing_but_no_debt_of_speed(evening):
    evening.play_until(3)
    evening.gm.act("end_fight")
    assert evening.notes("Duelist") == ["poisoned", "1 wound", "Knitleaf: 2 doses"]
    evening.use("Duelist", "Knitleaf", "Duelist")
    evening.use("Cleric", "Mend", "Duelist")
    assert (hits := evening.roster("Duelist")["hits"]) >= 72 + 2 + 3
    evening.start(CAST["Wight"])
    assert evening.states() == {
        "Duelist": (hits, *POISONED, "Knitleaf: 1 dose"),
        "Paladin": (135,),
        "Cleric": (74, 36),
        "Magician": (48, 50),
    }
    evening.gm.act("end_fight")
    evening.use("Cleric", "Purge", "Duelist")
    assert [*evening.notes("Duelist"), *evening.notes("Cleric")] == ["Knitleaf: 1 dose", "PP 34/40"]
