"""Reads a `map` block into its plan, and finds its faults."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of
from hexmark.blocks.line_faults import noted_at
from hexmark.blocks.names import suggestion
from hexmark.blocks.reading.options import options_in
from hexmark.book.rulebook import Rulebook
from hexmark.host.contract import Target
from hexmark.tables.block_source import BlockSource
from hexmark.tables.model import slug
from hexmark.tables.pipes import is_rule, split_row
from hexmark.tables.plain import plain_text
from hexmark.tools.maps.plan import MAX_PLACES, MapPlan, Place
from hexmark.tools.maps.sheet import MAX_SIDE, MapPicture, Sheet

_OPTIONS = ("id", "picture", "hexes", "fill")
_HEXES = re.compile(r"([0-9]{1,6})\s*(?:[x×*]|by)\s*([0-9]{1,6})", re.IGNORECASE)
_LINK = re.compile(
    r'!?\[([^\[\]]*+)\]\(\s*+(?:<([^<>]*+)>|((?:[^()"]|\([^()]*+\))*+))\s*+(?:"[^"]*+"\s*+)?\)'
)
_WIKILINK = re.compile(r"!?\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\]")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# Stands in until the picture is found, so that the places can still be read and checked.
_UNSEEN = MapPicture("", 400, 300)


@dataclass(frozen=True)
class WrittenMap:
    """A block, with its picture and its links still as they were written."""

    plan: MapPlan
    # The number of each option's line, and that of each place's.
    lines: Mapping[str, int]
    rows: tuple[int, ...]
    faults: tuple[tuple[int, str], ...]


def _words_and_target(text: str) -> tuple[str, str]:
    """A wikilink's target keeps its brackets, since it is looked for in another way."""
    if link := _WIKILINK.search(text):
        words = link[2] or link[1].rpartition("#")[2].rpartition("/")[2]
        return text.replace(link[0], words), f"[[{link[1].strip()}]]"
    if link := _LINK.search(text):
        return text.replace(link[0], link[1]), (link[2] or link[3] or "").strip()
    return text, ""


def _hexes(text: str) -> tuple[int, int]:
    if not (found := _HEXES.fullmatch(text.strip())):
        raise Refusal(tr("Give the columns and then the rows, as in “hexes: 8 x 6”."))
    size = int(found[1]), int(found[2])
    if not 1 <= min(size) <= max(size) <= MAX_SIDE:
        raise Refusal(tr("A map has from 1 to {most} columns, and as many rows.", most=MAX_SIDE))
    Sheet(hexes=size).validate()
    return size


def _rows(lines: Sequence[str]) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each row of each table, with its line and its table's headings. A heading has no cells."""
    headings: list[str] = []
    for at, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        cells = [cell.replace("\\|", "|") for cell in split_row(line)]
        if "|" not in line:
            headings = []
        elif not headings and is_rule(below):
            headings = [plain_text(cell) for cell in cells]
            yield at, headings, []
        elif any(cells) and not is_rule(line) and (headings or line.lstrip().startswith("|")):
            yield at, headings, cells


def _place(headings: list[str], cells: list[str]) -> Place:
    if len(cells) > len(headings):
        raise Refusal(tr("This row has more cells than the table has headings."))
    (name, link), at = _words_and_target(cells[0]), [*cells, ""][1].strip("`")
    further = zip(headings[2:], cells[2:], strict=False)
    key = tuple((head, _LINK.sub(r"\1", cell)) for head, cell in further if cell)
    return Place(plain_text(name), at, link, key)


