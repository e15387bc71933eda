"""What the GM's forms have in every system: the fields of a sheet, and those of its tools."""

from msgspec.structs import replace

from .fields import Field, Tool, choice_of, yes_or_no


def number(key: str, label: str, least: int | None = None, most: int | None = None) -> Field:
    """A form's field for a whole number, with bounds if they are given."""
    return Field(key=key, label=label, kind="number", min=least, max=most)


def toggle(key: str, label: str, help: str = "") -> Field:
    """A form's field for a switch that is on or off."""
    return Field(key=key, label=label, kind="toggle", help=help)


def advanced(*fields: Field) -> tuple[Field, ...]:
    """Copies of the fields that a form keeps under More."""
    return tuple(replace(field, advanced=True) for field in fields)


CHANGE = replace(number("change", "Change"), required=True, help="Negative takes away.")
WHY = Field(
    key="why",
    label="Why",
    kind="text",
    advanced=True,
    help="Players see this only if they know the combatant's numbers.",
)
IDENTITY = (
    Field(key="name", label="Name", kind="text", required=True),
    Field(key="side", label="Side", kind="text", help="Empty: a player's is a friend, else a foe."),
    Field(key="player", label="Player", kind="text", help="Empty: the GM plays it."),
    number("level", "Level", 0),
    replace(number("hits", "Hits", 1), required=True),
)
SECRETS = (
    toggle("hidden", "Hidden", "Players do not see it until it attacks or you reveal it."),
    *advanced(
        Field(key="alias", label="Disguised as", kind="text"),
        replace(
            yes_or_no("secret", "Its numbers", "Kept from the players", "Open to all"),
            help="Empty: open for a player's, else kept.",
        ),
        number("hits_lost", "Hits lost before it joins", 0),
        toggle("surprised", "Surprised"),
        toggle("auto", "Left to the built-in tactics"),
        replace(
            choice_of("gear", "Gear", ("helm", "arm greaves", "leg greaves")),
            kind="choices",
            help="If you leave this alone, you are asked when a critical depends on it.",
        ),
        Field(key="notes", label="Notes", kind="text", help="For you alone."),
        Field(
            key="description",
            label="Description",
            kind="text",
            help="For all who know its numbers.",
        ),
    ),
)
SECRET_ROLL = toggle("secret", "Secret", "Players see only that a roll was made.")


def of_the_attack(fields: tuple[Field, ...]) -> tuple[Field, ...]:
    """The fields for a command that holds them under the key `attack`."""
    return tuple(
        replace(field, key=f"attack.{field.key}", given=field.given and f"attack.{field.given}")
        for field in fields
    )


def hazard_tool(title: str, who: Field, attack: tuple[Field, ...]) -> Tool:
    """The GM's tool for a trap or a fall, which has the fields of an attack."""
    targets = replace(who, key="targets", label="Against", kind="choices", default=None)
    return Tool(
        id="hazard",
        title=title,
        section="Roll",
        command={"type": "hazard"},
        fields=(targets, *of_the_attack(attack)),
        help="An attack with no owner, rolled once for each target.",
    )
