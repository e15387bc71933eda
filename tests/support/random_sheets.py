"""Random `[[combatant]]` entries for each system. With `markers`, its numbers are easy to find."""

SECRET_HITS, SECRET_OB, SECRET_DB, SECRET_QUICKNESS = 71_717, 82_828, 93_939, 64_646
SECRET_NUMBERS = (SECRET_HITS, SECRET_OB, SECRET_DB, SECRET_QUICKNESS)

_MELEE = ("broadsword", "dagger", "two-handed sword", "halberd", "mace", "spear", "bite", "strikes")
_RANGED = ("long bow", "javelin", "sling", "light crossbow")
_SPELLS = (
    {"name": "Bolt", "level": 2, "weapon": "fire bolt", "ob": 140},
    {"name": "Ball", "level": 4, "weapon": "cold ball", "ob": 140},
    {"name": "Daze", "level": 1, "resist": True, "effects": {"stun": 1}},
    {"name": "Word", "level": 1, "instant": True},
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
        "skills": {"missile parry": rng.choice([0, 40]), "climbing": 30},
        "attack": [
            {"weapon": weapon, "ob": rng.randint(60, 130), "ranks": rng.randint(0, 20)}
            for weapon in weapons
        ],
    }
    if rng.random() < 0.3:
        sheet |= {"pp": 8, "spell": rng.sample(_SPELLS, 2)}
    if markers:
        sheet |= {"hits": SECRET_HITS, "db": SECRET_DB, "qu": SECRET_QUICKNESS, "notes": "zq"}
        sheet["attack"] = [line | {"ob": SECRET_OB} for line in sheet["attack"]]
    return sheet


SHEET_MAKERS = {"d100": d100_sheet}
