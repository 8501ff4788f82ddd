"""The dice tray: the last thing rolled, and the expressions rolled before it."""

from dataclasses import dataclass, replace
from typing import Annotated

from hexmark.core.errors import Refusal
from hexmark.core.notation.parse import MAX_LENGTH
from hexmark.core.notation.roll import Outcome, roll_expression
from hexmark.core.shapes import Length
from hexmark.core.turn import Turn
from hexmark.kit.table_roll import Modifier, RowIndex, TableRoll, roll_on

RECENT = 8


@dataclass(frozen=True)
class Tray:
    # Newest first.
    recent: Annotated[tuple[Annotated[str, Length(1, MAX_LENGTH)], ...], Length(0, RECENT)] = ()
    # The last roll was of one kind or the other.
    outcome: Outcome | None = None
    table_roll: TableRoll | None = None
    # The row that the table roll hit, for its page to light.
    row: RowIndex | None = None


def _newest(*expressions: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(expressions))[:RECENT]


def roll(state: Tray, turn: Turn, *, expression: str) -> Tray:
    written = " ".join(expression.split())
    # Rolled as typed, so that a refusal points at the right character.
    outcome = roll_expression(expression, turn.dice, written)
    dropped = [outcome.faces[at] for at in outcome.dropped[:10]]
    aside = f" (dropping {', '.join(dropped)})" if 0 < len(outcome.dropped) <= 10 else ""
    turn.log(f"{written}: {outcome.text}{aside}")
    return Tray(_newest(written, *state.recent), outcome)


def roll_table(state: Tray, turn: Turn, *, table: str, modifier: Modifier = 0) -> Tray:
    """Rolls the table as it is printed, since that is the one under the reader's finger."""
    printed = turn.book.with_own({})
    if table not in printed.tables:
        raise Refusal(f"There is no table called {table}.")
    rolled, row = roll_on(printed.tables[table], printed, turn, modifier)
    return Tray(state.recent, table_roll=rolled, row=row)


def join(mine: Tray, theirs: Tray) -> Tray:
    return replace(theirs, recent=_newest(*theirs.recent, *mine.recent))
