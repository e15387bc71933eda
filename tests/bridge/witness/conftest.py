import pytest

from support.witnesses import NodeBrowser, PageWitness, ProgramWitness


@pytest.fixture(scope="module")
def browser():
    with NodeBrowser() as browser:
        yield browser


@pytest.fixture
def page(core, browser, tmp_path):
    tokens = core.tokens

    def page(seat="player 1", device="laptop"):
        return PageWitness(tokens[seat], tmp_path / device, browser)

    return page


@pytest.fixture
def program(core, tmp_path):
    tokens = core.tokens
    return lambda seat="player 1", device="laptop": ProgramWitness(tokens[seat], tmp_path / device)


@pytest.fixture(params=["page", "program"])
def witness(request):
    """Starts one of either kind. A second on the same device finds the first one's receipts."""
    return request.getfixturevalue(request.param)
