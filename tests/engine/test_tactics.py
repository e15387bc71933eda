"""The built-in tactics of d100 and RMU: what they choose, and what they may know."""

import pytest

from critlog.engine.combat.declaration_form import suggestion, suggestions
from critlog.engine.kernel.outlook import Outlook
from critlog.engine.rules.tactics.expected_harm import ArmourFacts, Edge, expected_toll
from critlog.events.combat import AttackBegun
from critlog.events.commands import DealWound
from critlog.events.effects import Effects
from support.table import Table, fighter, rigged
from support.tactics import Played

MISS = 10
BOTH = pytest.mark.parametrize("clock", ["phases", "rmu"])
HEAL = {"name": "Mend", "level": 1, "casting": 90, "effects": {"heal": "4d10"}}
BREATH = {"weapon": "fire ball", "name": "breath", "ob": 40, "area": True, "uses": 1}


def one(name, side, **sheet):
    """A fighter whose sheet reads in either system."""
    return {k: v for k, v in fighter(name, side, **sheet).items() if k != "co"}


def choice(table, who):
    return suggestion(Outlook(table.fight, table[who]), table.tables)


def kinds_chosen(table, who):
    return [a.kind for a in suggestions(Outlook(table.fight, table[who]), table.tables)]


def aim(table, who):
    return table.fight.scene.combatants[choice(table, who).target].sheet.name


def hurt(table, who, **effects):
    table.do(DealWound(who=who, effects=Effects(**effects)))
    return table


def after_a_round(*combatants, blows):
    """The table in round 2, after each of these attacks has missed."""
    table = Table(*(c | {"db": 30} for c in combatants))
    for who, target in blows.items():
        table.attack(who, target, modifier=-200)
    return table.begin().roll(*[MISS] * len(blows))


def test_the_harm_to_expect_is_the_tables_mean():
    tables = rigged(Effects(hits=2, dies_in=0)).of_edition("d100")  # over 100: 10 hits, and death
    toll = expected_toll(tables, Edge("broadsword"), ArmourFacts(1), bonus=40)
    assert toll == pytest.approx((12 * 0.4, 0.4))
    assert expected_toll(tables, Edge("broadsword", cap=100), ArmourFacts(1), bonus=40) == (0, 0)


@BOTH
def test_the_weapon_suits_the_foe(clock):
    lines = [{"weapon": "fire bolt", "ob": 100}, {"weapon": "claw", "ob": 70}]

    def against(**foe):
        table = Table(one("Imp", "a", attack=lines), one("Orc", "b", **foe), clock=clock)
        return choice(table, "Imp").attack

    assert (against(), against(immune=["heat"])) == ("fire bolt", "claw")


def test_a_holy_weapon_is_drawn_against_its_kind():
    holy = {"weapon": "mace", "ob": 90, "quality": "holy", "against": ["undead"]}
    paladin = one("Paladin", "a", attack=[{"weapon": "broadsword", "ob": 100}, holy])
    tables = (Table(paladin, one("Foe", "b", kinds=[kind])) for kind in ("orc", "undead"))
    assert [choice(table, "Paladin").attack for table in tables] == ["broadsword", "mace"]


@pytest.mark.parametrize(
    "secret",
    [{"hits": 5}, {"db": 150}, {"at": 10}, {"ob": 200}, {"immune": ["heat"]}, {"level": 30}],
    ids=lambda secret: next(iter(secret)),
)
@BOTH
def test_a_players_defaults_tell_nothing_of_a_secret_sheet(clock, secret):
    bolt = {"name": "Bolt", "level": 1, "weapon": "fire bolt", "ob": 95}
    mage = one("Mage", "party", player="Ann", level=9, pp=9, spell=[bolt], ob=80)

    def form(**sheet):
        table = Table(mage, one("Orc", "orcs"), one("Ogre", "orcs", **sheet), clock=clock)
        return hurt(table, "Ogre", hits=2).question("Mage").form()

    assert form(**secret) == form()


