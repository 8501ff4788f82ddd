"""Rolls the symbol die."""

from hexmark.book.turn import Turn
from hexmark.dice.source import SYMBOL_DIE
from hexmark.games.travel import SYMBOLS, Symbol


def roll_symbols(turn: Turn, label: str, count: int) -> tuple[Symbol, ...]:
    return tuple(SYMBOLS[face - 1] for face in turn.dice.roll(label, *[SYMBOL_DIE] * count))
