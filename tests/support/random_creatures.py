"""Random traits of creatures and their weapons, to lay over a random sheet."""

_POISON = {"level": 8, "effects": {"penalty": -20}, "severe": {"unconscious": True}}
_NATURES = (
    {"unliving": True, "kinds": ["undead"]},
    {"regenerates": {"hits": 3, "except": ["heat"]}, "kinds": ["troll"]},
    {"immune": ["cold", "poison", "stun"]},
    {"ambidextrous": True, "morale": 30},
    {"kinds": ["animal"], "morale": 60},
)
_ARSENALS = (
    [{"weapon": "rapier", "pair": "dagger"}, {"weapon": "dagger", "severity_shift": 1}],
    [{"weapon": "claw", "times": 2, "follow_up": "bite"}, {"weapon": "bite", "poison": _POISON}],
    [
        {"weapon": "ram", "chance": 40, "follow_up": "bite", "follow_up_next_round": True},
        {"weapon": "bite", "chance": 60, "extra_critical": {"table": "grapple"}},
    ],
    [{"weapon": "cold ball", "area": True, "uses": 1}, {"weapon": "grapple", "area": True}],
    [{"weapon": "horn", "along_with": "claw"}, {"weapon": "claw", "times": 2}],
    [
        {
            "weapon": "mace",
            "quality": "holy",
            "against": ["undead", "troll"],
            "extra_critical": {"table": "heat", "steps": -1},
        }
    ],
)


def as_creature(rng, sheet):
    """The sheet, half of the time with a nature and with attacks that use traits."""
    if rng.random() < 0.5:
        return sheet
    attacks = [line | {"ob": rng.randint(60, 130)} for line in rng.choice(_ARSENALS)]
    return sheet | rng.choice(_NATURES) | {"attack": attacks}
