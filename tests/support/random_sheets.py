"""Random `[[combatant]]` entries for each system. With `markers`, its numbers are easy to find."""

from .random_creatures import as_creature

SECRET_HITS, SECRET_OB, SECRET_DB, SECRET_QUICKNESS = 71_717, 82_828, 93_939, 64_646
SECRET_NUMBERS = (SECRET_HITS, SECRET_OB, SECRET_DB, SECRET_QUICKNESS)

_MELEE = ("broadsword", "dagger", "two-handed sword", "halberd", "mace", "spear", "bite", "strikes")
_RANGED = ("long bow", "javelin", "sling", "light crossbow")
_HELPFUL_SPELLS = (
    {"name": "Mend", "level": 1, "effects": {"heal": "3d10+1", "mend": "serious", "wake": True}},
    {"name": "Calm", "level": 1, "instant": True, "effects": {"relieve_stun": 2, "deflect": 40}},
    {"name": "Ward", "level": 1, "targets": 3, "effects": {"db": 20, "ob": 10, "rounds": 2}},
    {"name": "Haste", "level": 1, "effects": {"haste": True, "shield": 25, "rounds": 2}},
    {"name": "Speed", "level": 1, "effects": {"speed": True, "rounds": 1}},
    {"name": "Drain", "level": 1, "effects": {"hits": 5, "heal": "1d6", "db": -5}},
)
_FEATS = (
    {},
    {"stunned maneuvering": 60, "adrenal speed": 90},
    {"adrenal strength": 90, "adrenal quickdraw": 90},
)
_ITEMS = (
    {"name": "Leaf", "doses": 2, "effects": {"heal": "2d10", "stop_bleeding": 3, "antidote": True}},
    {"name": "Root", "effects": {"heal_each_round": 3, "rounds": 3, "delay_death": 2}},
    {"name": "Tonic", "self_only": True, "effects": {"relieve_stun": 3, "haste": True, "hits": 2}},
)
_PLACES = (
    *[{}] * 3,
    {"ahead": 60, "stride": 20},
    {"ahead": -30, "cover": "full hard"},
    {"mount": {"rate": 90}},
    {"cover": "half soft", "exhaustion_points": 4},
)
_SPELLS = (
    {"name": "Bolt", "level": 2, "weapon": "fire bolt", "ob": 140},
    {"name": "Ball", "level": 4, "weapon": "cold ball", "ob": 140},
    {"name": "Daze", "level": 1, "resist": True, "effects": {"stun": 1}},
    {"name": "Word", "level": 1, "instant": True},
    {
        "name": "Dart",
        "level": 3,
        "casting": 20,
        "realm": "essence",
        "weapon": "fire bolt",
        "ob": 140,
    },
    {"name": "Doze", "level": 1, "casting": 10, "resist": "essence", "effects": {"stun": 1}},
)


def d100_sheet(rng, markers):
    weapons = [rng.choice(_MELEE), rng.choice(_RANGED)][: rng.randint(1, 2)]
    rng.shuffle(weapons)
    sheet = {
        "level": rng.randint(1, 10),
        "hits": rng.randint(30, 90),
        "at": rng.randint(1, 20),
        "db": rng.randint(-5, 30),
        "qu": rng.randint(-3, 10),
        "shield": rng.choice([None, "target", "full"]),
        "gear": rng.choice([None, [], ["helm"]]),
        "ambush": rng.choice([0, 0, 6]),
        "size": rng.choice(["medium", "medium", "small", "big"]),
        "criticals": rng.choice(["normal"] * 5 + ["large"]),
        "skills": {"missile parry": rng.choice([0, 40]), "climbing": 30} | rng.choice(_FEATS),
        "attack": [
            {"weapon": weapon, "ob": rng.randint(60, 130), "ranks": rng.randint(0, 20)}
            for weapon in weapons
        ],
    }
    sheet = as_creature(rng, sheet)
    sheet |= rng.choice(_PLACES)
    sheet |= rng.choice([{}, {}, {}, {"haste": True}, {"critical_reduction": 2}])
    if rng.random() < 0.3:
        sheet |= {"pp": 8, "spell": rng.sample(_SPELLS + _HELPFUL_SPELLS, 3)}
    if rng.random() < 0.3:
        sheet["item"] = rng.sample(_ITEMS, 2)
    if markers:
        sheet |= {"hits": SECRET_HITS, "db": SECRET_DB, "qu": SECRET_QUICKNESS, "notes": "zq"}
        sheet["attack"] = [line | {"ob": SECRET_OB} for line in sheet["attack"]]
    return sheet


