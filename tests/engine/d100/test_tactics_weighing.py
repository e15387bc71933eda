"""Each trait and each spell effect tips the tactics' choice, played on each clock."""

import pytest

from critlog.events.combat import AttackBegun
from critlog.events.effects import Effects
from support.table import fighter, rigged
from support.tactics import EVERY_CLOCK, Played, dummy

VENOM = {"level": 20, "effects": {"unconscious": True}}
BITE = {"weapon": "bite", "ob": 100, "chance": 0}
SLEEP = {"name": "Sleep", "level": 1, "resist": True, "effects": {"stun": 1}}


def first_used(clock, hero, *others, **rules):
    return Played(hero, *others, clock=clock, **rules).until_after(2).used(hero["name"])[0]


def caster(effects, **spell):
    spells = [{"name": "Spell", "level": 1, "effects": effects} | spell]
    return fighter("Mage", "a", level=9, pp=1, ob=20, spell=spells)


@EVERY_CLOCK
@pytest.mark.parametrize(
    ("special", "foe", "spoils_it"),
    [
        ({"pair": "other"}, {}, None),
        ({"times": 2}, {}, None),
        ({"along_with": "bite"}, {}, None),
        ({"follow_up": "bite"}, {}, None),
        ({"severity_shift": 2}, {}, None),
        ({"extra_critical": {"table": "heat"}}, {}, {"immune": ["heat"]}),
        ({"quality": "slaying", "against": ["orc"]}, {"kinds": ["orc"]}, {}),
        ({"poison": VENOM}, {}, {"unliving": True}),
    ],
    ids=lambda value: next(iter(value or ["-"])),
)
def test_a_lesser_weapon_is_chosen_for_what_it_brings(clock, special, foe, spoils_it):
    lines = [{"weapon": "mace", "name": "plain", "ob": 100}, BITE]
    lines += [{"weapon": "mace", "name": "other", "ob": 10}]
    lines += [{"weapon": "mace", "name": "special", "ob": 95} | special]

    def chosen(**sheet):
        hero, orc = fighter("Hero", "a", attack=lines), fighter("Orc", "b", ob=-99, db=30, **sheet)
        return first_used(clock, hero, orc)

    assert chosen(**foe) == "special"
    assert spoils_it is None or chosen(**spoils_it) == "plain"


@EVERY_CLOCK
def test_fire_is_used_on_one_who_regenerates_all_else(clock):
    lines = [{"weapon": "claw", "ob": 125}, {"weapon": "fire bolt", "ob": 65}]

    def chosen(**sheet):
        troll = fighter("Troll", "b", ob=-99, criticals="super-large", **sheet)
        return first_used(clock, fighter("Imp", "a", attack=lines), troll)

    assert (chosen(), chosen(regenerates={"hits": 12, "except": ["heat"]})) == ("claw", "fire bolt")


@EVERY_CLOCK
def test_a_slaying_bolt_is_cast_at_its_kind(clock):
    bolt = {"level": 1, "weapon": "fire bolt"}
    spells = [
        bolt | {"name": "Bolt", "ob": 80},
        bolt | {"name": "Bane", "ob": 75, "against": ["orc"]},
    ]
    mage = fighter("Mage", "a", level=9, pp=9, ob=0, spell=spells)
    chosen = [first_used(clock, mage, dummy(kinds=[kind])) for kind in ("orc", "elf")]
    assert chosen == ["Bane", "Bolt"]


@EVERY_CLOCK
@pytest.mark.parametrize(
    ("effects", "wound"),
    [
        ({"heal": "4d10"}, {"hits": 60}),
        ({"heal_each_round": 8, "rounds": 5}, {"hits": 60}),
        ({"stop_bleeding": 6}, {"bleed": 6}),
        ({"relieve_stun": 3}, {"stun": 5}),
        ({"wake": True}, {"unconscious": True}),
        ({"mend": "serious"}, {"penalty": -40}),
        ({"delay_death": 20}, {"dies_in": 4}),
    ],
    ids=lambda value: next(iter(value)),
)
def test_a_cure_goes_to_the_friend_who_needs_it_and_is_otherwise_kept(clock, effects, wound):
    def table():
        return Played(caster(effects), fighter("Knight", "a", ob=130), dummy(db=90), clock=clock)

    assert "Spell" not in table().until_after(1).used("Mage")
    cast = table().hurt("Knight", **wound).until_after(2).actions("Mage")[0]
    assert (cast.attack, cast.target) == ("Spell", "c2")


