"""Helpers for the dungeon tests."""

from dataclasses import replace

from hexmark.games.dungeon.rules.crawl import begin, open_exit
from hexmark.games.dungeon.rules.generator import Recipe, generate
from hexmark.host.drawing.rendering import Renderer
from hexmark.tables.model import Row, Span, Table
from hexmark_site.features import template_loader
from support.rules import turn_with

render = Renderer(template_loader())


def whole(book, seed="ember", rooms=8, **recipe):
    return generate(Recipe(seed, rooms, **recipe), turn_with(book))


def started(book, size=(4, 4), rooms=3, **settings):
    turn = turn_with(book, 1, 1, 1, *size)
    return begin(turn, "test", level=3, rooms=rooms, **settings)


def opened(book, dungeon, room, side, *dice):
    """Open an exit with these dice first, and the seed's after them."""
    return open_exit(dungeon, turn_with(book, *dice, then_roll=True), room=room, side=side)


def with_numbers(book, **values):
    """The rulebook with rows of dungeon-numbers changed: `Boss_level="7"`."""
    table = book.table("dungeon-numbers")
    rows = tuple(
        Row((row.cells[0], values.get(row.cells[0].replace(" ", "_"), row.cells[1])))
        for row in table.rows
    )
    return book.with_own({table.id: replace(table, rows=rows)})


def with_lists(book, *table_ids, text):
    """The rulebook with these tables swapped for a bare list of one line."""
    row = Row((text,), (Span(1, 2),))
    return book.with_own({name: Table(name, name, "d2", ("Result",), (row,)) for name in table_ids})


def neighbours(square):
    x, y = square
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
