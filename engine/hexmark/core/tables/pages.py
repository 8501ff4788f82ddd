"""The tables of a rule page. There, only one with a die in its header rolls."""

from dataclasses import replace

from hexmark.core.tables.assembly import Found, assemble
from hexmark.core.tables.grid import die_column, unfolded
from hexmark.core.tables.pipes import pipe_tables, split_lines

__all__ = ["Found", "page_tables"]


def page_tables(text: str, file: str) -> list[Found]:
    tables = []
    for piped in pipe_tables(split_lines(text)):
        grid, die = piped.grid, ""
        if (at := die_column(grid)) is not None:
            grid, die = unfolded(grid.with_first(at) if at else grid), grid.die_at(at)
        found = assemble(grid, die, file)
        tables.append(replace(found, first_line=piped.first_line, last_line=piped.last_line))
    return tables
