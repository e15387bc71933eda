"""What the GM's forms have in every system: the fields of a sheet, and those of its tools."""

from msgspec.structs import replace

from .fields import Field, Tool, advanced, any_of, number, text, toggle, tool, yes_or_no

CHANGE = number("change", "Change", required=True, help="Negative takes away.")
_WHO_SEES_WHY = "Players see this only if they know the combatant's numbers."
WHY = text("why", "Why", help=_WHO_SEES_WHY, advanced=True)
IDENTITY = (
    Field(key="name", label="Name", kind="text", required=True),
    Field(key="side", label="Side", kind="text", help="Empty: a player's is a friend, else a foe."),
    Field(key="player", label="Player", kind="text", help="Empty: the GM plays it."),
    number("level", "Level", 0),
    number("hits", "Hits", 1, required=True),
)
SECRETS = (
    toggle("hidden", "Hidden", "Players do not see it until it attacks or you reveal it."),
    *advanced(
        Field(key="alias", label="Disguised as", kind="text"),
        yes_or_no(
            "secret",
            "Its numbers",
            "Kept from the players",
            "Open to all",
            help="Empty: open for a player's, else kept.",
        ),
        number("hits_lost", "Hits lost before it joins", 0),
        toggle("surprised", "Surprised"),
        toggle("auto", "Left to the built-in tactics"),
        any_of(
            "gear",
            "Gear",
            ("helm", "arm greaves", "leg greaves"),
            help="If you leave this alone, you are asked when a critical depends on it.",
        ),
        Field(key="notes", label="Notes", kind="text", help="For you alone."),
        text("description", "Description", help="For all who know its numbers."),
    ),
)
SKILL_FIELD = text("skill", "Skill", help="One of its sheet's skills.")
ATTACK_LEVEL = number("level", "Attack level", 0, required=True)
CALLED_ROLL = (
    number("modifier", "Modifier"),
    toggle("secret", "Secret", "Players see only that a roll was made."),
)


def of_the_attack(fields: tuple[Field, ...]) -> tuple[Field, ...]:
    """The fields for a command that holds them under the key `attack`."""
    return tuple(
        replace(field, key=f"attack.{field.key}", given=field.given and f"attack.{field.given}")
        for field in fields
    )


def hazard_tool(title: str, who: Field, attack: tuple[Field, ...]) -> Tool:
    """The GM's tool for a trap or a fall, which has the fields of an attack."""
    targets = replace(who, key="targets", label="Against", kind="choices", default=None)
    fields = (targets, *of_the_attack(attack))
    help = "An attack with no owner, rolled once for each target."
    return tool("hazard", title, "Roll", fields, help=help)
