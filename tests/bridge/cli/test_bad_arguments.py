"""A bad argument exits with 2 and one line on stderr, and leaves nothing behind."""

from importlib.metadata import version

import pytest

from support.cli import invoke, output
from support.roster import PARTY
from support.server import KUKIAV

TOO_LONG = "x" * 300


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("tables", "list", "--tables", ""), "Argument 4 is empty"),
        (("tables", "import", "", "--into", "new"), "Argument 3 is empty"),
        (("tables", "list", "--tables", TOO_LONG), TOO_LONG),
        (("tables", "export", "mace", f"{TOO_LONG}.csv"), TOO_LONG),
        (("audit", TOO_LONG), TOO_LONG),
        (("run", KUKIAV, "--db", TOO_LONG, "--rounds", 1), TOO_LONG),
        (("roster", "rules", "typo.db"), "There is no file typo.db"),
        (("roster", "rules", "new.db", "atrofy=true"), 'Did you mean "atrophy"'),
        (("roster", "load", "new.db", PARTY, PARTY), "Knight"),
        (("odds", KUKIAV, "Knight", "Orc captain", "--db", "typo.db"), "There is no file typo.db"),
        (("simulate", KUKIAV, "--runs", 1, "--db", "typo.db"), "There is no file typo.db"),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else value[:20],
)
def test_it_is_refused(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = invoke(*arguments)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert cause in ran.err
    assert list(tmp_path.iterdir()) == []


def test_a_link_that_leads_to_itself(tmp_path):
    (loop := tmp_path / "loop.db").symlink_to(loop)
    assert invoke("run", KUKIAV, "--db", loop, "--rounds", 1).status == 2
    assert "exists already" in invoke("backup", "campaign.db", loop).err


def test_the_version():
    assert output("--version") == f"critlog {version('critlog')}\n"
