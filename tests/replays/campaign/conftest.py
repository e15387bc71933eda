import pytest

from critlog.events.campaign.commands import AddCharacters
from critlog.events.log import Log
from critlog.replays.campaign.keeper import Keeper
from support.roster import party
from support.table import PACK


@pytest.fixture
def log(tmp_path):
    with Log.create_or_open(tmp_path / "campaign.db") as log:
        yield log


@pytest.fixture
def keeper(log):
    keeper = Keeper(log)
    keeper.act(AddCharacters(entries=tuple(party())), PACK)
    return keeper
