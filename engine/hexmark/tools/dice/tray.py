"""The dice tray: the last thing rolled, and the expressions rolled before it."""

from dataclasses import dataclass, replace
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Length
from hexmark.book.rulebook import Rulebook
from hexmark.book.table_roll import ColumnIndex, Modifier, RowIndex, TableRoll, roll_again, roll_on
from hexmark.book.turn import Turn
from hexmark.dice.letters import as_spoken
from hexmark.dice.notation import roll_total
from hexmark.dice.notation.parse import MAX_LENGTH
from hexmark.dice.notation.roll import Outcome, roll_expression
from hexmark.tables import rolling
from hexmark.tables.model import Table
from hexmark.tables.rolling import called_table, row_summary
from hexmark.tables.two_dice import die_label, total_label

RECENT = 6
MOST_RESULTS = 100
# These have keys of their own, so they take no place among the recent.
COMMON_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6")
COMMON_SYMBOLS = ("1ds", "2ds", "3ds", "4ds", "5ds")


@dataclass(frozen=True)
class Tray:
    # Newest first.
    recent: Annotated[tuple[Annotated[str, Length(1, MAX_LENGTH)], ...], Length(0, RECENT)] = ()
    # The last roll was of one kind or the other.
    outcome: Outcome | None = None
    table_roll: TableRoll | None = None
    # The row that the table roll hit, for its page to light.
    row: RowIndex | None = None


def _adding(recent: tuple[str, ...], *expressions: str) -> tuple[str, ...]:
    """One that is there already keeps its place, so that a second tap finds it again."""
    known = (*recent, *COMMON_DICE, *map(as_spoken, COMMON_DICE), *COMMON_SYMBOLS)
    return (*(each for each in expressions if each not in known), *recent)[:RECENT]


def roll(state: Tray, turn: Turn, *, expression: str) -> Tray:
    written = " ".join(expression.split())
    # Rolled as typed, so that a refusal points at the right character.
    outcome = roll_expression(expression, turn.dice, written)
    dropped = [str(outcome.roll.faces[at]) for at in outcome.dropped]
    aside = tr("(dropping {faces})", faces=", ".join(dropped))
    turn.log(f"{written}: {outcome.text}" + f" {aside}" * (0 < len(dropped) <= 10))
    return Tray(_adding(state.recent, written), outcome)


def _printed(turn: Turn, table: str) -> tuple[Table, Rulebook]:
    """The table as it is printed, since that is the one under the reader's finger."""
    printed = turn.book.with_own({})
    if (table := printed.house_id(table)) not in printed.tables:
        raise Refusal(tr("There is no table called {name}.", name=table))
    return printed.tables[table], printed


def roll_table(
    state: Tray, turn: Turn, *, table: str, modifier: Modifier = 0, apart: bool = False
) -> Tray:
    rolled, row = roll_on(*_printed(turn, table), turn, modifier, apart=apart)
    return Tray(state.recent, table_roll=rolled, row=row)


def roll_column(
    state: Tray, turn: Turn, *, table: str, column: ColumnIndex, earlier: TableRoll | None = None
) -> Tray:
    """A page sends the `earlier` roll that it shows, as others may have been rolled since."""
    rolled = roll_again(*_printed(turn, table), turn, earlier or state.table_roll, column)
    return Tray(state.recent, table_roll=rolled, row=rolled.apart[column].row)


def roll_call(state: Tray, turn: Turn, *, table: str, column: str = "", times: str = "") -> Tray:
    """A call in a page's text, for one column or for several results. `times` may be dice."""
    printed, book = _printed(turn, table)
    count = roll_total(times, turn.dice, printed.title) if times else 1
    if count > MOST_RESULTS:
        raise Refusal(tr("One tap gives at most {most} results.", most=MOST_RESULTS))
    called_table(printed.id, column, book)
    results = [rolling.roll_table(printed, book, turn.dice, column=column) for _ in range(count)]
    texts = [
        each.text if column else row_summary([*zip(printed.columns, each.cells, strict=True)])
        for each in results
    ]
    totals = ", ".join(total_label(printed.die, each.total) for each in results)
    how = f"{count} × " * bool(times) + die_label(printed.die) + f" = {totals}" * bool(results)
    title = f"{printed.title}: {column}" if column else printed.title
    turn.log(f"{title} ({how}): {'; '.join(texts) or '—'}")
    return Tray(state.recent)


def join(mine: Tray, theirs: Tray) -> Tray:
    shown = theirs if theirs.outcome or theirs.table_roll else mine
    return replace(shown, recent=_adding(mine.recent, *theirs.recent))
