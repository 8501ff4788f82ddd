"""Shares out the last action's lines, so that the page says nothing twice."""

from collections.abc import Sequence
from typing import NamedTuple

from hexmark.book.journal import Entry
from hexmark.games.city.rules.scenes import journal_line
from hexmark.games.city.rules.state import City


class Latest(NamedTuple):
    # Those whose words the scene or the morning has already, and whose dice it shows.
    retold: list[Entry]
    others: list[Entry]


def share_out(city: City, lines: Sequence[Entry]) -> Latest:
    if city.scene:
        told = journal_line(city, city.scene)
        retold = [line for line in lines if line.text == told]
    else:
        retold = [line for line in lines if line.rule == "C10" and line.rolls]
    return Latest(retold, [line for line in lines if line not in retold])
