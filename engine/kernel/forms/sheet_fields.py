"""The fields that a sheet has in every system."""

from .fields import Field, advanced, any_of, number, text, toggle, yes_or_no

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
