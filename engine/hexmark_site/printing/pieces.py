"""Decides how far each thing on a page reaches, and where a column may end."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element

from hexmark_site.markdown.trees import HEADINGS
from hexmark_site.printing.code import Code, call, joined, points
from hexmark_site.printing.flow import Item, LooseWords, leads_of, start_of_section, tag_of
from hexmark_site.printing.grids import PrintedTable
from hexmark_site.printing.job import PageArea
from hexmark_site.printing.paper import Paper
from hexmark_site.printing.setter import BOX_INDENT, Setter, height_in

# As a share of a column.
_SHORT_ENTRY = 0.55


@dataclass(frozen=True)
class FlowPiece:
    """One thing in a page's flow."""

    code: Code
    # "column", "across" the columns, or "turned" on a page of its own.
    reach: str = "column"
    # Whether it stays with the next.
    leads: bool = False
    is_heading: bool = False
    # A guess, in points.
    height: float = 0


def pieces_of(setter: Setter) -> list[FlowPiece]:
    paper, pieces = setter.paper, list[FlowPiece]()
    widths = {"column": paper.column, "across": paper.across, "turned": paper.down}
    items = setter.items(setter.unit.tree)
    reaches, leads = [_reach(each, setter) for each in items], leads_of(items)
    for at in (at for at, reach in enumerate(reaches) if reach != "column"):
        start = start_of_section(items, at)
        leads[start:at] = [True] * (at - start)
    for at in reversed(range(len(items) - 1)):
        reaches[at] = reaches[at + 1] if leads[at] else reaches[at]
    for item, reach, lead in zip(items, reaches, leads, strict=True):
        if code := setter.item(item, room := PageArea(widths[reach], paper.size), leads=lead):
            height = height_in(item, room) if isinstance(item, Element) else 0
            pieces.append(FlowPiece(code, reach, lead, tag_of(item) in HEADINGS, height))
    if labels := setter.inline.labels():
        pieces.append(FlowPiece(call("place", joined(labels))))
    return pieces


def _reach(item: Item, setter: Setter) -> str:
    if isinstance(item, LooseWords):
        return "column"
    paper, grids = setter.paper, [*map(setter.grid, item.iter("table"))]
    across = "across" if paper.columns > 1 else "column"
    if item.get("reach"):
        return across
    indent = 0 if item.tag == "table" else BOX_INDENT * paper.size
    suits = PrintedTable.fits if setter.unit.rank == "reference" else PrintedTable.reads_well
    if all(suits(each, paper.column - indent, paper.size) for each in grids):
        return "column"
    cramped = any(each.is_cramped(paper.across - indent, paper.size) for each in grids)
    if cramped and all(each.fits(paper.down - indent, paper.size) for each in grids):
        return "turned"
    return across


def as_one(pieces: list[FlowPiece], paper: Paper) -> list[FlowPiece]:
    """A short entry, such as a spell or a creature, is never split."""
    height = sum(each.height + 0.4 * paper.size for each in pieces)
    if height > _SHORT_ENTRY * paper.down or any(each.reach != "column" for each in pieces):
        return pieces
    extent, body = (points(paper.column), points(height)), joined(each.code for each in pieces)
    return [
        FlowPiece(call("kept", extent, body, most=_SHORT_ENTRY, above=Code("2em")), height=height)
    ]


def stretches_of(pieces: Sequence[FlowPiece]) -> list[dict[str, object]]:
    """The pieces by how far they reach, in the groups between which a column may end."""
    groups: list[list[FlowPiece]] = []
    for piece in pieces:
        if groups and groups[-1][-1].leads:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    stretches = ([*each] for _, each in groupby(groups, lambda group: group[-1].reach))
    return [
        {
            "reach": each[0][-1].reach,
            "titled": each[0][0].is_heading,
            "guess": points(sum(piece.height for group in each for piece in group)),
            "groups": [joined(piece.code for piece in group) for group in each],
        }
        for each in stretches
    ]
