"""Each feature of a weapon, a creature or a spell: its odds against what the engine plays."""

import random
from collections import Counter
from math import sqrt
from statistics import fmean, stdev

import pytest

from critlog.engine.combat.next_step import do_next_step
from critlog.engine.kernel.play import Play, Response, Waiting
from critlog.events import combat
from critlog.events.fight import Marked
from critlog.events.rolls import RollMade
from critlog.events.seats import HOST
from support import d20
from support.odds import odds_at
from support.rmu import RmuTable
from support.table import PACK, Table, fighter

ROUNDS = 500
SIGMAS = 3.9  # of the 300 or so figures here, none should stray so far by chance
FIGURES = ("hit", "critical", "stun", "drop", "kill", "kill_at_once", "fumble")
VENOM = {
    "level": 12,
    "effects": {"hits": 5},
    "moderate": {"stun": 2},
    "severe": {"unconscious": True},
    "extreme": {"dies_in": 0},
}


def armed(*attacks, **sheet):
    return {"attack": list(attacks)} | sheet


def sword(**keys):
    return armed({"weapon": "broadsword", "ob": 70} | keys)


def mage(**spell):
    return {"level": 9, "pp": 40, "spell": [{"name": "Spell", "level": 1} | spell]}


PAIR = armed({"weapon": "rapier", "ob": 70, "pair": "dagger"}, {"weapon": "dagger", "ob": 70})
CLAW = {"weapon": "claw", "ob": 55}
BITE = {"weapon": "bite", "ob": 80}
CAST = {"kind": "cast", "attack": "Spell"}
BOLT = {"weapon": "fire bolt", "ob": 90}
SLEEP = {"resist": "essence", "effects": {"unconscious": True}}
BREATH = {"weapon": "cold ball", "name": "breath", "ob": 45, "area": True, "uses": 2}
HOLY = {"quality": "holy", "against": ["undead"]}

# The hero's sheet, the orc's, and the declaration. Then the outcomes that must be shown.
SEVERAL = {
    "two weapons": (PAIR, {"hits": 30}, {}, ()),
    "haste": (sword() | {"haste": True}, {"hits": 40}, {"twice": True}, ()),
    "four claws": (armed(CLAW | {"times": 4}), {"hits": 50}, {}, ()),
    "a follow-up": (
        armed(CLAW | {"times": 2, "follow_up": "bite"}, BITE),
        {"hits": 50},
        {"attack": "claw"},
        ("bite follows",),
    ),
    "a follow-up next round": (
        armed(CLAW | {"follow_up": "bite", "follow_up_next_round": True}, BITE),
        {},
        {"attack": "claw"},
        ("bite earned for its next action",),
    ),
    "by chance": (
        armed(CLAW | {"chance": 60, "ob": 0}, BITE | {"chance": 40}),
        {},
        {"attack": "claw", "by_chance": True},
        ("claw chosen", "bite chosen"),
    ),
    "poison": (
        sword(poison=VENOM),
        {},
        {},
        ("poison delivered", "poison takes hold", "mild poison", "extreme poison"),
    ),
    "two poisoned blows": (
        armed(CLAW | {"times": 2, "poison": VENOM | {"effects": {"penalty": -20}}}),
        {},
        {},
        ("poison delivered", "moderate poison", "severe poison"),
    ),
    "a grapple": (sword(extra_critical={"table": "grapple"}), {}, {}, ("target held",)),
    "regeneration": (
        sword(extra_critical={"table": "heat", "steps": -2}),
        {"regenerates": {"hits": 3, "except": ["heat"]}},
        {},
        ("harm that does not regenerate",),
    ),
    "a casting roll": (
        mage(casting=25, level=9, **BOLT),
        {},
        CAST | {"rushed": True},
        ("spell failure", "cast next round", "cast at the round's end", "the wrong spell"),
    ),
    "resistance by realm": (
        mage(**SLEEP),
        {"level": 5, "rr": {"essence": 30}},
        CAST,
        ("spell failure", "Spell resisted", "Spell takes hold"),
    ),
    "a charge at a sprint": (sword(), {}, {"feet": 55, "pace": "sprint"}, ("too far to strike",)),
}

