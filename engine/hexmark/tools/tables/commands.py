"""`hexmark table`: rolls on a table in a file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from hexmark.base.errors import Faults, Refusal
from hexmark.base.wording import listed
from hexmark.blocks.reading.finding import by_id, lifted_out
from hexmark.book.rulebook import Rulebook
from hexmark.host.commands import DICE, SEED, Command, Shell, option
from hexmark.tables.assembly import Choice, Found
from hexmark.tables.block_source import BlockSource
from hexmark.tables.calls import call_faults
from hexmark.tables.cell_text import ids_called
from hexmark.tables.columns import roll_columns
from hexmark.tables.importers import decode, read_tables
from hexmark.tables.importers.decoding import MAX_BYTES
from hexmark.tables.importers.linking import linked, named, with_words_for_lost_calls
from hexmark.tables.model import Table, slug
from hexmark.tables.pipes import split_lines
from hexmark.tables.ranges import read_total
from hexmark.tables.rolling import result_at, row_summary
from hexmark.tables.two_dice import die_label, total_at, total_label


def _table(args: Any, shell: Shell) -> None:
    if args.each_column and args.total is not None:
        raise Refusal("--each-column rolls the table, so it takes no --total.")
    if args.modifier and args.total is not None:
        raise Refusal("--modifier is added to a roll, so it takes no --total.")
    printed = cache(shell.book)
    tables, blocks = _read(shell, args.file, args.read)

    def elsewhere(name: str) -> bool:
        return name in blocks or bool(_is_printed(printed, args, name))

    found = with_words_for_lost_calls(named(linked(tables, elsewhere)), elsewhere)
    name = next(iter(found)) if args.name is None else _called(args.name, found, args.file)
    book = _book_for(name, found, blocks, printed)
    table, dice = book.table(name), shell.dice()
    if args.total is not None:
        results = [result_at(table, _total(args.total, table), book, dice)]
    else:
        results = roll_columns(table, book, dice, args.modifier, apart=args.each_column)
    dice.finish()
    cells = [each.cells[at] for at, each in enumerate(results)] if results[1:] else results[0].cells
    notes = [*found[name].notes, *map(_offer, found[name].choices)]
    notes += [
        f"No row holds {each.total}, so the nearest was used." for each in results if each.clamped
    ]
    totals = [each.total for each in results]
    data: dict[str, object] = {"total": totals[0], "cells": cells, "die": table.die, "notes": notes}
    row = row_summary([*zip(table.columns, cells, strict=True)])
    rolled = "; ".join(total_label(table.die, total) for total in totals)
    text = f"{table.title} ({die_label(table.die)}), {rolled}: {row}"
    data |= {"totals": totals} if args.each_column else {}
    shell.report(data, "\n".join([text, *(f"Note: {note}" for note in notes)]))


def _total(text: str, table: Table) -> int:
    """On a table with two dice, it may be given as "3,5"."""
    first, comma, second = text.partition(",")
    return total_at(table, read_total(first), read_total(second)) if comma else read_total(text)


def _offer(choice: Choice) -> str:
    others = (f"--read {request} ({words.lower()})" for words, request in choice.others)
    return f"{choice.taken}. If not, use {listed(others, 'or')}."


def _is_printed(printed: Callable[[], Rulebook], args: Any, table_id: str) -> bool:
    try:
        return printed().answers_to(table_id)
    except Refusal:
        # With no book at hand, a link to a note is still only its words.
        if args.content:
            raise
        return False


def _called(name: str, found: dict[str, Found], file: str) -> str:
    """By its title or id, or by words that only one title has."""
    key = slug(name)
    titled = [each for each in found if slug(found[each].title) == key]
    partly = [each for each in found if f"-{key}-" in f"-{slug(found[each].title)}-"]
    if matches := [key] * (key in found) + titled + partly * (len(partly) == 1):
        return matches[0]
    raise Refusal(f"{file} has no table called {name}. It has: {', '.join(found)}.")


def _read(
    shell: Shell, path: str, asked: Sequence[str]
) -> tuple[list[Found], dict[str, BlockSource]]:
    try:
        text = decode(shell.read(path, MAX_BYTES + 1))
        lines, blocks = lifted_out(split_lines(text), path, [])
        tables = read_tables("\n".join(lines) if blocks else text, path, asked=asked)
        return tables, by_id(blocks, [])
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal.reason}") from None


def _book_for(
    name: str,
    found: dict[str, Found],
    blocks: dict[str, BlockSource],
    printed: Callable[[], Rulebook],
) -> Rulebook:
    """The table and all that it calls, from its own file or else from the rulebook."""
    own: dict[str, Table] = {
        key: replace(each.table, id=key) for key, each in found.items() if each.table
    }
    used, blocks_used = Rulebook(own, blocks=blocks).reach([name])
    called = dict.fromkeys([name, *(call for table in used.values() for call in ids_called(table))])
    if faults := [fault for key in called if key in found for fault in found[key].faults]:
        raise Faults(faults)
    book = Rulebook(used, blocks=blocks_used)
    if any(key not in own and key not in blocks for key in called) and any(call_faults(book)):
        whole = printed().with_own(own)
        used, blocks_used = replace(whole, blocks={**whole.blocks, **blocks}).reach([name])
        book = Rulebook(used, blocks=blocks_used)
    if faults := list(call_faults(book)):
        raise Faults(faults)
    return book


COMMANDS = [
    Command(
        "table",
        "Roll on a table in a file.",
        _table,
        [
            option("file", metavar="FILE"),
            option("--name", help="the title or id of a table other than the first"),
            option("--total", metavar="N", help="look up this total instead of rolling"),
            option("--modifier", type=int, default=0, metavar="N", help="add this to the roll"),
            option("--each-column", action="store_true", help="roll once for each column"),
            option(
                "--read",
                action="append",
                default=[],
                metavar="HOW",
                help="another reading, as a note offers",
            ),
            SEED,
            DICE,
        ],
    )
]
