"""Draws a page's tables: as the engine read them if they roll, and otherwise as written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from xml.etree.ElementTree import Element, SubElement

from hexmark.base.language import tr
from hexmark.dice.chances import percent
from hexmark.tables.model import Table
from hexmark.tables.pages import Found
from hexmark.tables.pipes import BLOCK_ID, rejoined, split_row
from hexmark.tables.plain import plain_text
from hexmark_site.markdown.trees import BARE, element

# The numbered lines of a table, from its header down.
Written = Sequence[tuple[int, str]]

_ALIGNMENTS = {(True, True): "align-center", (False, True): "align-right"}


@dataclass(frozen=True)
class Cells:
    """Markdown, with the number of each row's line."""

    header: tuple[int, Sequence[str]]
    rows: Sequence[tuple[int, Sequence[str]]]
    # A class for each column.
    alignments: Sequence[str] = ()
    # How many of a row's first cells say when it is rolled.
    keys: int = 1
    # The header's own lines, if it has several.
    over: Sequence[str] = ()
    # Whether each row is a table of its own.
    across: bool = False


def cells_of(written: Written, found: Found | None, over: Sequence[str] = ()) -> Cells:
    (top, head), (_, rule), *body = written
    header = split_row(head)
    ends = [(each.startswith(":"), each.endswith(":")) for each in split_row(rule)]
    alignments = [_ALIGNMENTS.get(each, "") for each in ends]
    if not (found and found.table) or found.across:
        rows = [(at, rejoined(row, len(header))) for at, row in body if not BLOCK_ID.fullmatch(row)]
        width = max(len(cells) for _, cells in ((top, header), *rows))
        top_row, *rest = (
            (at, (*cells, *[""] * width)[:width]) for at, cells in ((top, header), *rows)
        )
        if not (rest := [row for row in rest if any(row[1])]):
            # A header with nothing under it is a row of figures, whose dice should roll.
            return Cells((top, [""] * width), [top_row], alignments)
        return Cells(top_row, rest, alignments, over=over, across=bool(found and found.across))
    lines = [row.line for row in found.table.rows]
    in_place = found.header[1:] == header[1 : len(found.header)]
    numbered = [*zip(lines, found.rows, strict=False)]
    return Cells(
        (top, found.header),
        numbered,
        alignments if in_place else (),
        found.keys,
        over if in_place else (),
    )


def _spanned(over: Sequence[str]) -> list[list[tuple[int, str, dict[str, str]]]]:
    """Homebrewery's header: an empty cell joins the one to its left, and a ^ the one above."""
    rows, tiers = [*map(split_row, over)], []
    for number, row in enumerate(rows):
        tier = []
        for at, text in enumerate(row):
            if (at and not text) or (number and text.endswith("^")):
                continue
            under = ("".join(each[at : at + 1]) for each in rows[number + 1 :])
            below = [each[:-1] for each in takewhile(lambda cell: cell.endswith("^"), under)]
            wide = len([*takewhile(lambda cell: not cell, row[at + 1 :])])
            spans = {"rowspan": len(below), "colspan": wide}
            spanning = {name: str(more + 1) for name, more in spans.items() if more}
            tier.append((at, " ".join((text, *below)), spanning))
        tiers.append(tier)
    return tiers


def table_figure(
    cells: Cells,
    rolls: Sequence[Table],
    anchor: str,
    title: str,
    filled: Callable[[str, int], str],
) -> Element:
    """`rolls` has each table that rolls on these rows."""
    top, header = cells.header
    chances = [row.chance for row in rolls[0].rows] if len(rolls) == 1 else []
    last_column = sum(len(plain_text(row[-1])) for _, row in cells.rows)
    wordy = cells.keys == 1 and len(header) == 3 and last_column > 50 * len(cells.rows)
    broad = bool(chances) and (len(header) > 3 or wordy)
    chances = chances if len(set(chances)) > 1 else []
    kinds = {"table": True, "rolls": rolls, "broad": broad, "two-dice": cells.keys == 2}
    kinds["across"] = cells.across
    figure = Element("figure", {"class": " ".join(filter(kinds.get, kinds)), "id": anchor})
    scroll = {"class": "table-scroll", "tabindex": "0", "role": "group"}
    table = SubElement(
        SubElement(figure, "div", scroll | {"aria-label": title or tr("Table")}), "table"
    )

    def add(row: Element, at: int, text: str, line: int, scope: str) -> Element:
        cell = SubElement(row, "th", scope=scope) if scope and text else SubElement(row, "td")
        SubElement(cell, BARE).text = filled(text, line)
        if alignment := "".join(cells.alignments[at : at + 1]):
            cell.set("class", alignment)
        return cell

    if any(header):
        head = SubElement(table, "thead")
        for tier in _spanned(cells.over) or [[(at, text, {}) for at, text in enumerate(header)]]:
            row = SubElement(head, "tr")
            for at, text, spans in tier:
                add(row, at, text.removeprefix("dice:").strip(), top, "col").attrib |= spans
        row.extend(
            [element("th", tr("Chance"), {"scope": "col", "class": "chance"})] if chances else []
        )
    body = SubElement(table, "tbody")
    # A lone row, such as a creature's scores, is not named by its first cell.
    has_keys = rolls or (any(header) and cells.rows[1:])
    for number, (line, texts) in enumerate(cells.rows):
        row = SubElement(body, "tr", id=f"{anchor}-row-{number + 1}")
        for at, text in enumerate(texts):
            cell = add(row, at, text, line, "row" if at < cells.keys and has_keys else "")
            if broad and cell.tag == "td":
                cell.set("data-label", plain_text(header[at]).replace("`", ""))
        for chance in chances[number : number + 1]:
            shown = percent(chance) if chance else ""
            row.append(element("td", shown, {"class": "chance", "title": chance}))
    return figure
