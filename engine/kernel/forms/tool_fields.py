"""The fields and tools that the GM has in more than one system."""

from msgspec.structs import replace

from .fields import Field, Tool, number, text, toggle, tool

CHANGE = number("change", "Change", required=True, help="Negative takes away.")
_WHO_SEES_WHY = "Players see this only if they know the combatant's numbers."
WHY = text("why", "Why", help=_WHO_SEES_WHY, advanced=True)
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


def power_tool(who: Field) -> Tool:
    """The GM's tool for a change of power points."""
    return tool("adjust_supplies", "Change power points", "Body", (who, CHANGE, WHY), id="power")
