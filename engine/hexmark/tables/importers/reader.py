"""Tells the formats apart, and gives every table of a text."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import figure, tr
from hexmark.tables.assembly import Found
from hexmark.tables.dice_names import die_above
from hexmark.tables.grid import Grid
from hexmark.tables.importers.bare import bare_drafts
from hexmark.tables.importers.cuts import Rank, cuts_of
from hexmark.tables.importers.draft import Draft, either_header, headless
from hexmark.tables.importers.inference import Settler
from hexmark.tables.importers.linking import linked
from hexmark.tables.importers.numbered import numbered_drafts
from hexmark.tables.importers.other_tools import MAX_JSON, foreign_drafts, is_json
from hexmark.tables.importers.records import keyed_drafts, unranged_drafts
from hexmark.tables.importers.sections import FileSection, sections
from hexmark.tables.importers.weighing import Reading, weighed
from hexmark.tables.layouts.recognising import with_true_header
from hexmark.tables.model import MAX_ROWS

MAX_CHARACTERS = 1_000_000
_TITLE_LINES = 20
_HEADER_ALONE = re.compile(
    r'\W*+(?:[0-9]*+d(?:[0-9]++|%)|roll)"?[,;\t](?! ?"?[0-9]*+d?[0-9])[^\r\n]*+[\s,;]*+',
    re.IGNORECASE,
)


def read_tables(
    text: str, file: str = "", *, lookup: bool = False, asked: Sequence[str] = ()
) -> list[Found]:
    """At least one, each with its faults. A `lookup` table gets no die and keeps every column.

    `asked` holds requests, from the Choices of an earlier reading, to read it another way.
    """
    if len(text) > (limit := MAX_JSON if is_json(text) else MAX_CHARACTERS):
        raise Refusal(
            tr("A text of tables may have at most {limit} characters.", limit=figure(limit))
        )
    settler = Settler(file, lookup, asked)
    if foreign := foreign_drafts(text, file):
        return [found for draft in foreign for found in settler.settle(draft)]
    if re.match(r"\s*+<(?:!doctype|html|table|\?xml)", text, re.IGNORECASE):
        raise Refusal(tr("This is a web page's source. Copy the table from the page itself."))
    if _HEADER_ALONE.fullmatch(text):
        raise Refusal(tr("This table has a header but no rows."))
    parts = list(sections(text))
    ranked = [each for part in parts for each in _tables_in(part, settler, among_prose=True)]
    if not ranked:
        ranked = [each for part in parts for each in _tables_in(part, settler, among_prose=False)]
    if not ranked:
        raise Refusal(tr("There is no table here: it needs at least one row."))
    return linked([found for _, found in sorted(ranked, key=lambda each: each[0])])


def _tables_in(
    section: FileSection, settler: Settler, *, among_prose: bool
) -> list[tuple[bool, Found]]:
    """Each with whether it may be mere prose, such as a list of steps.

    Among real tables, lines with no marks are prose.
    """
    if (size := section.longest_run) > MAX_ROWS + _TITLE_LINES:
        line = (section.piped or section.lines)[0][0]
        cause = tr(
            "A table may have at most {most} rows; this has about {size}.",
            most=figure(MAX_ROWS),
            size=figure(size),
        )
        return [(False, Found(line, line, (), (), None, (Fault(settler.file, line, cause),)))]
    settle = partial(_settled, section, settler)
    if section.piped:
        lists = [] if settler.lookup else numbered_drafts(section.lines)
        drafts = [*lists, *_led(_piped(section, settler.lookup), section, lists)]
        return [(_is_prose(each, section), each) for each in settle(drafts)]
    if not any(line.strip() for _, line in section.lines):
        return []
    in_columns = settler.lookup or settler.file.lower().endswith((".csv", ".tsv"))
    cuts = cuts_of(section.lines, settle, lookup=settler.lookup, in_columns=in_columns)
    likely = [each for each in cuts if each.rank < Rank.UNLIKELY]
    if not likely and among_prose and not section.block:
        return []
    readings = [each.reading for each in likely]
    guessed = not likely or likely[0].rank in (Rank.GUESSED, Rank.UNNUMBERED)
    if guessed and all(
        _is_evenly_rolled(each, section) for first in readings[:1] for each in first.tables
    ):
        bare = settle([*bare_drafts(section.lines, titled=bool(section.heading))])
        readings += [Reading("lines", tr("Each line is one result"), bare)]
        readings += [each.reading for each in cuts[len(likely) :]]
    bulleted = bool(likely) and likely[0].rank is Rank.BULLETS and not section.block
    return [
        ((bulleted and _is_evenly_rolled(each, section)) or _is_prose(each, section), each)
        for each in weighed(f"cut{section.lines[0][0]}", readings, settler.asked)
    ]


def _settled(section: FileSection, settler: Settler, drafts: Sequence[Draft]) -> list[Found]:
    """The heading and the id above belong to the first, and a block id below to the last."""
    placed = list(drafts)
    if placed:
        placed[0] = placed[0].under(section.heading).named(section.id)
        last = max(at for at, each in enumerate(placed) if not at or not each.grid.id)
        placed[last] = placed[last].named(section.block)
    return [found for draft in placed for found in settler.settle(draft)]


def _is_evenly_rolled(found: Found, section: FileSection) -> bool:
    """Whether neither a named die nor a range shows that it was written to be rolled."""
    named = die_above([section.heading, *(line for _, line in section.lines[:3])])
    if not found.table:
        return True
    return found.table.die != named and all(row[0].isdecimal() for row in found.rows)


def _is_prose(found: Found, section: FileSection) -> bool:
    listed = not section.piped or found.last_line < section.piped[0][0]
    steps = found.die_is_implied and all(row[-1].endswith(".") for row in found.rows)
    return listed and steps and not found.id and _is_evenly_rolled(found, section)


def _led(piped: Iterable[Draft], section: FileSection, lists: Sequence[Draft]) -> list[Draft]:
    start = lists[-1].grid.body[-1].number if lists else 0
    lead = [line.strip() for number, line in section.lines if number > start and line.strip()]
    return [each if at else each.under(*lead) for at, each in enumerate(piped)]


def _piped(section: FileSection, lookup: bool) -> list[Draft]:
    written = section.records()
    if not lookup and (keyed := keyed_drafts(written, marked=True)):
        return keyed
    if not section.ruled:
        return list(unranged_drafts(written, marked=True))
    body = tuple(line for line in written[1:] if any(line.cells))
    grid = with_true_header(Grid(written[0], body, marked=True))
    if not any(grid.header.cells) and body:
        return [either_header(Draft(headless(body, marked=True), False), likely=False)]
    if grid.width == 1:
        return [Draft(grid, False, grid.header.cells)]
    return [Draft(grid, bool(grid.die_at(0)))]
