"""Reads Travel Perils from their table."""

import re
from typing import Any

from hexmark.base.errors import Refusal
from hexmark.base.wording import whole_number
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.games.travel import SYMBOLS, Symbol
from hexmark.games.travel.rules.checks import Peril, clipped
from hexmark.games.travel.rules.journey import pick
from hexmark.games.travel.rules.matching import MAX_SYMBOLS, Faces
from hexmark.games.travel.rules.party import MAX_COUNT, Stat
from hexmark.games.travel.rules.symbol_dice import roll_symbols
from hexmark.tables.rolling import TableResult, result_at

PERILS = "travel-perils"


def read_symbols(text: str) -> Faces:
    """ "Sun, Moon" or "sun + moon"; a d6's numbers will do too (T-a)."""
    names = {name: each for each in SYMBOLS for name in (each.value, str(each.face))}
    words = [word for word in re.findall(r"\w+", text.lower()) if word != "and"]
    if unknown := [word for word in words if word not in names]:
        known = ", ".join(symbol.label for symbol in SYMBOLS)
        raise Refusal(f"“{unknown[0]}” is not a symbol. The symbols are {known}.")
    if len(words) > MAX_SYMBOLS:
        raise Refusal(f"A check needs at most {MAX_SYMBOLS} symbols.")
    return tuple(Symbol(names[word]) for word in words)


def read_stat(text: str) -> Stat:
    try:
        return Stat(text.strip().lower() or Stat.BODY)
    except ValueError:
        raise Refusal(f"“{text}” is not Body, Spirit or Wits.") from None


def read_count(text: str) -> int:
    """A cell that may be blank, or say something other than a number, for none."""
    try:
        return max(0, min(whole_number(text), MAX_COUNT))
    except Refusal:
        return 0


def read_costs(text: str) -> dict[str, Any]:
    """The Also column, such as "1 Supply, 2 cards, no watch", as fields of a Peril."""
    costs: dict[str, Any] = {}
    for part in filter(
        None, (each.strip(" .-–—") for each in re.split(r",|\band\b", text.lower()))
    ):
        if paid := re.fullmatch(r"([0-9]{1,2}) +(supply|card)s?", part):
            costs["supply" if paid[2] == "supply" else "cards"] = int(paid[1])
        elif part == "no watch":
            costs["no_watch"] = True
        else:
            raise Refusal(f"“{part}” is not a cost such as 1 Supply, 2 cards or no watch.")
    return costs


def peril_in(row: TableResult, turn: Turn) -> Peril:
    """A GM's bare list gives only the words: Body is tested, against one rolled symbol."""
    symbols = read_symbols(row["Symbols"]) or roll_symbols(turn, "The Peril's symbol", 1)
    return Peril(
        read_stat(row["Stat"]),
        symbols,
        clipped(row.in_full(turn.book)),
        read_count(row["Health"]),
        read_count(row["Rot"]),
        clipped(row["Failure"]),
        **read_costs(row["Also"]),
    )


def draw_peril(turn: Turn, index: int | None = None) -> Peril:
    """The row that was chosen, or else a rolled one."""
    if index is None:
        return peril_in(turn.table(PERILS), turn)
    table = turn.book.table(PERILS)
    row = pick(table.rows, index, "Peril")
    ends = [end for span in row.spans for end in (span.low, span.high) if end is not None]
    return peril_in(result_at(table, pick(ends, 0, "Peril"), turn.book, turn.dice), turn)


def peril_titles(book: Rulebook) -> list[str]:
    return [row.cells[0] for row in book.table(PERILS).rows]
