import pytest

from support.browser import chromium, open_page
from support.server import KUKIAV, Server

__all__ = ["chromium", "open_page"]


@pytest.fixture
def server(tmp_path):
    """The reference fight, at its first declarations."""
    with Server(tmp_path / "campaign.db", "--encounter", KUKIAV) as server:
        yield server
