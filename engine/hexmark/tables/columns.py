"""Rolls a table of several columns once a column, as rulebooks often ask."""

from dataclasses import replace

from hexmark.dice.source import Dice
from hexmark.tables.library import Library
from hexmark.tables.model import Table
from hexmark.tables.rolling import TableResult, roll_table


def roll_column(table: Table, at: int, book: Library, dice: Dice, modifier: int) -> TableResult:
    """The result's cell at that place is the only one worked out."""
    name = table.columns[at]
    label = f"{table.title}: {name}" if name else table.title
    # Headings may be blank or repeated, so the column is asked for by one that is neither.
    alone = replace(table, columns=tuple(f"{place}" for place in range(len(table.columns))))
    return roll_table(alone, book, dice, modifier=modifier, column=str(at), label=label)


def roll_columns(
    table: Table, book: Library, dice: Dice, modifier: int, *, apart: bool
) -> list[TableResult]:
    """One result for each column, or if they are not rolled `apart`, one for the whole row."""
    if not apart or len(table.columns) == 1:
        return [roll_table(table, book, dice, modifier=modifier)]
    return [roll_column(table, at, book, dice, modifier) for at in range(len(table.columns))]