@EVERY_CLOCK
@pytest.mark.parametrize(
    "effects",
    [{"db": 30}, {"ob": 30}, {"shield": 25}, {"deflect": 100}, {"haste": True}, {"speed": True}],
    ids=lambda value: next(iter(value)),
)
def test_a_ward_for_a_group_goes_to_those_who_fight(clock, effects):
    mage = caster(effects | {"rounds": 5}, targets=2)
    cast = mage, fighter("Knight", "a", count=2), dummy(db=90)
    first = Played(*cast, clock=clock).until_after(2).actions("Mage")[0]
    assert (first.attack, set(first.aimed_at)) == ("Spell", {"c2", "c3"})


@EVERY_CLOCK
def test_a_spells_shield_goes_to_one_who_has_none(clock):
    friends = fighter("Knight", "a", ob=130, shield="full"), fighter("Squire", "a")
    table = Played(caster({"shield": 25}), *friends, dummy(db=90), clock=clock).until_after(2)
    assert table.actions("Mage")[0].target == table["Squire"].id


@EVERY_CLOCK
def test_resistance_is_raised_only_against_a_foe_who_calls_for_it(clock):
    cast = caster({"rr": 30}), fighter("Knight", "a")
    foes = dummy(db=90), dummy(db=90, level=9, pp=90, spell=[SLEEP])
    assert [first_used(clock, *cast, foe) for foe in foes] == ["broadsword", "Spell"]


@EVERY_CLOCK
def test_a_curse_and_a_harmful_item_are_used_on_a_foe(clock):
    flask = {"name": "Flask", "effects": {"hits": 60, "stun": 2}}
    heroes = caster({"ob": -40, "rounds": 5}), fighter("Hero", "a", ob=20, item=[flask])
    foe = fighter("Orc", "b", db=90, ob=80, attack=[{"weapon": "tiny", "ob": 120}])
    assert [first_used(clock, hero | {"db": 200}, foe) for hero in heroes] == ["Spell", "Flask"]


@EVERY_CLOCK
def test_a_spell_that_would_likely_fail_is_not_cast(clock):
    def chosen(level):
        spell = {"name": "Bolt", "level": level, "casting": 40, "weapon": "fire bolt", "ob": 120}
        mage = fighter("Mage", "a", level=9, pp=90, ob=60, spell=[spell])
        return first_used(clock, mage, dummy())

    assert (chosen(1), chosen(14)) == ("Bolt", "broadsword")


@EVERY_CLOCK
def test_a_breath_catches_a_group_as_often_as_it_has_uses(clock):
    breath = {"weapon": "fire ball", "name": "breath", "ob": 60, "area": True, "uses": 1}
    drake = fighter("Drake", "a", db=200, attack=[{"weapon": "bite", "ob": 60}, breath])
    table = Played(drake, dummy(count=3), clock=clock).until_after(3)
    assert table.used("Drake")[:2] == ["breath", "bite"]
    assert sum(begun.name == "breath" for begun in table.all(AttackBegun)) == 3


@pytest.mark.parametrize("clock", ["phases", "sphere"])
def test_the_hasted_attack_twice(clock):
    table = Played(fighter("Hero", "a", haste=True), dummy(db=200), clock=clock).until_after(1)
    assert table.kinds("Hero") == ["attack", "attack"]


@EVERY_CLOCK
@pytest.mark.parametrize(("skill", "struggles"), [(100, True), (0, False)])
def test_the_held_struggle_when_that_is_likely_to_free_them(clock, skill, struggles):
    mace = [{"weapon": "mace", "ob": 110}]
    held = dummy("Hero", "a", attack=mace, skills={"contortions": skill})
    tables = rigged(Effects(grapple=50), cell="1AS")
    one_grip = [{"weapon": "broadsword", "ob": 200, "uses": 1}, {"weapon": "tiny", "ob": -200}]
    table = Played(held, dummy(attack=one_grip, db=20), clock=clock, tables=tables).until_after(3)
    assert ("break free" in table.kinds("Hero")) == struggles


@EVERY_CLOCK
def test_a_broken_weapon_gives_way_to_the_next(clock):
    lines = [
        {"weapon": "mace", "ob": 100, "breakage": 9, "strength": 0},
        {"weapon": "dagger", "ob": 50},
    ]
    cast = dummy("Hero", "a", attack=lines, db=900), dummy(db=900, immobile=True, attack=[])
    table = Played(*cast, clock=clock, breakage=True).until_after(60)
    assert "mace" in table["Hero"].broken
    assert table.used("Hero")[-1] == "dagger"
