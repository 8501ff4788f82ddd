"""What the tables tool draws: the shelf and the house tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from hexmark.base.language import tr
from hexmark.base.shapes import Between, Length
from hexmark.host.drawing.scene import Scene
from hexmark.tables.model import MAX_ROWS, Table, slug
from hexmark.tables.two_dice import die_label, key_columns
from hexmark.tools.tables.drafts import chapter_of, house_title
from hexmark.tools.tables.shelf import Shelf

PAGE = 50
_SHORT_ROW = 60
# Large enough that the reader's own limits are met first, with their clearer messages.
_Long = Annotated[str, Length(0, 70_000_000)]


@dataclass(frozen=True)
class Upload:
    name: str
    base64: _Long


@dataclass(frozen=True)
class TablesView:
    tab: Literal["mine", "edit", "house"] = "mine"
    # The own table on show, if not the last one kept or rolled.
    table: str = ""
    # The page of a long table, if not the one with the lit row.
    page: Annotated[int, Between(0, MAX_ROWS)] | None = None
    modifier: str = ""
    # Where the editor's text comes from: `text`, `file`, or the table being edited or replaced.
    source: Literal["typed", "file", "copy"] = "typed"
    text: _Long = ""
    file: Upload | None = None
    name: str = ""
    editing: str = ""
    replacing: str = ""
    # Whether the editor began with a copy of that table, and which file it began with, if any.
    copy: bool = False
    opened: str = ""
    # For each edit that is under way, the mark of the table as it was, with spaces between.
    began: str = ""
    # Requests to read the text in another way, with spaces between.
    readings: str = ""
    # Which of the text's tables is previewed.
    pick: Annotated[int, Between(0, 1_000_000)] = 0
    # The house table on show.
    house: str = ""


TablesScene = Scene[Shelf, TablesView]


def shown_table(scene: TablesScene) -> Table | None:
    tables = scene.state.tables
    wanted = (scene.view.table, scene.state.chosen, *tables)
    return next((tables[each] for each in wanted if each in tables), None)


def listing_of(table: Table, page: int | None, lit: Sequence[int | None] = ()) -> dict[str, object]:
    """`lit` has, for each column, the place of the row that was rolled."""
    last_page = (len(table.rows) - 1) // PAGE
    page = min(((lit and lit[0]) or 0) // PAGE if page is None else page, last_page)
    start = page * PAGE
    shown = table.rows[start : start + PAGE]
    heads, keys = key_columns(table, shown)
    rows = [
        (key, row, [at == each for each in lit])
        for at, (key, row) in enumerate(zip(keys, shown, strict=True), start)
    ]
    # Columns of sentences are too narrow side by side on a phone, so they go one under another.
    wordy = len(table.columns) > 2 and any(len(" ".join(row.cells)) > _SHORT_ROW for row in shown)
    return {
        "table": table,
        "die": die_label(table.die),
        "heads": heads,
        "rows": rows,
        "page": page,
        "last_page": last_page,
        "start": start,
        "stacked": wordy,
    }


def _choices(shelf: Shelf) -> list[tuple[str, str]]:
    """Tables of one name are told apart by their ids."""
    tables = shelf.tables.values()
    titles = Counter(each.title for each in tables)
    return [
        (each.id, f"{each.title} ({each.id})" if titles[each.title] > 1 else each.title)
        for each in tables
    ]


def _mine(scene: TablesScene) -> dict[str, object]:
    shelf, table = scene.state, shown_table(scene)
    if table is None:
        return {"table": None}
    last = shelf.last if shelf.last and shelf.last.table == table.id else None
    by_title = scene.book.find(slug(table.title)) == scene.book.find(table.id)
    return {
        "table": table,
        "choices": _choices(shelf),
        "last": last,
        "listing": listing_of(table, scene.view.page, last.lit_rows(shelf.row) if last else ()),
        "waits": scene.book.find(table.id) not in (table, None),
        "calls": dict.fromkeys([slug(table.title)] * by_title + [table.id]),
        "replaces": [
            house_title(scene.book, house)
            for house, mine in shelf.stand_ins.items()
            if mine == table.id
        ],
    }


def _house(scene: TablesScene) -> dict[str, object]:
    printed, shelf = scene.book.tables, scene.state
    groups: dict[str, list[tuple[str, str]]] = {}
    for table_id, table in printed.items():
        chapter = chapter_of(scene.book, table_id).title() or tr("Other")
        groups.setdefault(chapter, []).append((table_id, table.title))
    house = printed.get(scene.view.house)
    return {
        "groups": groups,
        "house": house,
        "listing": listing_of(house, scene.view.page) if house else None,
        "choices": _choices(shelf),
        "replaced": [
            (each, house_title(scene.book, each), shelf.tables[mine])
            for each, mine in shelf.stand_ins.items()
        ],
    }


def context(scene: TablesScene) -> dict[str, object]:
    return _house(scene) if scene.view.tab == "house" else _mine(scene)
