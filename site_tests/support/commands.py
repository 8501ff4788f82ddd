"""Runs the command line in this process."""

from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO

from hexmark_site.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str


def hexmark(*arguments):
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(each) for each in arguments])
    return Ran(status, out.getvalue(), err.getvalue())
