from contextlib import ExitStack

import pytest

from support.browser import chromium, open_page  # noqa: F401
from support.foundry import Game
from support.foundry_hub import Hub
from support.server import Server


@pytest.fixture
def host(tmp_path, open_page):  # noqa: F811
    """Hosts a world in the stand-in, beside a real server that takes `arguments`."""
    hubs = []

    def host(world, generation=14, arguments=()):
        hubs.append(running.enter_context(Hub(world, generation)))
        server = running.enter_context(Server(tmp_path / "campaign.db", *arguments))
        return Game(hubs[-1], server, open_until_the_end)

    def open_until_the_end(link, **options):
        """A page must not outlive the hub that it loads from."""
        page = open_page(link, **options)
        running.callback(page.context.close)
        return page

    with ExitStack() as running:
        yield host
    assert [fault for hub in hubs for fault in hub.faults] == []
