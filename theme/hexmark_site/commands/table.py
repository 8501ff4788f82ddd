"""`hexmark table`: rolls on a table in a file."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hexmark.core.errors import Faults, Refusal
from hexmark.core.rulebook import Rulebook
from hexmark.core.tables.assembly import Found
from hexmark.core.tables.calls import call_faults
from hexmark.core.tables.imports import decode, read_tables
from hexmark.core.tables.imports.decoding import MAX_BYTES
from hexmark.core.tables.model import Table, slug
from hexmark.core.tables.ranges import read_total
from hexmark.core.tables.rolling import result_at, roll_table, row_summary
from hexmark_site.commands.common import (
    Commands,
    add_dice,
    add_seed,
    book_from,
    dice_from,
    engine_command,
    report,
)


def register(commands: Commands) -> None:
    parser = engine_command(commands, "table", "Roll on a Markdown, CSV or list file.", run)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--name", help="the title or id of a table other than the first")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--total", metavar="N", help="look up this total instead of rolling")
    how.add_argument("--modifier", type=int, default=0, metavar="N", help="add this to the roll")
    add_seed(parser)
    add_dice(parser)


def run(args: argparse.Namespace) -> None:
    found = _named(_read(args.file))
    name = next(iter(found)) if args.name is None else slug(args.name)
    name = next(
        (key for key, each in found.items() if args.name and slug(each.title) == name), name
    )
    if name not in found:
        raise Refusal(f"{args.file} has no table called {args.name}. It has: {', '.join(found)}.")
    book = _book_for(name, found, args)
    table, dice = book.table(name), dice_from(args)
    if args.total is None:
        result = roll_table(table, book, dice, modifier=args.modifier)
    else:
        result = result_at(table, read_total(args.total), book, dice)
    dice.finish()
    notes = list(found[name].notes)
    if result.clamped:
        notes.append(f"No row holds {result.total}, so the nearest was used.")
    data = {"total": result.total, "cells": result.cells, "die": table.die, "notes": notes}
    row = row_summary([*zip(table.columns, result.cells, strict=True)])
    text = f"{table.title} ({table.die}), {result.total}: {row}"
    report(args, data, "\n".join([text, *(f"Note: {note}" for note in notes)]))


def _read(path: Path) -> list[Found]:
    try:
        with path.open("rb") as file:
            return read_tables(decode(file.read(MAX_BYTES + 1)), str(path))
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal.reason}") from None


def _named(tables: Sequence[Found]) -> dict[str, Found]:
    named: dict[str, Found] = {}
    for at, found in enumerate(tables, 1):
        name = slug(found.id or found.title)
        named[name if name and name not in named else f"table-{at}"] = found
    return named


def _book_for(name: str, found: dict[str, Found], args: argparse.Namespace) -> Rulebook:
    """The table and all that it calls, from its own file or else from the rulebook."""
    own: dict[str, Table] = {
        key: replace(each.table, id=key) for key, each in found.items() if each.table
    }
    used = Rulebook(own).reachable([name])
    called = dict.fromkeys([name, *(call for table in used.values() for call in table.calls())])
    if faults := [fault for key in called if key in found for fault in found[key].faults]:
        raise Faults(faults)
    if any(key not in own for key in called):
        used = book_from(args).with_own(own).reachable([name])
    if faults := list(call_faults(Rulebook(used))):
        raise Faults(faults)
    return Rulebook(used)
