"""Starting fights."""

from typing import Any

from ....engine.encounters import read_encounter
from .topic import Arguments, Asking, Topic


class Start(Arguments, frozen=True):
    encounter: dict[str, Any]  # with the keys of an encounter file


def start_fight(asking: Asking, arguments: Start) -> dict[str, int]:
    campaign = asking.campaign
    encounter = read_encounter(arguments.encounter, campaign.tables, campaign.keeper.roster)
    return {"fight": campaign.start_fight(encounter.start, (asking.seat, asking.id))}


TOPICS = (Topic("start_fight", Start, start_fight),)
