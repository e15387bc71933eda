"""The GM's tools whose choices depend on the combatant, and that only some combatants have."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from ..kernel import audience
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import Field, Option, Tool, choice_among, tool
from ..kernel.forms.tool_fields import CHANGE, WHY
from ..kernel.outlook import Sight
from ..kernel.state import Record
from ..kernel.words import signed

Offers = tuple[tuple[Option, tuple[Option, ...]], ...]  # each combatant, and its choices

_PRESENCE = Option("presence", "That it is there")
_NAME = Option("name", "Its true name")
_NUMBERS = Option("numbers", "Its numbers")


def fitted_tools(sight: Sight) -> list[Tool]:
    """The GM's tools that only some combatants call for: ammunition and reveals."""
    tools: list[Tool] = []
    if weapons := _offers(sight, _counted_weapons):
        tools.append(_ammunition(weapons))
    if secrets := _offers(sight, lambda combatant: _secrets(sight.fight.record, combatant)):
        tools.append(_reveal(secrets))
    return tools


def offering_skills(sight: Sight, tool: Tool) -> Tool:
    """The tool with its field `skill`, if it has one, offering each combatant's own skills."""
    if not (skill := next((field for field in tool.fields if field.key == "skill"), None)):
        return tool
    sharing: dict[tuple[Option, ...], list[str]] = {}
    for combatant in sight.present:
        skills = combatant.sheet.skills.items()
        options = tuple(Option(name, name, signed(bonus)) for name, bonus in skills)
        sharing.setdefault(options, []).append(combatant.id)
    own = (replace(skill, options=each, when={"who": tuple(ids)}) for each, ids in sharing.items())
    place = tool.fields.index(skill)
    return replace(tool, fields=(*tool.fields[:place], *own, *tool.fields[place + 1 :]))


def _offers(sight: Sight, choices_of: Callable[[Combatant], tuple[Option, ...]]) -> Offers:
    offers = ((combatant, choices_of(combatant)) for combatant in sight.present)
    return tuple(
        (Option(combatant.id, combatant.sheet.name), choices)
        for combatant, choices in offers
        if choices
    )


def _counted_weapons(combatant: Combatant) -> tuple[Option, ...]:
    lines = combatant.sheet.attacks
    return tuple(Option(line.name, line.name) for line in lines if line.ammo is not None)


def _secrets(record: Record, combatant: Combatant) -> tuple[Option, ...]:
    sheet = combatant.sheet
    still_secret = (
        (_PRESENCE, combatant.id not in record.shown),
        (_NAME, record.shown.get(combatant.id, sheet.alias or sheet.name) != sheet.name),
        (_NUMBERS, audience.numbers(record, combatant) is not None),
    )
    return tuple(option for option, is_secret in still_secret if is_secret)


@lru_cache(maxsize=64)
def _ammunition(weapons: Offers) -> Tool:
    fields = (*_who_and_which(weapons, "attack", "Weapon"), CHANGE, WHY)
    return tool("adjust_supplies", "Change ammunition", "Body", fields, id="ammunition")


@lru_cache(maxsize=64)
def _reveal(secrets: Offers) -> Tool:
    return tool("reveal", "Reveal", "Secrets", _who_and_which(secrets, "what", "Show the players"))


def _who_and_which(offers: Offers, key: str, label: str) -> tuple[Field, ...]:
    """Fields for a combatant and then one of its choices. Those with the same choices share one."""
    sharing: dict[tuple[Option, ...], list[str]] = {}
    for who, choices in offers:
        sharing.setdefault(choices, []).append(str(who.value))
    which = (
        choice_among(key, label, choices, when={"who": tuple(ids)})
        for choices, ids in sharing.items()
    )
    return (choice_among("who", "Who", tuple(who for who, _ in offers)), *which)
