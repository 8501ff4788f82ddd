"""The tables of a rule page, and which of them roll.

A die in the header demands a roll, so what is wrong with such a table is a fault. Any other rolls
only if it is plainly meant to and is sound. Otherwise it is printed, perhaps with a warning.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from hexmark.base.language import speaking
from hexmark.dice.letters import DICE_OF_ANY_LANGUAGE, language_writing
from hexmark.tables.assembly import Found, assemble
from hexmark.tables.dice_names import dice_in
from hexmark.tables.fitting import fitted
from hexmark.tables.grid import Grid, die_column, is_range, unfolded, without_die
from hexmark.tables.layouts.continued import joined
from hexmark.tables.layouts.recognising import Layout, layouts_of
from hexmark.tables.layouts.regions import by_region
from hexmark.tables.meant_to_roll import readings_for
from hexmark.tables.page_parts import PagePart, scan
from hexmark.tables.piped import PipeTable, pipe_tables
from hexmark.tables.pipes import split_lines
from hexmark.tables.ranges import spans_in
from hexmark.tables.two_dice import die_label

__all__ = ["Found", "blocks_rolled", "page_tables", "tables_among"]

_ROLLED_BLOCK = re.compile(r"`dice[^`^]{0,300}\^([\w-]+)")
_CONTINUED = re.compile(r".{0,60}\bcont(?:inued|'?d|\.).{0,20}|\\\w+", re.IGNORECASE)


def blocks_rolled(text: str) -> set[str]:
    """The block ids that a note's `dice:` spans roll."""
    return set(_ROLLED_BLOCK.findall(text))


def page_tables(text: str, file: str) -> list[Found]:
    return tables_among([*scan(split_lines(text))], file, blocks_rolled(text))


def tables_among(parts: Sequence[PagePart], file: str, called: Collection[str]) -> list[Found]:
    """A table whose block id is `called` needs no numbers."""
    tables = [
        (piped, replace(found, first_line=piped.first_line, last_line=piped.last_line))
        for piped in _whole_tables(pipe_tables(parts))
        for found in _in_any_language(piped, file, piped.block in called)
    ]
    return list(_told_apart(tables))


def _whole_tables(blocks: Iterable[PipeTable]) -> list[PipeTable]:
    """Blocks of one table become one. Where words stand between, each is printed in its place."""
    tables: list[PipeTable] = []
    # The place of the table that may go on, and whether it has already.
    head, is_joined = 0, False
    for block in blocks:
        near = block.follows_on or any(map(_CONTINUED.fullmatch, block.headings[-1:]))
        whole = (
            joined(tables[head].grid, block.grid) if tables and near and not block.grid.id else None
        )
        adjacent = block.follows_on and all(map(_CONTINUED.fullmatch, block.lead))
        adjacent = adjacent and head == len(tables) - 1
        if whole and not whole.die_at(0) and (not adjacent or die_column(whole) is not None):
            whole = None
        is_joined = bool(whole) and (is_joined or _lacks_rows(tables[head]))
        if not (whole and is_joined):
            head = len(tables)
            tables.append(block)
        elif adjacent:
            ended = replace(tables[head], last_line=block.last_line, block=block.block)
            tables[head] = replace(ended, grid=whole)
        else:
            tables[head] = replace(tables[head], grid=whole)
            tables.append(replace(block, is_continuation=True))
    return tables


def _lacks_rows(piped: PipeTable) -> bool:
    """Whether more rows could belong to it: it is headed as a roll, and has not met its die."""
    tried = [
        fitted(layout.grids[0], piped.above, "")
        for layout, _ in readings_for(piped.grid, piped, called=False)
    ]
    unmet = any(found.die_is_implied or not found.table for found in tried)
    return unmet and not piped.block


def _in_any_language(piped: PipeTable, file: str, called: bool) -> list[Found]:
    """A column headed W6 is a die in any book, so long as its rows fit one."""
    found, grid = _read(piped, file, called), piped.grid
    if found[0].faults or (found[0].table and found[0].table.die):
        return found
    if not (die := DICE_OF_ANY_LANGUAGE.search(grid.plain(grid.header.cells[0]))):
        return found
    with speaking(language_writing(die[2])):
        again = _read(piped, file, called)
    return again if all(each.table and each.table.die for each in again) else found