def _bare_plan(
    source: BlockSource, options: Mapping[str, tuple[int, str]], faults: list[tuple[int, str]]
) -> MapPlan:
    for name, (line, _) in options.items():
        if name not in _OPTIONS:
            mend = suggestion(name, _OPTIONS) or " It takes picture:, hexes:, fill: and id:."
            faults.append((line, f"A map has no “{name}:”.{mend}"))
    given = {name: text.strip() for name, (_, text) in options.items() if text.strip()}
    plan = MapPlan(source.title, id=source.id)
    if picture := given.get("picture", "").strip("\"'"):
        address = _words_and_target(picture)[1] or picture
        plan = replace(plan, picture=replace(_UNSEEN, address=address[:500]))
    if "hexes" in given:
        with noted_at(options["hexes"][0], faults):
            plan = replace(plan, hexes=_hexes(given["hexes"]))
    elif "fill" in given:
        faults.append((options["fill"][0], "Only hexes can be filled. Add “hexes: 8 x 6”."))
    elif not plan.picture:
        cause = "Under the title, add an indented line: “picture: mill.png” or “hexes: 8 x 6”."
        faults.append((0, cause))
    return replace(plan, fill=slug(given.get("fill", "")))


@lru_cache(maxsize=32)
def written_map(source: BlockSource) -> WrittenMap:
    lines = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), source.text).split("\n")
    options, faults = options_in(lines), list[tuple[int, str]]()
    plan = _bare_plan(source, options, faults)
    places, rows = dict[str, Place](), list[int]()
    for line, headings, cells in () if faults else _rows(lines):
        with noted_at(line, faults):
            if (heads := [*map(key_of, headings[:2])]) != ["place", "at"]:
                # Any other table is the page's own.
                if not headings or (not cells and {"place", "at"} & {*heads}):
                    raise Refusal(
                        tr("Head a table of places | Place | At |, over a line |---|---|.")
                    )
            elif cells:
                place = _place(headings, cells)
                places[plan.free_key(place, places)] = place
                rows.append(line)
        if len(places) > MAX_PLACES:
            faults.append((line, f"A map may have at most {MAX_PLACES} places."))
            break
    at_lines = {name: line for name, (line, _) in options.items()}
    plan = replace(plan, places=tuple(places.values()))
    return WrittenMap(plan, at_lines, tuple(rows), tuple(faults))


def targets_in(source: BlockSource) -> Iterator[Target]:
    written = written_map(source)
    if picture := written.plan.picture:
        yield Target(picture.address, written.lines["picture"], is_picture=True)
    places = zip(written.plan.places, written.rows, strict=True)
    yield from (Target(place.link, line) for place, line in places if place.link)


def _fill_fault(name: str, book: Rulebook) -> str:
    table, block = book.find(name), book.find_block(name)
    if table:
        return "" if table.die else f"The table {name} has no die, so it cannot fill a hex."
    if block:
        is_generator = block.kind == "generator"
        return "" if is_generator else f"{block.title} is a {block.kind}, which cannot fill a hex."
    mend = suggestion(name, [*book.tables, *book.blocks])
    return f"There is no generator or table called {name}.{mend}"


def map_faults(source: BlockSource, book: Rulebook, broken: Container[str] = ()) -> list[Fault]:
    written = written_map(source)
    found, fill = [*written.faults], written.plan.fill
    if fill and (cause := _fill_fault(fill, book)) and fill not in broken:
        found.append((written.lines["fill"], cause))
    return [Fault(source.file, source.line + line, cause) for line, cause in sorted(found)]


@lru_cache(maxsize=32)
def plan_of(block_id: str, book: Rulebook) -> MapPlan:
    source = book.find_block(block_id)
    if not source or source.kind != "map":
        raise Refusal(tr("There is no map called {block_id}.", block_id=block_id[:80]))
    if faults := map_faults(source, book):
        raise Refusal(tr("This map cannot be drawn yet. {cause}", cause=faults[0].cause))
    plan = written_map(source).plan
    # A workshop's map has no page to start from, so it borrows the links of the printed ones.
    others = () if block_id in book.linked else book.linked.values()
    addresses = {written: url for each in others for written, url in each.items()}
    addresses |= book.linked.get(block_id, {})
    if plan.picture:
        address = addresses.get(plan.picture.address, "")
        size = book.pictures.get(address)
        plan = replace(plan, picture=MapPicture(address, size[0], size[1]) if size else _UNSEEN)
    places = (replace(each, link=addresses.get(each.link, "")) for each in plan.places)
    return replace(plan, places=tuple(places))
