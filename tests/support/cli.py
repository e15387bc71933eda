"""The command line in this process, which is far quicker than starting one."""

import io
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from critlog.bridge.cli.main import main


@dataclass
class Ran:
    status: int
    out: str
    err: str


def invoke(*arguments):
    out, err, status = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO(), 0
    argv = ["critlog", *map(str, arguments)]
    with patch("sys.argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as exit:
            status = exit.code
    out.seek(0)
    return Ran(status, out.read(), err.getvalue())


def output(*arguments):
    """What a command prints, which must succeed."""
    ran = invoke(*arguments)
    assert ran.status == 0, ran.err
    return ran.out
