import pytest
from structlog.processors import format_exc_info
from structlog.testing import capture_logs

from support.core import Core, kukiav
from support.server import KUKIAV, Server


@pytest.fixture(autouse=True)
def logs():
    """The core's log. The core outlives its own bugs, so a test must look here to find one."""
    with capture_logs([format_exc_info]) as entries:
        yield entries
    bugs = [entry["exception"] for entry in entries if entry["event"] == "bug"]
    assert not bugs, bugs[0]


@pytest.fixture
def db(tmp_path):
    return tmp_path / "campaign.db"


@pytest.fixture
def core(db):
    with Core(db, kukiav()) as core:
        yield core


@pytest.fixture
def server(db):
    with Server(db, "--encounter", KUKIAV) as server:
        yield server