# The hero's sheet, the orc's, and the declaration. Then what takes the feature from each sheet.
SINGLE = {
    "an extra critical": (sword(extra_critical={"table": "heat"}), {}, {}, sword(), {}),
    "holy": (sword(**HOLY), {"kinds": ["undead"]}, {}, {}, {"kinds": []}),
    "slaying a large foe": (
        sword(ob=130, quality="slaying", against=["troll"]),
        {"kinds": ["troll"], "criticals": "large", "hits": 300},
        {},
        {},
        {"kinds": []},
    ),
    "a shift of severity": (sword(severity_shift=3), {}, {}, sword(), {}),
    "a bolt at a large foe": (
        mage(**BOLT),
        {"criticals": "super-large"},
        CAST,
        {},
        {"criticals": "normal"},
    ),
    "unliving": (sword(), {"unliving": True, "hits": 15}, {}, {}, {"unliving": False}),
    "immunity": (
        sword(extra_critical={"table": "cold"}),
        {"immune": ["cold"]},
        {},
        {},
        {"immune": []},
    ),
    "a breath": (armed(BREATH), {}, {}, armed(BREATH | {"ob": 25}), {}),
    "a couched lance": (
        armed({"weapon": "lance", "ob": 70}, mount={"rate": 90}),
        {},
        {"feet": 30},
        {"mount": None},
        {},
    ),
}


def duel(hero, orc, **rules):
    return Table(fighter("Hero", "party", **hero), fighter("Orc", "orcs", **orc), **rules)


def play_the_round(table, rng):
    """The events of the rest of the round. Any choice takes its default."""
    play = Play(table.fight, table.tables)
    while play.scene.moment.round == table.moment.round:
        for request in (roll.request for roll in play.scene.open_rolls.values()):
            dice = request.dice
            faces = dice.take(iter(lambda sides=dice.sides: rng.randint(1, sides), None))
            play.emit(RollMade(roll=request.roll, source="entered", sides=dice.sides, faces=faces))
        try:
            do_next_step(play)
        except Waiting as waiting:
            if not play.scene.tasks and not play.scene.open_rolls:
                break
            for question in waiting.questions:
                question.accept(play, Response(HOST.name))
    return play


def what_happened(play, hero, orc):
    """The figures and outcomes of a round, read from its events, and the hits that it dealt."""
    blows = [e for e in play.events if isinstance(e, combat.AttackResolved) and e.who == hero]
    names = [e.name for e in play.events if isinstance(e, combat.AttackBegun)]
    harms = [e.effects for e in play.events if harmed_by(e) == orc]
    victim = play[orc]
    figures = {
        "critical": any(blow.criticals for blow in blows),
        "stun": any(each.stun + each.no_parry + each.penalty_stun for each in harms),
        "drop": not victim.standing,
        "kill": victim.status in ("dead", "dying") or victim.dies_in is not None,
        "kill_at_once": victim.status == "dead",
        "bite follows": "bite" in names[1:],
        "target held": any(each.grapple for each in harms),
    }
    seen = {name for name, happened in figures.items() if happened} | {b.result for b in blows}
    return seen.union(*map(told_by, play.events)), sum(each.hits for each in (*blows, *harms))


def harmed_by(event):
    if isinstance(event, combat.CriticalResolved):
        return event.target
    return event.who if isinstance(event, combat.Wounded) else None


def told_by(event):
    match event:
        case combat.Wounded() if "poison" in event.label:
            return "poison takes hold", f"{event.label.split()[0]} poison"
        case combat.Checked() if event.key.startswith("resistance"):
            return "poison delivered", "Spell resisted" if event.passed else "Spell takes hold"
        case combat.Checked() if "spell failure" in event.verdict:
            return ("spell failure",)
        case combat.Checked():
            return event.verdict, f"{event.verdict} chosen"
        case combat.ActionTaken(kind="move"):
            return ("too far to strike",)
        case Marked() if "follows up" in event.key:
            return ("bite earned for its next action",)
        case Marked(key="hits beyond regeneration"):
            return ("harm that does not regenerate",)
    return ()


