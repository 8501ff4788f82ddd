"""Fits a die to a grid whose first column holds ranges, for pages and imports alike."""

from collections.abc import Sequence
from dataclasses import replace

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import tr
from hexmark.dice.letters import as_spoken
from hexmark.dice.notation import odds_of
from hexmark.tables.assembly import Found, assemble
from hexmark.tables.dice_names import (
    as_told,
    dice_heading,
    die_above,
    die_for,
    die_if_any,
    is_common,
    is_sentence,
    naming_line,
    takes_modifier,
)
from hexmark.tables.grid import Grid, GridLine, plain_die
from hexmark.tables.model import Span
from hexmark.tables.ranges import spans_in


def fitted(grid: Grid, lead: Sequence[str], file: str) -> Found:
    """On the first die that its rows share out. If none does, the faults are the likeliest's."""
    if grid.die:
        return assemble(grid, grid.die, file)
    heading, above = grid.plain(grid.header.cells[0]), naming_line(lead)
    in_header = dice_heading(heading)
    named = in_header or [die for die in [die_above(lead)] if die]
    if not named:
        try:
            return _implied(grid, die_for(grid.column(0)), file)
        except Refusal as refusal:
            return refused(grid, refusal.reason, file)
    tried = []
    for die in dict.fromkeys([as_told(named[0], lead), *named]):
        tried.append(assemble(grid, die, file))
        if tried[-1].table:
            return tried[-1]
    if takes_modifier(heading, above) and (found := assemble(opened(grid), named[-1], file)).table:
        note = tr(
            "Its die takes a modifier, so its first and last rows hold whatever is past them."
        )
        return replace(found, notes=(note,))
    # A sentence may be about some other roll, but a title means this table.
    if not in_header and is_sentence(above) and is_common(die := die_if_any(grid.column(0))):
        tried += [found for found in [_implied(grid, die, file)] if found.table]
    return tried[-1]


def _implied(grid: Grid, die: str, file: str) -> Found:
    note = tr("No die is named, so the numbers were read as a {die}.", die=as_spoken(die))
    return replace(assemble(grid, die, file), notes=(note,), die_is_implied=True)


def refused(grid: Grid, cause: str, file: str) -> Found:
    fault = Fault(file, grid.header.number, cause)
    return replace(assemble(grid, "", file), table=None, faults=(fault,))


def opened(grid: Grid, *, below: bool = True, above: bool = True) -> Grid:
    """With the lowest row, or the highest, or both, left open at its end."""
    held = [line.spans or spans_in(grid.plain(line.cells[0])) for line in grid.body]
    spans = [span for each in held for span in each]
    lows, highs = [span.low for span in spans], [span.high for span in spans]
    least = None if None in lows or not below else min((end or 0 for end in lows), default=0)
    most = None if None in highs or not above else max((end or 0 for end in highs), default=0)

    def open_ended(line: GridLine, its_spans: tuple[Span, ...]) -> GridLine:
        wider: list[Span] = []
        for span in its_spans:
            low = None if span.low == least else span.low
            high = None if span.high == most else span.high
            # No one range can be open at both ends.
            wider += [Span(low, high)] if low is not None or high is not None else [span]
        return line if tuple(wider) == its_spans else replace(line, spans=tuple(wider))

    return replace(grid, body=tuple(map(open_ended, grid.body, held)))


def numbered(grid: Grid, named: str) -> Grid:
    """Gives each row of a grid with no ranges one total, of the die named or of one to fit."""
    count = len(grid.body)
    die = named or plain_die(max(count, 1))
    totals = list(odds_of(die).ways) if named else list(range(1, count + 1))
    if len(totals) != count:
        raise Refusal(
            tr(
                "{die} has {totals} totals, but {count} rows follow with no numbers. Number "
                "them, or take the die out of the title.",
                die=die,
                totals=len(totals),
                count=count,
            )
        )
    rows = zip(totals, grid.body, strict=True)
    body = tuple(GridLine(line.number, (str(total), *line.cells)) for total, line in rows)
    header = GridLine(grid.header.number, (die, *grid.header.cells))
    return replace(grid, header=header, body=body, die=die)
