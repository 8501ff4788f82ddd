"""The `hexmark` command."""

import argparse
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from hexmark.base.errors import Faults, Refusal
from hexmark.dice.source import NeedDice
from hexmark_site.commands import init, of_folders, pdf, site, translate

_REFUSED = 2


class _Parser(argparse.ArgumentParser):
    def __init__(self, *args: object, **options: object) -> None:
        super().__init__(*args, **options)  # type: ignore[arg-type]
        # Lets "-1,0,1" and "-d6+3" be values, where argparse allows only plain negative numbers.
        self._negative_number_matcher = re.compile(r"-[\d(]|-[dD][\d%fF]")

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="hexmark", description="A rulebook you can play from.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (site, pdf, init, translate, of_folders):
        module.register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    # A pipe on Windows, or the C locale, could not otherwise carry every table's text.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    args = argparse.Namespace(lists_faults=False)
    try:
        _parser().parse_args(argv, args)
        args.run(args)
    except BrokenPipeError:
        # Piped into something like `head`, which has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Faults as faults:
        separator = "\n" if args.lists_faults else " "
        return _refuse(separator.join(" ".join(str(fault).split()) for fault in faults.faults))
    except Refusal as refusal:
        return _refuse(" ".join(refusal.reason.split()))
    except NeedDice as need:
        wanted = ", ".join(die.name for die in need.dice[:8])
        return _refuse(f"Too few dice were given: {len(need.dice)} more needed ({wanted}).")
    except OSError as error:
        return _refuse(f"{error.filename or 'hexmark'}: {error.strerror or error}")
    return 0


def program() -> int:
    """`main`, in a process of its own. Looking for garbage would take a tenth of a build."""
    gc.set_threshold(100_000)
    status = main()
    # Otherwise everything is searched once more, just before the process ends.
    gc.freeze()
    return status


def _refuse(message: str) -> int:
    print(message, file=sys.stderr)
    return _REFUSED