@BOTH
def test_a_weak_foe_draws_the_blows_of_those_who_know_it(clock):
    foes = one("Orc", "orcs"), one("Runt", "orcs", hits=10, secret=False)
    assert aim(Table(one("Knight", "party", player="Ann"), *foes, clock=clock), "Knight") == "Runt"


def test_a_declaration_changes_nobody_elses_defaults():
    table = Table(one("Knight", "a"), one("Squire", "a"), one("Orc", "b"), one("Ogre", "b"))
    before = [choice(table, who) for who in ("Squire", "Orc")]
    table.attack("Knight", "Ogre", parry=50)
    assert [choice(table, who) for who in ("Squire", "Orc")] == before


def test_the_free_take_the_flank_of_a_busy_foe_and_the_held_do_not():
    cast = one("Knight", "a"), one("Squire", "a"), one("Orc", "b", shield="full"), one("Ogre", "b")
    free = after_a_round(*cast, blows={"Knight": "Orc", "Orc": "Knight", "Ogre": "Knight"})
    assert [choice(free, who).position for who in ("Knight", "Squire")] == ["front", "flank"]
    held = after_a_round(*cast, blows={"Orc": "Knight", "Ogre": "Squire"})
    assert choice(held, "Squire").position == "front"


def test_a_forms_flank_goes_with_the_suggested_target_alone():
    def position_against(target):
        cast = one("Knight", "a"), one("Squire", "a"), one("Orc", "b"), one("Ogre", "b", db=90)
        table = after_a_round(*cast, blows={"Orc": "Knight"})
        return table.attack("Squire", target)["Squire"].orders[0].action.position

    assert (position_against("Orc"), position_against("Ogre")) == ("flank", "front")


def test_a_flank_is_lost_with_a_change_of_target():
    table = Table(one("Knight", "a"), one("Orc", "b"), one("Ogre", "b"))
    hurt(table.attack("Knight", "Orc", position="flank").others_wait(), "Orc", dies_in=0)
    table.begin().answer("Knight", target="Ogre")
    assert table.last(AttackBegun).target == table["Ogre"].id
    assert "flank" not in table.offence


def test_no_more_than_four_pick_one_foe_out_of_a_line():
    foes = one("Orc", "b", count=3), one("Runt", "b", hits=10)
    table = Table(one("Guard", "a", count=8), *foes)
    assert [aim(table, f"Guard {n}") for n in range(1, 9)].count("Runt") == 4


def test_it_parries_a_dangerous_foe_and_not_a_feeble_one():
    def parry(ob):
        cast = one("Knight", "a", ob=100, hits=30), one("Orc", "b", ob=ob, hits=300)
        return choice(after_a_round(*cast, blows={"Orc": "Knight"}), "Knight").parry

    assert parry(-80) == 0 < parry(100)


def test_in_rmu_one_whose_blow_is_hopeless_parries_with_all_that_it_has():
    cast = one("Guard", "a", ob=30, db=40), one("Orc", "b", ob=50, db=150)
    table = Played(*cast, clock="rmu").until_after(1)
    assert choice(table, "Guard").parry == 30


@BOTH
def test_a_stranger_who_has_withstood_a_spell_is_not_tried_again_at_once(clock):
    sleep = {"name": "Sleep", "level": 1, "resist": True, "effects": {"unconscious": True}}
    sleep |= {"casting": 150} if clock == "rmu" else {}
    mage = one("Mage", "a", player="Ann", level=9, pp=90, ob=90, db=300, spell=[sleep])
    table = Played(mage, one("Wight", "b", unliving=True, db=300), clock=clock).until_after(2)
    assert table.used("Mage")[:2] == ["Sleep", "broadsword"]


