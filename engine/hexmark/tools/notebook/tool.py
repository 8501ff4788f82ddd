"""The campaign's one notebook."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Annotated, Literal

from hexmark.base.language import tr, tr_later
from hexmark.base.shapes import Between, Length
from hexmark.book.notes import NoteKind, ToolNote
from hexmark.campaign import own_notes
from hexmark.campaign.own_notes import Notebook, name_of
from hexmark.host.contract import Tool
from hexmark.host.drawing.scene import Scene
from hexmark.tools.notebook.all_notes import all_notes, count_notes, matching, note_at

PAGE = 12
KINDS = {
    "note": tr_later("Notes"),
    "card": tr_later("Cards"),
    "person": tr_later("People"),
    "place": tr_later("Places"),
}


@dataclass(frozen=True)
class NotebookView:
    search: Annotated[str, Length(0, 200)] = ""
    kind: Literal["", NoteKind] = ""
    page: Annotated[int, Between(0, 100_000)] = 0
    # The keys of the note that is being rewritten, and of one that is shown by itself.
    editing: str = ""
    only: str = ""


def _pinned_first(scene: Scene[Notebook, NotebookView]) -> Iterator[ToolNote]:
    campaign, book = scene.campaign, scene.book
    assert campaign
    keys = [pin.ref for pin in campaign.state_of("screen").pins if pin.kind == "note"]
    pinned = {each.key: each for key in keys if (each := note_at(key, campaign, book))}
    others = (each for each in all_notes(campaign, book) if each.key not in pinned)
    return chain(pinned.values(), others)


def _context(scene: Scene[Notebook, NotebookView]) -> Mapping[str, object]:
    view = scene.view
    assert scene.campaign
    total = count_notes(scene.campaign, scene.book)
    if only := note_at(view.only, scene.campaign, scene.book):
        notes, found = iter([only]), 1
    elif view.search.strip() or view.kind:
        of_kind = (each for each in _pinned_first(scene) if view.kind in ("", each.note.kind))
        chosen = list(matching(of_kind, view.search))
        notes, found = iter(chosen), len(chosen)
    else:
        notes, found = _pinned_first(scene), total
    last_page = max(found - 1, 0) // PAGE
    page = min(view.page, last_page)
    return {
        "notes": [*islice(notes, page * PAGE, (page + 1) * PAGE)],
        "only": only,
        "total": total,
        "found": found,
        "page": page,
        "last_page": last_page,
        "kinds": {kind: tr(title) for kind, title in KINDS.items()},
        "name_of": name_of,
    }


def _shown(scene: Scene[Notebook, NotebookView]) -> Mapping[str, object] | None:
    if not (note := scene.state.notes.get(scene.view.only)):
        return None
    if note.for_players is None:
        return {"title": note.title, "text": note.text, "pictures": note.pictures}
    # A card's title may be one of its secrets.
    return {"title": "", "text": note.for_players, "pictures": ()}


TOOL = Tool(
    name="notebook",
    title=tr_later("Notebook"),
    slice=own_notes.NOTEBOOK,
    view_type=NotebookView,
    actions={"add": own_notes.add, "rewrite": own_notes.rewrite, "remove": own_notes.remove},
    context=_context,
    shown=_shown,
    rolls_dice=False,
    passing=("only", "page"),
)
