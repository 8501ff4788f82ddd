"""Several tables under one line of dashes, each begun by a row that names its die."""

from collections.abc import Sequence

from hexmark.tables.grid import die_in, is_range, without_die
from hexmark.tables.pipes import split_row
from hexmark.tables.plain import plain_text

Rows = tuple[tuple[int, str], ...]


def unstacked(rows: Sequence[tuple[int, str]]) -> list[Rows]:
    """`rows` are a table's numbered lines. Each piece has a header, and the same dashes."""
    header, rule, *body = rows
    firsts = [plain_text("".join(split_row(text)[:1])) for _, text in body]
    pieces = [[header, rule]]
    for row, above, first, below in zip(
        body, ["", *firsts], firsts, [*firsts[1:], ""], strict=False
    ):
        heads = is_range(below) and not is_range(first) and die_in(first)
        if heads and pieces[-1][2:] and (is_range(above) or not above) and not without_die(first):
            pieces.append([row, (row[0], rule[1])])
        else:
            pieces[-1].append(row)
    return [tuple(piece) for piece in pieces]
