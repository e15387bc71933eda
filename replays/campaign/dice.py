"""Works out again what the roster's dice gave: healing, stat gains and rolls to improve."""

from collections.abc import Iterator, Sequence

from ...engine.campaign.dice import RosterDice
from ...engine.campaign.evolve import evolve
from ...engine.campaign.remedies import use_remedy
from ...engine.campaign.stat_gains import stat_gains
from ...engine.campaign.state import EMPTY, Roster
from ...events.campaign.commands import UseRemedy
from ...events.campaign.events import Healed, ImprovementRolled, LevelGained, RemedyUse, RosterEvent
from ...events.errors import InputError


def dice_faults(events: Sequence[RosterEvent]) -> Iterator[int]:
    """The seq of each event whose results do not follow from its dice and the roster before it."""
    roster = EMPTY
    for place, event in enumerate(events):
        try:
            if isinstance(event, Healed) and event.use:
                roster = evolve(roster, events[roster.seq : place])
                due = _healing(roster, event.use)
                is_right = due == list(events[place : place + len(due)])
            elif isinstance(event, LevelGained) and event.stat_gains:
                roster = evolve(roster, events[roster.seq : place])
                dice = RosterDice("entered", (gain.face for gain in event.stat_gains))
                is_right = event.stat_gains == (*stat_gains(roster.member(event.character), dice),)
            else:
                is_improving = isinstance(event, ImprovementRolled)
                is_right = not is_improving or event.gained == (event.face > event.bonus)
        except (InputError, LookupError):  # a forged roster may name what it does not have
            is_right = False
        if not is_right:
            yield place + 1


def _healing(roster: Roster, use: RemedyUse) -> list[Healed]:
    command = UseRemedy(
        healer=use.healer, remedy=use.remedy, characters=use.patients, times=use.times
    )
    dice = RosterDice(use.source, iter(use.faces))
    return use_remedy(roster, roster.member(use.healer), roster.chosen(use.patients), command, dice)