@BOTH
def test_a_breath_is_kept_for_a_group(clock):
    drake = one("Drake", "a", attack=[{"weapon": "bite", "ob": 90}, BREATH])
    lone, group = (Table(drake, one("Guard", "b", count=n), clock=clock) for n in (1, 3))
    assert choice(lone, "Drake").attack == "bite"
    assert (choice(group, "Drake").attack, len(choice(group, "Drake").others)) == ("breath", 2)


def test_a_breath_is_not_wasted_at_long_range():
    drake = one("Drake", "a", attack=[{"weapon": "bite", "ob": 90}, BREATH])
    far, near = (Table(drake, one("Guard", "b", count=3), distance=feet) for feet in (150, 50))
    assert (choice(far, "Drake").kind, choice(near, "Drake").attack) == ("move", "breath")


def test_no_ball_is_thrown_into_a_melee():
    ball = {"name": "Ball", "level": 1, "weapon": "fire ball", "ob": 90}
    cast = one("Mage", "a", level=9, pp=9, spell=[ball], ob=0), one("Knight", "a"), one("Orc", "b")
    assert choice(Table(*cast), "Mage").kind == "cast"
    assert choice(after_a_round(*cast, blows={"Knight": "Orc"}), "Mage").kind == "attack"


@BOTH
def test_a_healer_heals_when_that_is_worth_more_than_its_blow(clock):
    priest = one("Priest", "a", level=9, pp=9, ob=10, spell=[HEAL])
    table = Table(priest, one("Knight", "a"), one("Orc", "b"), clock=clock)
    assert choice(hurt(table, "Knight", hits=3), "Priest").kind == "attack"
    assert choice(hurt(table, "Knight", hits=60), "Priest").attack == "Mend"
    assert aim(table, "Priest") == "Knight"


def test_haste_goes_to_one_who_strikes_and_does_not_bleed():
    haste = {"name": "Haste", "level": 1, "effects": {"haste": True, "rounds": 3}}
    mage = one("Mage", "a", level=9, pp=9, ob=0, spell=[haste])
    table = Table(mage, one("Knight", "a", ob=120), one("Squire", "a"), one("Orc", "b"))
    assert aim(table, "Mage") == "Knight"
    assert aim(hurt(table, "Knight", bleed=3), "Mage") == "Squire"


@BOTH
def test_morale_breaks_at_its_share_of_the_side(clock):
    table = Table(one("Knight", "a"), one("Orc", "b", count=4, morale=50), clock=clock)
    assert choice(hurt(table, "Orc 1", dies_in=0), "Orc 4").kind == "attack"
    assert choice(hurt(table, "Orc 2", unconscious=True), "Orc 4").kind == "flee"
    assert "Its morale is broken." in table.question("Orc 4").form().detail


@pytest.mark.parametrize(
    ("kinds", "wound", "does"),
    [
        ([], {}, "flee"),
        ([], {"prone": True}, "stand"),
        ([], {"useless": "leg"}, "surrender"),
        (["animal"], {"useless": "leg"}, "attack"),
    ],
)
def test_one_alone_breaks_at_its_share_of_its_hits(kinds, wound, does):
    table = Table(one("Knight", "a"), one("Foe", "b", morale=50, kinds=kinds))
    assert choice(hurt(table, "Foe", hits=49), "Foe").kind == "attack"
    assert choice(hurt(table, "Foe", hits=1, **wound), "Foe").kind == does


def test_morale_counts_no_friend_whom_the_player_has_not_seen():
    def choice_of_scout(*hidden):
        cast = one("Scout", "a", player="Ann", morale=50), one("Guide", "a"), one("Orc", "b")
        return choice(hurt(Table(*cast, *hidden), "Guide", dies_in=0), "Scout").kind

    assert choice_of_scout() == choice_of_scout(one("Ally", "a", hidden=True)) == "flee"


