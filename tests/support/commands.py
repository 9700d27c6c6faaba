"""Runs the `mlab` command inside the test's own process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from lab.cli.main import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def mlab(*arguments, typed=""):
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", ["mlab", *map(str, arguments)]),
        patch.object(sys, "stdin", io.StringIO(typed)),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as ending:
            code = ending.code or 0
    return Ran(code, out.getvalue(), err.getvalue())
