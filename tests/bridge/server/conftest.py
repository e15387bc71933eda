import pytest
from structlog.processors import format_exc_info
from structlog.testing import capture_logs


@pytest.fixture(autouse=True)
def logs():
    """The core's log. The core outlives its own bugs, so a test must look here to find one."""
    with capture_logs([format_exc_info]) as entries:
        yield entries
    bugs = [entry["exception"] for entry in entries if entry["event"] == "bug"]
    assert not bugs, bugs[0]