def test_an_animal_neither_parries_nor_surrenders():
    def choices(kinds):
        beast = one("Beast", "b", kinds=kinds, attack=[{"weapon": "claw", "ob": 160}])
        table = after_a_round(one("Knight", "a", ob=130), beast, blows={"Knight": "Beast"})
        parries, stunned = choice(table, "Beast").parry > 0, hurt(table, "Beast", stun=1)
        maimed = hurt(Table(one("Knight", "a"), beast), "Beast", useless="weapon arm")
        hurt(maimed, "Beast", useless="shield arm")
        return parries, choice(stunned, "Beast").kind, choice(maimed, "Beast").kind

    assert choices([]) == (True, "parry", "surrender")
    assert choices(["animal"]) == (False, "wait", "flee")


@pytest.mark.parametrize("nature", [{"kinds": ["animal"]}, {"unliving": True}])
def test_first_aid_falls_to_those_who_can_give_it(nature):
    cast = one("Beast", "a", **nature), one("Keeper", "a"), one("Orc", "b")
    table = hurt(hurt(Table(*cast), "Keeper", bleed=2), "Orc", dies_in=0)
    assert [choice(table, who).kind for who in ("Beast", "Keeper")] == ["wait", "first aid"]


def test_a_fight_is_not_played_on_for_a_beast_that_nobody_will_tend():
    def default(**sheet):
        table = Table(one("Beast", "a", **sheet), one("Orc", "b"))
        hurt(hurt(table.others_wait(), "Beast", bleed=1), "Orc", dies_in=0).begin()
        return table.question().form().fields[0].default

    assert (default(), default(kinds=["animal"])) == ("play on", "end")


def test_one_who_is_stunned_and_down_gets_up():
    table = hurt(Table(one("Knight", "a"), one("Orc", "b")), "Knight", stun=2, prone=True)
    assert choice(table, "Knight").kind == "stand"


@pytest.mark.parametrize(("bonus", "stun", "pays"), [(60, 2, True), (60, 1, False), (10, 2, False)])
def test_stun_is_shaken_off_when_that_pays(bonus, stun, pays):
    table = Table(one("Knight", "a", skills={"stunned maneuvering": bonus}), one("Orc", "b"))
    chosen = kinds_chosen(hurt(table, "Knight", stun=stun), "Knight")
    assert chosen == ["parry", "shake off stun"][: 1 + pays]


def test_one_who_cannot_parry_only_shakes_off_stun():
    knight = one("Knight", "a", skills={"stunned maneuvering": 60})
    table = hurt(after_a_round(knight, one("Orc", "b"), blows={"Orc": "Knight"}), "Knight", stun=3)
    assert kinds_chosen(table, "Knight") == ["parry", "shake off stun"]
    assert kinds_chosen(hurt(table, "Knight", no_parry=2), "Knight") == ["shake off stun"]


def test_a_breath_misses_whoever_is_far_from_its_target():
    foes = one("Guard", "b"), one("Archer", "b", ahead=-20), one("Cook", "b", ahead=-30)
    table = Table(one("Drake", "a", attack=[BREATH]), *foes, distance=30)
    table.attack("Drake", "Guard", others=["Archer", "Cook"]).begin()
    assert [begun.target for begun in table.all(AttackBegun)] == ["c2", "c3"]


def test_a_friends_blow_does_not_make_it_a_target():
    cast = one("Knight", "a"), one("Squire", "a", hits=10), one("Orc", "b")
    table = after_a_round(*cast, blows={"Squire": "Knight"})
    assert aim(table, "Knight") == aim(hurt(table, "Knight", stun=1), "Knight") == "Orc"


def test_a_fight_is_not_played_on_for_one_who_would_bleed_and_regenerate_for_ever():
    troll = one("Troll", "a", player="Ann", regenerates={"hits": 3})
    table = Table(one("Wight", "a", unliving=True), troll, one("Orc", "b")).others_wait()
    hurt(hurt(table, "Troll", bleed=1, unconscious=True), "Orc", dies_in=0).begin()
    assert table.question().form().fields[0].default == "end"