_D20_WEAPONS = ("longsword", "dagger", "halberd", "scimitar", "unarmed", "claw")
_D20_RANGED = ("longbow", "javelin", "heavy crossbow", "bite")
_D20_FEATS = (
    [],
    ["combat expertise", "improved trip"],
    ["combat expertise", "improved combat expertise", "overcome critical immunity"],
    ["improved unarmed combat (strikes)", "improved grapple"],
)
_D20_SPELLS = ("cure light wounds", "cure serious wounds", "restoration", "heal", "regeneration")


def d20_sheet(rng, markers):
    weapons = [rng.choice(_D20_WEAPONS), rng.choice(_D20_RANGED)][: rng.randint(1, 2)]
    rng.shuffle(weapons)
    damages = ("1d8+3", "2d6+4", "1d4-1", "1d8+1d6+2")
    sheet = {
        "level": rng.randint(1, 10),
        "hits": rng.randint(10, 60),
        "ac": rng.randint(10, 20),
        "initiative": rng.randint(-1, 5),
        "bab": rng.randint(0, 12),
        "strength": rng.randint(-1, 5),
        "armour": rng.choice(["none", "light", "medium", "heavy"]),
        "size": rng.choice(["medium"] * 4 + ["small", "large", "huge"]),
        "dr": rng.choice(["", "", "", "2/-", "5/piercing"]),
        "crit_immune": rng.random() < 0.1,
        "surprised": rng.random() < 0.1,
        "gear": rng.choice([None, [], ["helm"]]),
        "feats": rng.choice(_D20_FEATS),
        "skills": {"heal": 8},
        "spell": rng.sample(_D20_SPELLS, rng.choice([0, 0, 2])),
        "attack": [
            {"weapon": weapon, "bonus": rng.randint(4, 14), "damage": rng.choice(damages)}
            for weapon in weapons
        ],
    }
    if markers:
        # Damage has no marker, since the hits that it deals are public. See d20/test_secrets.py.
        sheet |= {"hits": SECRET_HITS, "ac": SECRET_DB, "initiative": SECRET_QUICKNESS}
        sheet |= {"grapple": SECRET_OB, "strength": SECRET_OB, "notes": "zq"}
        sheet["attack"] = [line | {"bonus": SECRET_OB} for line in sheet["attack"]]
    return sheet


_RMU_SPELLS = (
    {"name": "Bolt", "level": 2, "weapon": "shock bolt", "ob": 140, "casting": 20},
    {"name": "Ball", "level": 4, "weapon": "cold ball", "ob": 140, "list": "closed"},
    {"name": "Daze", "level": 1, "resist": True, "effects": {"stun_50": 1, "stagger": 1}},
    {"name": "Word", "level": 1, "instant": True},
)


def rmu_sheet(rng, markers):
    weapons = [rng.choice(_MELEE), rng.choice((*_RANGED, "short sword"))][: rng.randint(1, 2)]
    weapons += ["grapple"] * (rng.random() < 0.2)
    rng.shuffle(weapons)
    sheet = {
        "level": rng.randint(1, 10),
        "hits": rng.randint(30, 90),
        "at": rng.choice([rng.randint(1, 10), {"torso": 8, "head": 10, "legs": 1}]),
        "db": rng.randint(-5, 30),
        "qu": rng.randint(-3, 10),
        "shield": rng.choice([None, "target", "full"]),
        "size": rng.choice(["medium", "medium", "medium", "small", "big", "huge"]),
        "extra_ap": rng.choice([0, 0, 0, 1, 4]),
        "surprised": rng.random() < 0.1,
        "flat_footed": rng.random() < 0.05,
        "skills": {"running": {"bonus": 40, "ranks": 6}, "multiple attacks": rng.choice([0, 60])},
        "attack": [
            {"weapon": weapon, "ob": rng.randint(70, 150), "ranks": rng.randint(0, 20)}
            for weapon in weapons
        ],
    }
    sheet = as_creature(rng, sheet)
    if rng.random() < 0.3:
        sheet |= {"pp": 8, "spell": rng.sample(_RMU_SPELLS + _HELPFUL_SPELLS, 3)}
    if rng.random() < 0.3:
        sheet["item"] = rng.sample(_ITEMS, 2)
    if markers:
        sheet |= {"hits": SECRET_HITS, "db": SECRET_DB, "qu": SECRET_QUICKNESS, "notes": "zq"}
        sheet["attack"] = [line | {"ob": SECRET_OB} for line in sheet["attack"]]
    return sheet


SHEET_MAKERS = {"d100": d100_sheet, "rmu": rmu_sheet, "d20": d20_sheet}
