"""What the tables tool draws: the shelf, the editor with its preview, and the house tables."""

import binascii
from dataclasses import dataclass
from typing import Annotated, Literal

from hexmark.core.errors import Fault, Refusal
from hexmark.core.shapes import Between, Length
from hexmark.core.tables.imports import UNTITLED, decode
from hexmark.core.tables.model import MAX_ROWS, Table
from hexmark.core.tables.pipes import split_lines
from hexmark.core.tables.ranges import range_text
from hexmark.kit.drafts import Needs, chapter_of, house_title, lacking, model_for, plan, tables_in
from hexmark.kit.shelf import MAX_TITLE, Shelf
from hexmark.views.scene import Scene
from hexmark.views.table_files import as_markdown_rows

PAGE = 50
_FAULTS_SHOWN = 6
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
    # Which of the text's tables is previewed.
    pick: Annotated[int, Between(0, 1_000_000)] = 0
    # The house table on show.
    house: str = ""


TablesScene = Scene[Shelf, TablesView]


def shown_table(scene: TablesScene) -> Table | None:
    tables = scene.state.tables
    wanted = (scene.view.table, scene.state.chosen, *tables)
    return next((tables[each] for each in wanted if each in tables), None)


def _listing(table: Table, page: int | None, lit: int | None = None) -> dict[str, object]:
    last_page = (len(table.rows) - 1) // PAGE
    page = min((lit or 0) // PAGE if page is None else page, last_page)
    start = page * PAGE
    rows = [
        (range_text(row.spans), row, at == lit)
        for at, row in enumerate(table.rows[start : start + PAGE], start)
    ]
    # Columns of sentences are too narrow side by side on a phone, so they go one under another.
    wordy = len(table.columns) > 2 and any(
        len(" ".join(row.cells)) > _SHORT_ROW for _, row, _ in rows
    )
    return {
        "table": table,
        "rows": rows,
        "page": page,
        "last_page": last_page,
        "start": start,
        "stacked": wordy,
    }


def _mine(scene: TablesScene) -> dict[str, object]:
    shelf, table = scene.state, shown_table(scene)
    if table is None:
        return {"table": None}
    last = shelf.last if shelf.last and shelf.last.table == table.id else None
    return {
        "table": table,
        "choices": [(each.id, each.title) for each in shelf.tables.values()],
        "last": last,
        "listing": _listing(table, scene.view.page, shelf.row if last else None),
        "replaces": [
            house_title(scene.book, house)
            for house, mine in shelf.stand_ins.items()
            if mine == table.id
        ],
    }


def _text(view: TablesView, model: Table | None) -> str:
    if view.source == "file" and view.file:
        try:
            return decode(binascii.a2b_base64(view.file.base64))
        except ValueError:
            raise Refusal("This file could not be read.") from None
    return as_markdown_rows(model) if view.source == "copy" and model else view.text


def _with_lines(faults: list[Fault], text: str) -> list[tuple[Fault, str]]:
    """A text box has no line numbers, so each fault quotes its line."""
    lines = ["", *split_lines(text)] if faults else []
    return [(fault, "".join(lines[fault.line : fault.line + 1])[:80]) for fault in faults]


def _editor(scene: TablesScene, needs: Needs) -> dict[str, object]:
    view, shelf = scene.view, scene.state
    editing = view.editing if view.editing in shelf.tables else ""
    replacing = view.replacing if view.replacing in scene.book.tables else ""
    model = model_for(shelf, scene.book, editing, replacing)
    shown: dict[str, object] = {
        "text": view.text,
        "found": [],
        "pick": 0,
        "listing": None,
        "name": view.name,
    }
    faults = []
    try:
        shown["text"] = text = _text(view, model)
        if text.strip() or view.source == "file":
            found = tables_in(text, model)
            pick = view.pick if view.pick < len(found) else 0
            shown |= {"found": found, "pick": pick}
            if table := found[pick].table:
                warning = lacking(table, model) if model and replacing else ""
                shown["notes"] = [*found[pick].notes, warning]
                shown["listing"] = _listing(table, view.page)
            if view.file and not view.name and [each.title for each in found] == [UNTITLED]:
                shown["name"] = view.file.name.rpartition(".")[0][:MAX_TITLE]
            target = {"name": view.name, "editing": editing, "replacing": replacing}
            faults = [*plan(shelf, scene.book, needs, found, pick=pick, **target).faults]
    except Refusal as refusal:
        faults = [Fault("", 0, refusal.reason)]
    return shown | {
        "model": model,
        "replaced_title": house_title(scene.book, replacing),
        "editing": editing,
        "replacing": replacing,
        "faults": _with_lines(faults[:_FAULTS_SHOWN], str(shown["text"])),
        "more_faults": max(len(faults) - _FAULTS_SHOWN, 0),
    }


def _house(scene: TablesScene) -> dict[str, object]:
    printed, shelf = scene.book.tables, scene.state
    groups: dict[str, list[tuple[str, str]]] = {}
    for table_id, table in printed.items():
        chapter = chapter_of(scene.book, table_id).title() or "Other"
        groups.setdefault(chapter, []).append((table_id, table.title))
    house = printed.get(scene.view.house)
    return {
        "groups": groups,
        "house": house,
        "listing": _listing(house, scene.view.page) if house else None,
        "choices": [(each.id, each.title) for each in shelf.tables.values()],
        "replaced": [
            (each, house_title(scene.book, each), shelf.tables[mine])
            for each, mine in shelf.stand_ins.items()
        ],
    }


def context(scene: TablesScene, needs: Needs) -> dict[str, object]:
    if scene.view.tab == "edit":
        return _editor(scene, needs)
    return _house(scene) if scene.view.tab == "house" else _mine(scene)
