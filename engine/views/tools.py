"""The commands that a seat can give now, as forms."""

from functools import lru_cache
from typing import Any, get_args

from msgspec.structs import replace

from ...events.combat import Status
from ...tables.editions import plain_name
from ...tables.library import Library
from ..kernel.forms.effect_fields import nested
from ..kernel.forms.fields import (
    Field,
    Option,
    Tool,
    advanced,
    choice_among,
    choice_of,
    number,
    text,
    toggle,
    tool,
    yes_or_no,
)
from ..kernel.forms.tool_fields import CHANGE, WHY, of_the_attack
from ..kernel.hooks import Key, System
from ..kernel.outlook import Sight
from ..kernel.ruleset import Rulebook
from ..kernel.state import Fight
from .fitted_tools import fitted_tools, offering_skills

_TEXT = Field(key="text", label="Note", kind="text", required=True)
_NOTE = tool("add_note", "Add a note", "Fight", (_TEXT, toggle("secret", "For me alone")), "note")
_WHY_UNDO = replace(WHY, help="Those who saw the step see this.")
_UNDO = tool("undo", "Undo the last step", "Fight", (_WHY_UNDO,))
_BOOST = (
    Field(key="label", label="Called", kind="text", required=True),
    number("value", "Value", required=True),
    choice_among("to", "To", (Option("rolls", "Attacks and maneuvers"), Option("db", "Defence"))),
    number("rounds", "Rounds", 1, 10_000, help="Empty: until you remove it."),
)
_LOST_PARRIES = (
    number("no_parry", "Rounds stunned without parry", 0),
    number("must_parry", "Rounds of must parry", 0),
)


def tools_for(sight: Sight, tables: Library) -> dict[str, Tool]:
    """The tools that a seat may use now, by their ids."""
    if sight.seat.role == "gm":
        tools = _gm_tools(sight, tables)
    else:
        allowed = (
            sight.seat.role == "player" and sight.seat.name in sight.fight.record.physical_allowed
        )
        tools = [_own_dice(sight)] if allowed and not sight.scene.ended else []
    return {tool.id: tool for tool in tools}


def tools_cache_key(fight: Fight) -> object:
    """A value that, with the sheets and who knows what, settles the tools of every seat."""
    record, scene = fight.record, fight.scene
    pace = (scene.ended, scene.paused, record.stepwise, record.checkpoints is None)
    return pace, record.physical, record.physical_allowed, scene.hazards


def _gm_tools(sight: Sight, tables: Library) -> list[Tool]:
    record, scene = sight.fight.record, sight.scene
    tools = [_UNDO, _NOTE] if record.checkpoints else [_NOTE]
    if scene.ended:
        everything = _button("reveal-all", "Reveal everything", type="reveal", what="everything")
        everything = replace(everything, help="Everyone sees every secret of this fight, for good.")
        return tools if record.all_revealed else [*tools, everything]
    if not scene.paused:
        tools.append(_button("pause", "Pause", type="pause"))
    pace = "Let the round flow" if record.stepwise else "Pause after each attack"
    tools += (
        _button("pace", pace, type="set_pace", stepwise=not record.stepwise),
        _own_dice(sight),
    )
    if players := list(dict.fromkeys(c.sheet.player for c in sight.present if c.sheet.player)):
        tools.append(_physical_dice(players, record.physical_allowed))
    everyone = tuple(Option(c.id, c.sheet.name) for c in sight.present)
    common = _combatant_tools(everyone, sight.rules.system, sight.rules.rulebook, tables)
    tools += (offering_skills(sight, tool) for tool in common)
    tools += fitted_tools(sight)
    if scene.hazards:
        tools.append(_prepared_hazards(list(scene.hazards), everyone))
    end = _button("end", "End the fight", type="end_fight")
    return [*tools, replace(end, help="The clock stops, and with it all bleeding.")]


def _button(id: str, title: str, **command: str | bool) -> Tool:
    return Tool(id=id, title=title, section="Fight", command=dict(command))


def _own_dice(sight: Sight) -> Tool:
    physical = sight.seat.name in sight.fight.record.physical
    title = "Let critlog roll for me" if physical else "Roll my own dice"
    return replace(
        _button("dice", title, type="choose_dice", physical=not physical), section="Dice"
    )


def _prepared_hazards(names: list[str], everyone: tuple[Option, ...]) -> Tool:
    targets = Field(key="targets", label="Against", kind="choices", options=everyone, required=True)
    fields = (choice_of("prepared", "Which", names, names[0]), targets)
    return tool("hazard", "Spring a trap", "Roll", fields, id="spring")


def _physical_dice(players: list[str], allowed: frozenset[str]) -> Tool:
    seats = tuple(Option(name, name, "allowed" if name in allowed else "") for name in players)
    return Tool(
        id="physical-dice",
        title="Allow physical dice",
        section="Dice",
        command={"type": "allow_physical_dice", "allowed": False},
        fields=(
            choice_among("seat", "Player", seats),
            replace(toggle("allowed", "Allowed"), default=True),
        ),
    )


@lru_cache(maxsize=64)
def _combatant_tools(
    everyone: tuple[Option, ...], system: System, rulebook: Rulebook, tables: Library
) -> tuple[Tool, ...]:
    who = choice_among("who", "Who", everyone)
    names = map(plain_name, tables.of_edition(system.table_edition).names("critical"))
    criticals = [name for name in names if "fumble" not in name]
    wound = (text("label", "Called"), *nested(system.effect_fields))
    condition = (
        choice_of("status", "Status", (s for s in get_args(Status) if s != "disabled")),
        choice_of("posture", "Posture", ("standing", "downed", "prone")),
        number("stun", "Rounds stunned", 0),
        *(_LOST_PARRIES if system.stun_stops_actions else ()),
        yes_or_no("surprised", "Surprised", "Yes", "No"),
    )
    critical = (
        choice_of("table", "Table", criticals, "krush"),
        choice_of("severity", "Severity", "ABCDEFGHIJ", "A"),
    )
    initiative = number("initiative", "Initiative", required=True)
    return (
        tool("adjust_hits", "Change hits", "Body", (who, CHANGE, WHY)),
        tool("wound", "Deal a wound", "Body", (who, *wound, WHY)),
        tool("set_condition", "Set status or stun", "Body", (who, *condition, WHY)),
        tool("boost", "Bonus or penalty", "Body", (who, *_BOOST, WHY)),
        tool("set_initiative", "Set initiative", "Body", (who, initiative, WHY)),
        tool("deal_critical", "Critical", "Roll", (who, *critical, WHY)),
        *(_with_keys(each, rulebook.keys_for(system)) for each in system.tools(who, tables)),
    )


def _with_keys(tool: Tool, keys: list[Key[Any]]) -> Tool:
    """The hazard's tool with the fields of the rules' keys that it may have, or any other as is."""
    fields = (field for key in keys if key.on_hazards for field in key.fields)
    added = of_the_attack(advanced(*fields)) if tool.id == "hazard" else ()
    return replace(tool, fields=(*tool.fields, *added))
