"""The books' codes, and the readings that a list leaves open."""

import pytest

from critlog.engine.campaign.npc_lists.codes import Codes, check_codes
from critlog.events.errors import InputError
from critlog.tables.npc_codes import shipped_codes
from support.npc_lists import attacks, report, said, sheets
from support.table import PACK


def one(headings, cells, **options):
    (sheet,) = sheets(f"Name\tHits\t{headings}\nFoe\t50\t{cells}".replace("|", "\t"), **options)
    return sheet


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("+60 Broadsword, short bow (45)", [("broadsword", 60), ("short bow", 45)]),
        ("mace 60 dagger -5", [("mace", 60), ("dagger", -5)]),
        ("60 mace 45 sling", [("mace", 60), ("sling", 45)]),
        (
            "50cl / 40Cl / 30ba / 20SBa",
            [("club", 50), ("claw", 40), ("battle axe", 30), ("ram", 20, 1)],
        ),
        (
            "70lcb/60LCr/50ss/40SSt",
            [("light crossbow", 70), ("crush", 60, 3), ("short sword", 50), ("sting", 40, 1)],
        ),
        ("+90 Huge Trample/Stomp", [("crush", 90, 4)]),
        ("claws (large) +40; 30 2h", [("claw", 40, 3), ("two-handed sword", 30)]),
        ("60 bite_large & 50 cutlass", [("bite", 60, 3), ("scimitar", 50)]),
        ("60 rusty short sword / 50 tail bash", [("short sword", 60), ("ram", 50)]),
        ("80We", [("broadsword", 80)]),
        ("0xx", []),
    ],
)
def test_attacks(cell, expected):
    assert attacks(one("Attacks", cell)) == expected


@pytest.mark.parametrize("written", ["both 10", "Both10"])
def test_both_makes_the_two_attacks_before_it(written):
    *_, both = one("Attacks", f"70LCl 60 / 50LBi 30 / {written}").attacks
    assert (both.name, both.weapon, both.ob) == ("claw and bite", "claw", 70)
    assert both.traits == {"chance": 10, "along_with": "bite"}


def test_a_creatures_attack_pattern_becomes_traits():
    cell = "70LCl(2x) 60 / 50LBi\u00ab / 40MGr 40 / 90HCr(2D)\u221a"
    claw, bite, grapple, crush = one("Attacks", cell).attacks
    assert claw.traits == {"times": 2, "chance": 60, "follow_up": "bite"}
    assert grapple.traits == {"chance": 40, "follow_up": "crush", "follow_up_next_round": True}
    assert (bite.traits, crush.traits, crush.multiplier) == ({"chance": 0}, {"chance": 0}, 2)


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("Weapon|OB", "claw/bite|85/55", [("claw", 85), ("bite", 55)]),
        ("Weapons|OB", "30 sling|40", [("sling", 30), ("broadsword", 40)]),
        ("Weapon|OB", "+10 mace|70", [("mace", 70)]),
        ("Weapon|Melee OB|Missile OB", "spear/long bow|60|45", [("spear", 60), ("long bow", 45)]),
        ("OB 2|Weapon 1|OB 1|Weapon 2", "30|mace|50|whip", [("mace", 50), ("whip", 30)]),
        ("Primary OB|Secondary OB|Missile OB", "50ma|30da|0", [("mace", 50), ("dagger", 30)]),
        (
            "Attack 2 name|Attack 1 OB|Attack 1 name|2nd OB",
            "whip|50|mace|30",
            [("mace", 50), ("whip", 30)],
        ),
        ("Mace|Long bow OB", "50|40", [("mace", 50), ("long bow", 40)]),
    ],
)
def test_weapons_and_obs_in_columns_of_their_own(headings, cells, expected):
    assert attacks(one(headings, cells)) == expected


def test_an_attack_that_is_not_read_is_named_and_kept_in_the_notes():
    data = "Name,Hits,Attacks\nFoe,50,60 MBi / Poison / 40 scythe / mace"
    (foe,) = sheets(data)
    assert attacks(foe) == [("bite", 60, 2)]
    assert foe.notes == "Attacks: Poison; Attacks: 40 scythe; Attacks: mace"
    assert '"40 scythe" under Attacks was not read' in said(data)
    assert report(data).unknown_codes == ["scythe"]


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("Size/Crit", "H/SL@", ("huge", "super-large", 0, ("stun",))),
        ("Size/Crit", "S / I", ("small", "normal", 1, ())),
        ("Size/Crit", "M/#", ("medium", "normal", 0, ("stun", "bleeding"))),
        ("Size/Crit", "L/\u2014", ("large", "normal", 0, ())),
        ("Size|Crit", "Large|LA", ("large", "large", 0, ())),
        ("Size|Crit", "M|@", ("medium", "normal", 0, ("stun",))),
        ("Crit", "Huge", ("huge", "super-large", 0, ())),
        ("Size", "large", ("large", "large", 0, ())),
        ("Size", "Super Large", ("huge", "super-large", 0, ())),
        ("Immune", "fire, stun/hits/rd", ("medium", "normal", 0, ("heat", "stun", "bleeding"))),
    ],
)
def test_size_criticals_and_immunities(headings, cells, expected):
    foe = one(headings, cells)
    assert (foe.size, foe.criticals, foe.critical_reduction, foe.immune) == expected