class Rounds:
    """How often each thing happened when one round was played many times."""

    def __init__(self, table, hero="Hero", rounds=ROUNDS):
        rng, ids = random.Random(1), (table[hero].id, table["Orc"].id)
        played = [what_happened(play_the_round(table, rng), *ids) for _ in range(rounds)]
        self.seen = Counter(what for seen, _ in played for what in seen)
        self.hits = [hits for _, hits in played]

    def at_odds_with(self, odds):
        """The names of the figures that are too far from what happened."""
        rounds, chances = len(self.hits), {name: getattr(odds, name) for name in FIGURES}
        chances |= {each.what: each.chance for each in getattr(odds, "outcomes", ())}
        wrong = [
            name
            for name, chance in chances.items()
            if abs(self.seen[name] - rounds * chance)
            > SIGMAS * sqrt(rounds * chance * max(0, 1 - chance)) + (chance > 0)
        ]
        is_off = abs(fmean(self.hits) - odds.mean_hits) > SIGMAS * stdev(self.hits) / sqrt(rounds)
        return wrong + ["mean_hits"] * is_off


def chances_in(total):
    return {each.what: each.chance for each in total.outcomes}


@pytest.mark.parametrize(("hero", "orc", "action", "outcomes"), SEVERAL.values(), ids=SEVERAL)
def test_the_total_is_what_the_round_brings(hero, orc, action, outcomes):
    table = duel(hero, orc)
    odds = odds_at(table, "Hero", "Orc", **action)
    rounds = Rounds(table.attack("Hero", "Orc", **action).begin())
    assert rounds.at_odds_with(odds.total) == []
    assert set(outcomes) <= chances_in(odds.total).keys()
    assert outcomes or rounds.at_odds_with(odds.blows[0])


@pytest.mark.parametrize(("hero", "orc", "action", "less", "lesser"), SINGLE.values(), ids=SINGLE)
def test_a_blow_is_not_what_it_would_be_without_the_feature(hero, orc, action, less, lesser):
    table = duel(hero, orc)
    (odds,) = odds_at(table, "Hero", "Orc", **action).blows
    (without,) = odds_at(duel(hero | less, orc | lesser), "Hero", "Orc", **action).blows
    rounds = Rounds(table.attack("Hero", "Orc", **action).begin())
    assert (rounds.at_odds_with(odds), bool(rounds.at_odds_with(without))) == ([], True)


def test_the_total_in_rmu():
    claws = armed(CLAW | {"times": 2, "poison": VENOM, "follow_up": "bite"}, BITE)
    table = RmuTable(anna=claws, orc={"hits": 40}, tables=PACK)
    total = odds_at(table, "Anna", "Orc", attack="claw").total
    rounds = Rounds(table.attack("Anna", "Orc", attack="claw").begin(), "Anna", 300)
    assert rounds.at_odds_with(total) == []
    assert chances_in(total)["bite follows"] > 0.1 < chances_in(total)["poison takes hold"]


def test_a_resisted_spell_in_rmu():
    table = RmuTable(anna=mage(casting=20, **SLEEP), orc={"level": 20}, tables=PACK)
    total = odds_at(table, "Anna", "Orc", **CAST).total
    assert (
        Rounds(table.attack("Anna", "Orc", **CAST).begin(), "Anna", 300).at_odds_with(total) == []
    )
    assert total.drop == pytest.approx(chances_in(total)["Spell takes hold"])


def test_the_total_of_a_full_attack_in_d20():
    table = d20.D20Table(d20.knight(bonus=9, bab=11), d20.orc(hits=14))
    odds = odds_at(table, "Knight", "Orc")
    rounds = Rounds(table.attack("Knight", "Orc"), "Knight", 300)
    assert (rounds.at_odds_with(odds.total), bool(rounds.at_odds_with(odds.blows[0]))) == ([], True)