def _read(piped: PipeTable, file: str, called: bool) -> list[Found]:
    grid = piped.grid
    printed = assemble(grid, "", file)
    printed = replace(printed, first_line=piped.first_line, last_line=piped.last_line)
    printed = _titled(replace(printed, block=piped.block), grid.title)
    if piped.nested and printed.faults:
        # Markdown itself drops what does not fit, so this is no reason to stop a build.
        trimmed = (replace(line, cells=line.cells[: grid.width]) for line in grid.body)
        mended = assemble(replace(grid, body=tuple(trimmed)), "", file)
        return [replace(printed, table=mended.table, faults=(), warnings=printed.faults)]
    at = die_column(grid)
    if piped.is_continuation or _holds_targets(grid, at):
        return [printed]
    if not (
        grid.body or grid.id or (at == 0 and not without_die(grid.plain(grid.header.cells[0])))
    ):
        # One row of figures, such as a creature's.
        return [replace(printed, faults=())]
    if at is None or not _demands_a_roll(grid, at):
        return _if_meant(piped, printed, file, called)
    found = _with_named_die(piped, at, file)
    if later := sum(line.number > piped.last_line for line in grid.body):
        found = [replace(each, rows=each.rows[:-later]) for each in found]
    if piped.nested and found[0].faults:
        return [printed.unrolled(found[0].faults[0].cause)]
    columns = [*grid.with_first(at).header.cells[1:], ""]
    former = piped.former_title or grid.plain(columns[0]).replace("`", "")
    fallback = printed if piped.nested else None
    return [
        replace(each, former_name=former * (not fallback), as_printed=fallback) for each in found
    ]


def _holds_targets(grid: Grid, at: int | None) -> bool:
    """Under "Recharge (d8)", each of "7+" and "6+" is a number to meet, and no range."""
    if at is None or not without_die(grid.plain(grid.header.cells[at])):
        return False
    spans = [span for cell in grid.column(at) for span in spans_in(cell)]
    tops = Counter(span.high for span in spans)
    bottoms = Counter(span.low for span in spans)
    if tops[None] > 1 or bottoms[None] > 1:
        return True
    # As with "6", "5-6" and "4-6", which all end together.
    return at > 0 and len(spans) > 2 and 1 in (len(tops), len(bottoms))


def _demands_a_roll(grid: Grid, at: int) -> bool:
    """ "Weapon (d6)", over a column of names, does not."""
    alone = not without_die(grid.plain(grid.header.cells[at])) and grid.width > 1
    return alone or any(map(is_range, grid.column(at))) or not grid.body


def _with_named_die(piped: PipeTable, at: int, file: str) -> list[Found]:
    grid, lead = piped.grid, piped.above
    usual = Layout("", "", [unfolded(grid.with_first(at) if at else grid)])
    plainly = assemble(usual.grids[0], grid.die_at(at), file)
    first = _found(usual, piped, lead, file)
    if (
        plainly.table
        and len(dice_in(grid.plain(grid.header.cells[at]))) < 2
        and not by_region(grid)
    ):
        # Only words above it may change a sound table's die.
        told = first[0].table and first[0].table.die.endswith(("kl1", "kh1"))
        return first if told else [_titled(replace(plainly, block=piped.block), grid.title)]
    others = [_found(layout, piped, lead, file) for layout in layouts_of(grid, lead)]
    readings = [*others, first] if plainly.table else [first, *others]
    sound = (each for each in readings if all(found.table for found in each))
    return next(sound, [*others, first][0][:1])


def _if_meant(piped: PipeTable, printed: Found, file: str, called: bool) -> list[Found]:
    causes: list[str] = []
    for layout, judge in readings_for(piped.grid, piped, called=called) if printed.table else ():
        found = _found(layout, piped, piped.above, file)
        doubts = [judge(each) for each in found]
        if all(each.table for each in found) and not any(doubt is not None for doubt in doubts):
            return [replace(each, as_printed=printed) for each in found]
        causes += filter(None, doubts)
    return [printed.unrolled("".join(causes[:1]))]


def _found(layout: Layout, piped: PipeTable, lead: Sequence[str], file: str) -> list[Found]:
    tables = []
    for place, grid in enumerate(layout.grids):
        found = fitted(replace(grid, id="" if place else grid.id), lead, file)
        if found.table and found.keys == 1 and not found.header[0]:
            found = replace(found, header=(die_label(found.table.die), *found.header[1:]))
        if grid.region:
            as_written = assemble(piped.grid, "", file)
            found = replace(found, header=as_written.header, rows=as_written.rows)
            found = replace(found, across=layout.name == "across")
        title = ": ".join(filter(None, (grid.title, grid.region)))
        found = replace(found, shares_rows=place > 0, block="" if place else piped.block)
        tables.append(_titled(found, title))
    return tables


def _titled(found: Found, title: str) -> Found:
    return replace(found, title=title, table=found.table and replace(found.table, title=title))


def _told_apart(tables: Sequence[tuple[PipeTable, Found]]) -> Iterator[Found]:
    """Tables with one title add their first column, or else the heading further up."""
    loose = [(p, f) for p, f in tables if f.table and f.table.die and f.title and not f.id]
    titles = Counter(found.title for _, found in loose)
    places = Counter((piped.headings, found.title) for piped, found in loose)
    for piped, found in tables:
        extra = ""
        if found.table and found.table.die and not found.id and titles[found.title] > 1:
            together = places[piped.headings, found.title] > 1
            extra = found.table.columns[0] if together else "".join(piped.headings[-2:-1])
        yield (
            _titled(found, f"{found.title} ({extra})") if extra not in ("", found.title) else found
        )