def test_a_large_creature_never_takes_man_sized_criticals_unsaid():
    assert "man-sized criticals, despite its size: Horse" in said(
        "Name,Hits,Size/Crit\nHorse,90,L/-"
    )
    assert one("Size", "L", columns={"Size": "size"}).criticals == "normal"


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("AT (DB)|Shield", "13 (35s)|Y", (15, "normal", 0)),
        ("AT (DB)|Shield", "13 (35s)|full", (10, "full", 0)),
        ("DB|Sh", "45|Y10", (15, "normal", 10)),
        ("DB|Shield", "45|25", (20, "full", 0)),
        ("DB|Shield", "45|wall", (45, "wall", 0)),
        ("DB|Shield", "5|yes", (5, "normal", 0)),
        ("DB|Shield", "45|0", (45, None, 0)),
    ],
)
def test_shields(headings, cells, expected):
    foe = one(headings, cells)
    assert (foe.db, foe.shield, foe.shield_bonus) == expected


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("St|Qu|SD|Co", "+5|+10|-2|+5", (10, -2, 90)),
        ("St|Qu|SD|Co", "5|10|0|0", (10, 0, 50)),
        ("St|Qu|SD|Co", "88|92|22|25", (6, -2, 25)),
        ("qu|sd|co", "5|2|80", (5, 2, 80)),
        ("Qu|SD", "92 (+10)|74/90", (10, 1, 50)),
        ("Qu bonus|SD stat", "35|20", (35, -3, 50)),
    ],
)
def test_stats_and_bonuses(headings, cells, expected):
    foe = one(headings, cells)
    assert (foe.qu, foe.sd, foe.co) == expected


@pytest.mark.parametrize(
    ("cell", "d100", "rmu"),
    [
        ("No", 1, 1),
        ("SL", 5, 3),
        ("Rigid leather armour", 9, 6),
        ("chain (14)", 14, 8),
        ("Pl/19", 19, 10),
    ],
)
def test_armour_in_each_edition(cell, d100, rmu):
    assert (one("AT", cell).at, one("AT", cell, system="rmu").at.torso) == (d100, rmu)


def test_one_editions_at_is_never_silently_the_others():
    low, high = "Name,Hits,AT\nScout,40,8", "Name,Hits,AT\nScout,40,8\nKnight,90,17"
    assert "read as d100's AT 1-20" in said(low)
    assert "read as RMU's AT 1-10" in said(low, system="rmu")
    assert sheets(low, name="npcs-rmu.csv")[0].at.torso == 8
    assert sheets(low, columns={"AT": "AT 1-10"})[0].at == 13
    assert [sheet.at.torso for sheet in sheets(high, system="rmu")] == [3, 10]
    assert "Assumed AT 3 (soft leather) for d100's AT 8: Scout." in said(high, system="rmu")


def test_in_rmu_size_does_the_work_of_large_criticals_and_a_stat_is_no_bonus():
    giant = one("Crit|Attacks|Qu", "LA|90LCl|92", system="rmu")
    assert (giant.size, giant.attacks[0].size, giant.qu, giant.notes) == (
        "large",
        "big",
        0,
        "Qu: 92",
    )


def test_the_gms_codes_come_first_in_each_list():
    codes = {"sp": "trident", "Kette": "chain", "Fell": "4", "riesig": "huge", "\u2020": "II"}
    foe = one("OB|AT|Size|Crit", "60sp|kette|riesig|\u2020", codes=codes)
    assert (attacks(foe), foe.at, foe.size, foe.critical_reduction) == (
        [("trident", 60)],
        13,
        "huge",
        2,
    )
    assert one("AT", "Fell", codes=codes).at == 4
    with pytest.raises(InputError, match='"kr" can\'t stand for "spaer"'):
        check_codes({"kr": "spaer"}, PACK)


@pytest.mark.parametrize("edition", ["d100", "rmu"])
def test_each_shipped_code_is_read(edition):
    codes, lists = Codes({}, PACK.of_edition(edition)), shipped_codes()
    assert all(map(codes.weapon, (*lists["weapons"], *lists["creature_attacks"])))
    for name, heading in (
        ("sizes", "Size"),
        ("criticals", "Crit"),
        ("immunities", "Immune"),
        ("armour", "AT"),
    ):
        rows = "".join(f"\nFoe {n},9,{code}" for n, code in enumerate(lists[name]))
        found = report(f"Name,Hits,{heading}{rows}", system=edition)
        assert (len(found.entries), found.unknown_codes) == (len(lists[name]), [])
