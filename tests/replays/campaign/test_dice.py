"""The audit works out again what the dice between fights gave."""

import pytest
from msgspec.structs import replace

from critlog.bridge.recording.roster_repository import RosterRepository
from critlog.events.campaign import commands as c
from critlog.events.campaign.events import Healed, ImprovementRolled, LevelGained
from critlog.events.log import ROSTER, Log
from critlog.replays.campaign.audit import audit_roster
from support.roster import pupil
from support.table import PACK

MEND = {"name": "Mend", "level": 1, "targets": 2, "effects": {"heal": "2d6+1"}}
CLERIC = {"name": "Cleric", "level": 5, "hits": 50, "pp": 9, "spell": [MEND]}
CLERIC_ID, PUPIL_ID = 1, 2


@pytest.fixture
def events(tmp_path):
    """An honest roster, with a healing that was undone, another, stat gains and an improvement."""
    mend = c.UseRemedy(healer=CLERIC_ID, remedy="mend", characters=(PUPIL_ID, CLERIC_ID), times=2)
    with Log.create_or_open(tmp_path / "honest.db") as log:
        repository = RosterRepository(log)
        for command, faces in (
            (c.AddCharacters(entries=(CLERIC, pupil({"name": "climbing", "ranks": 1}))), None),
            (c.Treat(character=CLERIC_ID, hits=-40), None),
            (mend, None),
            (c.UndoChange(), None),
            (mend, [1, 2, 3, 4]),
            (c.LevelUp(character=PUPIL_ID, level=2, stat_gains=True), [37] * 10),
            (c.SetOptions(changes={"levelless": True}), None),
            (c.Train(character=PUPIL_ID, skills=("climbing",)), None),
            (c.Rest(characters=(PUPIL_ID,), days=1), [1]),
        ):
            repository.act(command, PACK, faces=faces)
        return list(repository.roster.events)


def audited(events, folder):
    with Log.create_or_open(folder / "campaign.db") as log:
        log.append(ROSTER, events)
        return [finding.message for finding in audit_roster(log)]


def test_a_healing_records_its_dice_and_an_honest_roster_passes(events, tmp_path):
    undone, kept = (e.use for e in events if isinstance(e, Healed) and e.use)
    assert (undone.source, len(undone.faces)) == ("house", 4)
    assert (kept.source, kept.faces) == ("entered", (1, 2, 3, 4))
    assert audited(events, tmp_path) == []


def with_stat_raised(level):
    first, *rest = level.stat_gains
    return replace(level, stat_gains=(replace(first, after=first.after + 1), *rest))


@pytest.mark.parametrize(
    ("kind", "forge"),
    [
        (Healed, lambda e: replace(e, condition=replace(e.condition, damage=0))),
        (Healed, lambda e: replace(e, condition=replace(e.condition, power_used=0))),
        (LevelGained, with_stat_raised),
        (LevelGained, lambda e: replace(e, character=99)),
        (ImprovementRolled, lambda e: replace(e, gained=True)),
    ],
)
def test_a_result_that_its_dice_do_not_give_fails(kind, forge, events, tmp_path):
    place = max(n for n, event in enumerate(events) if isinstance(event, kind))
    events[place] = forge(events[place])
    (message,) = audited(events, tmp_path)
    assert "is not what its dice give" in message
