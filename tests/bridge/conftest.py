import pytest

from support.core import Core, kukiav
from support.server import KUKIAV, Server


@pytest.fixture
def db(tmp_path):
    return tmp_path / "campaign.db"


@pytest.fixture
def core(db):
    with Core(db, kukiav()) as core:
        yield core


@pytest.fixture
def server(db):
    """The reference fight, at its first declarations."""
    with Server(db, "--encounter", KUKIAV) as server:
        yield server
