"""What the table editor draws: its text box, and a preview of how the text is read."""

import binascii

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import tr
from hexmark.tables.exporters.table_files import as_markdown_rows
from hexmark.tables.importers import UNTITLED, decode
from hexmark.tables.model import Table
from hexmark.tables.pipes import split_lines
from hexmark.tools.tables.drafts import (
    Needs,
    begun_from,
    house_title,
    is_overtaken,
    lacking,
    model_for,
    plan,
    tables_in,
    version_mark,
)
from hexmark.tools.tables.shelf import MAX_TITLE
from hexmark.tools.tables.view import TablesScene, TablesView, listing_of

_FAULTS_SHOWN = 6


def _starting_text(view: TablesView, model: Table | None) -> str:
    """What the box is drawn with. Typing stays in the page, as a draft, and is not sent back."""
    if view.source == "file" and view.file:
        try:
            return decode(binascii.a2b_base64(view.file.base64))
        except ValueError:
            raise Refusal(tr("This file could not be read.")) from None
    return as_markdown_rows(model) if model and (view.copy or view.source == "copy") else ""


def _with_lines(faults: list[Fault], text: str) -> list[tuple[Fault, str]]:
    """A text box has no line numbers, so each fault quotes its line."""
    lines = ["", *split_lines(text)] if faults and not text.lstrip().startswith("{") else []
    return [(fault, "".join(lines[fault.line : fault.line + 1])[:80]) for fault in faults]


def editor_context(scene: TablesScene, needs: Needs) -> dict[str, object]:
    view, shelf = scene.view, scene.state
    editing = view.editing if view.editing in shelf.tables else ""
    replacing = view.replacing if view.replacing in scene.book.tables else ""
    model = model_for(shelf, scene.book, editing, replacing)
    copy_name = (
        tr("My {title}", title=replacing.replace("-", " ")) if replacing and view.copy else ""
    )
    name = model.title if model and editing else copy_name
    shown: dict[str, object] = {"found": [], "pick": 0, "listing": None, "choices": ()}
    start = text = ""
    faults = []
    try:
        start = _starting_text(view, model)
        text = view.text if view.source == "typed" else start
        if text.strip() or view.source == "file":
            found = tables_in(text, model, view.readings, scene.book)
            pick = view.pick if view.pick < len(found) else 0
            shown |= {"found": found, "pick": pick, "choices": found[pick].choices}
            if table := found[pick].table:
                warning = lacking(table, model) if model and replacing else ""
                shown["notes"] = [*filter(None, (*found[pick].notes, warning))]
                shown["listing"] = listing_of(table, view.page)
            if view.file and not name and [each.title for each in found] == [tr(UNTITLED)]:
                name = view.file.name.rpartition(".")[0]
            target = {"name": view.name, "editing": editing, "replacing": replacing}
            faults = [*plan(shelf, scene.book, needs, found, pick=pick, **target).faults]
    except Refusal as refusal:
        faults = [Fault("", 0, refusal.reason)]
    from_file = view.source == "file" and view.file
    begun = begun_from(view.began, editing)
    others = [each for each in view.began.split() if each != begun]
    edited = shelf.tables.get(editing)
    return shown | {
        "began": " ".join([*others, begun or version_mark(edited)] if edited else others),
        "other_edits": " ".join(others),
        "newer": listing_of(edited, 0) if edited and is_overtaken(view.began, edited) else None,
        "start": start,
        "has_text": bool(text),
        "name": (name or (view.name if view.opened else ""))[:MAX_TITLE],
        "opened": f"{binascii.crc32(start.encode(errors='replace')):x}"
        if from_file
        else view.opened,
        "model": model,
        "replaced_title": house_title(scene.book, replacing),
        "editing": editing,
        "replacing": replacing,
        "faults": _with_lines(faults[:_FAULTS_SHOWN], text),
        "more_faults": max(len(faults) - _FAULTS_SHOWN, 0),
    }
