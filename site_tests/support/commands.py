"""Runs the command line in this process."""

from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from io import StringIO
from unittest.mock import patch

from hexmark_site.cli import main
from hexmark_site.commands import of_folders
from hexmark_site.compiling.compiler import load_rulebook
from hexmark_site.paths import OWN_CONTENT


@cache
def own_book():
    return load_rulebook(OWN_CONTENT)


def _loaded(content):
    """No test edits our own book, so it is read once."""
    return own_book() if content == OWN_CONTENT else load_rulebook(content)


@dataclass
class Ran:
    status: int
    out: str
    err: str


def hexmark(*arguments):
    out, err = StringIO(), StringIO()
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch.object(of_folders, "load_rulebook", _loaded),
    ):
        status = main([str(each) for each in arguments])
    return Ran(status, out.getvalue(), err.getvalue())
